package secrets

import (
	"slices"
	"strings"

	"formwork/internal/model"
)

// searchProject starts from every secret place of a project. The given values count beside those that its variables have.
func (f *Finder) searchProject(scope *model.Scope, trials []trial, given ...*declaration) *search {
	f.values.age()
	f.sources.age()
	s, project := f.newSearch(), scope.Project
	s.scope, s.trials = scope, trials
	var sections []*node
	for _, entry := range project.Kept {
		d := s.read(entry.Value, readingOf(entry))
		s.declare(d)
		if entry.Value.Language == model.YAMLSource {
			sections = append(sections, newNode(object, keyed(entry.Key, d.root)))
		} else {
			sections = append(sections, d.root)
		}
	}
	s.declareItems()
	s.giveValues(given)
	resources, outputs := s.tryAsides()
	rows := slices.Concat(s.giveInputValues(project.Resources), s.giveInputValues(resources))
	s.walkAll(newNode(either, sections...), destination{})
	for _, resource := range slices.Concat(project.Resources, resources) {
		s.resource(&resource)
	}
	for _, output := range slices.Concat(project.Outputs, outputs) {
		s.output(&output)
	}
	s.walkNamed()
	s.strayInputValues(rows)
	s.findCompared(s.readValidations())
	return s
}

func readingOf(kept model.Entry) reading {
	switch {
	case kept.Value.Language == model.YAMLSource && isConfig(kept.Key):
		return asConfig
	case strings.HasPrefix(kept.Key, model.KeptValues+"."):
		return asValues
	}
	return asSection
}

// declare adds what source text says of variables and locals. Several texts can speak of one.
func (s *search) declare(d *document) {
	for _, declared := range d.declarations {
		t := s.declared[declared.names[0]]
		if t == nil {
			t = s.newNamed(declared.names...)
		}
		s.add(t, declared)
	}
}

func (s *search) add(t *namedValue, declared *declaration) {
	t.isSecret, t.values, s.owners[declared] = t.isSecret || declared.isSecret, append(t.values, declared.values...), t
}

func (s *search) newNamed(names ...string) *namedValue {
	t := &namedValue{name: names[0][strings.LastIndexAny(names[0], ".:")+1:], isVariable: strings.HasPrefix(names[0], model.VariableAddress+".")}
	for _, name := range names {
		if s.declared[name] == nil {
			s.declared[name] = t
		}
	}
	s.named = append(s.named, t)
	return t
}

func (s *search) declareItems() {
	project := s.scope.Project
	for i := range project.Resources {
		if resource := &project.Resources[i]; resource.ID != 0 {
			s.resources[resource.ID] = resource
		}
	}
	// A value can have been kept for a variable that came later.
	kept := map[string][]*node{}
	for name, t := range s.declared {
		kept[name] = t.values
	}
	for _, item := range project.Items(model.VariablesKey, model.LocalsKey) {
		name, _ := project.Item(item)
		address := project.Address(item).String()
		t := s.newNamed(address, *name)
		t.name, s.items[*project.ID(item)], s.namedItems[item.String()] = *name, t, t
		for _, path := range model.OwnValues(item) {
			t.values = append(t.values, s.tree(project.ValueAt(path)))
		}
		if !item.InVariable() {
			continue
		}
		t.isSecret = project.Variables[item.ItemIndex()].Secret
		for _, entry := range *project.KeptBy(item) {
			for _, declared := range s.read(entry.Value, asVariable).declarations {
				s.add(t, declared)
			}
		}
		t.values = append(t.values, kept[address]...)
	}
}

// walkNamed visits each local and variable for its own sake, and then all that is left to visit.
func (s *search) walkNamed() {
	for _, t := range s.named {
		if t.isSecret {
			s.reach(t, destination{traits: traits{level: whole, name: t.name, isDeclared: true}})
		} else {
			s.walkAll(newNode(either, t.values...), destination{traits: traits{level: levelByName("", t.name), name: t.name}})
		}
	}
	s.finish()
}

