package codegen

import (
	"fmt"
	"path"

	"formwork/internal/check"
	"formwork/internal/codegen/program"
	"formwork/internal/codegen/source"
	"formwork/internal/mapping"
	"formwork/internal/model"
	"formwork/internal/tfconfig"
)

// module puts a project into the target's names, with the way to the modules that it calls.
func (chosen emitter) module(info *check.Info, target string) (*program.Module, *mapping.Translation) {
	scope := withDistinctNames
	if target == model.HCLSource {
		scope = withExternalVariables
	}
	original := scope(info.Scope)
	translated := mapping.For(original, target)
	called := map[*check.Module]*program.Module{}
	return &program.Module{Scope: translated.Scope, Original: original, Files: info.Files, Folder: ".", Called: func(item model.Path) *program.Module {
		inner := info.Called(item)
		if inner == nil {
			return nil
		} else if _, isKnown := called[inner.Module]; !isKnown {
			called[inner.Module] = chosen.calledModule(info.Scope, item, inner, target)
		}
		return called[inner.Module]
	}}, translated
}

// calledModule returns nil where Formwork has only a module's variables and outputs, since that component would deploy nothing.
func (chosen emitter) calledModule(caller *model.Scope, item model.Path, info *check.Info, target string) *program.Module {
	call, readable := caller.ResourceAt(item), *info
	switch {
	case info.IsWithheld():
		return &program.Module{IsWithheld: true}
	case info.Module.IsFromCatalog:
		readable.Scope = withoutSecretDefaults(info.Scope)
	case info.Module.Folder == "" && len(info.Scope.Project.Resources)+len(info.Scope.Project.Locals) == 0:
		return nil
	}
	module, translated := chosen.module(&readable, target)
	module.Folder, module.Source = info.Module.Folder, call.SchemaKey()+" "+caller.SourceOf(call)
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

// withoutSecretDefaults removes the defaults of a catalog module's secrets, since every visitor of a server can read its component.
func withoutSecretDefaults(scope *model.Scope) *model.Scope {
	project := scope.Project.Copy()
	for i, variable := range project.Variables {
		if !variable.Secret {
			continue
		} else if !variable.Default.Is(model.Null) {
			project.Variables[i].Default = nil
		}
		if tfconfig.TypeMayHoldDefaults(&variable) {
			// A type that cannot be read is an error.
			project.Variables[i].Kept = []model.Entry{{Key: model.TypeKey, Value: model.NewExpression("type = hidden")}}
		}
	}
	return model.NewScope(project, scope.Schemas)
}

// dropComponentSpans removes the spans of components' files. Their paths lead into other modules, which no form shows.
func dropComponentSpans(lowered *program.Program, files []source.File) {
	for i := 1; i < len(files) && len(lowered.Components) > 0; i++ {
		if path.Ext(files[i].Name) == path.Ext(files[0].Name) {
			files[i].Spans = nil
		}
	}
}
