package unroll

import (
	"errors"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"formwork/internal/expr"
	"formwork/internal/model"
)

// frame is the context in which an expression is evaluated. Its methods return an error only where Terraform has one,
// which is what `try` and `can` look at. What only YAML cannot do is a refusal, and no error.
type frame struct {
	*module
	at    *assumptions
	names *binding
	// inTemplate is set inside a template's file, which sees only the names that it is given.
	inTemplate bool
}

// binding gives a value to a name such as `each`, or to the item of a splat.
type binding struct {
	name  string
	item  *hclsyntax.AnonSymbolExpr
	value cty.Value
	outer *binding
}

func (f *frame) with(b binding) *frame {
	inner := *f
	b.outer, inner.names = f.names, &b
	return &inner
}

func (f *frame) bound(name string, item *hclsyntax.AnonSymbolExpr) (v cty.Value, isBound bool) {
	for b := f.names; b != nil; b = b.outer {
		if b.name == name && b.item == item {
			return b.value, true
		}
	}
	return cty.NilVal, false
}

// aside returns a frame in which nothing counts as fixed, for a value that is only looked at.
func (f *frame) aside() *frame {
	other := *f
	other.at = &assumptions{module: f.at.module, path: f.at.path}
	return &other
}

// entered evaluates a value as the project holds it: a literal, a reference, a call or source text.
func (f *frame) entered(v *model.Value) (cty.Value, error) {
	if !v.IsSet() {
		return refuse(expr.NotEntered), nil
	}
	parts := make([]cty.Value, v.Len())
	for i := range parts {
		parts[i] = orRefusal(f.entered(v.Child(model.Step{Index: i, IsIndex: true})))
	}
	switch v.Kind {
	case model.Unset, model.Null:
		return cty.NullVal(cty.DynamicPseudoType), nil
	case model.Bool:
		return cty.BoolVal(v.Text == "true"), nil
	case model.Number:
		if v.Number() == nil {
			return cty.NilVal, errors.New(v.Text + " is no number")
		}
		return cty.ParseNumberVal(v.Text)
	case model.String:
		return cty.StringVal(v.Text), nil
	case model.List:
		return cty.TupleVal(parts), nil
	case model.Map:
		fields := map[string]cty.Value{}
		for i, entry := range v.Entries {
			fields[entry.Key] = parts[i]
		}
		return cty.ObjectVal(fields), nil
	case model.Reference:
		return f.reference(v.Target)
	case model.Template:
		return f.text(parts...)
	case model.Call:
		return f.enteredCall(v, parts)
	case model.Source:
	}
	return f.source(v)
}

func (f *frame) source(v *model.Value) (cty.Value, error) {
	if !v.IsHCL() {
		return (&leaf{spelling: v, known: cty.DynamicVal, gap: "it reads YAML that Formwork keeps as written"}).value(), nil
	} else if !f.evaluator.Spend(len(v.Text)) {
		return refuse(expr.TooCostly), nil
	}
	code := f.code.Parse(v.Text)
	if code.Expression != nil {
		return f.evaluate(code.Expression)
	} else if code.Body != nil && len(code.Body.Attributes) == 0 {
		return f.blocks(code.Body.Blocks)
	}
	return cty.NilVal, code.Err
}

func (f *frame) evaluate(e hclsyntax.Expression) (cty.Value, error) {
	if !f.evaluator.Spend(1) {
		return refuse(expr.TooCostly), nil
	}
	switch e := e.(type) {
	case *hclsyntax.LiteralValueExpr:
		return e.Val, nil
	case *hclsyntax.ParenthesesExpr:
		return f.evaluate(e.Expression)
	case *hclsyntax.TemplateWrapExpr:
		return f.evaluate(e.Wrapped)
	case *hclsyntax.AnonSymbolExpr:
		item, _ := f.bound("", e)
		return item, nil
	case *hclsyntax.ScopeTraversalExpr:
		return f.name(e.Traversal)
	case *hclsyntax.ObjectConsKeyExpr:
		if word := hcl.ExprAsKeyword(e.Wrapped); word != "" && !e.ForceNonLiteral {
			return cty.StringVal(word), nil
		}
		return f.evaluate(e.Wrapped)
	case *hclsyntax.ConditionalExpr:
		return f.conditional(e)
	case *hclsyntax.ForExpr:
		return f.loop(e)
	case *hclsyntax.SplatExpr:
		return f.splat(e)
	case *hclsyntax.FunctionCallExpr:
		return f.callIn(e)
	}
	return f.compound(e)
}

