package tfcondition

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"formwork/internal/expr"
	"formwork/internal/model"
)

// constants evaluates the expressions of a module that read no input, and so have the same value in every call.
// It works out each local at most once.
type constants struct {
	*expr.Evaluator
	locals map[string]*expr.Expression
	known  map[string]expr.Result
}

var varies = expr.Unknown("it differs from call to call")

// Evaluate works out an expression of the module.
func (c *constants) Evaluate(expression *expr.Expression) expr.Result {
	return c.Evaluator.Evaluate(expression, func(reference hcl.Traversal) (expr.Result, int) {
		if len(reference) < 2 || reference.RootName() != model.LocalAddress {
			return varies, len(reference)
		}
		return c.local(expr.StepName(reference[1])), 2
	})
}

func (c *constants) local(name string) expr.Result {
	if _, isKnown := c.known[name]; !isKnown {
		if c.known[name] = varies; c.locals[name] != nil {
			if result := c.Evaluate(c.locals[name]); result.Err == nil {
				c.known[name] = result
			}
		}
	}
	return c.known[name]
}

// valueAs converts a result that is known and not null to a primitive type.
func valueAs(result expr.Result, t cty.Type) (cty.Value, bool) {
	if !result.Known() || result.Value.ContainsMarked() || result.Value.IsNull() {
		return cty.NilVal, false
	}
	converted, err := convert.Convert(result.Value, t)
	return converted, err == nil
}

// message returns a condition's error message, or "" when that is not constant.
func (c *constants) message(expression *expr.Expression) string {
	if text, isText := valueAs(c.Evaluate(expression), cty.String); isText {
		return strings.TrimSpace(text.AsString())
	}
	return ""
}
