// Package expr reads and evaluates Terraform expressions that anyone may have written. Every step and every value is
// paid for from a budget, and whatever cannot be worked out is an unknown value with a reason, never
// an error, which `can` and `try` would take for an answer.
package expr

import (
	"io/fs"
	"reflect"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"formwork/internal/expr/funcs"
)

// maxDepth bounds how deep evaluation goes, through expressions and the names in them.
const maxDepth = 400

// Gap says why a value is unknown, in words that follow "because".
type Gap string

const (
	// NotEntered is the gap of an input that is required and still blank. Any other gap outranks it.
	NotEntered Gap = "a required value is not entered yet"
	// TooCostly is the gap of an evaluation that exhausted its budget.
	TooCostly = Gap(funcs.TooLarge)
)

// Or returns the gap that is more worth reporting.
func (g Gap) Or(other Gap) Gap {
	if g == "" || g == NotEntered && other != "" {
		return other
	}
	return g
}

// Result is what an expression or a name comes to.
type Result struct {
	Value cty.Value
	// Gap is set when something unknown was met on the way, whether or not Value depends on it.
	Gap Gap
	// Sensitive means that a sensitive value was read.
	Sensitive bool
	// Err is why Terraform would fail to evaluate the expression. Its subject lies in the expression, and it quotes no sensitive value.
	Err *hcl.Diagnostic
}

// Unknown returns the result that is unknown for that reason.
func Unknown(gap Gap) Result { return Result{Value: cty.DynamicVal, Gap: gap} }

// Evaluator evaluates expressions on one budget. It is for one goroutine.
type Evaluator struct {
	*Budget
	// Infers asks for the types of unknown values where HCL itself gives up, as it does for a loop over an unknown list.
	// An unknown list may then stand for a tuple, and an unknown map for an object. A list of dynamic may even be a set.
	Infers bool
	// Files is the root module's folder. Without it, what a function would read from a file is unknown.
	Files fs.FS
	// Functions replace those that package funcs only declares, being too large for the browser's module.
	Functions map[string]funcs.Function
	depth     int
}

// Names gives the value that a reference such as `var.size[0]` starts with, and how many of its steps name that.
type Names func(reference hcl.Traversal) (found Result, steps int)

// run is the state of one expression's evaluation.
type run struct {
	*Evaluator
	names     Names
	gap       Gap
	sensitive bool
	// risks counts the steps that met an unknown value, and so may yet fail.
	risks int
	// guesses counts the errors in loops that may never run.
	guesses int
	// isBlind means that names give only their types.
	isBlind bool
}

// Expressions are shared, so they find their run in the context, under a name that HCL cannot spell.
const runName = "#run"

var runType = cty.Capsule("run", reflect.TypeFor[run]())

func (r *run) context() *hcl.EvalContext {
	return &hcl.EvalContext{Variables: map[string]cty.Value{runName: cty.CapsuleVal(runType, r)}}
}

func runOf(ctx *hcl.EvalContext) *run {
	for ctx.Parent() != nil {
		ctx = ctx.Parent()
	}
	return ctx.Variables[runName].EncapsulatedValue().(*run)
}

// weigh pays for a value that something is about to walk.
func (r *run) weigh(v cty.Value) size {
	found := r.Budget.weigh(v)
	r.sensitive = r.sensitive || found.hasMark
	return found
}

func (r *run) note(gap Gap) { r.gap = r.gap.Or(gap) }

func (r *run) tooCostly() (cty.Value, hcl.Diagnostics) {
	r.note(TooCostly)
	return cty.DynamicVal, nil
}

// Evaluate works out the expression. With no names, all that it refers to is unknown.
func (e *Evaluator) Evaluate(expression *Expression, names Names) (result Result) {
	depth := e.depth
	defer func() {
		// cty panics on a few odd values, such as infinities.
		if e.depth = depth; recover() != nil {
			result = Unknown("Formwork's evaluator fails on it")
		}
	}()
	r := &run{Evaluator: e, names: names}
	value, diagnostics := expression.metered.Value(r.context())
	if diagnostics.HasErrors() {
		value = cty.DynamicVal
	}
	if r.weigh(value); e.Exhausted() {
		return Result{Value: cty.DynamicVal, Gap: TooCostly, Sensitive: r.sensitive}
	}
	return Result{Value: value, Gap: r.gap, Sensitive: r.sensitive, Err: r.firstError(diagnostics, expression.Range)}
}

// Known reports whether the result is a whole value.
func (r Result) Known() bool { return r.Err == nil && r.Value.IsWhollyKnown() }
