package unroll

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"formwork/internal/expr"
	"formwork/internal/model"
)

// constrained gives a value the defaults and the type of a module's variable.
func (f *frame) constrained(v cty.Value, to expr.Constraint) (cty.Value, error) {
	if l := leafOf(v); l != nil && !holdsObject(to.Type) {
		return f.converted(v, to.Type)
	}
	if v = f.opened(v, conversions); leafOf(v) != nil {
		return v, nil
	} else if !f.hasLeaf(v) {
		return f.convertedConstant(v, to)
	}
	if v = f.evaluator.WithDefaults(f.withObjectsOpened(v, to.Type), to); !v.IsKnown() {
		return refuse(expr.TooCostly), nil
	}
	return f.converted(v, to.Type)
}

const conversions = "conversions between types"

func holdsObject(t cty.Type) bool {
	return t.IsObjectType() || t.IsTupleType() || t.IsCollectionType() && holdsObject(t.ElementType())
}

// withObjectsOpened puts their values in place of the leaves that stand for objects or for null, so that optional attributes get their defaults.
func (f *frame) withObjectsOpened(v cty.Value, t cty.Type) cty.Value {
	if l := leafOf(v); l != nil && (holdsObject(t) || l.known.IsNull()) {
		return f.opened(v, conversions)
	} else if l != nil || v.IsNull() || !v.CanIterateElements() || !f.hasLeaf(v) {
		return v
	}
	return withTypedParts(v, t, f.withObjectsOpened)
}

// withTypedParts is withParts, with the type that each part is to have.
func withTypedParts(v cty.Value, t cty.Type, change func(cty.Value, cty.Type) cty.Value) cty.Value {
	position := -1
	return withParts(v, func(key string, part cty.Value) cty.Value {
		switch position++; {
		case t.IsCollectionType():
			return change(part, t.ElementType())
		case t.IsObjectType() && t.HasAttribute(key):
			return change(part, t.AttributeType(key))
		case t.IsTupleType() && position < t.Length():
			return change(part, t.TupleElementType(position))
		}
		return part
	})
}

func (f *frame) convertedConstant(v cty.Value, to expr.Constraint) (cty.Value, error) {
	var result expr.Result
	f.evaluator.Lend(stepsPerOperation, func() { result = f.evaluator.Convert(v, to) })
	if result.Gap == expr.WrongType {
		return cty.NilVal, errors.New("the value is no " + to.Type.FriendlyNameForConstraint())
	} else if !result.Value.IsWhollyKnown() {
		return refuse(result.Gap), nil
	}
	return result.Value, nil
}

// converted gives a value a type. It fixes only those leaves that YAML cannot convert.
func (f *frame) converted(v cty.Value, t cty.Type) (cty.Value, error) {
	switch l := leafOf(v); {
	case t == cty.DynamicPseudoType:
		return v, nil
	case !f.hasLeaf(v):
		return f.convertedConstant(v, expr.Constraint{Type: t})
	case l != nil:
		return f.convertedLeaf(l, t)
	case t.IsPrimitiveType() || isMapping(v) != (t.IsMapType() || t.IsObjectType()):
		return cty.NilVal, errors.New("the value is no " + t.FriendlyNameForConstraint())
	}
	v = withTypedParts(v, t, func(part cty.Value, t cty.Type) cty.Value { return orRefusal(f.converted(part, t)) })
	if t.IsSetType() {
		return f.set(v)
	} else if !t.IsObjectType() {
		return v, nil
	}
	fields := map[string]cty.Value{}
	for name, attribute := range t.AttributeTypes() {
		if fields[name] = cty.NullVal(attribute.WithoutOptionalAttributesDeep()); v.Type().HasAttribute(name) {
			fields[name] = v.GetAttr(name)
		} else if !t.AttributeOptional(name) {
			return cty.NilVal, errors.New("the attribute " + name + " is required")
		}
	}
	return cty.ObjectVal(fields), nil
}

