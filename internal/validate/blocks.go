package validate

import "formwork/internal/model"

// withoutEmptyBlocks drops the lists and maps of blocks that have no items, as nothing is written for them.
func (c *checker) withoutEmptyBlocks(definition *model.Definition, object *model.Value) *model.Value {
	if c.schema.Terraform == nil || !object.Is(model.Map) {
		return object
	}
	for _, entry := range object.Entries {
		property := definition.Property(entry.Key)
		if property == nil || !entry.Value.Is(model.List, model.Map) || !c.schema.Terraform.Fields[definition.Token][entry.Key].Block {
			continue
		}
		if kept := c.writtenBlocks(property.Type, entry.Value); kept != entry.Value {
			object = object.With(model.Path{}.Key(entry.Key), kept)
		}
	}
	return object
}

func (c *checker) writtenBlocks(t *model.Type, v *model.Value) *model.Value {
	switch {
	case t.Kind == model.ObjectType:
		return c.withoutEmptyBlocks(c.schema.Definitions[t.Token], v)
	case t.Element == nil || !v.Is(model.List, model.Map):
		return v
	case v.Len() == 0:
		return nil
	}
	for i := range v.Len() {
		at := model.Path{}.Index(i)
		if kept := c.writtenBlocks(t.Element, v.At(at)); kept != v.At(at) {
			v = v.With(at, kept)
		}
	}
	return v
}
