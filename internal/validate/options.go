package validate

import (
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"formwork/internal/lazy"
	"formwork/internal/model"
	"formwork/internal/suggest"
)

func (c *checker) options(item model.Path, resource *model.Resource) {
	path, offered := model.OptionsPath(item), c.schema.Options()
	if kind, _ := model.SplitTerraformType(resource.Type); kind == model.TerraformSettings {
		// A Terraform provider's settings keep their options even when they are checked against the schema of Pulumi's provider.
		offered = (&model.Schema{TerraformKind: kind}).Options()
	}
	for i := range resource.Options.Len() {
		entry := resource.Options.Entries[i]
		at, property := path.Key(entry.Key), offered.Property(entry.Key)
		switch {
		case property == nil:
			c.reportCertain(model.Errorf(at, "%s has no option %q.", resource.Type, entry.Key).WithFix("Remove it", nil))
		case resource.IsExisting() && !model.AppliesToExisting(entry.Key):
			c.reportCertain(model.Errorf(at, "This does not apply to a resource that is only looked up.").WithFix("Remove it", nil))
		case model.RepeatOptions[entry.Key] != "":
			c.repeat(resource, entry, at)
		case entry.Key == model.ExistingID:
			c.value(property.Type, entry.Value, at)
		case entry.Key == model.DependsOn && entry.Value.Is(model.List):
			c.dependencies(entry.Value, at)
		case property.Type.Kind == model.ResourceType:
			c.chosen(resource, entry, at)
		case !isLiteral(entry.Value):
			c.reportCertain(model.Errorf(at, "This option must be written out. It cannot come from a reference."))
		default:
			c.value(property.Type, entry.Value, at)
			c.optionText(entry, at)
		}
	}
	c.providerOptions(resource, path)
	if ignored := resource.Options.Field(model.IgnoreChanges); ignored.Is(model.List) && c.schema.Token != "" {
		for i, item := range ignored.Items {
			c.ignoredInput(item, path.Key(model.IgnoreChanges).Index(i))
		}
	}
	if resource.IsExisting() && resource.Inputs.Len() > 0 {
		c.report(model.Warningf(model.ValuePath(item), "The resource is looked up by its ID, so these inputs are left out of the code.").WithFix("Remove them", nil))
	}
}

// repeat checks a count or a for_each. Its type is for package check to judge.
func (c *checker) repeat(resource *model.Resource, option model.Entry, at model.Path) {
	switch {
	case option.Key != resource.RepeatedBy():
		c.reportCertain(model.Errorf(at, "A resource cannot have both a count and for_each.").WithFix("Remove it", nil))
	case !option.Value.IsSet():
		c.reportCertain(missing(at, "Enter what decides how many there are."))
	default:
		c.value(model.Any, option.Value, at)
	}
}

func (c *checker) dependencies(list *model.Value, path model.Path) {
	for i, v := range list.Items {
		c.wholeResource(v, path.Index(i))
	}
}

// wholeResource returns the resource that v names, or reports why it names none.
func (c *checker) wholeResource(v *model.Value, at model.Path) *model.Resource {
	switch {
	case !v.IsSet():
		c.reportCertain(missing(at, "Choose a resource, or remove this."))
	case !v.Is(model.Reference):
		c.reportCertain(model.Errorf(at, "Must be a resource of this project, not %s.", describeValue(v)))
	case c.scope.ItemOf(v.Target) == nil:
		c.resolve(v, v, at)
	case !c.scope.ItemOf(v.Target).InResource():
		c.reportCertain(model.Errorf(at, "%s is not a resource.", v.Target[:1]))
	case len(v.Target) > 1:
		c.reportCertain(model.Errorf(at, "Name the resource, not its output.").WithFix("Use "+v.Target[:1].String(), model.NewReference(v.Target[:1])))
	default:
		return c.scope.ResourceAt(c.scope.ItemOf(v.Target))
	}
	return nil
}

// chosen checks a resource's provider or parent.
func (c *checker) chosen(resource *model.Resource, option model.Entry, at model.Path) {
	switch other := c.wholeResource(option.Value, at); {
	case other == nil:
	case option.Key == model.Parent && !model.CanBeParent(other):
		c.reportCertain(model.Errorf(at, "%s has no entry in Pulumi's state, so it cannot be a parent. Choose a resource.", other.Name))
	case option.Key == model.Provider && !other.IsProvider():
		c.reportCertain(model.Errorf(at, "%s is not a provider's settings.", other.Name))
	// A component passes a provider on to its parts, which may be of any package.
	case option.Key == model.Provider && !c.schema.Component && c.schema.Token != "" && !c.scope.Serves(other, resource):
		c.reportCertain(model.Errorf(at, "%s is a %s, which is not the provider of %s.", other.Name, other.Type, resource.Type))
	}
}

var pluginVersion = lazy.Regexp(`^v?\d+\.\d+\.\d+([-+][0-9A-Za-z.+-]+)?$`)

// optionText checks the options whose text has a form of its own.
func (c *checker) optionText(option model.Entry, at model.Path) {
	switch v := option.Value; option.Key {
	case model.Timeouts:
		for _, key := range model.TimeoutKeys {
			if text := v.Field(key); text.IsScalar() && !model.IsTimeout(text.Text) {
				c.reportCertain(model.Errorf(at.Key(key), "Must be a length of time such as 30s, 45m or 1h30m."))
			}
		}
	case model.ProviderAlias, model.ProviderEdition:
		if v.IsScalar() && !hclsyntax.ValidIdentifier(v.Text) {
			c.reportCertain(model.Errorf(at, "Use only letters, digits, _ and -, and start with a letter or _."))
		}
	case model.PluginVersion:
		if v.IsScalar() && !pluginVersion().MatchString(v.Text) {
			c.reportCertain(model.Errorf(at, "Must be a version such as 1.2.3."))
		}
	}
}

// ignoredInput checks that an item of ignoreChanges names an input. It checks the path only as far as that leads through objects.
func (c *checker) ignoredInput(v *model.Value, at model.Path) {
	if !v.Is(model.String) || v.Text == model.AllInputs {
		return
	}
	input, err := model.ParsePath(v.Text)
	if err != nil || len(input) == 0 || input[0].IsIndex {
		c.reportCertain(model.Errorf(at, "Must be the path of an input, such as tags.owner or rules[0].port."))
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
	unknown := model.Errorf(at, "%s has no input %q.", definition.Name(), input[step].Key)
	if closest := suggest.Closest(input[step].Key, definition.PropertyNames()); closest != "" {
		meant := input[:step].Key(closest).Join(input[step+1:]).String()
		unknown.Message += didYouMean(meant)
		return unknown.WithFix("Use "+meant, model.NewString(meant))
	}
	return unknown
}