func (f *frame) convertedLeaf(l *leaf, t cty.Type) (cty.Value, error) {
	from := l.known.Type()
	isSameKind := from.IsListType() && t.IsListType() || from.IsMapType() && t.IsMapType() || from.IsSetType() && t.IsSetType()
	switch {
	case from.Equals(t), isSameKind && t.ElementType() == cty.DynamicPseudoType, l.spelling == nil && !l.known.IsKnown():
		return l.value(), nil
	case t == cty.String && from.IsPrimitiveType() && !l.known.IsNull():
		return f.text(l.value())
	case t.IsPrimitiveType() && from == cty.DynamicPseudoType && !l.known.IsKnown():
		typed := *l
		typed.known = cty.UnknownVal(t)
		return typed.value(), nil
	case t.IsSetType() && from.IsListType() && !l.known.IsKnown() && (t.ElementType() == cty.DynamicPseudoType || from.ElementType().Equals(t.ElementType())):
		return f.set(l.value())
	}
	v := f.opened(l.value(), conversions)
	if leafOf(v) != nil {
		return v, nil
	}
	return f.convertedConstant(v, expr.Constraint{Type: t})
}

// set makes a set of a list with leaves. Terraform orders a set by its values, so while those are unknown it can only fill another set.
func (f *frame) set(list cty.Value) (cty.Value, error) {
	v, err := f.fixed("sets", calling("toset"), list)
	if err != nil || leafOf(v) == nil {
		return v, err
	}
	unordered := *leafOf(v)
	unordered.items = &list
	return unordered.value(), nil
}

func joining(parts []hclsyntax.Expression) hclsyntax.Expression {
	// A template of one part would keep that part's type.
	return &hclsyntax.TemplateExpr{Parts: append(parts, &hclsyntax.LiteralValueExpr{Val: cty.StringVal("")})}
}

const textOfThis = "way to put this into text"

// text returns the parts in a row.
func (f *frame) text(parts ...cty.Value) (cty.Value, error) {
	if !f.hasLeaf(parts...) {
		return f.fixed(textOfThis, joining, parts...)
	}
	for i, part := range parts {
		if l := leafOf(part); l != nil && holdsNumber(l.known, hasExponentInText) {
			parts[i] = f.opened(part, textOfThis)
		}
	}
	return f.live(textOfThis, joining, func(spelling ...*model.Value) *model.Value {
		for i, part := range parts {
			spelling[i] = f.spelledAsText(spelling[i], part)
		}
		joined := model.Joined("", spelling)
		if joined.Is(model.Reference) {
			return model.Text(joined)
		} else if joined.Is(model.Call) && len(spelling) == 1 {
			return spelling[0]
		}
		return joined
	}, parts...)
}

// spelledAsText makes text of a constant, and of a call that gives a number or a truth value. A reference stays as it is, since lowering converts that.
func (f *frame) spelledAsText(spelling *model.Value, v cty.Value) *model.Value {
	known, _ := f.settled(v)
	if spelling.IsScalar() {
		return model.NewString(spelling.Text)
	} else if spelling.Is(model.Call) && (known.Type() == cty.Number || known.Type() == cty.Bool) {
		return model.NewCall(model.ToJSON, spelling)
	}
	return spelling
}

// holdsNumber reports whether a known number anywhere in v passes the test.
func holdsNumber(v cty.Value, test func(float64) bool) bool {
	for _, part := range cty.DeepValues(v) {
		if part.Type() == cty.Number && part.IsKnown() && !part.IsNull() {
			if double, _ := part.AsBigFloat().Float64(); test(double) {
				return true
			}
		}
	}
	return false
}

// Terraform writes every number out in full. YAML's runtime does not in these cases.
func hasExponentInText(n float64) bool { return strings.Contains(fmt.Sprint(n), "e") }
func hasExponentInJSON(n float64) bool { return n != 0 && (math.Abs(n) < 1e-6 || math.Abs(n) >= 1e21) }

// spellsOtherwise reports whether a text or a JSON document reads a variable whose value would get an exponent there.
func (m *module) spellsOtherwise(v *model.Value) bool {
	test := hasExponentInText
	if v.Is(model.Call) && v.Text == model.ToJSON {
		test = hasExponentInJSON
	} else if !v.Is(model.Template) {
		return false
	}
	return slices.ContainsFunc(v.References(), func(reference model.Path) bool {
		item := m.scope.ItemOf(reference)
		if !item.InVariable() {
			return false
		}
		inForce, _ := m.info.Variable(item)
		return !m.isSecret(item) && holdsNumber(inForce.Value, test)
	})
}
