package model

import "cmp"

// The options that give a resource or a module's call several instances, or none.
const (
	CountOption   = "count"
	ForEachOption = "forEach"
)

// RepeatOptions holds Terraform's name for each of those options.
var RepeatOptions = map[string]string{CountOption: "count", ForEachOption: "for_each"}

// These keys make an object a `dynamic` block. They cannot clash with a provider's fields, which never start with $.
const (
	BlockForEach  = "$for_each"
	BlockIterator = "$iterator"
)

// RepeatedBy returns the option that repeats the resource, or "".
func (r *Resource) RepeatedBy() string {
	for _, option := range []string{CountOption, ForEachOption} {
		if r.Options.Position(Step{Key: option}) >= 0 {
			return option
		}
	}
	return ""
}

// IsRepeatedBlock reports whether an object stands for one block for each item of a collection.
func (v *Value) IsRepeatedBlock() bool { return v.Is(Map) && v.Position(Step{Key: BlockForEach}) >= 0 }

// Iterator returns what the expressions inside a repeated block of that name call the current item.
func (v *Value) Iterator(block string) string { return cmp.Or(v.Field(BlockIterator).Literal(), block) }

// IsBlockSetting reports whether a key says how a block repeats, and so is none of its fields.
func IsBlockSetting(key string) bool { return key == BlockForEach || key == BlockIterator }

// IsBlockAt reports whether Terraform writes the object at a path among the inputs as a block that can repeat.
func (s *Schema) IsBlockAt(path Path) bool {
	field := path
	if field.Last().IsIndex {
		field = field.Parent()
	}
	holder, t := s.TypeAt(field.Parent()), s.TypeAt(field)
	if s.TerraformKind == "" || s.TerraformKind == TerraformBackend || len(field) == 0 || holder == nil || t == nil || t.Kind == MapType {
		return false
	}
	isBlock := s.Terraform.Fields[holder.Token][field.Last().Key].Block || s.Terraform.TakesBlocksToo(t)
	return isBlock && s.TypeAt(path) != nil && s.TypeAt(path).Kind == ObjectType
}
