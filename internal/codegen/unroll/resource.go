package unroll

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"formwork/internal/english"
	"formwork/internal/expr"
	"formwork/internal/history"
	"formwork/internal/model"
)

// instance is one instance of a resource or of a module's call.
type instance struct {
	module   *module
	item     model.Path
	declared *model.Resource
	// key is its count.index or its each.key, as text. names holds `count` or `each`.
	key   string
	names *binding
	// handle starts a reference to it in the new project.
	handle model.Step
	called *module
}

// repetition is all the instances of one resource or call.
type repetition struct {
	option    string
	instances []*instance
	// renames and moves are their earlier names.
	renames []history.Rename
	moves   map[history.Key][]history.Move
	// refusal is set when they are not known.
	refusal *leaf
	at      *assumptions
}

// staysAsItIs reports whether Pulumi has nothing for a resource. It is then copied unchanged, and lowering says why it is left out.
func (m *module) staysAsItIs(item model.Path) bool {
	declared := m.scope.ResourceAt(item)
	if declared.IsModule() {
		return m.info.Called(item) == nil || m.info.Called(item).IsWithheld()
	}
	return declared.IsSetup() || m.schemaOf(declared).TerraformKind != "" && m.schemaOf(declared).Pulumi == nil
}

func (m *module) repetitionOf(item model.Path) *repetition {
	if r := m.repeated[item.String()]; r != nil {
		return r
	}
	declared := m.scope.ResourceAt(item)
	r := &repetition{option: declared.RepeatedBy(), refusal: leafOf(refuse("it depends on itself"))}
	m.repeated[item.String()] = r
	if m.staysAsItIs(item) {
		r.refusal = leafOf(refuse(expr.Gap("it reads " + m.scope.Address(item).String() + ", which is left out")))
		return r
	}
	r.at = &assumptions{module: m, path: model.OptionsPath(item).Key(r.option)}
	all, refusal := (&frame{module: m, at: r.at}).instancesOf(declared)
	if m.instances += len(all); m.instances > model.MaxItems {
		all, refusal = nil, tooManyResources()
	} else if (len(all) > 1 || m.call != nil) && len(all) > 0 && !m.affordsCopies(declared.Inputs, len(all)) {
		all, refusal = nil, leafOf(refuse(expr.TooCostly))
	}
	r.renames, r.moves = m.history.Renames(item), m.history.Moves(item)
	for _, in := range all {
		in.module, in.item, in.declared, in.handle = m, item, declared, m.scope.Handle(item)
		if m.call != nil || r.option != "" {
			in.handle = model.Step{Key: model.ASCIILabel(in.stateName(declared.Name)), Item: model.NewItemID()}
		}
		if declared.IsModule() {
			in.called = m.newModule(m.info.Called(item), in)
		}
	}
	if r.instances, r.refusal = all, refusal; r.option != "" && m.call == nil {
		r.at.summary = "Pulumi YAML has no loops, so this is written out as " + english.Count(len(all), "instance") + "."
	}
	return r
}

func (f *frame) instancesOf(declared *model.Resource) (all []*instance, refusal *leaf) {
	option := declared.RepeatedBy()
	if option == "" {
		return []*instance{{}}, nil
	}
	if f.instances > model.MaxItems {
		return nil, tooManyResources()
	} else if f.evaluator.Exhausted() {
		return nil, leafOf(refuse(expr.TooCostly))
	}
	over := f.opened(orRefusal(f.entered(declared.Options.Field(option))), "loops")
	if l := leafOf(over); l != nil {
		return nil, l
	}
	if option == model.CountOption {
		count, err := countOf(over)
		for i := range count {
			index := cty.ObjectVal(map[string]cty.Value{"index": cty.NumberIntVal(int64(i))})
			all = append(all, &instance{key: strconv.Itoa(i), names: &binding{name: "count", value: index}})
		}
		return all, leafOf(orRefusal(over, err))
	}
	if t := over.Type(); t.IsListType() || t.IsTupleType() {
		return nil, leafOf(orRefusal(over, errors.New("for_each takes a map or a set of texts")))
	}
	items, err := itemsOf(over)
	for _, item := range items {
		key := item.GetAttr("key")
		if key.IsNull() || key.Type() != cty.String {
			return nil, leafOf(orRefusal(over, errors.New("each key must be text")))
		}
		all = append(all, &instance{key: key.AsString(), names: &binding{name: "each", value: item}})
	}
	return all, leafOf(orRefusal(over, err))
}

func tooManyResources() *leaf {
	return leafOf(refuse(expr.Gap("a project may have at most " + strconv.Itoa(model.MaxItems) + " resources")))
}

var errTooMany = errors.New("Formwork writes out at most " + strconv.Itoa(maxInstances) + " instances") //nolint:staticcheck // it starts with a name

