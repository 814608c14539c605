package validate

import (
	"slices"

	"formwork/internal/model"
	"formwork/internal/suggest"
)

// maxRemembered bounds the old versions of objects that long typing leaves in a memo.
const maxRemembered = 10_000

func (c *checker) rememberedObject(definition *model.Definition, v *model.Value, path model.Path) {
	if seen, known := c.memo[v]; known && slices.Equal(seen.path, path) {
		c.diagnostics = append(c.diagnostics, seen.diagnostics...)
		return
	}
	before := len(c.diagnostics)
	c.object(definition, v, path)
	if len(c.memo) >= maxRemembered {
		clear(c.memo)
	}
	if c.memo != nil && !c.isOverBudget() {
		c.memo[v] = remembered{path, slices.Clone(c.diagnostics[before:])}
	}
}

func (c *checker) object(definition *model.Definition, v *model.Value, path model.Path) {
	if !c.afford(len(definition.Properties) * (comparisonSteps + len(v.Entries))) {
		return
	}
	for _, property := range definition.Properties {
		// Null means "not set" to every provider, and needs no checking where it is a value.
		if field := c.scope.Expand(v.Field(property.Name)); !field.Is(model.Unset, model.Null) {
			c.field(property, field, path.Key(property.Name))
		} else if property.Required && property.Default == nil && (!property.Nullable || !field.Is(model.Null)) {
			required := missing(path.Key(property.Name), "A value is required.")
			if property.Constant != nil {
				required = required.WithFix("Use "+property.Constant.Text, property.Constant)
			}
			c.report(required)
		}
	}
	seen := make(map[string]bool, len(v.Entries))
	for _, entry := range v.Entries {
		switch {
		case seen[entry.Key]:
			c.report(model.Errorf(path.Key(entry.Key), "%q is given twice. Remove one.", entry.Key))
		case definition.Property(entry.Key) == nil:
			c.report(c.unknownField(definition, v, entry.Key, path))
		}
		seen[entry.Key] = true
	}
}

func (c *checker) field(property *model.Property, v *model.Value, path model.Path) {
	if constant := property.Constant; constant != nil && !constant.SameScalar(v) {
		c.report(model.Errorf(path, "Must be %s.", constant.Text).WithFix("Use "+constant.Text, constant))
		return
	}
	c.deprecated(property.Deprecated, path)
	if property.Secret {
		c.secretField(property.Type, v, path)
	}
	c.value(property.Type, v, path)
}

// secretField takes each field of a secret object as a secret, unless it is a choice or is marked by itself.
func (c *checker) secretField(t *model.Type, v *model.Value, path model.Path) {
	switch v = c.scope.Expand(v); {
	case t.Kind == model.ObjectType && v.Is(model.Map):
		for _, entry := range v.Entries {
			if inner := c.schema.Definitions[t.Token].Property(entry.Key); inner != nil && !inner.Secret && inner.Constant == nil {
				c.secretField(inner.Type, entry.Value, path.Key(entry.Key))
			}
		}
	case t.Kind == model.ListType && v.Is(model.List), t.Kind == model.MapType && v.Is(model.Map):
		for i := range v.Len() {
			c.secretField(t.ElementAt(i), v.Child(model.Step{Index: i, IsIndex: true}), path.Index(i))
		}
	case t.Kind != model.EnumType:
		c.exposedSecret(v, path)
	}
}

// exposedSecret warns of each text that is written out in a place for a secret.
func (c *checker) exposedSecret(v *model.Value, path model.Path) {
	v = c.scope.Expand(v)
	if v.Is(model.List, model.Map) {
		for i := range v.Len() {
			step := model.Step{Index: i, IsIndex: true}
			c.exposedSecret(v.Child(step), path.Join(model.Path{step}))
		}
	}
	if v.Is(model.String, model.Number) && v.Text != "" {
		c.report(exposed(path, "This secret is written in the code for anyone to read. Use a secret variable instead."))
	}
}

func exposed(path model.Path, message string) model.Diagnostic {
	return model.Diagnostic{Severity: model.Warning, Path: path, Message: message, Exposed: true}
}

func (c *checker) unknownField(definition *model.Definition, object *model.Value, key string, path model.Path) model.Diagnostic {
	closest := ""
	if c.scope.MayAdvise(path.Key(key)) {
		var unused []string
		for _, property := range definition.Properties {
			if object.Field(property.Name) == nil {
				unused = append(unused, property.Name)
			}
		}
		closest = suggest.Closest(key, unused)
	}
	unknown := model.Errorf(path.Key(key), "%s has no input %q.%s", definition.Name(), key, didYouMean(closest))
	if closest == "" {
		return unknown.WithFix("Remove it", nil)
	}
	unknown.Fix = &model.Fix{Label: "Rename to " + closest, Key: closest}
	return unknown
}
