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

// moduleOf puts a project into the target's names, with the way to the modules that it calls.
func moduleOf(info *check.Info, target string) (*program.Module, *mapping.Translation) {
	prepared := withDistinctNames
	if target == model.HCLSource {
		prepared = withExternalVariables
	}
	original := prepared(info.Scope)
	translated := mapping.For(original, target)
	calls := &calls{caller: info, target: target, modules: map[*check.Module]*program.Module{}}
	return &program.Module{Scope: translated.Scope, Original: original, Code: &info.Cache.Code, Files: info.Files, Folder: ".", Called: calls.called}, translated
}

// calls finds the modules that one module calls.
type calls struct {
	caller *check.Info
	target string
	// modules holds those that are prepared so far, since several calls may share one.
	modules map[*check.Module]*program.Module
}

func (c *calls) called(item model.Path) (*program.Module, program.Absence) {
	scope, info := c.caller.Scope, c.caller.Called(item)
	call := scope.ResourceAt(item)
	switch {
	case info == nil:
		return nil, program.NoCode
	case info.IsWithheld():
		return nil, program.Withheld
	case !info.Module.IsFromCatalog && info.Module.Folder == "" && isInterface(scope.Schemas.For(call)):
		// Only the module's variables were pasted, so its component would deploy nothing.
		return nil, program.NoCode
	}
	if c.modules[info.Module] == nil {
		c.modules[info.Module] = calledModule(info, call.SchemaKey()+" "+scope.SourceOf(call), c.target)
	}
	return c.modules[info.Module], 0
}

func isInterface(schema *model.Schema) bool {
	return schema != nil && schema.TerraformModule != nil && schema.TerraformModule.IsInterface
}

// calledModule is moduleOf for a module that another calls. The origin tells it from others where it has no folder.
func calledModule(info *check.Info, origin, target string) *program.Module {
	readable := *info
	if info.Module.IsFromCatalog {
		readable.Scope = withoutSecretDefaults(info.Scope)
	}
	module, translated := moduleOf(&readable, target)
	module.Folder, module.Source = info.Module.Folder, origin
	module.Restate = func(lowering []model.Diagnostic) []model.Diagnostic {
		all := restored(translated, lowering)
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
