package model

import (
	"slices"
	"strings"
)

// TypeKind says what a Type accepts.
type TypeKind string

// The kinds of type.
const (
	StringType  TypeKind = "string"
	IntegerType TypeKind = "integer"
	NumberType  TypeKind = "number"
	BooleanType TypeKind = "boolean"
	AnyType     TypeKind = "any"
	JSONType    TypeKind = "json"
	AssetType   TypeKind = "asset" // an asset or an archive
	ArchiveType TypeKind = "archive"
	ListType    TypeKind = "list"
	MapType     TypeKind = "map"
	ObjectType  TypeKind = "object"
	EnumType    TypeKind = "enum"
	UnionType   TypeKind = "union"
	// ResourceType is a whole resource of the project, which only options can name.
	ResourceType TypeKind = "resource"
)

// Type describes the values that a place accepts.
type Type struct {
	Kind TypeKind `json:"kind"`
	// Element is the type of a list's items or a map's values.
	Element *Type `json:"element,omitempty"`
	// Positions are set for a tuple: a list that has exactly one item of each of these types.
	Positions []*Type `json:"positions,omitempty"`
	// Set marks a list that keeps neither order nor repeats.
	Set bool `json:"set,omitempty"`
	// Token names the Definition of an object or enum. Types recurse only through tokens.
	Token string `json:"token,omitempty"`
	// Members are the alternatives of a union.
	Members []*Type `json:"members,omitempty"`
	// Discriminator is the property whose text picks a union's member, and Mapping gives that member's token.
	Discriminator string            `json:"discriminator,omitempty"`
	Mapping       map[string]string `json:"mapping,omitempty"`
	// Declared is the primitive that a schema states beside a union; some SDKs expose only that.
	Declared TypeKind `json:"declared,omitempty"`
	// Plain means that the value must be known before deployment, so no output or secret fits.
	Plain bool `json:"plain,omitempty"`
	// Namesake marks a primitive whose schema also has a `$ref` to a type that does not exist, while an enum or a resource
	// of the same module has that name. The Node.js SDK declares that type instead of the primitive.
	Namesake bool `json:"namesake,omitempty"`
}

// Any accepts every value.
var Any = &Type{Kind: AnyType}

// IsUntyped reports whether the type leaves a value's shape open.
func (t *Type) IsUntyped() bool { return t.Kind == AnyType || t.Kind == JSONType }

// Contains reports whether the type is of the kind, or is a collection or union with it inside.
func (t *Type) Contains(kind TypeKind) bool {
	return t.Kind == kind || t.Element != nil && t.Element.Contains(kind) ||
		slices.ContainsFunc(t.Members, func(member *Type) bool { return member.Contains(kind) })
}

// IsPrimitive reports whether the type is text, a number or a boolean.
func (t *Type) IsPrimitive() bool {
	return t.Kind == StringType || t.Kind == IntegerType || t.Kind == NumberType || t.Kind == BooleanType
}

// ElementAt returns the type of a list's i-th item or a map's i-th value.
func (t *Type) ElementAt(i int) *Type {
	if i >= 0 && i < len(t.Positions) {
		return t.Positions[i]
	}
	return t.Element
}

// Innermost returns the type itself, or what its lists and maps come down to.
func (t *Type) Innermost() *Type {
	for t.Element != nil {
		t = t.Element
	}
	return t
}

// Alternatives returns a union's members, or else the type itself.
func (t *Type) Alternatives() []*Type {
	if t.Kind == UnionType {
		return t.Members
	}
	return []*Type{t}
}

// String spells the type for people, as in `list<string>` or `string | Protocol`.
func (t *Type) String() string {
	switch t.Kind {
	case ListType, MapType:
		return string(t.Kind) + "<" + t.Element.String() + ">"
	case ObjectType, EnumType:
		return TokenName(t.Token)
	case UnionType:
		names := make([]string, len(t.Members))
		for i, member := range t.Members {
			names[i] = member.String()
		}
		return strings.Join(names, " | ")
	}
	return string(t.Kind)
}

// TokenName returns the last part of a token such as `azure-native:app:Ingress`.
func TokenName(token string) string { return token[strings.LastIndexByte(token, ':')+1:] }