// compound evaluates an expression whose parts are all evaluated first.
func (f *frame) compound(e hclsyntax.Expression) (cty.Value, error) {
	of := func(combine func(parts ...cty.Value) (cty.Value, error), parts ...hclsyntax.Expression) (cty.Value, error) {
		values, err := f.evaluateAll(parts)
		if err != nil {
			return cty.NilVal, err
		}
		return combine(values...)
	}
	operator := func(do operation) func(...cty.Value) (cty.Value, error) {
		return func(operands ...cty.Value) (cty.Value, error) { return f.fixed("operators", do, operands...) }
	}
	switch e := e.(type) {
	case *hclsyntax.TupleConsExpr:
		return of(func(items ...cty.Value) (cty.Value, error) { return cty.TupleVal(items), nil }, e.Exprs...)
	case *hclsyntax.ObjectConsExpr:
		var parts []hclsyntax.Expression
		for _, item := range e.Items {
			parts = append(parts, item.KeyExpr, item.ValueExpr)
		}
		return of(f.object, parts...)
	case *hclsyntax.TemplateExpr:
		return of(f.text, e.Parts...)
	case *hclsyntax.TemplateJoinExpr:
		return of(func(tuple ...cty.Value) (cty.Value, error) {
			if leafOf(tuple[0]) != nil {
				return tuple[0], nil
			}
			return f.text(tuple[0].AsValueSlice()...)
		}, e.Tuple)
	case *hclsyntax.RelativeTraversalExpr:
		return of(func(source ...cty.Value) (cty.Value, error) { return f.traverse(source[0], e.Traversal) }, e.Source)
	case *hclsyntax.IndexExpr:
		return of(func(both ...cty.Value) (cty.Value, error) { return f.index(both[0], both[1]) }, e.Collection, e.Key)
	case *hclsyntax.UnaryOpExpr:
		return of(operator(func(x []hclsyntax.Expression) hclsyntax.Expression {
			return &hclsyntax.UnaryOpExpr{Op: e.Op, Val: x[0]}
		}), e.Val)
	case *hclsyntax.BinaryOpExpr:
		if left, isDecided := f.decides(e); isDecided {
			return left, nil
		}
		return of(operator(func(x []hclsyntax.Expression) hclsyntax.Expression {
			return &hclsyntax.BinaryOpExpr{Op: e.Op, LHS: x[0], RHS: x[1]}
		}), e.LHS, e.RHS)
	}
	return refuse("Formwork cannot read it"), nil
}

func (f *frame) evaluateAll(all []hclsyntax.Expression) (values []cty.Value, err error) {
	values = make([]cty.Value, len(all))
	for i, e := range all {
		if values[i], err = f.evaluate(e); err != nil {
			return nil, err
		}
	}
	return values, nil
}

// decides returns the left side of `&&` or `||` where that is the result, since the right side may then fail.
func (f *frame) decides(e *hclsyntax.BinaryOpExpr) (_ cty.Value, isDecided bool) {
	if e.Op != hclsyntax.OpLogicalAnd && e.Op != hclsyntax.OpLogicalOr {
		return cty.NilVal, false
	}
	left, err := f.scalar(e.LHS, cty.Bool, "operators")
	return left, err == nil && left.RawEquals(cty.BoolVal(e.Op == hclsyntax.OpLogicalOr))
}

// scalar returns a constant of a primitive type that is not null, or a refusal.
func (f *frame) scalar(e hclsyntax.Expression, t cty.Type, lacking string) (cty.Value, error) {
	v, err := f.evaluate(e)
	if err != nil {
		return cty.NilVal, err
	}
	return f.asScalar(v, t, lacking)
}

func (f *frame) asScalar(v cty.Value, t cty.Type, lacking string) (cty.Value, error) {
	if v = f.opened(v, lacking); leafOf(v) != nil {
		return v, nil
	} else if v.IsNull() {
		return cty.NilVal, errors.New("null cannot stand for a " + t.FriendlyName())
	}
	return convert.Convert(v, t)
}

const computedKeys = "keys that are worked out"

// object builds an object from keys and values that take turns.
func (f *frame) object(parts ...cty.Value) (cty.Value, error) {
	fields := map[string]cty.Value{}
	for pair := range slices.Chunk(parts, 2) {
		key, err := f.asScalar(pair[0], cty.String, computedKeys)
		if err != nil || leafOf(key) != nil {
			return key, err
		}
		fields[key.AsString()] = pair[1]
	}
	return cty.ObjectVal(fields), nil
}

