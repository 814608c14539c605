package expr

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"formwork/internal/expr/funcs"
)

// attempt evaluates an argument of `can` or `try`. isSure is false when the outcome could still change at deployment.
// HCL's own `can` and `try` answer as soon as the value is known, even if an unknown value on the way to it might yet fail.
func (r *run) attempt(node hclsyntax.Expression, ctx *hcl.EvalContext) (outcome *evaluated, isSure bool) {
	risks, guesses := r.risks, r.guesses
	outcome = evaluate(node, ctx)
	if outcome.failed() {
		isSure = r.guesses == guesses
	} else {
		isSure = r.risks == risks && (r.Infers || !r.weigh(outcome.value).hasUnknown)
	}
	r.risks, r.guesses = risks, guesses
	return outcome, isSure
}

func (r *run) can(argument hclsyntax.Expression, ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	if outcome, isSure := r.attempt(argument, ctx); isSure {
		return cty.BoolVal(!outcome.failed()), nil
	}
	return cty.UnknownVal(cty.Bool), nil
}

func (r *run) try(arguments []hclsyntax.Expression, ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	var candidates []cty.Value
	var firstFailure hcl.Diagnostics
	for _, argument := range arguments {
		outcome, isSure := r.attempt(argument, ctx)
		if outcome.failed() && isSure {
			if firstFailure == nil {
				firstFailure = outcome.diagnostics
			}
			continue
		}
		if isSure && candidates == nil {
			return outcome.value, nil
		}
		if !r.Infers {
			return cty.DynamicVal, nil
		}
		if outcome.failed() {
			outcome.value = cty.DynamicVal
		}
		if candidates = append(candidates, outcome.value); isSure {
			break
		}
	}
	if candidates == nil {
		return cty.DynamicVal, firstFailure
	}
	if !r.affords(candidates...) {
		return r.tooCostly()
	}
	return cty.UnknownVal(funcs.Common(candidates...)).WithSameMarks(candidates[0]), nil
}
