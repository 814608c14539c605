package model

import (
	"slices"
	"strconv"
)

// Kind says what a Value holds.
type Kind uint8

// The kinds of value. The comments name the fields that each one uses.
const (
	Unset Kind = iota // a blank list item or map row; a nil *Value is unset too
	Null
	Bool      // Text is "true" or "false"
	Number    // Text is as typed, so it may not be a number yet
	String    // Text
	List      // Items
	Map       // Entries; objects and maps alike, since only a schema tells them apart
	Reference // Target starts with a resource, variable or local
	Template  // Items are Strings and References; a Reference alone is turned into text
	Call      // Text names the function, Items are its arguments
	Source    // Text is code in Language, which is written back as it is, with its Mentions
)

// YAMLSource is the Language of Source that came from Pulumi YAML. It equals that target's name.
const YAMLSource = "yaml"

// Value is what a person entered. Its methods accept a nil receiver.
type Value struct {
	Kind     Kind
	Text     string
	Items    []*Value
	Entries  []Entry
	Target   Path
	Language string
	Mentions []Mention
}

// Entry is a field of an object or a row of a map.
type Entry struct {
	Key   string
	Value *Value
}

// NewNull returns an explicit null.
func NewNull() *Value { return &Value{Kind: Null} }

// NewBool returns true or false.
func NewBool(b bool) *Value { return &Value{Kind: Bool, Text: strconv.FormatBool(b)} }

// NewNumber returns a number with the given decimal text.
func NewNumber(text string) *Value { return &Value{Kind: Number, Text: text} }

// NewInteger returns a whole number.
func NewInteger(n int) *Value { return NewNumber(strconv.Itoa(n)) }

// NewString returns literal text.
func NewString(text string) *Value { return &Value{Kind: String, Text: text} }

// NewList returns a list of items.
func NewList(items ...*Value) *Value { return &Value{Kind: List, Items: items} }

// NewMap returns an object or map.
func NewMap(entries ...Entry) *Value { return &Value{Kind: Map, Entries: entries} }

// NewExpression returns an expression in Terraform's language.
func NewExpression(text string) *Value { return &Value{Kind: Source, Language: HCLSource, Text: text} }

// IsHCL reports whether v is source text in Terraform's language: an expression, or blocks.
func (v *Value) IsHCL() bool { return v.Is(Source) && v.Language == HCLSource }

// NewReference returns a reference to target.
func NewReference(target Path) *Value { return &Value{Kind: Reference, Target: target} }

// OrEmpty returns v, or an empty object when it is not set.
func (v *Value) OrEmpty() *Value {
	if v.IsSet() {
		return v
	}
	return NewMap()
}

// Is reports whether v has one of the kinds.
func (v *Value) Is(kinds ...Kind) bool {
	if v == nil {
		return slices.Contains(kinds, Unset)
	}
	return slices.Contains(kinds, v.Kind)
}

// IsSet reports whether anything was entered, null included.
func (v *Value) IsSet() bool { return !v.Is(Unset) }

// IsScalar reports whether v is a literal whose Text is the whole value.
func (v *Value) IsScalar() bool { return v.Is(Bool, Number, String) }

// IsOpaque reports whether v has to be worked out: it is a reference, a template, source text or a call that gives no asset.
func (v *Value) IsOpaque() bool { return v.Is(Reference, Template, Source, Call) && !v.IsAssetCall() }

// Field returns the value under key, or nil.
func (v *Value) Field(key string) *Value { return v.Child(Step{Key: key}) }

// Child returns the value one step inside v, or nil.
func (v *Value) Child(step Step) *Value {
	if slot := v.slot(step); slot != nil {
		return *slot
	}
	return nil
}

// Nth returns the value of a list's i-th item or of a map's i-th entry, or nil.
func (v *Value) Nth(i int) *Value { return v.Child(Step{Index: i, IsIndex: true}) }

// At returns the value at path inside v, or nil.
func (v *Value) At(path Path) *Value {
	for _, step := range path {
		v = v.Child(step)
	}
	return v
}