func (f *frame) conditional(e *hclsyntax.ConditionalExpr) (cty.Value, error) {
	condition, err := f.scalar(e.Condition, cty.Bool, "conditions")
	if err != nil || leafOf(condition) != nil {
		return condition, err
	}
	taken, other := e.TrueResult, e.FalseResult
	if condition.False() {
		taken, other = other, taken
	}
	v, err := f.evaluate(taken)
	if err != nil {
		return cty.NilVal, err
	}
	// The result has a type that both branches fit.
	known, _ := f.settled(v)
	rival, _ := f.settled(orRefusal(f.aside().evaluate(other)))
	unified, _, err := f.run(func(x []hclsyntax.Expression) hclsyntax.Expression {
		return &hclsyntax.ConditionalExpr{Condition: x[0], TrueResult: x[1], FalseResult: x[2]}
	}, cty.True, known, rival)
	switch {
	case err != nil && known.IsWhollyKnown() && rival.IsWhollyKnown():
		return cty.NilVal, err
	case err != nil && !known.Type().HasDynamicTypes() && !rival.Type().HasDynamicTypes():
		return orRefusal(v, err), nil
	case err != nil || unified.Type().Equals(known.Type()):
		return v, nil //nolint:nilerr // the types of unknown values are only roughly Terraform's
	}
	return f.converted(v, unified.Type())
}

func (f *frame) loop(e *hclsyntax.ForExpr) (cty.Value, error) {
	over, err := f.evaluate(e.CollExpr)
	if err != nil {
		return cty.NilVal, err
	}
	if over = f.opened(over, "loops"); leafOf(over) != nil {
		return over, nil
	} else if over.IsNull() || !over.CanIterateElements() {
		return cty.NilVal, errors.New("only a collection can be repeated over")
	}
	items, groups := []cty.Value{}, map[string][]cty.Value{}
	for key, item := range over.Elements() {
		if !f.evaluator.Spend(roundSteps) {
			return refuse(expr.TooCostly), nil
		}
		round := f.with(binding{name: e.KeyVar, value: key}).with(binding{name: e.ValVar, value: item})
		if e.CondExpr != nil {
			isWanted, err := round.scalar(e.CondExpr, cty.Bool, "conditions")
			if err != nil || leafOf(isWanted) != nil {
				return isWanted, err
			} else if isWanted.False() {
				continue
			}
		}
		name := cty.StringVal("")
		if e.KeyExpr != nil {
			if name, err = round.scalar(e.KeyExpr, cty.String, computedKeys); err != nil || leafOf(name) != nil {
				return name, err
			}
		}
		v, err := round.evaluate(e.ValExpr)
		if err != nil {
			return cty.NilVal, err
		}
		items = append(items, v)
		groups[name.AsString()] = append(groups[name.AsString()], v)
	}
	if e.KeyExpr == nil {
		return f.paidFor(cty.TupleVal(items)), nil
	}
	v, err := grouped(groups, e.Group)
	return f.paidFor(v), err
}

func grouped(groups map[string][]cty.Value, mayRepeat bool) (cty.Value, error) {
	fields := map[string]cty.Value{}
	for key, group := range groups {
		if fields[key] = group[0]; mayRepeat {
			fields[key] = cty.TupleVal(group)
		} else if len(group) > 1 {
			return cty.EmptyObjectVal, errors.New("two items have the same key")
		}
	}
	return cty.ObjectVal(fields), nil
}

func (f *frame) splat(e *hclsyntax.SplatExpr) (cty.Value, error) {
	over, err := f.evaluate(e.Source)
	if err != nil {
		return cty.NilVal, err
	}
	if l := leafOf(over); l == nil || l.instance == nil {
		if over = f.opened(over, "loops"); leafOf(over) != nil {
			return over, nil
		}
	}
	var items []cty.Value
	switch t := over.Type(); {
	case over.IsNull() && (t.IsListType() || t.IsSetType() || t.IsTupleType()):
		return cty.NilVal, errors.New("a list that is null has no items")
	case over.IsNull():
	case t.IsListType() || t.IsSetType() || t.IsTupleType():
		items = over.AsValueSlice()
	default:
		items = []cty.Value{over}
	}
	for i, item := range items {
		if items[i], err = f.with(binding{item: e.Item, value: item}).evaluate(e.Each); err != nil {
			return cty.NilVal, err
		}
	}
	if len(items) > 0 && !over.Type().IsTupleType() && !f.hasLeaf(items...) && cty.CanListVal(items) {
		return cty.ListVal(items), nil
	}
	return cty.TupleVal(items), nil
}
