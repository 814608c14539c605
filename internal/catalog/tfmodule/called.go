package tfmodule

import (
	"sync"

	"formwork/internal/check"
	"formwork/internal/importer"
	"formwork/internal/model"
	"formwork/internal/tfconfig"
)

// calledModule gives the module to the checker, which runs its validation blocks on a definition's values.
func calledModule(files []model.ModuleFile) check.Modules {
	read := sync.OnceValues(func() (*check.Module, error) {
		document, err := importer.ReadCalled(noTypes{}, tfconfig.Stored(files))
		if err != nil {
			return nil, err
		}
		// Only the variables judge a definition, and the rest would cost most of the time.
		project := &model.Project{Variables: document.Project.Variables, Locals: document.Project.Locals}
		return &check.Module{Scope: model.NewScope(project, model.Schemas{}), Locate: document.Locate}, nil
	})
	return func(*model.Resource) (*check.Module, error) { return read() }
}

// noTypes is a catalog with nothing in it.
type noTypes struct{}

func (noTypes) SchemasFor(*model.Project) (model.Schemas, error) {
	return model.Schemas{ByType: map[string]*model.Schema{}}, nil
}
func (noTypes) MappedTo(string) ([]*model.Schema, error) { return nil, nil }
func (noTypes) ModuleFrom(string) (string, error)        { return "", nil }
