package terraform

import (
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"formwork/internal/edit"
	"formwork/internal/hclfile"
	"formwork/internal/model"
)

// backendType returns the type of the state backend that a block inside `terraform` is, or "".
func backendType(block *hclsyntax.Block) string {
	switch {
	case block.Type == model.CloudBackend && len(block.Labels) == 0:
		return model.BackendPrefix + block.Type
	case block.Type == string(model.TerraformBackend) && len(block.Labels) == 1 && block.Labels[0] != model.CloudBackend:
		return model.BackendPrefix + block.Labels[0]
	}
	return ""
}

// backendsWanted returns a placeholder resource for each backend block, so that its schema is looked up with the others.
func (r *reader) backendsWanted() (wanted []model.Resource) {
	for _, block := range r.files.Blocks() {
		for _, inner := range block.Body.Blocks {
			if typeName := backendType(inner); block.Type == terraformBlock && typeName != "" {
				wanted = append(wanted, model.Resource{Type: typeName})
			}
		}
	}
	return wanted
}

// backend makes an item of a backend block, if a form can hold all of it.
// It reports false for one with credentials, comments or OpenTofu's variables, which stays source text.
func (r *reader) backend(m member) bool {
	if len(m.blocks) != 1 || len(r.project.Backends()) > 0 {
		return false
	}
	block := m.blocks[0]
	schema, source, where := r.schemas.ByType[backendType(block)], r.files.Source(block.Range()), block.Range()
	if schema == nil || firstCommentFrom(source, where.Start.Byte) != firstCommentFrom(source, where.End.Byte) {
		return false
	}
	inputs := r.writtenSettings(schema, &schema.Definition, membersOf(block.Body))
	if inputs == nil {
		return false
	}
	item := model.ItemPath(model.ResourcesKey, len(r.project.Resources))
	r.project.Resources = append(r.project.Resources, model.Resource{Name: edit.NameForType(r.project, schema.Type), Type: schema.Type, Comment: r.files.comment(where)})
	if inputs.Len() > 0 {
		r.project.ResourceAt(item).Inputs = inputs
	}
	r.mark(item, block.TypeRange)
	return true
}

// writtenSettings returns nil unless each member is a known setting, written out in its own type.
func (r *reader) writtenSettings(schema *model.Schema, definition *model.Definition, members []member) *model.Value {
	settings := model.NewMap()
	for _, m := range members {
		property := definition.Property(m.name)
		mapped, _ := schema.Terraform.Field(definition.Token, m.name)
		var v *model.Value
		switch {
		case property == nil || mapped.Block != (m.blocks != nil):
		case !mapped.Block:
			v = r.writtenSetting(schema, property.Type, m.value)
		case len(m.blocks) == 1 && len(m.blocks[0].Labels) == 0:
			v = r.writtenSettings(schema, schema.Definitions[property.Type.Token], membersOf(m.blocks[0].Body))
		}
		if v == nil {
			return nil
		}
		r.places.Value(v, r.files.Position(m.start))
		settings.Entries = append(settings.Entries, model.Entry{Key: m.name, Value: v})
	}
	return settings
}

var kindsOfSettings = map[model.TypeKind]model.Kind{model.StringType: model.String, model.NumberType: model.Number, model.BooleanType: model.Bool}

func (r *reader) writtenSetting(schema *model.Schema, t *model.Type, e hclsyntax.Expression) *model.Value {
	if entries, isObject := entriesOf(e); isObject && t.Kind == model.ObjectType {
		return r.writtenSettings(schema, schema.Definitions[t.Token], entries)
	}
	if items, isTuple := itemsOf(e); isTuple && t.Kind == model.ListType {
		list := model.NewList()
		for _, item := range items {
			v := r.writtenSetting(schema, t.Element, item)
			if v == nil {
				return nil
			}
			list.Items = append(list.Items, v)
		}
		return list
	}
	if v := hclfile.Scalar(e); v.IsScalar() && v.Is(kindsOfSettings[t.Kind]) {
		return v
	}
	return nil
}