// Len counts the items or entries.
func (v *Value) Len() int {
	if v == nil {
		return 0
	}
	return len(v.Items) + len(v.Entries)
}

// Position returns where step leads among v's items or entries, or -1.
func (v *Value) Position(step Step) int {
	switch {
	case v == nil:
		return -1
	case !step.IsIndex:
		for i := range v.Entries {
			if v.Entries[i].Key == step.Key {
				return i
			}
		}
	case step.Index >= 0 && step.Index < v.Len():
		return step.Index
	}
	return -1
}

func (v *Value) slot(step Step) **Value {
	switch i := v.Position(step); {
	case i < 0:
		return nil
	case v.Kind == Map:
		return &v.Entries[i].Value
	default:
		return &v.Items[i]
	}
}

// With returns v with child at path, creating the objects on the way. A nil child removes a field,
// and blanks an item or row. What is off the path is shared, and v is left as it was.
func (v *Value) With(path Path, child *Value) *Value {
	if len(path) == 0 {
		return child
	}
	step := path[0]
	child = v.Child(step).With(path[1:], child)
	i := v.Position(step)
	if i < 0 && (step.IsIndex || child == nil) {
		return v
	}
	result := NewMap()
	if step.IsIndex || v.Is(Map) {
		result = v.ShallowCopy()
	}
	switch {
	case i < 0:
		result.Entries = append(result.Entries, Entry{Key: step.Key, Value: child})
	case child == nil && !step.IsIndex:
		result.Entries = slices.Delete(result.Entries, i, i+1)
	default:
		*result.slot(step) = child
	}
	return result
}

// ShallowCopy returns a copy of v whose items and entries can be rearranged.
func (v *Value) ShallowCopy() *Value {
	result := *v
	result.Items = slices.Clone(v.Items)
	result.Entries = slices.Clone(v.Entries)
	return &result
}

// Walk calls visit on v and on everything set inside it, parents first.
func (v *Value) Walk(visit func(*Value)) {
	if v == nil {
		return
	}
	visit(v)
	for _, item := range v.Items {
		item.Walk(visit)
	}
	for i := range v.Entries {
		v.Entries[i].Value.Walk(visit)
	}
}

// Replaced returns v with each leaf replaced by what change returns for it. Parts that do not change are shared with v.
func (v *Value) Replaced(change func(*Value) *Value) *Value {
	if v == nil {
		return nil
	} else if v.Len() == 0 {
		return change(v)
	}
	result := v
	for i := range v.Len() {
		step := Step{Index: i, IsIndex: true}
		if child := v.Child(step).Replaced(change); child != v.Child(step) {
			if result == v {
				result = v.ShallowCopy()
			}
			*result.slot(step) = child
		}
	}
	return result
}

// Contains reports whether v, or anything set inside it, passes the test.
func (v *Value) Contains(test func(*Value) bool) (found bool) {
	v.Walk(func(inner *Value) { found = found || test(inner) })
	return found
}

// References lists the paths that the references inside v point at.
func (v *Value) References() []Path {
	var targets []Path
	v.Walk(func(inner *Value) {
		if inner.Kind == Reference {
			targets = append(targets, inner.Target)
		}
	})
	return targets
}

// SameScalar reports whether v and other are the same literal. Numbers compare by value.
func (v *Value) SameScalar(other *Value) bool {
	if !v.IsScalar() || !other.Is(v.Kind) {
		return false
	}
	if v.Kind == Number {
		a, aErr := ParseNumber(v.Text)
		b, bErr := ParseNumber(other.Text)
		return aErr == nil && bErr == nil && a.Cmp(b) == 0
	}
	return v.Text == other.Text
}

// Depth counts the levels of values inside v.
func (v *Value) Depth() int {
	depth := 0
	for i := range v.Len() {
		depth = max(depth, 1+v.Nth(i).Depth())
	}
	return depth
}

// Literal returns a scalar's text, and "" for any other value.
func (v *Value) Literal() string {
	if !v.IsScalar() {
		return ""
	}
	return v.Text
}
