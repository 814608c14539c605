// Package codegen turns a project into a runnable one in some target. Each subpackage prints one
// target from the tree that package program lowers.
package codegen

import (
	"slices"
	"strings"

	"formwork/internal/check"
	"formwork/internal/codegen/csharp"
	"formwork/internal/codegen/golang"
	"formwork/internal/codegen/hcl"
	"formwork/internal/codegen/inframanager"
	"formwork/internal/codegen/java"
	"formwork/internal/codegen/program"
	"formwork/internal/codegen/python"
	"formwork/internal/codegen/scaffold"
	"formwork/internal/codegen/source"
	"formwork/internal/codegen/typescript"
	"formwork/internal/codegen/yaml"
	"formwork/internal/model"
)

type emitter struct {
	emit     func(*program.Program) source.Result
	spelling *source.Spelling
	// exactNumbers is false where numbers reach the provider as doubles, as all of Pulumi's do.
	exactNumbers bool
}

var emitters = map[string]emitter{
	"yaml":       {emit: yaml.Emit, spelling: &yaml.Spelling},
	"typescript": {emit: typescript.Emit, spelling: &typescript.Spelling},
	"python":     {emit: python.Emit, spelling: &python.Spelling},
	"go":         {emit: golang.Emit, spelling: &golang.Spelling},
	"csharp":     {emit: csharp.Emit, spelling: &csharp.Spelling},
	"java":       {emit: java.Emit, spelling: &java.Spelling},
	"hcl":        {emit: hcl.Emit, spelling: &hcl.Spelling, exactNumbers: true},
}

// Generate is GenerateFrom for a project with no files or modules around it.
func Generate(scope *model.Scope, target string) source.Result {
	return GenerateFrom(check.New(scope, check.Surroundings{}), target)
}

// GenerateFrom returns a project's code, with diagnostics for what the target cannot express.
// It does not validate: wrong input is printed as well as it can be.
func GenerateFrom(info *check.Info, target string) source.Result {
	scope := info.Scope
	if target == model.InfraManager {
		return inframanager.Emit(scope, func() source.Result { return Generate(withoutDeploymentInputs(scope), "hcl") })
	}
	chosen, known := emitters[target]
	if !known {
		unknown := model.Errorf(nil, "%q is not a target. Use one of %s.", target, strings.Join(model.TargetNames(), ", "))
		return source.Result{Diagnostics: []model.Diagnostic{unknown}}
	}
	if target == model.HCLSource {
		return chosen.translate(info, target, nil)
	}
	var result source.Result
	stacks, unread := stacksOf(info)
	if target == model.YAMLSource {
		result = chosen.translateUnrolled(info, stacks)
	} else {
		result = chosen.translate(info, target, stacks)
	}
	result.Diagnostics = append(result.Diagnostics, unread...)
	return result
}

// Bare is Generate for HCL or YAML with nothing that the project does not say, for comparing with a person's own files.
func Bare(scope *model.Scope, target string) source.Result {
	chosen := emitters[target]
	if target == model.HCLSource {
		chosen.emit = hcl.EmitBare
	}
	return chosen.translate(check.New(scope, check.Surroundings{}), target, nil)
}

// Part returns the project as one file of HCL, to add to a root module that exists.
func Part(scope *model.Scope) source.Result {
	chosen := emitters[model.HCLSource]
	chosen.emit = hcl.EmitPart
	return chosen.translate(check.New(scope, check.Surroundings{}), model.HCLSource, nil)
}

// Lower returns the tree that a target's emitter prints, with the diagnostics that come before printing.
func Lower(info *check.Info, target string) (*program.Program, []model.Diagnostic) {
	root, translated := emitters[target].module(info, target)
	lowered, diagnostics := program.Lower(root, target)
	return lowered, restored(translated, source.Result{Diagnostics: diagnostics}).Diagnostics
}

func (chosen emitter) translate(info *check.Info, target string, stacks []program.Stack) source.Result {
	root, translated := chosen.module(info, target)
	return restored(translated, chosen.generate(root, target, stacks))
}

func (chosen emitter) generate(root *program.Module, target string, stacks []program.Stack) source.Result {
	scope := root.Scope
	lowered, diagnostics := program.Lower(root, target)
	if lowered.Emptied {
		return source.Result{Diagnostics: diagnostics}
	}
	if target == model.YAMLSource {
		diagnostics = append(diagnostics, unspellableVariables(scope)...)
	}
	fitting, unfit := scaffold.FittingStacks(lowered, stacks)
	lowered.Stacks, diagnostics = fitting, append(diagnostics, unfit...)
	if !chosen.exactNumbers {
		diagnostics = append(diagnostics, roundedNumbers(lowered)...)
	}
	if target == "hcl" {
		diagnostics = append(diagnostics, missingInTerraform(lowered)...)
	}
	result := chosen.emit(lowered)
	result.Reads = lowered.Reads
	dropComponentSpans(lowered, result.Files)
	if target != "hcl" && len(result.Files) > 0 {
		diagnostics = append(diagnostics, scaffold.UnknownParameters(lowered)...)
		stack := scaffold.PulumiStacks(lowered)
		result.Files, diagnostics = append(result.Files, stack.Files...), append(diagnostics, stack.Diagnostics...)
	}
	result.Diagnostics = slices.Concat(diagnostics, result.Diagnostics)
	return result
}

// roundedNumbers reports the numbers that do not read the same after a trip through a double.
func roundedNumbers(lowered *program.Program) []model.Diagnostic {
	var diagnostics []model.Diagnostic
	check := func(e program.Expr) {
		number, ok := e.(*program.Number)
		if !ok {
			return
		}
		switch arrives, same := model.AsDouble(number.Text); {
		case arrives == "":
			diagnostics = append(diagnostics, model.Errorf(number.Path, "Pulumi sends numbers as doubles, and this one is too large for that."))
		case !same:
			diagnostics = append(diagnostics, model.Warningf(number.Path, "Pulumi sends numbers as doubles, so the provider receives %s.", arrives))
		}
	}
	lowered.Walk(check)
	for _, variable := range lowered.Variables {
		for _, stack := range lowered.Stacks {
			stack.Values[variable.Name].Value.Walk(func(v *model.Value) {
				if v.Is(model.Number) && !stack.Values[variable.Name].IsSecret {
					check(&program.Number{Node: program.Node{Path: variable.Path.Key(model.ValueKey)}, Text: v.Text})
				}
			})
		}
	}
	return diagnostics
}
