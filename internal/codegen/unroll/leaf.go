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

// leaf is a part of a value that is no constant. It stands in tuples and objects as a capsule, so Terraform's
// own functions can rearrange those without looking inside it.
type leaf struct {
	// said is how YAML gives it, or nil.
	said *model.Value
	// known is its value with the variables in force, or an unknown one of its type. Using it fixes what it rests on.
	known cty.Value
	rests []string
	// lack names what YAML would need to say it, and gap says why it is not known.
	lack string
	gap  expr.Gap
	// mayFail marks what can fail only while deploying, as an item past the end of a list does.
	mayFail bool
	// mayBeNull marks an attribute on which an operation may fail for that reason.
	mayBeNull bool
	// instance is set for a whole resource or call, and slot for an attribute or a part of one.
	instance *instance
	slot     slot
	// items is set for a set of which only the order is not known. It is a list of them.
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

// refuse returns a value that can be neither said nor known. It is an error only once it has to be written.
func refuse(why expr.Gap) cty.Value { return (&leaf{known: cty.DynamicVal, gap: why}).value() }

// orRefusal turns an error that Terraform would have into a refusal.
func orRefusal(v cty.Value, err error) cty.Value {
	if err != nil {
		return refuse(expr.Gap("it fails (" + strings.TrimSuffix(err.Error(), ".") + ")"))
	}
	return v
}

// reason follows "because".
func (l *leaf) reason() string {
	if l.lack == "" {
		return string(l.gap)
	}
	return "Pulumi YAML has no " + l.lack + ", and " + string(cmp.Or(l.gap, "this is not known before deployment"))
}

// eachLeaf pays for all of v as if nothing in it were shared, and stops when the budget is spent.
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
	if u.eachLeaf(v, func(l *leaf) { u.payForSaid(l.said) }); u.evaluator.Exhausted() {
		return refuse(expr.TooCostly)
	}
	return v
}

// bytesPerStep is how much text costs one step.
const bytesPerStep = 16

func (u *unroller) payForSaid(v *model.Value) {
	for i := 0; v != nil && u.evaluator.Spend(1+len(v.Text)/bytesPerStep) && i < v.Len(); i++ {
		u.payForSaid(v.Child(model.Step{Index: i, IsIndex: true}))
	}
}

// settled returns v with each leaf's known value in its place, and what those rest on.
func (u *unroller) settled(v cty.Value) (_ cty.Value, rests []string) {
	if l := leafOf(v); l != nil {
		return l.known, l.rests
	} else if !u.hasLeaf(v) {
		return v, nil
	} else if u.evaluator.Exhausted() {
		return cty.DynamicVal, nil
	}
	return withParts(v, func(_ string, part cty.Value) cty.Value {
		part, more := u.settled(part)
		rests = union(rests, more)
		return part
	}), rests
}

// withParts returns a collection as a tuple or an object of what change makes of its parts. Only an object's have a key.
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
	u.evaluator.Lend(stepsPerOperation, func() { result = u.evaluator.Evaluate(expr.Compile(do(syntax)), nil) })
	if result.Err != nil {
		return cty.NilVal, "", errors.New(cmp.Or(result.Err.Detail, result.Err.Summary))
	}
	return result.Value, result.Gap, nil
}

// worked returns the leaf for an operation's result, which YAML cannot say yet.
func (u *unroller) worked(lack string, do operation, operands ...cty.Value) (*leaf, error) {
	l, known := &leaf{lack: lack}, make([]cty.Value, len(operands))
	var culprit *leaf
	for i, operand := range operands {
		var rests []string
		known[i], rests = u.settled(operand)
		l.rests = union(l.rests, rests)
		u.eachLeaf(operand, func(inner *leaf) {
			if l.mayFail = l.mayFail || inner.mayFail || inner.mayBeNull; !inner.known.IsWhollyKnown() && (culprit == nil || culprit.said != nil && inner.said == nil) {
				culprit = inner
			}
		})
	}
	var err error
	if l.known, l.gap, err = u.run(do, known...); culprit != nil {
		// Even a result that is certain would lose a secret's mark, or hide a failure.
		if err == nil {
			l.known = cty.UnknownVal(l.known.Type())
		}
		// What YAML first fails to say is the thing to change.
		if l.gap = culprit.gap; culprit.said == nil {
			l.lack = culprit.lack
		}
	}
	return l, err
}

// fixed works an operation out, and notes what that takes for granted. Where it cannot, the result is a refusal.
func (f *frame) fixed(lack string, do operation, operands ...cty.Value) (cty.Value, error) {
	l, err := f.worked(lack, do, operands...)
	if err == nil && !l.known.IsWhollyKnown() {
		return l.value(), nil
	}
	f.at.fix(l.rests...)
	return l.known, err
}

// opened returns a value whose keys and length are at hand, or else a refusal. What is inside may still be leaves.
func (f *frame) opened(v cty.Value, lack string) cty.Value {
	if leafOf(v) == nil {
		return v
	}
	return f.whole(v, lack)
}

// whole returns a value with no leaf in it, or else a refusal. That has no type, since callers give it as their own result.
func (f *frame) whole(v cty.Value, lack string) cty.Value {
	v = orRefusal(f.fixed(lack, itself, v))
	if l := leafOf(v); l != nil {
		return (&leaf{known: cty.DynamicVal, lack: l.lack, gap: l.gap}).value()
	}
	return v
}

// live returns an operation that YAML does itself, as say writes it. If it cannot say an operand, the operation is worked out.
func (f *frame) live(lack string, do operation, say func(operands ...*model.Value) *model.Value, operands ...cty.Value) (cty.Value, error) {
	said := make([]*model.Value, len(operands))
	for i, operand := range operands {
		var refusal *leaf
		if said[i], refusal = f.say(operand, anywhere); refusal != nil {
			return f.fixed(lack, do, operands...)
		}
	}
	l, err := f.worked(lack, do, operands...)
	if err != nil {
		f.at.fix(l.rests...)
		return cty.NilVal, err
	}
	l.said, l.lack = say(said...), ""
	return l.value(), nil
}
