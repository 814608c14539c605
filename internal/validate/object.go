package validate

import (
	"formwork/internal/model"
	"formwork/internal/suggest"
)

func (c *checker) object(definition *model.Definition, v *model.Value, path model.Path) {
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
			c.report(unknownField(definition, v, entry.Key, path))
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
		c.exposedSecret(v, path)
	}
	c.value(property.Type, v, path)
}

func (c *checker) exposedSecret(v *model.Value, path model.Path) {
	if v.Is(model.String) && v.Text != "" {
		c.report(model.Warningf(path, "This secret is written in the code for anyone to read. Use a secret variable instead."))
	}
}

func unknownField(definition *model.Definition, object *model.Value, key string, path model.Path) model.Diagnostic {
	var unused []string
	for _, property := range definition.Properties {
		if object.Field(property.Name) == nil {
			unused = append(unused, property.Name)
		}
	}
	closest := suggest.Closest(key, unused)
	unknown := model.Errorf(path.Key(key), "%s has no input %q.%s", definition.Name(), key, didYouMean(closest))
	if closest == "" {
		return unknown.WithFix("Remove it", nil)
	}
	unknown.Fix = &model.Fix{Label: "Rename to " + closest, Key: closest}
	return unknown
}
