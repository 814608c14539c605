package unroll

import (
	"cmp"
	"errors"
	"reflect"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"formwork/internal/expr"
	"formwork/internal/model"
)

// leaf is a part of a value that is not a constant: a variable, an attribute, or something made from those. It stands in
// tuples and objects as a capsule, so that Terraform's own functions can rearrange them without looking inside it.
//
// A leaf with no spelling and no known value is a refusal.
type leaf struct {
	// spelling is how YAML writes it, or nil if YAML cannot.
	spelling *model.Value
	// known is its value with the variables in force, or else an unknown value of its type.
	known cty.Value
	// restsOn names the variables, attributes and files that are fixed if known is used.
	restsOn []string
	// lacking names what YAML would need in order to spell it, such as "loops".
	lacking string
	// gap says why its value is not known.
	gap expr.Gap
	// isSecret means that Terraform calls it sensitive.
	isSecret bool
	// mayFail marks what can fail while deploying, as an item past the end of a list does.
	mayFail bool
	// mayBeNull marks an attribute that may be null, so that an operation on it may fail.
	mayBeNull bool
	// instance is set for a whole resource or call.
	instance *instance
	// slot is set for an attribute, or for a part of one.
	slot slot
	// items is set for a set whose items are known but not their order. It is a list of them.
	items *cty.Value
}

var leafType = cty.Capsule("value", reflect.TypeFor[leaf]())

func (l *leaf) value() cty.Value { return cty.CapsuleVal(leafType, l) }

// leafOf returns nil for a constant, and for a collection that only holds leaves.
func leafOf(v cty.Value) *leaf {
	if v.Type() != leafType || v.IsNull() {
		return nil
	}
	return v.EncapsulatedValue().(*leaf)
}

// refuse returns a value that YAML cannot spell and that is not known. It becomes an error only if it has to be written.
func refuse(why expr.Gap) cty.Value { return (&leaf{known: cty.DynamicVal, gap: why}).value() }

// orRefusal turns an error that Terraform would have into a refusal.
func orRefusal(v cty.Value, err error) cty.Value {
	if err != nil {
		return refuse(expr.Gap("it fails (" + strings.TrimSuffix(err.Error(), ".") + ")"))
	}
	return v
}

// reason says why a refusal cannot be written, in words that can follow "because".
func (l *leaf) reason() string {
	if l.lacking == "" {
		return string(l.gap)
	}
	return "Pulumi YAML has no " + l.lacking + ", and " + string(cmp.Or(l.gap, "this is not known before deployment"))
}

// eachLeaf visits the leaves in v. It spends a step on each part, even on one that is shared, and stops when the budget is spent.
func (u *unroller) eachLeaf(v cty.Value, visit func(*leaf)) {
	if !u.evaluator.Spend(1) || v.IsNull() {
		return
	} else if l := leafOf(v); l != nil {
		visit(l)
	} else if v.CanIterateElements() {
		v.ForEachElement(func(_, part cty.Value) (stop bool) {
			u.eachLeaf(part, visit)
			return u.evaluator.Exhausted()
		})
	}
}

func (u *unroller) hasLeaf(values ...cty.Value) (has bool) {
	for _, v := range values {
		u.eachLeaf(v, func(*leaf) { has = true })
	}
	return has || u.evaluator.Exhausted()
}

// paidFor returns v, unless it is too large. Locals that each use the one before twice would otherwise grow without end.
func (u *unroller) paidFor(v cty.Value) cty.Value {
	if u.eachLeaf(v, func(l *leaf) { u.payForSpelling(l.spelling) }); u.evaluator.Exhausted() {
		return refuse(expr.TooCostly)
	}
	return v
}

// bytesPerStep is how much text costs one step.
const bytesPerStep = 16

func (u *unroller) payForSpelling(v *model.Value) {
	for i := 0; v != nil && u.evaluator.Spend(1+len(v.Text)/bytesPerStep) && i < v.Len(); i++ {
		u.payForSpelling(v.Child(model.Step{Index: i, IsIndex: true}))
	}
}

// settled returns v with each leaf replaced by its known value, and the names of what those values rest on.
func (u *unroller) settled(v cty.Value) (_ cty.Value, restsOn []string) {
	if l := leafOf(v); l != nil {
		return l.known, l.restsOn
	} else if !u.hasLeaf(v) {
		return v, nil
	} else if u.evaluator.Exhausted() {
		return cty.DynamicVal, nil
	}
	return withParts(v, func(_ string, part cty.Value) cty.Value {
		part, more := u.settled(part)
		restsOn = union(restsOn, more)
		return part
	}), restsOn
}

