package mapping

import (
	"slices"

	"formwork/internal/model"
)

// isBridged reports whether a Pulumi type has been paired with its provider's.
func isBridged(schema *model.Schema) bool {
	return schema != nil && schema.TerraformKind == "" && schema.Terraform != nil && schema.Terraform.IsPaired
}

// toTerraform rewrites the values that differ by more than their names. The HCL emitter gives all others Terraform's names as it prints them.
func (t *Translation) toTerraform() {
	project := t.original.Project.Copy()
	for _, item := range project.Items(model.Sections...) {
		_, value := project.Item(item)
		path := model.ValuePath(item)
		if item.InResource() {
			*value = policiesAsText(t.original.Schemas.For(t.original.ResourceAt(item)), *value)
		}
		*value = t.withPulumisNames(*value, path, item.InOutput())
	}
	t.Scope = model.NewScope(project, t.original.Schemas)
}

// policiesAsText writes as JSON each object that a package takes in place of text, as the package itself does.
func policiesAsText(schema *model.Schema, inputs *model.Value) *model.Value {
	if !isBridged(schema) {
		return inputs
	}
	for _, property := range schema.Properties {
		takesText := slices.ContainsFunc(property.Type.Members, func(member *model.Type) bool { return member.Kind == model.StringType })
		if document := inputs.Field(property.Name); takesText && document.Is(model.Map) {
			inputs = inputs.With(model.Path{}.Key(property.Name), model.NewCall(model.ToJSON, document))
		}
	}
	return inputs
}

// withPulumisNames spells out the whole blocks that end up where their fields' names show: in an output, or in JSON.
func (t *Translation) withPulumisNames(v *model.Value, path model.Path, namesShow bool) *model.Value {
	if v.Is(model.Call) && v.Text == model.ToJSON && !t.inDocument {
		t.inDocument, namesShow = true, true
		defer func() { t.inDocument = false }()
	}
	if v.Is(model.List, model.Map, model.Call) {
		return withChildren(v, func(_ int, child *model.Value) *model.Value { return t.withPulumisNames(child, path, namesShow) })
	} else if !namesShow || !v.Is(model.Reference) {
		return v
	}
	target, _ := t.original.Resolve(v.Target)
	switch {
	case target == nil || !isBridged(target.Schema) || target.Type.Innermost().Kind != model.ObjectType:
		return v
	case target.Type.Kind == model.ObjectType:
		fields := spelledOut(v, target)
		fields.Entries = slices.DeleteFunc(fields.Entries, func(field model.Entry) bool {
			_, exists := target.Schema.Terraform.Field(target.Type.Token, field.Key)
			return !exists
		})
		return t.withPulumisNames(fields, path, true)
	}
	t.reportOtherNames(v, path, "Terraform")
	return v
}