func (s *search) resource(resource *model.Resource) {
	schema := s.scope.Schemas.For(resource)
	inputs := newNode(either, s.tree(resource.Inputs))
	s.each = s.collections(resource)
	for _, entry := range resource.Kept {
		settings := s.read(entry.Value, asSettings).root
		if entry.Value.Language != model.YAMLSource || entry.Key == "properties" {
			inputs.children = append(inputs.children, settings)
		} else {
			s.walk(settings, destination{})
		}
	}
	s.walk(inputs, inputsOf(resource.Type, schema))
	s.walk(s.tree(resource.Options), destination{})
	if resource.IsDeployment() {
		s.repository(resource)
	}
	for i := 0; schema != nil && i < len(schema.Rules); i++ {
		if rule := &schema.Rules[i]; rule.Secret {
			s.rule(rule, resource, inputs)
		}
	}
	s.each = nil
}

// collections returns what a resource and its blocks repeat over, each under the name of its current item. It may be nil.
func (s *search) collections(resource *model.Resource) *node {
	all := newNode(object)
	if over := resource.Options.Field(model.ForEachOption); over != nil {
		all.children = append(all.children, keyed("each", s.tree(over)))
	}
	resource.Inputs.Walk(func(holder *model.Value) {
		for _, field := range holder.Entries {
			if field.Value.IsScalar() {
				continue
			}
			for _, block := range append(slices.Clip(itemsOf(field.Value)), field.Value) {
				if block.IsRepeatedBlock() {
					all.children = append(all.children, keyed(block.Iterator(field.Key), s.tree(block.Field(model.BlockForEach))))
				}
			}
		}
	})
	if len(all.children) == 0 {
		return nil
	}
	return all
}

func itemsOf(v *model.Value) []*model.Value {
	if v == nil {
		return nil
	}
	return v.Items
}

func (s *search) rule(rule *model.Rule, resource *model.Resource, inputs *node) {
	places := []model.Path{rule.At}
	if rule.IsConditional() || rule.Except != nil {
		places = placesUnder(rule, s.scope.ExpandAll(resource.Inputs), nil, rule.At)
	}
	for _, via := range places {
		p := secretPlace(rule.At.Last().Key)
		p.via = via
		s.walk(inputs, p)
	}
}

// placesUnder lists the paths, by key, at which a rule with a condition applies.
// Where the condition reads a value that is not known, the rule is taken to apply.
func placesUnder(rule *model.Rule, inputs *model.Value, at, rest model.Path) (places []model.Path) {
	switch v := inputs.At(at); {
	case len(rest) == 0:
		isUnknown := slices.ContainsFunc(rule.Conditions(), func(c model.Condition) bool { return inputs.At(rule.Other(at, c.Field)).IsOpaque() })
		if rule.Spares(v) || !isUnknown && !rule.Applies(inputs, at) {
			return nil
		}
	case rest[0] == anyItem && v.Is(model.List, model.Map):
		for i := range v.Len() {
			step := model.Step{Index: i, IsIndex: true}
			if v.Is(model.Map) {
				step = model.Step{Key: v.Entries[i].Key}
			}
			places = append(places, placesUnder(rule, inputs, at.Join(model.Path{step}), rest[1:])...)
		}
		return places
	case v.Is(model.List, model.Map):
		return placesUnder(rule, inputs, at.Join(rest[:1]), rest[1:])
	}
	return []model.Path{at.Join(rest)}
}

func (s *search) output(output *model.NamedValue) {
	p := destination{}
	for _, entry := range output.Kept {
		if _, flag, _ := strings.Cut(entry.Value.Text, "="); (entry.Key == sensitive || entry.Key == ephemeral) && isOn(strings.TrimSpace(flag)) {
			p = secretPlace(output.Name)
		}
		s.walk(s.read(entry.Value, asSettings).root, destination{})
	}
	// An output that holds a secret is sensitive with no flag, and the flag of an imported one is not kept.
	if p.level == plain && s.scope.HoldsSecret(output.Value) {
		p = secretPlace(output.Name)
		p.isDoubtful = true
	}
	s.walk(s.tree(output.Value), p)
}
