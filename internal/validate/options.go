package validate

import (
	"formwork/internal/model"
	"formwork/internal/suggest"
)

func (c *checker) options(item model.Path, resource *model.Resource) {
	path, offered := model.OptionsPath(item), c.schema.Options()
	for i := range resource.Options.Len() {
		entry := resource.Options.Entries[i]
		at, property := path.Key(entry.Key), offered.Property(entry.Key)
		switch {
		case property == nil:
			c.report(model.Errorf(at, "%s has no option %q.", resource.Type, entry.Key).WithFix("Remove it", nil))
		case resource.IsExisting() && entry.Key != model.ExistingID && entry.Key != model.DependsOn:
			c.report(model.Errorf(at, "This does not apply to a resource that is only looked up.").WithFix("Remove it", nil))
		case entry.Key == model.ExistingID:
			c.value(property.Type, entry.Value, at)
		case entry.Key == model.DependsOn && entry.Value.Is(model.List):
			c.dependencies(entry.Value, at)
		case !isLiteral(entry.Value):
			c.report(model.Errorf(at, "This option must be written out. It cannot come from a reference."))
		default:
			c.value(property.Type, entry.Value, at)
		}
	}
	if ignored := resource.Options.Field(model.IgnoreChanges); ignored.Is(model.List) && c.schema.Token != "" {
		for i, item := range ignored.Items {
			c.ignoredInput(item, path.Key(model.IgnoreChanges).Index(i))
		}
	}
	if resource.IsExisting() && resource.Inputs.Len() > 0 {
		c.report(model.Warningf(model.ValuePath(item), "The resource is looked up by its ID, so these inputs are left out of the code.").WithFix("Remove them", nil))
	}
}

func (c *checker) dependencies(list *model.Value, path model.Path) {
	for i, v := range list.Items {
		at := path.Index(i)
		switch {
		case !v.IsSet():
			c.report(missing(at, "Choose a resource, or remove this."))
		case !v.Is(model.Reference):
			c.report(model.Errorf(at, "Must be a resource of this project, not %s.", describeValue(v)))
		case c.scope.Named(v.Target[0].Key) == nil:
			c.resolve(v, v, at)
		case c.scope.Named(v.Target[0].Key)[0].Key != model.ResourcesKey:
			c.report(model.Errorf(at, "%s is not a resource.", v.Target[:1]))
		case len(v.Target) > 1:
			c.report(model.Errorf(at, "Name the resource, not its output.").WithFix("Use "+v.Target[:1].String(), model.NewReference(v.Target[:1])))
		}
	}
}

// ignoredInput follows a path for as long as it runs through objects.
func (c *checker) ignoredInput(v *model.Value, at model.Path) {
	if !v.Is(model.String) || v.Text == model.AllInputs {
		return
	}
	input, err := model.ParsePath(v.Text)
	if err != nil || len(input) == 0 || input[0].IsIndex {
		c.report(model.Errorf(at, "Must be the path of an input, such as tags.owner or rules[0].port."))
		return
	}
	definition := &c.schema.Definition
	for i, step := range input {
		if definition == nil || step.IsIndex {
			continue
		}
		property := definition.Property(step.Key)
		if property == nil {
			c.report(unknownIgnored(definition, input, i, at))
			return
		}
		t := property.Type
		if t.Kind == model.ListType {
			t = t.Element
		}
		if definition = nil; t.Kind == model.ObjectType {
			definition = c.schema.Definitions[t.Token]
		}
	}
}

func unknownIgnored(definition *model.Definition, input model.Path, step int, at model.Path) model.Diagnostic {
	var names []string
	for _, property := range definition.Properties {
		names = append(names, property.Name)
	}
	unknown := model.Errorf(at, "%s has no input %q.", definition.Name(), input[step].Key)
	if closest := suggest.Closest(input[step].Key, names); closest != "" {
		meant := input[:step].Key(closest).Join(input[step+1:]).String()
		unknown.Message += didYouMean(meant)
		return unknown.WithFix("Use "+meant, model.NewString(meant))
	}
	return unknown
}
