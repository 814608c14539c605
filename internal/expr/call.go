package expr

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/function"

	"formwork/internal/expr/funcs"
)

// FunctionNames returns the names of Terraform's and OpenTofu's built-in functions, in order.
func FunctionNames() []string {
	names := slices.AppendSeq(slices.Collect(maps.Keys(funcs.ByName)), maps.Keys(funcs.WithHost))
	slices.Sort(names)
	return names
}

// Signature returns how a built-in function is called, such as "cidrsubnet(prefix, newbits, netnum)", or "" for any other name.
func Signature(name string) string {
	if called, isBuiltIn := funcs.Find(builtInName(name)); isBuiltIn {
		return name + "(" + called.Parameters() + ")"
	}
	return ""
}

func builtInName(written string) string { return strings.TrimPrefix(written, "core::") }

// successors are what to write for the functions that Terraform has removed.
var successors = map[string]string{"list": "tolist([…])", "map": "tomap({…})"}

func notRun(name string) Gap { return Gap("it calls " + name + ", which Formwork does not run") }

func (r *run) call(n hclsyntax.FunctionCallExpr, ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	name := builtInName(n.Name)
	switch {
	case n.ExpandFinal:
	case name == "can" && len(n.Args) == 1:
		return r.can(n.Args[0], ctx)
	case name == "try" && len(n.Args) > 0:
		return r.try(n.Args, ctx)
	}
	if successor, isRemoved := successors[name]; isRemoved {
		return cty.DynamicVal, failure(n.NameRange, "Call to a removed function", "Terraform no longer has "+name+". Write "+successor+" instead.")
	}
	called, isBuiltIn := r.Functions[name]
	if !isBuiltIn {
		called, isBuiltIn = funcs.Find(name)
	}
	if !isBuiltIn {
		r.note(notRun(n.Name))
	}
	arguments, diagnostics := r.arguments(&n, ctx)
	if !isBuiltIn || diagnostics.HasErrors() {
		return cty.DynamicVal, diagnostics
	}
	return r.invoke(called, n, arguments)
}

// invoke calls a function whose arguments have been evaluated.
func (r *run) invoke(called funcs.Function, n hclsyntax.FunctionCallExpr, arguments []cty.Value) (cty.Value, hcl.Diagnostics) {
	plain, isAffordable := r.prepare(called, arguments)
	if !isAffordable {
		return r.tooCostly()
	}
	if r.Infers && called.Selects && len(n.Args) > 0 && !called.Parameter(0).AllowNull && !n.ExpandFinal {
		n.Args[0] = n.Args[0].(*evaluated).as(spelledOut(arguments[0]))
	}
	for i := 0; i < len(n.Args) && !n.ExpandFinal; i++ {
		if parameter := called.Parameter(i); parameter != nil {
			n.Args[i] = n.Args[i].(*evaluated).as(asListOf(parameter.Type, n.Args[i].(*evaluated).value))
		}
	}
	if called.Bind != nil {
		called.Function = called.Bind(host{r, builtInName(n.Name)})
	}
	scope := &hcl.EvalContext{Functions: map[string]function.Function{n.Name: called.Function}}
	value, diagnostics := n.Value(scope)
	if r.Infers && diagnostics.HasErrors() && !n.ExpandFinal && blurDoubts(&n, called, plain) {
		if value, diagnostics = n.Value(scope); !diagnostics.HasErrors() {
			value = cty.DynamicVal.WithSameMarks(value)
		}
	}
	if r.weigh(value).hasHugeNumber {
		return r.tooCostly()
	}
	if r.isOpen(value, diagnostics) && called.Infer != nil {
		value = inferred(value, called, plain, n.ExpandFinal)
	}
	return value, diagnostics
}

// asListOf converts a tuple for a parameter that takes a list of texts, and leaves all else to HCL,
// which would compare the type of each item with that of every other.
func asListOf(parameter cty.Type, v cty.Value) cty.Value {
	tuple, marks := v.Unmark()
	if !parameter.Equals(cty.List(cty.String)) || !tuple.Type().IsTupleType() || !tuple.IsKnown() || tuple.IsNull() || tuple.LengthInt() == 0 {
		return v
	}
	items := tuple.AsValueSlice()
	for i, item := range items {
		var err error
		if items[i], err = convert.Convert(spelled(item), cty.String); err != nil {
			return v
		}
	}
	return cty.ListVal(items).WithMarks(marks)
}