func countOf(v cty.Value) (int, error) {
	number, err := convert.Convert(v, cty.Number)
	if err != nil || number.IsNull() || !number.AsBigFloat().IsInt() || number.AsBigFloat().Sign() < 0 {
		return 0, errors.New("count takes a whole number that is not below zero")
	}
	count, _ := number.AsBigFloat().Int64()
	if count > maxInstances {
		return 0, errTooMany
	}
	return int(count), nil
}

// itemsOf returns an object with `key` and `value` for each item of a collection.
func itemsOf(v cty.Value) (items []cty.Value, err error) {
	if v.IsNull() || !v.CanIterateElements() {
		return nil, errors.New("only a collection can be repeated over")
	} else if v.LengthInt() > maxInstances {
		return nil, errTooMany
	}
	for key, item := range v.Elements() {
		items = append(items, cty.ObjectVal(map[string]cty.Value{"key": key, "value": item}))
	}
	return items, nil
}

// together returns the instances as Terraform holds them: alone, in a list or in a map.
func (r *repetition) together() cty.Value {
	if r.refusal != nil {
		return r.refusal.value()
	}
	list, byKey := make([]cty.Value, len(r.instances)), map[string]cty.Value{}
	for i, in := range r.instances {
		list[i] = (&leaf{instance: in, known: cty.DynamicVal, lacking: "whole resources as values", gap: "they are known only at deployment"}).value()
		byKey[in.key] = list[i]
	}
	switch r.option {
	case model.CountOption:
		return cty.TupleVal(list)
	case model.ForEachOption:
		return cty.ObjectVal(byKey)
	}
	return list[0]
}

func (m *module) addResources() {
	for _, item := range m.scope.Project.Items(model.ResourcesKey) {
		declared := m.scope.ResourceAt(item)
		switch r := m.repetitionOf(item); {
		case m.call != nil && declared.IsSetup():
		case m.call != nil && (declared.IsProvider() || m.staysAsItIs(item)):
			m.report(model.LeftOutf(item, "This is left out of this code, because Formwork cannot write a module's %s as Pulumi YAML.", declared.Type))
		case m.staysAsItIs(item):
			m.add(*declared, item)
		case r.refusal != nil:
			m.report(model.LeftOutf(r.at.path, "%s is left out of this code, because %s.", m.scope.Address(item), r.refusal.reason()))
		default:
			if r.option != "" && declared.Options.Field(model.ImportID).Is(model.String) {
				m.report(history.SharedID(item))
			}
			m.written = append(m.written, r.at)
			for _, in := range r.instances {
				in.add()
			}
		}
	}
}

func (m *module) add(resource model.Resource, item model.Path) {
	from := origin{path: item}
	if m.call != nil {
		from = origin{path: m.outermost(), isWhole: true}
	}
	m.origins[model.ItemPath(model.ResourcesKey, len(m.project.Resources)).String()] = from
	m.project.Resources = append(m.project.Resources, resource)
}

func (in *instance) add() {
	m, resource := in.module, *in.declared
	if in.called != nil {
		in.addCall()
		return
	}
	if m.call != nil || resource.RepeatedBy() != "" {
		resource.ID, resource.Name, resource.LogicalName = in.handle.Item, in.handle.Key, in.stateName(resource.StateName())
	}
	if key := [2]string{resource.Type, resource.StateName()}; !m.stateNames[key] {
		m.stateNames[key] = true
	} else if resource.ID != in.declared.ID {
		m.report(model.LeftOutf(in.item.Key(model.NameKey), "In Pulumi an instance of this and another resource would both be called %q. Rename one.", resource.StateName()))
	}
	added, schema := model.ItemPath(model.ResourcesKey, len(m.project.Resources)), m.schemaOf(in.declared)
	if resource.Inputs != nil {
		inputs := slot{schema: schema, of: &model.Type{Kind: model.ObjectType, Token: schema.Token}}
		resource.Inputs = m.rewrite(resource.Inputs, inputs, in.names, move{model.ValuePath(in.item), model.ValuePath(added)})
	}
	resource.Options = in.options(move{model.OptionsPath(in.item), model.OptionsPath(added)})
	m.add(resource, in.item)
}

func (in *instance) addCall() {
	for _, kept := range in.declared.Kept {
		in.module.report(model.LeftOutf(in.item.Key(model.KeptKey).Key(kept.Key), "%q is left out of this code, because Formwork cannot give it to a module in Pulumi YAML.", kept.Key))
	}
	if in.module.call == nil {
		in.module.report(model.Warningf(in.item, "Pulumi YAML has no modules, so the resources of this call are written out."))
	}
	in.called.reportKept()
	in.called.addResources()
}

