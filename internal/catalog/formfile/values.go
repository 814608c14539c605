package formfile

import (
	"cmp"
	"slices"

	"go.yaml.in/yaml/v3"

	"formwork/internal/check"
	"formwork/internal/hclfile"
	"formwork/internal/model"
	"formwork/internal/validate"
	"formwork/internal/yamlnode"
)

func (r *reader) fixed(node *yaml.Node) (err error) {
	if r.form.Fixed, err = r.given(node, "fixed", nil, nil); err != nil {
		return err
	}
	return r.checkGiven(r.form.Fixed, "This fixed value")
}

func (r *reader) presets(node *yaml.Node) error {
	if err := wantMap(node, "presets", "each name to its values"); err != nil {
		return err
	}
	for name, values := range yamlnode.Pairs(node) {
		if len(r.form.Presets) == maxPresets {
			return yamlnode.Errorf(name, "A form may have at most %d presets.", maxPresets)
		}
		_, badName := textOf(name, "A preset's name")
		given, err := r.given(values, "A preset", nil, nil)
		if err := cmp.Or(badName, err); err != nil {
			return err
		}
		for _, one := range given {
			if slices.ContainsFunc(r.form.Fixed, func(fixed model.Given) bool { return fixed.At.Overlaps(one.At) }) {
				return yamlnode.Errorf(r.written[one.Value], "%s is fixed, so a preset cannot set it.", one.At)
			}
		}
		if err := r.checkGiven(given, "The preset "+name.Value); err != nil {
			return err
		}
		r.form.Presets = append(r.form.Presets, model.Preset{Name: name.Value, Values: given})
	}
	return nil
}

// given appends a YAML map's entries to values. An object is split by attribute, so that those which are not named stay editable.
func (r *reader) given(node *yaml.Node, key string, within model.Path, values []model.Given) ([]model.Given, error) {
	if err := wantMap(node, key, "inputs to their values"); err != nil {
		return nil, err
	}
	for name, value := range yamlnode.Pairs(node) {
		at, property, err := r.input(name, within)
		switch {
		case err != nil:
		case isSecret(r.schema.PropertyAt(at[:1])):
			err = yamlnode.Errorf(name, "%s is sensitive, and every reader of the form would see this value.", at)
		case property.Type.Kind == model.ObjectType && value.Kind == yaml.MappingNode && len(value.Content) > 0:
			values, err = r.given(value, key, at, values)
		case slices.ContainsFunc(values, func(other model.Given) bool { return other.At.Overlaps(at) }):
			err = yamlnode.Errorf(name, "%s is given twice.", at)
		case len(values) == maxPlaces:
			err = yamlnode.Errorf(name, "%s may have at most %d entries.", key, maxPlaces)
		default:
			values = append(values, model.Given{At: at, Value: r.value(value, property.Type)})
		}
		if err != nil {
			return nil, err
		}
	}
	return values, nil
}

// value reads a literal as that type. Where text is wanted a number keeps its spelling, so that 8.0 does not become 8.
func (r *reader) value(node *yaml.Node, t *model.Type) *model.Value {
	v := yamlnode.Literal(node)
	switch {
	case v.IsScalar() && t.Kind == model.StringType:
		v = model.NewString(node.Value)
	case v.Is(model.String):
		v = hclfile.Convert(t.Kind, v) // JSON has only text for keys
	case v.Is(model.List):
		for i, item := range node.Content {
			v.Items[i] = r.value(item, cmp.Or(t.ElementAt(i), model.Any))
		}
	case v.Is(model.Map):
		for i, entry := range v.Entries {
			inner := cmp.Or(t.Element, model.Any)
			if object := r.schema.Definitions[t.Token]; object != nil && object.Property(entry.Key) != nil {
				inner = object.Property(entry.Key).Type
			}
			v.Entries[i].Value = r.value(node.Content[2*i+1], inner)
		}
	}
	r.written[v] = node
	return v
}

// theCall is the one item of the projects in which a definition's values are tried.
var theCall = model.ItemPath(model.ResourcesKey, 0)

func callOf(schema *model.Schema, inputs *model.Value) *model.Scope {
	project := &model.Project{Resources: []model.Resource{{Name: "call", Type: schema.Type, Inputs: inputs}}}
	return model.NewScope(project, model.Schemas{ByType: map[string]*model.Schema{schema.Type: schema}})
}

// withInputsUnknown is for a call of which no input is known, as that of a required one that is blank.
func (r *reader) withInputsUnknown() *check.Info {
	demanding := *r.schema
	demanding.Properties = nil
	for _, property := range r.schema.Properties {
		required := *property
		required.Required = true
		demanding.Properties = append(demanding.Properties, &required)
	}
	return check.New(callOf(&demanding, nil), r.around)
}

// checkGiven tries values in a call that has the fixed ones. What is wrong elsewhere in that call is left for the reader to fill in.
func (r *reader) checkGiven(values []model.Given, subject string) error {
	inputs := model.NewMap().WithGiven(r.form.Fixed).WithGiven(values)
	around := r.around
	around.Modules = r.module
	for _, d := range validate.Item(check.New(callOf(r.schema, inputs), around), theCall, nil) {
		if len(d.Path) <= len(model.ValuePath(theCall)) {
			continue
		}
		at := d.Path[len(model.ValuePath(theCall)):]
		i := slices.IndexFunc(values, func(given model.Given) bool { return given.At.Overlaps(at) })
		if i < 0 || d.Missing && !at.HasPrefix(values[i].At) || d.Severity != model.Error && !r.isUnknownAttribute(inputs, at) {
			continue
		}
		node := cmp.Or(r.written[inputs.At(at)], r.written[values[i].Value])
		return yamlnode.Errorf(node, "%s does not suit %s. %s", subject, at, d.Message)
	}
	return nil
}

// isUnknownAttribute reports whether Terraform would drop a value. In a call that is only a warning.
func (r *reader) isUnknownAttribute(inputs *model.Value, at model.Path) bool {
	return inputs.At(at).IsSet() && r.schema.TypeAt(at) == nil
}

// checkOptions holds a field's choices or suggestions to its type, and to those of the module's rules that look at no other field.
func (r *reader) checkOptions(values []*model.Value, at model.Path, t *model.Type) error {
	const input = "options"
	alone := model.NewModuleSchema(input, "")
	alone.Properties = []*model.Property{{Name: input, Type: &model.Type{Kind: model.ListType, Element: t}}}
	if t.IsUntyped() {
		alone.Properties[0].Type = model.Any
	}
	for _, rule := range r.schema.Rules {
		if slices.Equal(rule.At, at) && !rule.IsConditional() && rule.AtMost == nil && rule.Names == nil && rule.Sum == nil {
			rule.At = model.Path{}.Key(input).Index(model.EveryIndex)
			alone.Rules = append(alone.Rules, rule)
		}
	}
	scope := callOf(alone, model.NewMap(model.Entry{Key: input, Value: model.NewList(values...)}))
	for _, d := range validate.AsWritten(scope, theCall) {
		if node := r.written[scope.Project.ValueAt(d.Path)]; node != nil && d.Severity == model.Error {
			return yamlnode.Errorf(node, "%q does not suit %s. %s", node.Value, at, d.Message)
		}
	}
	return nil
}