// spelledOut turns an unknown object into a known object with unknown attributes, so that `lookup` can tell which attributes exist.
func spelledOut(v cty.Value) cty.Value {
	plain, marks := v.Unmark()
	if plain.IsKnown() || !plain.Type().IsObjectType() {
		return v
	}
	attributes := map[string]cty.Value{}
	for name, t := range plain.Type().AttributeTypes() {
		attributes[name] = cty.UnknownVal(t)
	}
	return cty.ObjectVal(attributes).WithMarks(marks)
}

// arguments evaluates the call's arguments, and returns their values.
// A last argument that is followed by `...` gives one value for each item.
func (r *run) arguments(n *hclsyntax.FunctionCallExpr, ctx *hcl.EvalContext) (values []cty.Value, diagnostics hcl.Diagnostics) {
	n.Args = slices.Clone(n.Args)
	for i, node := range n.Args {
		argument := evaluate(node, ctx)
		if n.Args[i] = argument; argument.failed() {
			return nil, argument.diagnostics
		}
		switch v, _ := argument.value.Unmark(); {
		case !n.ExpandFinal || i < len(n.Args)-1:
			values = append(values, argument.value)
		case !r.affords(v):
		case v.IsKnown():
			values = append(values, funcs.Parts(v)...)
		default:
			// The number of items is unknown, so one unknown item stands for them. As there may be none, its attributes are not certain.
			values = append(values, cty.UnknownVal(funcs.Loosen(funcs.Common(funcs.Parts(v)...))))
		}
	}
	return values, nil
}

// prepare pays for a call, and returns its arguments without their marks.
func (r *run) prepare(called funcs.Function, arguments []cty.Value) (plain []cty.Value, isAffordable bool) {
	plain, converted := slices.Clone(arguments), 0
	for i, argument := range arguments {
		found, parameter := r.weigh(argument), called.Parameter(i)
		if r.Exhausted() {
			return nil, false
		}
		if found.hasMark {
			plain[i], _ = argument.UnmarkDeep()
		}
		if found.hasUnknown && !called.Selects {
			r.risks++
		}
		if parameter == nil {
			continue
		}
		if called.Converts && !argument.Type().Equals(parameter.Type) {
			converted += found.values
		}
		takesNumber := parameter.Type == cty.Number
		if (takesNumber || called.Numeric != nil) && holdsHugeNumber(plain[i]) && (takesNumber || called.Numeric(plain, i)) {
			return nil, false
		}
	}
	return plain, r.Spend(callSteps) && r.affordsPairs(converted) && (called.Cost == nil || r.Spend(called.Cost(plain, r.left)))
}

// blurDoubts makes each argument untyped whose type we only inferred, if that type may be why the call failed.
// It reports whether it changed any.
func blurDoubts(n *hclsyntax.FunctionCallExpr, called funcs.Function, plain []cty.Value) (found bool) {
	for i, v := range plain {
		isDoubted := called.Doubts != nil && called.Doubts(plain, i)
		if isDoubted || called.Converts && v.IsKnown() && funcs.IsVague(v) {
			argument := n.Args[i].(*evaluated)
			n.Args[i], found = argument.as(cty.DynamicVal.WithSameMarks(argument.value)), true
		}
	}
	return found
}

// inferred returns a call's unknown result with the type that the function's table infers for it.
func inferred(value cty.Value, called funcs.Function, plain []cty.Value, isExpanded bool) cty.Value {
	if len(plain) < len(called.Params()) {
		return value
	}
	t := called.Infer(plain)
	if isExpanded && (t.IsListType() || t.IsSetType()) && t.ElementType().IsTupleType() {
		t = cty.List(cty.DynamicPseudoType) // a product has an item for each argument
	}
	if t.Equals(value.Type()) {
		return value // with what cty knows of its range
	}
	return cty.UnknownVal(t).WithSameMarks(value)
}
