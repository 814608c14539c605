package validate

import (
	"strconv"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"formwork/internal/check"
	"formwork/internal/model"
)

// withoutEmptyBlocks drops each empty list or map of blocks. No code is written for one, so to Terraform it is not set.
func (c *checker) withoutEmptyBlocks(definition *model.Definition, object *model.Value) *model.Value {
	if c.schema.Terraform == nil || !object.Is(model.Map) {
		return object
	}
	for _, entry := range object.Entries {
		if !entry.Value.Is(model.List, model.Map) {
			continue
		}
		property := definition.Property(entry.Key)
		if property == nil || !c.schema.Terraform.Fields[definition.Token][entry.Key].Block {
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

// isHeldAsSet reports whether Terraform holds the list at a rule's path as a set.
func (c *checker) isHeldAsSet(at model.Path) bool {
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
	for i, item := range items {
		text := item.JSON()
		// Two values that are not known may well differ.
		if item.Contains(func(inner *model.Value) bool { return inner == check.Unknown || inner == check.UnknownOrNull }) {
			text = strconv.Itoa(i)
		}
		seen[text] = true
	}
	return len(seen)
}

// blockSetting checks the for_each or the iterator of the dynamic block at a path.
func (c *checker) blockSetting(setting model.Entry, path model.Path) {
	at := path.Key(setting.Key)
	switch {
	case c.isInstance:
	case !path.IsInput() || !c.schema.IsBlockAt(path.Field()):
		c.reportCertain(model.Errorf(at, "Only a block can repeat, and only under the type's Terraform name.").WithFix("Remove it", nil))
	case setting.Key == model.BlockForEach && !setting.Value.IsSet():
		c.reportCertain(missing(at, "Enter what decides how many blocks there are."))
	case setting.Key == model.BlockForEach:
		c.value(model.Any, setting.Value, at)
	case !setting.Value.Is(model.String) || !hclsyntax.ValidIdentifier(setting.Value.Text):
		c.reportCertain(model.Errorf(at, "Use only letters, digits, _ and -, and start with a letter or _."))
	}
}
