package validate

import (
	"regexp/syntax"

	"formwork/internal/model"
)

// A pasted module can have thousands of fields and rules, each to be tried on thousands of values.
// So a project's module calls share a budget of steps, each about one instruction of a pattern on one byte.
const (
	projectSteps = 400_000_000
	// comparisonSteps is for looking for one field, or at one allowed value.
	comparisonSteps = 50
	placeSteps      = 200
	reportSteps     = 1000
)

// afford reports whether the checker may take that many more steps.
func (c *checker) afford(steps int) bool {
	c.spent += steps
	return !c.isOverBudget()
}

func (c *checker) isOverBudget() bool {
	return c.schema.TerraformModule != nil && c.spent > projectSteps/(1+len(c.scope.Project.Resources))
}

// affordRule reports whether the checker may apply a rule at those places.
func (c *checker) affordRule(rule *model.Rule, inputs *model.Value, places []model.Path) bool {
	if c.schema.TerraformModule == nil || len(places) == 0 {
		return true
	}
	instructions := instructionsOf(rule.Pattern) + instructionsOf(rule.Refuse)
	steps := placeSteps * instructions
	for _, place := range places {
		bytes := len(inputs.At(place).Literal())
		steps += placeSteps + instructions*bytes + (len(rule.Allowed)+len(rule.Suggest))*(comparisonSteps+bytes)
	}
	return c.afford(steps)
}

func instructionsOf(pattern string) int {
	parsed, err := syntax.Parse(pattern, syntax.Perl)
	if pattern == "" || err != nil {
		return 0
	}
	program, _ := syntax.Compile(parsed.Simplify()) // what parses compiles
	return len(program.Inst)
}
