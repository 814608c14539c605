// Package either gives the types that the .NET and Java SDKs declare. Their unions hold only two alternatives.
package either

import (
	"slices"
	"strconv"

	"formwork/internal/codegen/program"
	"formwork/internal/model"
)

// Key is equal for the types that the SDK spells alike.
func Key(t *model.Type) string {
	t = Narrow(t)
	switch t.Kind {
	case model.ListType, model.MapType:
		return string(t.Kind) + "<" + Key(t.Element) + ">"
	case model.UnionType:
		return "<" + Key(t.Members[0]) + "|" + Key(t.Members[1]) + ">"
	}
	return string(t.Kind) + t.Token
}

func spelledAlike(a, b *model.Type) bool { return a == b || Key(a) == Key(b) }

// Narrow returns the type that the SDK declares for t. It keeps a union of two distinct members,
// and leaves a wider one untyped.
func Narrow(t *model.Type) *model.Type {
	if t.Kind != model.UnionType {
		return t
	}
	var distinct []*model.Type
	for _, member := range t.Members {
		if !slices.ContainsFunc(distinct, func(other *model.Type) bool { return spelledAlike(other, member) }) {
			distinct = append(distinct, member)
		}
	}
	switch len(distinct) {
	case 1:
		return distinct[0]
	case 2:
		return &model.Type{Kind: model.UnionType, Members: distinct, Plain: t.Plain}
	}
	return model.Any
}

// MemberFor returns the alternative of the narrowed slot that takes a value of type t.
// It is Any for a value of the wrong type.
func MemberFor(slot, t *model.Type) *model.Type {
	members := Narrow(slot).Alternatives()
	if i := slices.IndexFunc(members, func(m *model.Type) bool { return spelledAlike(m, t) }); i >= 0 {
		return members[i]
	}
	if i := slices.IndexFunc(members, (*model.Type).IsUntyped); i >= 0 {
		return members[i]
	}
	return model.Any
}

// OutputType returns the type that the SDK declares for an output, where a union with an enum is its primitive.
func OutputType(schema *model.Schema, t *model.Type) *model.Type {
	switch t.Kind {
	case model.ListType, model.MapType:
		return &model.Type{Kind: t.Kind, Element: OutputType(schema, t.Element)}
	case model.UnionType:
		union := &model.Type{Kind: model.UnionType}
		for _, member := range t.Members {
			if member.Kind == model.EnumType {
				return Underlying(schema, member)
			}
			union.Members = append(union.Members, OutputType(schema, member))
		}
		return Narrow(union)
	}
	return t
}

// Underlying returns the primitive type of an enum's values.
func Underlying(schema *model.Schema, enum *model.Type) *model.Type {
	return &model.Type{Kind: schema.Definitions[enum.Token].Underlying}
}

// SourceType returns the type that the SDK gives a reference's value.
func SourceType(x *program.Reference) *model.Type {
	if x.Resource == nil {
		return x.From
	}
	return OutputType(x.Resource.Schema, x.From)
}

var double = &model.Type{Kind: model.NumberType}

// TypeOf returns the type of x, except that an integer too wide for the SDK goes as a double where its slot takes one.
func TypeOf(x program.Expr) *model.Type {
	if number, isNumber := x.(*program.Number); isNumber && !FitsInteger(number.Text) && MemberFor(number.Slot, double).Kind == model.NumberType {
		return double
	}
	return x.Info().Type
}

// FitsInteger reports whether a number's text is an integer of 32 bits, which is all that these SDKs' integers hold.
func FitsInteger(text string) bool {
	_, err := strconv.ParseInt(text, 10, 32)
	return err == nil
}
