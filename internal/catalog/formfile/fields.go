package formfile

import (
	"cmp"
	"slices"

	"go.yaml.in/yaml/v3"

	"formwork/internal/model"
	"formwork/internal/yamlnode"
)

var (
	sectionKeys = []string{"title", "fields"}
	fieldKeys   = []string{"input", "title", "help", "choices", "suggest", "when"}
)

// others stands in `hidden` for every input that is not listed.
const others = "others"

func (r *reader) sections(list *yaml.Node) error {
	if err := wantList(list, "sections"); err != nil {
		return err
	}
	// The headings of metadata.display.yaml would mix with these.
	for _, property := range r.schema.Properties {
		property.Section = ""
	}
	for _, section := range list.Content {
		fields := yamlnode.Field(section, "fields")
		if err := yamlnode.CheckKeys(section, sectionKeys); err != nil {
			return err
		} else if fields == nil {
			return yamlnode.Errorf(section, "A section needs fields, a list of the module's inputs.")
		}
		title, err := textOf(yamlnode.Field(section, "title"), "title")
		if err := cmp.Or(err, wantList(fields, "fields")); err != nil {
			return err
		}
		for _, field := range fields.Content {
			if err := r.field(field, title); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *reader) field(node *yaml.Node, section string) error {
	input := node
	if err := yamlnode.CheckKeys(node, fieldKeys); err != nil {
		return err
	} else if node.Kind != yaml.ScalarNode {
		if input = yamlnode.Field(node, "input"); input == nil {
			return yamlnode.Errorf(node, "A field is an input's name, or a map with that name under input.")
		}
	}
	at, property, err := r.input(input, nil)
	if err != nil {
		return err
	} else if len(r.form.Fields) == maxPlaces {
		return yamlnode.Errorf(input, "A form may list at most %d fields.", maxPlaces)
	} else if i := slices.IndexFunc(r.form.Fields, func(field model.FormField) bool { return field.At.Overlaps(at) }); i >= 0 {
		return yamlnode.Errorf(input, "%s is listed already, on line %d.", r.form.Fields[i].At, r.listed[i].Line)
	}
	title, badTitle := textOf(yamlnode.Field(node, "title"), "title")
	help, badHelp := textOf(yamlnode.Field(node, "help"), "help")
	property.Title, property.Description, property.Section, property.Hidden = cmp.Or(title, property.Title), cmp.Or(help, property.Description), section, false
	field := model.FormField{At: at}
	if when := yamlnode.Field(node, "when"); when != nil {
		err = r.condition(when, &field)
	}
	r.form.Fields, r.listed = append(r.form.Fields, field), append(r.listed, node)
	return cmp.Or(badTitle, badHelp, err, r.choices(yamlnode.Field(node, "choices"), at), r.suggestions(yamlnode.Field(node, "suggest"), at))
}

// arrange puts the listed fields first, so that code and reference pages have the form's order too.
func (r *reader) arrange(object *model.Definition, within model.Path) {
	place := map[*model.Property]int{}
	for _, property := range object.Properties {
		at := within.Key(property.Name)
		if i := slices.IndexFunc(r.form.Fields, func(field model.FormField) bool { return field.At.HasPrefix(at) }); i < 0 {
			property.Position += len(r.form.Fields)
			place[property] = len(r.form.Fields)
		} else if property.Position, place[property] = i+1, i; len(r.form.Fields[i].At) > len(at) {
			r.arrange(r.schema.Definitions[property.Type.Token], at)
		}
	}
	slices.SortStableFunc(object.Properties, func(a, b *model.Property) int { return place[a] - place[b] })
}

// input returns the place that a name such as `settings.tier` has, inside the object at within.
func (r *reader) input(node *yaml.Node, within model.Path) (model.Path, *model.Property, error) {
	at, err := model.ParsePath(node.Value)
	if err != nil || len(at) == 0 || node.Kind != yaml.ScalarNode {
		return nil, nil, yamlnode.Errorf(node, "This must be an input's name, or a path into one such as settings.tier.")
	}
	at = within.Join(at)
	if err := r.unknownInput(node, at); err != nil {
		return nil, nil, err
	}
	return at, r.schema.PropertyAt(at), nil
}

// unknownInput returns nil for a path that leads to an input, or through objects to an attribute.
func (r *reader) unknownInput(node *yaml.Node, at model.Path) error {
	holder := &r.schema.Definition
	for _, step := range at {
		if holder == nil || step.IsIndex {
			return yamlnode.Errorf(node, "%s is neither an input nor an attribute of an object in one.", at)
		} else if property := holder.Property(step.Key); property != nil {
			holder = r.schema.Definitions[property.Type.Token]
			continue
		}
		return yamlnode.Errorf(node, "The module has no input %s.%s", at, didYouMean(step.Key, holder.PropertyNames()))
	}
	return nil
}

// eachItem returns the place and the type of the single values in a field.
func (r *reader) eachItem(at model.Path) (model.Path, *model.Type) {
	t := r.schema.TypeAt(at)
	for t.Element != nil {
		at, t = at.Index(model.EveryIndex), t.Element
	}
	return at, t
}

func (r *reader) choices(node *yaml.Node, field model.Path) error {
	if node == nil {
		return nil
	}
	at, t := r.eachItem(field)
	if !t.IsPrimitive() && !t.IsUntyped() {
		return yamlnode.Errorf(node, "choices are for text, numbers, true and false, and %s holds objects.", field)
	}
	rule, values := model.Rule{At: at, FromTeam: true}, node.Content
	err := wantList(node, "choices")
	if node.Kind != yaml.SequenceNode {
		values, err = nil, wantMap(node, "choices", "each value to its label, or list the values")
	}
	for value, label := range yamlnode.Pairs(node) {
		text, badLabel := textOf(label, "A choice's label")
		values, rule.Labels, err = append(values, value), append(rule.Labels, text), cmp.Or(err, badLabel)
	}
	if err != nil {
		return err
	} else if len(values) == 0 {
		return yamlnode.Errorf(node, "choices needs at least one value.")
	} else if rule.Allowed, err = r.options(values, at, t); err != nil {
		return err
	}
	if byDefault := r.schema.PropertyAt(field).Default; byDefault.IsScalar() && !slices.ContainsFunc(rule.Allowed, byDefault.SameScalar) {
		r.demand(field)
	}
	r.schema.Rules = append(r.schema.Rules, rule)
	return nil
}

func (r *reader) suggestions(node *yaml.Node, field model.Path) error {
	if node == nil {
		return nil
	}
	at, t := r.eachItem(field)
	if t.Kind != model.StringType && !t.IsUntyped() {
		return yamlnode.Errorf(node, "suggest is for text, which %s does not hold.", field)
	} else if err := wantList(node, "suggest"); err != nil {
		return err
	}
	values, err := r.options(node.Content, at, &model.Type{Kind: model.StringType})
	rule := model.Rule{At: at, FromTeam: true}
	for _, v := range values {
		rule.Suggest = append(rule.Suggest, v.Text)
	}
	r.schema.Rules = append(r.schema.Rules, rule)
	return err
}

// options reads the values that a field offers.
func (r *reader) options(nodes []*yaml.Node, at model.Path, t *model.Type) (values []*model.Value, _ error) {
	for _, node := range nodes {
		v := r.value(node, t)
		if !v.IsScalar() {
			return nil, yamlnode.Errorf(node, "This must be text, a number, true or false.")
		} else if slices.ContainsFunc(values, v.SameScalar) {
			return nil, yamlnode.Errorf(node, "%q is given twice.", v.Text)
		}
		values = append(values, v)
	}
	return values, r.checkOptions(values, at, t)
}

func (r *reader) hidden(node *yaml.Node) error {
	if r.form.HidesOthers = node.Kind == yaml.ScalarNode && node.Value == others; r.form.HidesOthers {
		return r.checkHidden(node, &r.schema.Definition, nil)
	} else if node.Kind != yaml.SequenceNode {
		return yamlnode.Errorf(node, "hidden must be a list of inputs, or the word %s.", others)
	} else if err := wantList(node, "hidden"); err != nil {
		return err
	}
	for _, item := range node.Content {
		at, _, err := r.input(item, nil)
		if err != nil {
			return err
		} else if i := slices.IndexFunc(r.form.Fields, func(field model.FormField) bool { return field.At.HasPrefix(at) }); i >= 0 {
			return yamlnode.Errorf(item, "%s cannot be hidden, since line %d lists %s.", at, r.listed[i].Line, r.form.Fields[i].At)
		}
		r.form.Hidden = append(r.form.Hidden, at)
		if err := r.checkHidden(item, &r.schema.Definition, nil); err != nil {
			return err
		}
	}
	return nil
}

// checkHidden fails where nobody could enter a value that a call must have.
func (r *reader) checkHidden(node *yaml.Node, object *model.Definition, within model.Path) error {
	for _, property := range object.Properties {
		at, inner := within.Key(property.Name), r.schema.Definitions[property.Type.Token]
		isFilled := slices.ContainsFunc(r.form.Fixed, func(fixed model.Given) bool { return fixed.At.HasPrefix(at) })
		switch isHidden := r.form.Hides(at); {
		case r.form.Fixes(at):
		case isHidden && !isFilled && r.isRequired(at):
			return yamlnode.Errorf(node, "%s is required, so it cannot be hidden. List it in a section, or give it a fixed value.", at)
		case inner != nil && (!isHidden || isFilled):
			if err := r.checkHidden(node, inner, at); err != nil {
				return err
			}
		}
	}
	return nil
}

// isRequired reports whether the module, or a rule with no condition, demands a value that has no default.
func (r *reader) isRequired(at model.Path) bool {
	property := r.schema.PropertyAt(at)
	return property.Required || property.Default == nil && slices.ContainsFunc(r.schema.Rules, func(rule model.Rule) bool {
		return rule.Required && !rule.IsConditional() && rule.Severity != model.Warning && slices.Equal(rule.At, at)
	})
}

// checkConditions fails for a field that must have a value even while it does not show.
func (r *reader) checkConditions() error {
	for i, field := range r.form.Fields {
		isAlwaysThere := len(field.At) == 1 || r.isRequired(field.At[:1])
		if field.When != "" && isAlwaysThere && r.isRequired(field.At) && !r.form.Fixes(field.At) {
			return yamlnode.Errorf(yamlnode.Field(r.listed[i], "when"), "%s is required, so it must always show. Take when away, or give it a default that the rules and its choices allow.", field.At)
		}
	}
	return nil
}
