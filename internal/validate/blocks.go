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

// isSet reports whether Terraform holds the list at a rule's path as a set.
func (c *checker) isSet(at model.Path) bool {
	if t := c.schema.TypeAt(at); t != nil && t.Set {
		return true
	}
	holder := c.schema.TypeAt(at.Parent())
	if holder == nil || c.schema.Terraform == nil {
		return false
	}
	field, _ := c.schema.Terraform.Field(holder.Token, at.Last().Key)
	return field.Collection == model.TerraformSet
}

func countDistinct(items []*model.Value) int {
	seen := map[string]bool{}
	for _, item := range items {
		text, _ := item.MarshalJSON() // it cannot fail
		seen[string(text)] = true
	}
	return len(seen)
}
