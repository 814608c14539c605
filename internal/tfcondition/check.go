package tfcondition

import (
	"cmp"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"formwork/internal/expr"
	"formwork/internal/model"
)

// Check evaluates every condition of every module call. One that fails is an error at its variable's
// field, and one that cannot be evaluated is a warning there.
func Check(scope *model.Scope) []model.Diagnostic {
	var diagnostics []model.Diagnostic
	budget, loaded := expr.NewBudget(stepsPerPass), map[*model.Schema]*module{}
	for i := range scope.Project.Resources {
		resource, item := &scope.Project.Resources[i], model.ItemPath(model.ResourcesKey, i)
		schema := scope.Schemas.ByType[resource.Type]
		if schema == nil || schema.TerraformModule == nil {
			continue
		}
		if loaded[schema] == nil {
			loaded[schema] = load(schema.TerraformModule.Files)
		}
		m, converter := loaded[schema], &expr.Evaluator{Budget: budget}
		c := newCall(m, budget, func(v *variable) expr.Result {
			if scope.External(resource, v.name).IsSet() {
				return expr.Unknown(fromElsewhere)
			}
			return inputOf(scope, converter, v, resource.Inputs.Field(v.name))
		})
		for _, v := range m.variables {
			diagnostics = append(diagnostics, c.check(v, model.ValuePath(item).Key(v.name))...)
		}
	}
	return diagnostics
}

func (c *call) check(v *variable, path model.Path) (diagnostics []model.Diagnostic) {
	var gaps []expr.Gap
	places := map[expr.Gap][]string{}
	for _, condition := range v.conditions {
		c.Lend(stepsPerCondition, func() {
			switch failure, gap := c.judge(condition); {
			case failure != "":
				diagnostics = append(diagnostics, model.Errorf(path, "%s", failure))
			case gap != "" && gap != expr.NotEntered:
				if places[gap] == nil {
					gaps = append(gaps, gap)
				}
				places[gap] = append(places[gap], condition.place)
			}
		})
	}
	for _, gap := range gaps {
		diagnostics = append(diagnostics, unchecked(path, places[gap], gap))
	}
	return diagnostics
}

// judge returns why the condition fails, or why that is unknown, or neither when it holds.
func (c *call) judge(condition condition) (failure string, gap expr.Gap) {
	result := c.Evaluate(condition.test)
	if result.Err == nil && !result.Value.IsKnown() {
		return "", result.Gap.Or(gapIfUnknown(result))
	}
	verdict, isVerdict := valueAs(result, cty.Bool)
	if isVerdict && verdict.True() {
		return "", ""
	}
	failure = cmp.Or(c.message(condition.message), refusal)
	if isVerdict {
		return failure, ""
	}
	// Terraform stops at a condition that it cannot evaluate, too.
	cause := "it gives neither true nor false"
	if result.Err != nil && result.Sensitive {
		cause = result.Err.Summary // the detail may quote the value
	} else if result.Err != nil {
		cause = strings.TrimSuffix(result.Err.Detail, ".")
	}
	return failure + " (The condition at " + condition.place + " ends in an error: " + cause + ".)", ""
}

// maxPlaces is how many conditions a warning names.
const maxPlaces = 5

func unchecked(path model.Path, places []string, gap expr.Gap) model.Diagnostic {
	if len(places) > maxPlaces {
		places = append(places[:maxPlaces], "others")
	}
	if len(places) == 1 {
		return model.Warningf(path, "The module's condition at %s is unchecked, because %s.", places[0], gap)
	}
	return model.Warningf(path, "The module's conditions at %s are unchecked, each because %s.", model.Series(places, "and"), gap)
}
