package tfcondition

import (
	"fmt"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"formwork/internal/expr"
)

// call evaluates expressions inside one call of a module. It works out each variable and local at most once.
type call struct {
	*expr.Evaluator
	module *module
	input  func(*variable) expr.Result
	known  map[[2]string]expr.Result
}

func newCall(m *module, budget *expr.Budget, input func(*variable) expr.Result) *call {
	c := &call{module: m, input: input, known: map[[2]string]expr.Result{}}
	c.Evaluator = &expr.Evaluator{Budget: budget}
	return c
}

// Evaluate works out an expression of the module.
func (c *call) Evaluate(expression *expr.Expression) expr.Result {
	return c.Evaluator.Evaluate(expression, func(reference hcl.Traversal) (expr.Result, int) {
		if len(reference) < 2 {
			return expr.Unknown(expr.Gap("it refers to " + reference.RootName())), 1
		}
		return c.lookup(reference.RootName(), expr.StepName(reference[1])), 2
	})
}

func (c *call) lookup(root, name string) expr.Result {
	key := [2]string{root, name}
	if result, isKnown := c.known[key]; isKnown {
		return result
	}
	var result expr.Result
	switch v, local := c.module.byName[name], c.module.locals[name]; {
	case root == "var" && v != nil:
		result = c.input(v)
		result.Sensitive = v.sensitive
	case root == "local" && local != nil:
		c.known[key] = expr.Unknown(expr.Gap("local." + name + " depends on itself"))
		if result = c.Evaluate(local); result.Err != nil {
			result = expr.Unknown(expr.Gap("local." + name + " cannot be worked out from these inputs"))
		}
		result.Gap = result.Gap.Or(gapIfUnknown(result))
	case root == "var" || root == "local":
		result = expr.Unknown(expr.Gap(fmt.Sprintf("it refers to %s.%s, which is not in the files that Formwork has", root, name)))
	default:
		result = expr.Unknown(expr.Gap(fmt.Sprintf("it refers to %s.%s, which is known only at deployment", root, name)))
	}
	c.known[key] = result
	return result
}

// gapIfUnknown explains an unknown value that came with no reason.
func gapIfUnknown(result expr.Result) expr.Gap {
	if result.Gap == "" && !result.Known() {
		return "Formwork cannot read part of it"
	}
	return ""
}

// valueAs converts a result that is known and not null to a primitive type.
func valueAs(result expr.Result, t cty.Type) (cty.Value, bool) {
	if !result.Known() || result.Value.IsNull() {
		return cty.NilVal, false
	}
	converted, err := convert.Convert(result.Value, t)
	return converted, err == nil
}

// message returns a condition's error message, or "" when it cannot be worked out or would reveal a sensitive value.
func (c *call) message(expression *expr.Expression) string {
	result := c.Evaluate(expression)
	if text, isText := valueAs(result, cty.String); isText && !result.Sensitive {
		return strings.TrimSpace(text.AsString())
	}
	return ""
}

// refusal is said when the module's own message cannot be.
const refusal = "The module does not accept this value."