func (in *instance) options(at move) *model.Value {
	options := model.NewMap()
	for _, option := range in.declared.Options.OrEmpty().Entries {
		switch option.Key {
		case model.CountOption, model.ForEachOption, model.DependsOn, model.Aliases, model.ImportID:
			continue
		case model.Parent:
			if parent := in.module.scope.WholeResource(option.Value); parent != nil && !in.module.isPlainItem(parent) {
				in.module.report(model.LeftOutf(at.from.Key(option.Key), "This is left out of this code, because a parent must be one resource."))
				continue
			}
		default:
			option.Value = in.module.rewrite(option.Value, anywhere, in.names, at.key(option.Key))
		}
		options.Entries = append(options.Entries, option)
	}
	if id := in.importID(); id != nil {
		options.Entries = append(options.Entries, model.Entry{Key: model.ImportID, Value: id})
	}
	if aliases := in.aliases(); aliases.Len() > 0 {
		options.Entries = append(options.Entries, model.Entry{Key: model.Aliases, Value: aliases})
		in.module.moved(at.key(model.Aliases), true)
	}
	if awaited := in.awaited(); len(awaited) > 0 {
		options.Entries = append(options.Entries, model.Entry{Key: model.DependsOn, Value: model.NewList(awaited...)})
		in.module.moved(at.key(model.DependsOn), true)
	}
	return options
}

// awaited returns the references for `dependsOn`: to each instance of what it names, and of what the calls around it name.
func (in *instance) awaited() (all []*model.Value) {
	m := in.module
	for _, reference := range in.declared.Options.Field(model.DependsOn).References() {
		if item := m.scope.ItemOf(reference); item == nil || m.isPlainItem(item) {
			all = append(all, model.NewReference(reference))
		} else if item.InResource() {
			all = append(all, m.handlesOf(item)...)
		}
	}
	if m.call != nil && m.evaluator.Spend(len(all)) {
		all = append(all, m.call.awaited()...)
	}
	return all
}

func (m *module) handlesOf(item model.Path) (all []*model.Value) {
	for _, in := range m.repetitionOf(item).instances {
		if in.called == nil {
			all = append(all, model.NewReference(model.Path{in.handle}))
			continue
		}
		for _, inner := range in.called.scope.Project.Items(model.ResourcesKey) {
			if in.called.schemaOf(in.called.scope.ResourceAt(inner)).TerraformKind == model.TerraformResource || in.called.scope.ResourceAt(inner).IsModule() {
				all = append(all, in.called.handlesOf(inner)...)
			}
		}
	}
	return all
}

// input returns what an instance is given for one of its inputs.
func (f *frame) input(in *instance, name string) cty.Value {
	path := model.ValuePath(in.item).Key(name)
	return f.once(in.module, path, path.String()+" "+in.key, func(inner *frame) (cty.Value, error) {
		inner.names = in.names
		return inner.entered(in.declared.Inputs.Field(name))
	})
}

// attribute returns an attribute of an instance, by the name that its schema has for it.
func (f *frame) attribute(in *instance, name string) (cty.Value, error) {
	if in.called != nil {
		i := slices.IndexFunc(in.called.scope.Project.Outputs, func(output model.NamedValue) bool { return output.Name == name })
		if i < 0 {
			return cty.NilVal, errors.New("the module has no output " + name)
		}
		return f.item(in.called, model.ItemPath(model.OutputsKey, i)), nil
	}
	schema, address := in.module.schemaOf(in.declared), in.module.scope.Address(in.item).String()+"."+name
	s := slot{schema: schema, of: model.Any}
	if i := slices.IndexFunc(schema.AllOutputs(), func(output *model.Property) bool { return output.Name == name }); i >= 0 {
		s = outputSlot(schema, schema.AllOutputs()[i])
	} else if schema != noSchema {
		return cty.NilVal, errors.New(in.declared.Type + " has no attribute " + name)
	}
	l := &leaf{spelling: model.NewReference(model.Path{in.handle, {Key: name}}), slot: s, isSecret: s.isSecret, known: cty.UnknownVal(s.ctyType()), gap: expr.Gap(address + " is known only at deployment")}
	l.mayBeNull = name != model.IDOutput.Name && schema.Property(name) != nil && !schema.Property(name).Required && !in.declared.Inputs.Field(name).IsScalar()
	if in.repeats(s) {
		// What the input has fixed is said at the input.
		given, restsOn := f.aside().settled(f.aside().input(in, name))
		if given, err := convert.Convert(given, l.known.Type()); err == nil && given.IsWhollyKnown() && !given.IsNull() {
			if l.known, l.restsOn = given, restsOn; in.module.call == nil {
				l.restsOn = union([]string{address}, restsOn)
			}
		}
	}
	return l.value(), nil
}

// repeats reports whether an attribute just repeats the input of its name, as it does in Terraform's plan. That is not so for a data source, whose inputs are only filters.
func (in *instance) repeats(s slot) bool {
	return s.schema.TerraformKind == model.TerraformResource && !s.isSecret && s.of.Innermost().IsPrimitive() && in.declared.Inputs.Field(s.name).IsSet() &&
		!in.declared.Options.Field(model.IgnoreChanges).IsSet() &&
		!slices.ContainsFunc(in.declared.Kept, func(kept model.Entry) bool { return strings.Contains(kept.Value.Text, "ignore_changes") })
}
