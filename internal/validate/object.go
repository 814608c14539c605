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
		// To a provider, null means "not set". Where null is a value of its own, it needs no check either.
		if field := c.scope.Expand(v.Field(property.Name)); !field.Is(model.Unset, model.Null) {
			if !isPlainText(property, field) {
				c.field(property, field, path.Key(property.Name))
			}
		} else if property.Required && property.Default == nil && (!property.Nullable || !field.Is(model.Null)) {
			required := missing(path.Key(property.Name), "A value is required.")
			if property.Constant != nil {
				required = required.WithFix("Use "+property.Constant.Text, property.Constant)
			}
			c.report(required)
		} else if isLeftBlank(v, property.Name) {
			c.report(model.Errorf(path.Key(property.Name), "This value was left out, as secrets are from links and autosaves. Enter it again.").WithFix("Do without it", nil))
		}
	}
	seen := make(map[string]bool, len(v.Entries))
	for _, entry := range v.Entries {
		switch {
		case seen[entry.Key]:
			c.report(model.Errorf(path.Key(entry.Key), "%q is given twice. Remove one.", entry.Key))
		case model.IsBlockSetting(entry.Key) && v.IsRepeatedBlock():
			c.blockSetting(entry, path)
		case definition.Property(entry.Key) == nil && c.presenceOf(entry.Value) < certain && c.isReadOnly(path.Key(entry.Key)):
			// Terraform lets a field that only the provider sets be null.
		case definition.Property(entry.Key) == nil:
			c.report(c.unknownField(definition, v, entry.Key, path))
		}
		seen[entry.Key] = true
	}
}

// isReadOnly reports whether a path among a Terraform resource's inputs names one of its outputs.
func (c *checker) isReadOnly(path model.Path) bool {
	if c.schema.TerraformKind == "" || path.Part() != model.InputsKey {
		return false
	}
	holder := &model.Definition{Properties: c.schema.Outputs}
	for _, step := range path.Field() {
		if step.IsIndex {
			continue
		} else if holder == nil || holder.Property(step.Key) == nil {
			return false
		}
		holder = c.schema.Definitions[holder.Property(step.Key).Type.Innermost().Token]
	}
	return true
}

// isLeftBlank reports whether an object has the key but no value for it.
// Only removing secrets leaves that, since clearing a field in the form removes its key.
func isLeftBlank(object *model.Value, key string) bool {
	i := object.Position(model.Step{Key: key})
	return i >= 0 && !object.Entries[i].Value.IsSet()
}

// isPlainText reports whether a field is text of which the schema asks nothing more. Most are, and this spares making their paths.
func isPlainText(property *model.Property, v *model.Value) bool {
	return v.Is(model.String) && property.Type.Kind == model.StringType && property.Constant == nil && property.Edition == "" && property.Deprecated == ""
}

func (c *checker) field(property *model.Property, v *model.Value, path model.Path) {
	if constant := property.Constant; constant != nil && !constant.SameScalar(v) {
		c.report(model.Errorf(path, "Must be %s.", constant.Text).WithFix("Use "+constant.Text, constant))
		return
	}
	if property.Edition != "" && c.info.Doubt(c.item) == "" {
		provider := c.schema.Terraform.Provider
		c.report(model.Errorf(path, "%s %s lacks this. Choose a provider of the edition %s under Options, or ask for a later version.", provider.Name, provider.Version, property.Edition))
	}
	c.deprecated(property.Deprecated, path)
	c.value(property.Type, v, path)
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
	if c.schema.TerraformModule != nil && definition != &c.schema.Definition {
		unknown = model.Warningf(unknown.Path, "%s has no attribute %q, so Terraform drops it.%s", definition.Name(), key, didYouMean(closest))
	}
	if closest == "" {
		return unknown.WithFix("Remove it", nil)
	}
	unknown.Fix = &model.Fix{Label: "Rename to " + closest, Key: closest}
	return unknown
}