// withParts returns a collection as a tuple or an object, with each part changed. The key is "" for the items of a list or a set.
func withParts(v cty.Value, change func(key string, part cty.Value) cty.Value) cty.Value {
	items, fields := []cty.Value{}, map[string]cty.Value{}
	for key, part := range v.Elements() {
		if isMapping(v) {
			fields[key.AsString()] = change(key.AsString(), part)
		} else {
			items = append(items, change("", part))
		}
	}
	if isMapping(v) {
		return cty.ObjectVal(fields)
	}
	return cty.TupleVal(items)
}

func isMapping(v cty.Value) bool { return v.Type().IsMapType() || v.Type().IsObjectType() }

// operation builds the syntax of a call or an operator from its operands.
type operation func(operands []hclsyntax.Expression) hclsyntax.Expression

func calling(function string) operation {
	return func(arguments []hclsyntax.Expression) hclsyntax.Expression {
		return &hclsyntax.FunctionCallExpr{Name: function, Args: arguments}
	}
}

func itself(operands []hclsyntax.Expression) hclsyntax.Expression { return operands[0] }

// run has the evaluator do one operation, so that it gives just what Terraform does.
func (u *unroller) run(do operation, operands ...cty.Value) (cty.Value, expr.Gap, error) {
	syntax := make([]hclsyntax.Expression, len(operands))
	for i, operand := range operands {
		syntax[i] = &hclsyntax.LiteralValueExpr{Val: operand}
	}
	var result expr.Result
	u.evaluator.Spend(operationSteps)
	u.evaluator.Lend(stepsPerOperation, func() { result = u.evaluator.Evaluate(expr.Compile(do(syntax)), nil) })
	if result.Err != nil {
		return cty.NilVal, "", errors.New(cmp.Or(result.Err.Detail, result.Err.Summary))
	}
	return result.Value, result.Gap, nil
}

// worked does an operation on the operands' known values. It returns the result as a leaf with no spelling, and fixes nothing yet.
func (u *unroller) worked(lacking string, do operation, operands ...cty.Value) (*leaf, error) {
	l, known := &leaf{lacking: lacking}, make([]cty.Value, len(operands))
	var culprit *leaf
	for i, operand := range operands {
		var restsOn []string
		known[i], restsOn = u.settled(operand)
		l.restsOn = union(l.restsOn, restsOn)
		u.eachLeaf(operand, func(inner *leaf) {
			l.mayFail = l.mayFail || inner.mayFail || inner.mayBeNull
			l.isSecret = l.isSecret || inner.isSecret
			// The first unknown leaf is blamed, and one that YAML cannot spell before any other.
			if !inner.known.IsWhollyKnown() && (culprit == nil || culprit.spelling != nil && inner.spelling == nil) {
				culprit = inner
			}
		})
	}
	var err error
	l.known, l.gap, err = u.run(do, known...)
	if culprit == nil {
		return l, err
	}
	// Some results are certain although an operand is not. Writing one out would lose a secret's mark, or hide a failure.
	if err == nil {
		l.known = cty.UnknownVal(l.known.Type())
	}
	l.gap = culprit.gap
	if culprit.spelling == nil {
		l.lacking = culprit.lacking // the innermost thing that YAML lacks is the one to change
	}
	return l, err
}

// fixed returns the result of an operation as a constant, and fixes what that rests on. If it is not known, it returns a refusal.
func (f *frame) fixed(lacking string, do operation, operands ...cty.Value) (cty.Value, error) {
	l, err := f.worked(lacking, do, operands...)
	if err == nil && !l.known.IsWhollyKnown() {
		return l.value(), nil
	}
	f.at.fix(l.restsOn...)
	return l.known, err
}

// opened returns a value whose keys and length are at hand, for which it fixes a leaf if it has to. It may still have leaves inside, or be a refusal.
func (f *frame) opened(v cty.Value, lacking string) cty.Value {
	if leafOf(v) == nil {
		return v
	}
	return f.whole(v, lacking)
}

// whole returns a value with no leaf in it, or else a refusal. The refusal has no type, since callers return it as their own result.
func (f *frame) whole(v cty.Value, lacking string) cty.Value {
	v = orRefusal(f.fixed(lacking, itself, v))
	if l := leafOf(v); l != nil {
		return (&leaf{known: cty.DynamicVal, lacking: l.lacking, gap: l.gap}).value()
	}
	return v
}

// live returns an operation that YAML does itself, as spell writes it. If YAML cannot spell an operand, it falls back on fixed.
func (f *frame) live(lacking string, do operation, spell func(operands ...*model.Value) *model.Value, operands ...cty.Value) (cty.Value, error) {
	spelling := make([]*model.Value, len(operands))
	for i, operand := range operands {
		var refusal *leaf
		if spelling[i], refusal = f.spell(operand, anywhere); refusal != nil {
			return f.fixed(lacking, do, operands...)
		}
	}
	l, err := f.worked(lacking, do, operands...)
	if err != nil {
		f.at.fix(l.restsOn...)
		return cty.NilVal, err
	}
	l.spelling, l.lacking = spell(spelling...), ""
	return l.value(), nil
}
