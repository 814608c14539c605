package expr

import (
	"maps"
	"slices"
	"strconv"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
)

// Constraint is a variable's type, with the defaults of its optional attributes.
type Constraint struct {
	Type     cty.Type
	defaults *typeexpr.Defaults
}

// Constraint takes over the syntax of a type and reads it, if it can.
func (e *Evaluator) Constraint(syntax hclsyntax.Expression) (Constraint, bool) {
	switch hcl.ExprAsKeyword(syntax) {
	case "list":
		return Constraint{Type: cty.List(cty.DynamicPseudoType)}, true
	case "map":
		return Constraint{Type: cty.Map(cty.DynamicPseudoType)}, true
	}
	if !e.settleDefaults(syntax) {
		return Constraint{}, false
	}
	t, defaults, diagnostics := typeexpr.TypeConstraintWithDefaults(syntax)
	return Constraint{t, defaults}, !diagnostics.HasErrors()
}

// settleDefaults replaces each default by its value, since typeexpr would evaluate it without a budget.
func (e *Evaluator) settleDefaults(syntax hclsyntax.Expression) bool {
	call, isCall := syntax.(*hclsyntax.FunctionCallExpr)
	for i, child := range children(syntax) {
		if isCall && call.Name == "optional" && i == 1 {
			result := e.Evaluate(Compile(*child), nil)
			if !result.Known() || !e.affordsConversion(result.Value) {
				return false
			}
			*child = &hclsyntax.LiteralValueExpr{Val: result.Value}
		} else if *child != nil && !e.settleDefaults(*child) {
			return false
		}
	}
	return true
}

// Convert gives a value its defaults and its type, as Terraform does with a variable's.
func (e *Evaluator) Convert(v cty.Value, to Constraint) (result Result) {
	defer func() {
		// cty panics on some collections of `any` whose items differ in type.
		if recover() != nil {
			result = Unknown(WrongType)
		}
	}()
	if !e.affordsConversion(v) {
		return Unknown(TooCostly)
	}
	if to.defaults != nil && !v.IsNull() {
		if e.payForDefaults(v, to.defaults); e.Exhausted() {
			return Unknown(TooCostly)
		}
		v = to.defaults.Apply(v)
	}
	if e.payForType(v, to.Type); e.Exhausted() || to.Type.HasDynamicTypes() && !e.affordsConversion(v) {
		return Unknown(TooCostly)
	}
	converted, err := convert.Convert(v, to.Type)
	if err != nil {
		return Unknown(WrongType)
	}
	return Result{Value: converted}
}

// WrongType is the gap of a value that does not fit its variable.
const WrongType Gap = "a value does not fit its variable's type"

// payForDefaults pays ahead for what Apply adds: defaults inside defaults multiply.
func (b *Budget) payForDefaults(v cty.Value, defaults *typeexpr.Defaults) {
	if defaults == nil || !b.Spend(1+len(defaults.DefaultValues)) {
		return
	}
	parts := partsOf(v)
	if parts == nil {
		return
	}
	for name, fallback := range defaults.DefaultValues {
		if given, isGiven := parts[name]; !isGiven || given.IsNull() {
			parts[name] = fallback
			b.weigh(fallback)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(parts)) {
		inner := defaults.Children[name]
		if defaults.Type.IsCollectionType() {
			inner = defaults.Children[""]
		}
		b.payForDefaults(parts[name], inner)
	}
}

// payForType pays ahead for conversion, which gives each item every attribute and hashes the members of sets.
func (b *Budget) payForType(v cty.Value, t cty.Type) {
	if b.walkType(t, &size{}); b.Exhausted() {
		return
	}
	if t.IsSetType() {
		b.walk(v, setFactor, &size{})
	}
	for name, part := range partsOf(v) {
		switch i, _ := strconv.Atoi(name); {
		case t.IsCollectionType():
			b.payForType(part, t.ElementType())
		case t.IsObjectType() && t.HasAttribute(name):
			b.payForType(part, t.AttributeType(name))
		case t.IsTupleType() && i >= 0 && i < t.Length():
			b.payForType(part, t.TupleElementType(i))
		}
	}
}

// partsOf returns what a value holds, by name or position, or nil when it is not a collection at hand.
func partsOf(v cty.Value) map[string]cty.Value {
	if !v.IsKnown() || v.IsNull() || !v.CanIterateElements() {
		return nil
	}
	parts := map[string]cty.Value{}
	if v.Type().IsObjectType() || v.Type().IsMapType() {
		maps.Copy(parts, v.AsValueMap())
		return parts
	}
	for i, item := range v.AsValueSlice() {
		parts[strconv.Itoa(i)] = item
	}
	return parts
}
