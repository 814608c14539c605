// Package tfcondition turns the common forms of a module's `validation` blocks into rules, which give the form its
// lists and hints and need none of the module's files. Package check evaluates every condition.
package tfcondition

import (
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"formwork/internal/expr"
	"formwork/internal/model"
	"formwork/internal/tfconfig"
)

// Budgets, in the evaluator's steps.
const (
	stepsPerCondition = 250_000
	stepsPerModule    = 1_000_000
)

type variable struct {
	name       string
	constraint expr.Constraint
	sensitive  bool
}

// rulesByCondition returns the rules of each condition, which may be none.
func rulesByCondition(config *tfconfig.Module) (all [][]model.Rule) {
	c := &constants{Evaluator: &expr.Evaluator{Budget: expr.NewBudget(stepsPerModule)}, locals: map[string]*expr.Expression{}, known: map[string]expr.Result{}}
	for _, block := range config.Blocks() {
		if block.Type == "locals" {
			for name, local := range block.Body.Attributes {
				c.locals[name] = expr.Compile(local.Expr)
			}
		}
	}
	for _, declared := range config.Variables {
		v := &variable{name: declared.Name, constraint: expr.Constraint{Type: cty.DynamicPseudoType}, sensitive: declared.Sensitive || declared.Ephemeral}
		isReadable := true
		if declared.TypeSyntax != nil && len(declared.Validations) > 0 {
			c.Lend(stepsPerCondition, func() { v.constraint, isReadable = c.Constraint(declared.TypeSyntax.Expr) })
		}
		for _, validation := range declared.Validations {
			var rules []model.Rule
			message := noMessage
			if validation.Message != nil {
				message = expr.Compile(validation.Message.Expr)
			}
			if isReadable {
				c.Lend(stepsPerCondition, func() { rules = rulesOf(c, v, validation.Condition.Expr, message) })
			}
			all = append(all, rules)
		}
	}
	return all
}

var noMessage = expr.Compile(&hclsyntax.LiteralValueExpr{Val: cty.DynamicVal})
