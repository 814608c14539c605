package model

import (
	"slices"
	"strings"
)

// Variable is a value that is given at deployment time.
type Variable struct {
	ID   ItemID
	Name string
	// Type is one of VariableTypes or BuiltInTypes, or OtherType.
	Type string
	// Untyped means that the `variable` block has no type, so Terraform takes any value. Forms and Pulumi still use Type.
	Untyped     bool
	Description string
	// Comment is for those who read the code, and Description for those who deploy it.
	Comment string
	Secret  bool
	// Default is null for a variable that may be left unset.
	Default *Value
	// Value is what the deployment gives it, as terraform.tfvars or a stack's configuration does.
	Value *Value
	// Validations is a list of objects, each with a ConditionKey and a MessageKey.
	Validations *Value
	// Kept holds imported settings that Formwork does not understand, as Source.
	Kept []Entry
	// SetAside holds what fields had before their kind was switched.
	SetAside []Aside
	Origin   Origin
}

// VariableTypes lists the types that a variable can have in every target.
var VariableTypes = []string{
	"string", "integer", "number", "boolean",
	"list<string>", "list<integer>", "list<number>", "list<boolean>",
}

// OtherType is the Type of a variable with a constraint that is not among VariableTypes, such as a map or an object.
// The constraint is kept as source text.
const OtherType = "other"

// The keys of a variable's validations, and of the fields of one.
const (
	ValidationsKey = "validations"
	ConditionKey   = "condition"
	MessageKey     = "error_message"
)

// TakesAnything reports whether Terraform lets the variable have values that are not of its Type.
func (v *Variable) TakesAnything() bool { return v.Untyped || NewMap(v.Kept...).Field(TypeKey) != nil }

// ValueType returns the variable's type, or Any when Type is not one of VariableTypes.
func (v *Variable) ValueType() *Type {
	if v.IsBuiltIn() {
		return &Type{Kind: StringType}
	}
	if !slices.Contains(VariableTypes, v.Type) {
		return Any
	}
	if element, isList := strings.CutPrefix(v.Type, "list<"); isList {
		return &Type{Kind: ListType, Element: &Type{Kind: TypeKind(strings.TrimSuffix(element, ">"))}}
	}
	return &Type{Kind: TypeKind(v.Type)}
}

// InGivenValue reports whether path lies in a variable's Value.
func InGivenValue(path Path) bool {
	return path.InVariable() && path.Part() == ValueKey
}

// InValidations reports whether path lies in a variable's Validations.
func InValidations(path Path) bool {
	return path.InVariable() && path.Part() == ValidationsKey
}

// OwnValues is Values without a variable's validations, which only test its value.
func OwnValues(item Path) []Path { return slices.DeleteFunc(Values(item), InValidations) }

// Validation describes an item of a variable's Validations.
var Validation = &Definition{Token: "formwork:variable:Validation", Properties: []*Property{
	{Name: ConditionKey, Type: &Type{Kind: BooleanType}, Required: true, Description: "What must be true of the value."},
	{Name: MessageKey, Type: anyText, Required: true, Description: "What to say when it is not."},
}}
