package codegen

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"formwork/internal/check"
	"formwork/internal/codegen/program"
	"formwork/internal/hclfile"
	"formwork/internal/model"
	"formwork/internal/tfconfig"
)

// usualStack names the stack of a project that has no variables file to name it.
const usualStack = "dev"

// stacksOf returns a stack for the values in force, and then one for each other variables file that can be chosen.
func stacksOf(info *check.Info) (stacks []program.Stack, diagnostics []model.Diagnostic) {
	project := info.Scope.Project
	first := program.Stack{Name: usualStack, Values: givenIn(info), Defaults: map[string]*model.Value{}}
	for _, variable := range project.Variables {
		if file := variable.Origin.ValueFile; variable.Value.IsSet() && file != "" && !model.IsAutomaticValues(file) {
			first.From = file
		}
		if variable.Value.Is(model.Null) && !variable.Default.Is(model.Unset, model.Null) {
			first.Defaults[variable.Name] = variable.Default
		}
	}
	files, chosen := valuesFilesOf(info)
	first.From = cmp.Or(chosen, first.From)
	stacks = []program.Stack{first}
	for _, file := range files {
		if file.Name == first.From || model.IsAutomaticValues(file.Name) {
			continue
		} else if len(stacks) > maxStacks {
			return named(stacks), append(diagnostics, model.Warningf(nil, "Only %d variables files become stacks, so %s and later ones do not.", maxStacks, file.Name))
		}
		values, err := tfconfig.ReadValues(files, file)
		if err != nil {
			diagnostics = append(diagnostics, model.Warningf(nil, "%s gives no stack, because it cannot be read: %v", file.Name, err))
		} else if other := withValuesOf(info, values, file.Name); other != nil {
			stacks = append(stacks, program.Stack{From: file.Name, Values: givenIn(other), Defaults: first.Defaults})
		}
	}
	return named(stacks), diagnostics
}

// maxStacks bounds the work, as each one is searched for secrets.
const maxStacks = 50

// valuesFilesOf returns a project's variables files by their paths from its folder, and the name of the chosen one.
// A command reads into a project only those that count, so the others come from the folder itself.
func valuesFilesOf(info *check.Info) (files []tfconfig.File, chosen string) {
	own := info.Scope.Project.Own
	if own == nil || own.Language != model.HCLSource || len(own.Optional(own.Folder)) == 0 {
		return tfconfig.ValuesFilesIn(info.Files), ""
	}
	for _, file := range own.Of(own.Folder) {
		if name := model.Below(own.Folder, file.Name); model.IsValuesFile(name) {
			if files = append(files, tfconfig.File{Name: name, Data: []byte(file.Text)}); file.InForce {
				chosen = name
			}
		}
	}
	return files, chosen
}

// withValuesOf returns the project with another variables file in force. It is nil if that gives no variable a value, as a backend's settings do.
func withValuesOf(info *check.Info, values *tfconfig.Module, file string) *check.Info {
	project, isUsed := info.Scope.Project.Copy(), false
	for i := range project.Variables {
		variable := &project.Variables[i]
		// What an automatic file gives may have been edited since, so that stays.
		isReplaced := variable.Origin.ValueFile != "" && !model.IsAutomaticValues(variable.Origin.ValueFile)
		if isReplaced {
			variable.Value = nil
		}
		for _, given := range values.Values {
			if isOwn := given.NameRange.Filename == file; given.Name == cmp.Or(variable.Origin.Name(), variable.Name) && (isOwn || isReplaced) {
				variable.Value, isUsed = values.Constant(nil, given.Expr), isUsed || isOwn
			}
		}
	}
	if !isUsed {
		return nil
	}
	return check.New(model.NewScope(project, info.Scope.Schemas), check.Surroundings{})
}

// givenIn returns the variables' values by name.
func givenIn(info *check.Info) map[string]program.Given {
	values := map[string]program.Given{}
	for i, variable := range info.Scope.Project.Variables {
		item, v := model.ItemPath(model.VariablesKey, i), variable.Value
		if !v.IsSet() || variable.IsBuiltIn() || v.Is(model.Null) && tfconfig.RefusesNull(&variable) {
			continue
		}
		if v.IsHCL() {
			if inForce, _ := info.Variable(item); inForce.Known() {
				v = literalOf(inForce.Value)
			}
		}
		isSecret := variable.Secret || tfconfig.IsEphemeral(&variable) || info.Secrets().IsGivenSecret(item)
		values[variable.Name] = program.Given{Value: v, IsSecret: isSecret}
	}
	return values
}

func literalOf(v cty.Value) *model.Value {
	if v, _ = v.Unmark(); v.IsNull() || v.Type().IsPrimitiveType() {
		return hclfile.Primitive(v)
	}
	if v.Type().IsMapType() || v.Type().IsObjectType() {
		result, fields := model.NewMap(), v.AsValueMap()
		for _, key := range slices.Sorted(maps.Keys(fields)) {
			result.Entries = append(result.Entries, model.Entry{Key: key, Value: literalOf(fields[key])})
		}
		return result
	}
	list := model.NewList()
	for _, item := range v.AsValueSlice() {
		list.Items = append(list.Items, literalOf(item))
	}
	return list
}

var notInStackName = regexp.MustCompile(`[^A-Za-z0-9_.-]+`)

// maxStackName leaves room for a number in the 100 characters that Pulumi allows.
const maxStackName = 90

// named calls each stack after its file: prod for prod.tfvars, env/prod.tfvars or prod/terraform.tfvars. Namesakes get their folders too.
func named(stacks []program.Stack) []program.Stack {
	spell := func(text string) string {
		text = notInStackName.ReplaceAllString(text, "-")
		return cmp.Or(strings.Trim(text[max(len(text)-maxStackName, 0):], "-."), "stack")
	}
	stems, uses := make([]string, len(stacks)), map[string]int{}
	for i, stack := range stacks {
		stems[i] = strings.TrimSuffix(strings.TrimSuffix(strings.TrimSuffix(stack.From, ".json"), ".tfvars"), "/terraform")
		if stack.From != "" {
			uses[strings.ToLower(spell(path.Base(stems[i])))]++
		}
	}
	taken := map[string]bool{}
	for i := range stacks {
		if stacks[i].From == "" {
			continue
		}
		stem := spell(path.Base(stems[i]))
		if uses[strings.ToLower(stem)] > 1 {
			stem = spell(stems[i])
		}
		name := stem
		for n := 2; taken[strings.ToLower(name)]; n++ {
			name = stem + "-" + model.NewInteger(n).Text
		}
		stacks[i].Name, taken[strings.ToLower(name)] = name, true
	}
	return stacks
}
