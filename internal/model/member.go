package model

import (
	"maps"
	"slices"
)

// Member returns the alternative of t that fits the shape of v best, or nil when none does. For a reference, use Referent.Fit.
// The form, the validator and the generator all choose through this function, so they agree.
//
// The form, the validator and the generator all choose through this function, so they agree.
func (s *Schema) Member(t *Type, v *Value) *Type {
	if t.Kind == ObjectType && v.Is(Map) || t.Kind == StringType && v.Is(String) {
		return t // there is no choice to score
	}
	var best *Type
	bestScore := 0
	for _, member := range t.Alternatives() {
		if score := s.score(t, member, v); score > bestScore {
			best, bestScore = member, score
		}
	}
	return best
}

// Scores of how well a value suits a type. A poor fit has the right shape and the wrong content.
const (
	noFit    = 0
	poorFit  = 1 << 10
	looseFit = 1 << 20
	goodFit  = 1 << 21
	exactFit = 1 << 22
)

func (s *Schema) score(union, t *Type, v *Value) int {
	switch t.Kind {
	case AnyType, JSONType:
		return looseFit
	case StringType:
		return fitIf(v.Is(String, Template) || v.IsTextCall(), goodFit)
	case BooleanType:
		return fitIf(v.Is(Bool), goodFit)
	case NumberType:
		return fitIf(v.Is(Number), goodFit)
	case IntegerType:
		return max(fitIf(v.IsInteger(), exactFit), fitIf(v.Is(Number), poorFit))
	case EnumType:
		enum := s.Defined(t.Token)
		if enum.Member(v) != nil {
			return exactFit
		}
		return min(s.score(union, &Type{Kind: enum.Underlying}, v), poorFit)
	case AssetType, ArchiveType:
		return fitIf(v.IsAssetCall() && (t.Kind == AssetType || FunctionNamed(v.Text).Result == ArchiveType), goodFit)
	case ListType, MapType:
		return s.scoreCollection(t, v)
	case ObjectType:
		return s.scoreObject(union, t, v)
	}
	return noFit
}

func (s *Schema) scoreCollection(t *Type, v *Value) int {
	if t.Kind == ListType && !v.Is(List) || t.Kind == MapType && !v.Is(Map) {
		return noFit
	}
	first := v.Nth(0)
	if first.IsScalar() && s.Member(t.ElementAt(0), first) == nil {
		return poorFit
	}
	return goodFit
}

func (s *Schema) scoreObject(union, t *Type, v *Value) int {
	if !v.Is(Map) {
		return noFit
	}
	if tag := v.Field(union.Discriminator); union.Discriminator != "" && tag.Is(String) && union.Mapping[tag.Text] == t.Token {
		return exactFit
	}
	object := s.Defined(t.Token)
	known, missing := 0, 0
	for _, property := range object.Properties {
		field := v.Field(property.Name)
		switch {
		case property.Constant != nil && field.IsSet() && !property.Constant.SameScalar(field):
			return 1
		case field.IsSet():
			known++
		case property.Required:
			missing++
		}
	}
	if known < len(v.Entries) && !v.IsRepeatedBlock() {
		return poorFit + known
	}
	return goodFit + 1 - missing
}

func fitIf(fits bool, score int) int {
	if fits {
		return score
	}
	return noFit
}

// TagOf returns the value of the union's discriminator that picks member, or nil.
func (s *Schema) TagOf(union, member *Type) *Value {
	if member.Kind != ObjectType {
		return nil
	}
	property := s.Defined(member.Token).Property(union.Discriminator)
	if property == nil {
		return nil
	}
	tag := property.Constant
	for _, text := range slices.Sorted(maps.Keys(union.Mapping)) {
		if tag == nil && union.Mapping[text] == member.Token {
			tag = NewString(text)
		}
	}
	return tag
}
