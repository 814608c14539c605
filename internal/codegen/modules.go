package codegen

import (
	"fmt"
	"path"

	"formwork/internal/check"
	"formwork/internal/codegen/program"
	"formwork/internal/codegen/source"
	"formwork/internal/mapping"
	"formwork/internal/model"
)

// module puts a project into the target's names, with the way to the modules that it calls.
func (chosen emitter) module(info *check.Info, target string) (*program.Module, *mapping.Translation) {
	scope := withDistinctNames
	if target == model.HCLSource {
		scope = withExternalVariables
	}
	original := scope(info.Scope)
	translated := mapping.For(original, target)
	if !chosen.lateFiles {
		translated.Diagnostics = append(translated.Diagnostics, translated.LateFiles...)
	}
	called := map[string]*program.Module{}
	return &program.Module{Scope: translated.Scope, Original: original, Files: info.Files, Folder: ".", Called: func(item model.Path) *program.Module {
		module, isKnown := called[item.String()]
		if !isKnown {
			module = chosen.calledModule(info.Called(item), target)
			if called[item.String()] = module; module != nil {
				module.Source = info.Scope.ResourceAt(item).SchemaKey() + " " + info.Scope.SourceOf(info.Scope.ResourceAt(item))
			}
		}
		return module
	}}, translated
}

func (chosen emitter) calledModule(info *check.Info, target string) *program.Module {
	if info == nil {
		return nil
	}
	module, translated := chosen.module(info, target)
	module.Folder = info.Module.Folder
	module.Restate = func(lowering []model.Diagnostic) []model.Diagnostic {
		all := restored(translated, source.Result{Diagnostics: lowering}).Diagnostics
		for i, d := range all {
			at := info.Module.Locate(d.Path)
			all[i].Message = fmt.Sprintf("In %s, line %d: %s", path.Join(module.Folder, path.Base(at.File)), at.Line, d.Message)
		}
		return all
	}
	return module
}

// dropComponentSpans does so because their paths lead into other modules, which no form shows.
func dropComponentSpans(lowered *program.Program, files []source.File) {
	for i := 1; i < len(files) && len(lowered.Components) > 0; i++ {
		if path.Ext(files[i].Name) == path.Ext(files[0].Name) {
			files[i].Spans = nil
		}
	}
}

// lateFiles reports the assets whose paths are worked out from outputs.
func lateFiles(lowered *program.Program) (diagnostics []model.Diagnostic) {
	bodies := []*program.Program{lowered}
	for _, component := range lowered.Components {
		bodies = append(bodies, component.Body)
	}
	for i, body := range bodies {
		body.Walk(func(e program.Expr) {
			call, isCall := e.(*program.Call)
			if !isCall || !call.IsLateFile() {
				return
			} else if _, isComputed := call.Argument.(*program.Computed); !isComputed {
				return // the mapping has reported it
			}
			d := model.Errorf(call.Path, "In this language Pulumi needs a file's path at once, and this one waits for an output. Write the path out.")
			if i > 0 {
				d = model.Errorf(nil, "In the module %s: %s", lowered.Components[i-1].Binding.Name, d.Message)
			}
			diagnostics = append(diagnostics, d)
		})
	}
	return diagnostics
}
