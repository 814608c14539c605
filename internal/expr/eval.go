// Package expr evaluates Terraform expressions that anyone may have written.
//
// Every step and every value is paid for from a budget. What cannot be worked out becomes an unknown value with a reason.
// It never becomes an error, because `can` and `try` would take an error for an answer.
//
// HCL does the evaluating. Compile wraps each node of its syntax tree, and the wrappers charge the budget and infer types.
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

// Gap says why a value is unknown. Its text completes a sentence after "because".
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
	// Infers asks for the types of unknown values even where HCL gives up, as it does for a loop over an unknown list.
	// Such types are approximate: a list may stand for a tuple, a map for an object, and a list of dynamic values for a set.
	Infers bool
	// Files is the root module's folder. Without it, what a function would read from a file is unknown.
	Files fs.FS
	// Functions implements the functions that are too large for the browser's module, which package funcs only declares.
	Functions map[string]funcs.Function
	depth     int
}

// Names looks up the start of a reference. For `var.size[0]` it returns the value of var.size, and 2 for the steps that it used.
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
	// isBlind makes each name give an unknown value of its type. It serves to find the errors that no values would mend.
	isBlind bool
}

// runName is the variable of the hcl.EvalContext that holds the run.
// Goroutines share an Expression, so the run cannot be stored there. No HCL code can spell this name.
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
	if result = e.Paid(Result{Value: value, Gap: r.gap, Sensitive: r.sensitive}); !e.Exhausted() {
		result.Err = r.firstError(diagnostics, expression.Range)
	}
	return result
}

// Known reports whether the result is a whole value.
func (r Result) Known() bool { return r.Err == nil && r.Value.IsWhollyKnown() }
