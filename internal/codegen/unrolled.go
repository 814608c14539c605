package codegen

import (
	"slices"

	"formwork/internal/check"
	"formwork/internal/codegen/program"
	"formwork/internal/codegen/source"
	"formwork/internal/codegen/unroll"
	"formwork/internal/model"
)

// generateUnrolled returns a project's Pulumi YAML, with its loops, expressions and modules written out.
func (chosen emitter) generateUnrolled(info *check.Info, stacks []program.Stack) source.Result {
	unrolled := unroll.Project(info)
	stacks, unfit := withoutOtherValues(info.Scope, stacks, unrolled.Fixed)
	result := movedBack(unrolled.Origin, chosen.generate(check.New(unrolled.Scope, check.Surroundings{}), model.YAMLSource, stacks))
	// Each instance repeats what is wrong with its resource.
	said := map[[2]string]bool{}
	result.Diagnostics = slices.Concat(unrolled.Diagnostics, unfit, slices.DeleteFunc(result.Diagnostics, func(d model.Diagnostic) bool {
		key := [2]string{d.Path.String(), d.Message}
		defer func() { said[key] = true }()
		return said[key]
	}))
	return result
}

// withoutOtherValues drops each stack that would deploy with the first one's value of a fixed variable in place of its own.
func withoutOtherValues(scope *model.Scope, stacks []program.Stack, fixed []model.Path) (fitting []program.Stack, diagnostics []model.Diagnostic) {
	for _, stack := range stacks {
		i := slices.IndexFunc(fixed, func(item model.Path) bool {
			variable := scope.Project.VariableAt(item)
			valueIn := func(stack program.Stack) string {
				v := stack.Values[variable.Name].Value
				if v == nil {
					v = variable.Default
				}
				text, _ := model.NewList(v).MarshalJSON() // marshalling a value cannot fail
				return string(text)
			}
			return valueIn(stack) != valueIn(stacks[0])
		})
		if i < 0 {
			fitting = append(fitting, stack)
			continue
		}
		diagnostics = append(diagnostics, model.Warningf(fixed[i], "%s gives no stack, because it has another value for this, which the YAML has fixed. Choose that file, and generate the code for it.", stack.From))
	}
	return fitting, diagnostics
}
