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
	"formwork/internal/mapping"
	"formwork/internal/model"
)

type emitter struct {
	emit     func(*program.Program) source.Result
	spelling *source.Spelling
}

var emitters = map[string]emitter{
	"yaml":       {emit: yaml.Emit, spelling: &yaml.Spelling},
	"typescript": {emit: typescript.Emit, spelling: &typescript.Spelling},
	"python":     {emit: python.Emit, spelling: &python.Spelling},
	"go":         {emit: golang.Emit, spelling: &golang.Spelling},
	"csharp":     {emit: csharp.Emit, spelling: &csharp.Spelling},
	"java":       {emit: java.Emit, spelling: &java.Spelling},
	"hcl":        {emit: hcl.Emit, spelling: &hcl.Spelling},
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
		return chosen.generate(info, target, nil)
	}
	var result source.Result
	stacks, unread := stacksOf(info)
	if target == model.YAMLSource {
		result = chosen.generateUnrolled(info, stacks)
	} else {
		result = chosen.generate(info, target, stacks)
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
	return chosen.generate(check.New(scope, check.Surroundings{}), target, nil)
}

// Part returns the project as one file of HCL, to add to a root module that exists.
func Part(scope *model.Scope) source.Result {
	chosen := emitters[model.HCLSource]
	chosen.emit = hcl.EmitPart
	return chosen.generate(check.New(scope, check.Surroundings{}), model.HCLSource, nil)
}

// Lowered is the tree that a target's emitter prints.
type Lowered struct {
	*program.Program
	// Diagnostics are those that come before printing. They speak of the project as it was given.
	Diagnostics []model.Diagnostic

	translation *mapping.Translation
}

// Lower puts a project into a target's names, and lowers it.
func Lower(info *check.Info, target string) Lowered {
	root, translation := moduleOf(info, target)
	lowered, diagnostics := program.Lower(root, target)
	return Lowered{Program: lowered, Diagnostics: restored(translation, diagnostics), translation: translation}
}

// generate lowers a project and prints it.
func (chosen emitter) generate(info *check.Info, target string, stacks []program.Stack) source.Result {
	lowered := Lower(info, target)
	if lowered.Emptied {
		return source.Result{Diagnostics: lowered.Diagnostics}
	}
	result := movedBack(lowered.translation.Origin, chosen.print(lowered, target, stacks))
	result.Diagnostics = slices.Concat(lowered.Diagnostics, result.Diagnostics)
	return result
}

// print returns the code with the files around it, and what only the tree shows that the target cannot have.
func (chosen emitter) print(lowered Lowered, target string, stacks []program.Stack) source.Result {
	p := lowered.Program
	var diagnostics []model.Diagnostic
	if target == model.YAMLSource {
		diagnostics = unspellableVariables(lowered.translation.Scope)
	}
	fitting, unfit := scaffold.FittingStacks(p, stacks)
	p.Stacks, diagnostics = fitting, append(diagnostics, unfit...)
	if target == model.HCLSource {
		diagnostics = append(diagnostics, missingInTerraform(p)...)
	} else {
		diagnostics = append(diagnostics, roundedNumbers(p)...)
	}
	result := chosen.emit(p)
	result.Reads = p.Reads
	dropComponentSpans(p, result.Files)
	if target != model.HCLSource && len(result.Files) > 0 {
		stackFiles := scaffold.PulumiStacks(p, target)
		result.Files = append(result.Files, stackFiles.Files...)
		diagnostics = slices.Concat(diagnostics, scaffold.UnknownParameters(p), stackFiles.Diagnostics)
	}
	result.Diagnostics = slices.Concat(diagnostics, result.Diagnostics)
	return result
}

// roundedNumbers reports the numbers that do not read the same after a trip through a double, which is how Pulumi sends them.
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
