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

	"formwork/internal/expr/funcs"
)

// Constraint is a variable's type, with the defaults of its optional attributes.
type Constraint struct {
	Type     cty.Type
	defaults *typeexpr.Defaults
}

// WithDefaults gives each object inside v the defaults of its optional attributes, and converts nothing.
func (e *Evaluator) WithDefaults(v cty.Value, of Constraint) cty.Value {
	if of.defaults == nil || v.IsNull() {
		return v
	}
	if e.payForDefaults(v, of.defaults); e.Exhausted() {
		return cty.DynamicVal
	}
	return of.defaults.Apply(v)
}

// Constraint reads a variable's type, and reports whether it could.
func (e *Evaluator) Constraint(syntax hclsyntax.Expression) (Constraint, bool) {
	switch hcl.ExprAsKeyword(syntax) {
	case "list":
		return Constraint{Type: cty.List(cty.DynamicPseudoType)}, true
	case "map":
		return Constraint{Type: cty.Map(cty.DynamicPseudoType)}, true
	}
	syntax, isSettled := e.settleDefaults(syntax)
	if !isSettled {
		return Constraint{}, false
	}
	t, defaults, diagnostics := typeexpr.TypeConstraintWithDefaults(syntax)
	return Constraint{t, defaults}, !diagnostics.HasErrors()
}

// settleDefaults replaces each default by its value, since typeexpr would evaluate it without a budget.
func (e *Evaluator) settleDefaults(syntax hclsyntax.Expression) (_ hclsyntax.Expression, isSettled bool) {
	var fallback hclsyntax.Expression
	if call, isCall := syntax.(*hclsyntax.FunctionCallExpr); isCall && call.Name == "optional" && len(call.Args) > 1 {
		fallback = call.Args[1]
	}
	isSettled = true
	syntax = withChildren(syntax, func(child hclsyntax.Expression) hclsyntax.Expression {
		switch {
		case !isSettled:
		case child == fallback:
			result := e.Evaluate(Compile(child), nil)
			isSettled = result.Known() && e.affordsConversion(result.Value)
			child = &hclsyntax.LiteralValueExpr{Val: result.Value}
		default:
			child, isSettled = e.settleDefaults(child)
		}
		return child
	})
	return syntax, isSettled
}

// Convert gives a value its defaults and its type, as Terraform does with a variable's.
func (e *Evaluator) Convert(v cty.Value, to Constraint) (result Result) {
	defer func() {
		// cty panics on some collections of `any` whose items differ in type.
		if recover() != nil {
			result = Unknown(WrongType)
		}
	}()
	found := e.weigh(v)
	defer func() { result.Sensitive = found.hasMark }()
	if e.Exhausted() || !v.Type().Equals(to.Type) && !e.affordsPairs(found.values) {
		return Unknown(TooCostly)
	}
	if e.Infers && found.hasUnknown {
		v = assumeFit(v, to.Type)
	}
	if to.defaults != nil && !v.IsNull() {
		if e.payForDefaults(v, to.defaults); e.Exhausted() {
			return Unknown(TooCostly)
		}
		// Each item is compared with each other in all its attributes, also in those that the defaults add.
		v = to.defaults.Apply(v)
		e.Spend(found.values * e.weigh(v).values / pairsPerStep)
	}
	if !e.affordsType(v, to.Type) || to.Type.HasDynamicTypes() && !e.affordsConversion(v) {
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

// affordsType pays ahead for conversion, which gives each item every attribute, hashes the members of sets and reads numbers.
func (b *Budget) affordsType(v cty.Value, t cty.Type) bool {
	if b.walkType(t, &size{}); b.Exhausted() || t == cty.Number && holdsHugeNumber(v) {
		return false
	}
	if t.IsSetType() {
		b.walk(v, setFactor, &size{})
	}
	for name, part := range partsOf(v) {
		if inner, has := typeOfPart(t, name); has && !b.affordsType(part, inner) {
			return false
		}
	}
	return !b.Exhausted()
}

func typeOfPart(t cty.Type, name string) (cty.Type, bool) {
	switch i, _ := strconv.Atoi(name); {
	case t.IsCollectionType():
		return t.ElementType(), true
	case t.IsObjectType() && t.HasAttribute(name):
		return t.AttributeType(name), true
	case t.IsTupleType() && i >= 0 && i < t.Length():
		return t.TupleElementType(i), true
	}
	return cty.NilType, false
}

// assumeFit prepares v for conversion.
// An unknown part whose inferred type does not convert, although its real value might, gets the wanted type.
func assumeFit(v cty.Value, want cty.Type) cty.Value {
	v, marks := v.Unmark()
	switch t := v.Type(); {
	case !v.IsKnown() && !t.Equals(want) && convert.GetConversionUnsafe(t, want) == nil && MayFit(t, want):
		v = cty.UnknownVal(want.WithoutOptionalAttributesDeep())
	case v.IsKnown() && !v.IsNull() && (t.IsObjectType() || t.IsTupleType()):
		parts := partsOf(v)
		for name, part := range parts {
			if inner, has := typeOfPart(want, name); has {
				parts[name] = assumeFit(part, inner)
			}
		}
		if v = cty.ObjectVal(parts); t.IsTupleType() {
			items := make([]cty.Value, len(parts))
			for i := range items {
				items[i] = parts[strconv.Itoa(i)]
			}
			v = cty.TupleVal(items)
		}
	}
	return v.WithMarks(marks)
}

// MayFit reports whether some value that an inferred type stands for converts to the wanted type.
func MayFit(inferred, want cty.Type) bool {
	if inferred.Equals(want) || convert.GetConversionUnsafe(inferred, want) != nil {
		return true
	}
	var pairs [][2]cty.Type
	switch {
	case inferred.IsListType() && want.IsTupleType():
		for _, item := range want.TupleElementTypes() {
			pairs = append(pairs, [2]cty.Type{inferred.ElementType(), item})
		}
	case funcs.IsMapping(inferred) && want.IsObjectType():
		for name, attribute := range want.AttributeTypes() {
			part, has := typeOfPart(inferred, name)
			if !has && !want.AttributeOptional(name) {
				return false
			} else if has && (inferred.IsObjectType() || !want.AttributeOptional(name)) {
				pairs = append(pairs, [2]cty.Type{part, attribute})
			}
		}
	case funcs.IsMapping(inferred) && want.IsMapType(), funcs.IsSequence(inferred) && (want.IsListType() || want.IsSetType()):
		for _, part := range funcs.Parts(cty.UnknownVal(inferred)) {
			pairs = append(pairs, [2]cty.Type{part.Type(), want.ElementType()})
		}
	default:
		return false
	}
	return !slices.ContainsFunc(pairs, func(pair [2]cty.Type) bool { return !MayFit(pair[0], pair[1]) })
}

// partsOf returns the items of a collection by key or by position. It returns nil when v is unknown, null or no collection.
func partsOf(v cty.Value) map[string]cty.Value {
	if v, _ = v.Unmark(); !v.IsKnown() || v.IsNull() || !v.CanIterateElements() {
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
