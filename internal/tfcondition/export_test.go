package tfcondition

import (
	"formwork/internal/expr"
	"formwork/internal/model"
)

// Outcome is what becomes of one condition.
type Outcome struct {
	Place    string
	HasRules bool
	Gap      expr.Gap
}

// Outcomes evaluates each condition of the project's first call.
func Outcomes(scope *model.Scope) (outcomes []Outcome) {
	resource, budget := scope.Project.Resources[0], expr.NewBudget(stepsPerPass)
	m := load(scope.Schemas.ByType[resource.Type].TerraformModule.Files)
	c := newCall(m, budget, func(v *variable) expr.Result {
		return inputOf(scope, &expr.Evaluator{Budget: budget}, v, resource.Inputs.Field(v.name))
	})
	for _, v := range m.variables {
		for _, condition := range v.conditions {
			c.Lend(stepsPerCondition, func() {
				_, gap := c.judge(condition)
				outcomes = append(outcomes, Outcome{condition.place, len(condition.rules) > 0, gap})
			})
		}
	}
	return outcomes
}
