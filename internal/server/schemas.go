package server

import (
	"maps"
	"net/http"
	"slices"

	"github.com/labstack/echo/v4"

	"formwork/internal/codegen"
	"formwork/internal/editor"
	"formwork/internal/engine"
	"formwork/internal/importer"
	"formwork/internal/model"
)

// schemas answers with the schemas of the posted project's types, or of those among them that the query names.
// Only one has its descriptions: the one that is named alone, or else the one that the project opens on.
func (s *server) schemas(c echo.Context) error {
	job, err := s.load(c)
	if err != nil {
		return err
	}
	schemas := job.Scope.Schemas
	described := openingType(job.Scope.Project)
	if wanted := c.QueryParams()["type"]; len(wanted) > 0 {
		if described = ""; len(wanted) == 1 {
			described = wanted[0]
		}
		maps.DeleteFunc(schemas.ByType, func(typeName string, _ *model.Schema) bool { return !slices.Contains(wanted, typeName) })
	}
	if schemas, err = s.forForms(schemas, described); err != nil {
		return err
	}
	return c.JSON(http.StatusOK, schemas)
}

func openingType(project *model.Project) string {
	if item := editor.OpeningItem(project); item != nil {
		return project.ResourceAt(item).SchemaKey()
	}
	return ""
}

// forForms adds what only the form needs: each language's names, and the provider's questions.
func (s *server) forForms(schemas model.Schemas, described string) (model.Schemas, error) {
	byType := make(map[string]*model.Schema, len(schemas.ByType))
	for typeName, schema := range schemas.ByType {
		byType[typeName] = codegen.WithSDKNames(schema)
		if typeName != described && schema.Credit != "" {
			dropProse(byType[typeName])
		}
		if schema.Terraform == nil || schema.Terraform.Provider.Name == "" || model.IsProviderType(schema.Type) {
			continue
		}
		if settings, err := s.catalog.Lookup(model.ProviderPrefix + schema.Terraform.Provider.Name); err != nil {
			return schemas, err
		} else if settings != nil {
			byType[typeName].Questions = questionsOf(settings)
		}
	}
	schemas.ByType = byType
	return schemas, nil
}

// dropProse changes a schema whose inputs are its own copies already.
func dropProse(schema *model.Schema) {
	schema.Description, schema.LacksProse, schema.Outputs = "", true, slices.Clone(schema.Outputs)
	for i, output := range schema.Outputs {
		schema.Outputs[i] = new(*output)
	}
	all := slices.Concat(schema.Properties, schema.Outputs)
	for _, definition := range schema.Definitions {
		all = append(all, definition.Properties...)
	}
	for _, property := range all {
		property.Description = ""
	}
}

// checkModule names the inputs of the module in the posted text, or says why it cannot join a project.
func (s *server) checkModule(c echo.Context) error {
	inputs, err := engine.CheckModule(importer.PastedModule(importer.File{Data: bodyOf(c)}))
	if problem, isInInput := engine.InputProblem(err); isInInput {
		return echo.NewHTTPError(inputStatus(err), withPosition(problem))
	} else if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, inputs)
}
