package model

import (
	"maps"
	"slices"
	"strconv"
)

// Type returns the type that a value has by itself. A null and a reference have none, and get Any.
// Source text counts as text. Package check finds the type of its expression.
func (v *Value) Type() *Type {
	switch v.Kind {
	case Bool:
		return &Type{Kind: BooleanType}
	case Number:
		if _, err := strconv.ParseInt(v.Text, 10, 32); err == nil {
			return &Type{Kind: IntegerType}
		}
		return &Type{Kind: NumberType}
	case List:
		return &Type{Kind: ListType, Element: Any}
	case Map:
		return &Type{Kind: MapType, Element: Any}
	case Call:
		return &Type{Kind: FunctionNamed(v.Text).Result}
	case String, Template, Source:
		return &Type{Kind: StringType}
	case Unset, Null, Reference:
	}
	return Any
}

// IsText reports whether v is text, or calls a function that gives text.
func (v *Value) IsText() bool {
	return v.Is(String, Template) || v.Is(Call) && v.Type().Kind == StringType
}

// Member returns the alternative of t that fits the shape of v best, or nil when none does. For a reference, use Referent.Fit.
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
		return fitIf(v.IsText(), goodFit)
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
		return fitIf(v.IsAssetCall() && (t.Kind == AssetType || v.Type().Kind == ArchiveType), goodFit)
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

// Fit returns the alternative of slot that the referent's value can fill, or nil.
// Integers fit numbers, and every primitive fits text.
func (r *Referent) Fit(slot *Type) *Type {
	for _, converts := range []bool{false, true} {
		for _, member := range slot.Alternatives() {
			if r.fits(r.Type, member, converts) {
				return member
			}
		}
		// A union that fits the slot's union as it is must not be turned into one member.
		if r.Type.Kind == UnionType && r.fits(r.Type, slot, false) {
			return Any
		}
	}
	return nil
}

func (r *Referent) fits(from, to *Type, converts bool) bool {
	switch {
	case to.IsUntyped():
		return true
	case from.IsUntyped():
		return converts
	case from.Kind == UnionType:
		return !slices.ContainsFunc(from.Members, func(m *Type) bool { return !r.fits(m, to, converts) })
	case to.Kind == UnionType:
		return slices.ContainsFunc(to.Members, func(m *Type) bool { return r.fits(from, m, converts) })
	case from.Kind == to.Kind && from.Element != nil:
		return r.fits(from.Element, to.Element, false)
	case from.Kind == to.Kind:
		return from.Token == to.Token
	case from.Kind == EnumType:
		return converts && r.fits(&Type{Kind: r.Schema.Definitions[from.Token].Underlying}, to, true)
	}
	return converts && (to.Kind == StringType && from.IsPrimitive() || to.Kind == NumberType && from.Kind == IntegerType)
}

// IsText reports whether the referent's value is text without any conversion of digits or truth values.
func (r *Referent) IsText() bool {
	if r.Type.Kind == EnumType {
		return r.Schema.Definitions[r.Type.Token].Underlying == StringType
	}
	return r.Type.Kind == StringType
}

// IsText reports whether a value, whose locals are replaced, is text without any conversion.
func (s *Scope) IsText(v *Value) bool {
	if v.Is(Reference) {
		referent, _ := s.Resolve(v.Target)
		return referent != nil && referent.IsText()
	}
	return v.IsText()
}
