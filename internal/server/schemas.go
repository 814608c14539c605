package server

import (
	"maps"
	"net/http"
	"slices"

	"github.com/labstack/echo/v4"

	"formwork/internal/codegen"
	"formwork/internal/engine"
	"formwork/internal/importer"
	"formwork/internal/model"
)

// schemas answers with the schemas of the posted project's types, or of those among them that the query names.
func (s *server) schemas(c echo.Context) error {
	job, err := s.load(c)
	if err != nil {
		return err
	}
	schemas := job.Scope.Schemas
	if wanted := c.QueryParams()["type"]; len(wanted) > 0 {
		maps.DeleteFunc(schemas.ByType, func(typeName string, _ *model.Schema) bool { return !slices.Contains(wanted, typeName) })
	}
	return c.JSON(http.StatusOK, withSDKNames(schemas))
}

func withSDKNames(schemas model.Schemas) model.Schemas {
	byType := make(map[string]*model.Schema, len(schemas.ByType))
	for typeName, schema := range schemas.ByType {
		byType[typeName] = codegen.WithSDKNames(schema)
	}
	schemas.ByType = byType
	return schemas
}

// checkModule says whether the posted text can be added to a project as a module.
func (s *server) checkModule(c echo.Context) error {
	data, err := readBody(c)
	if err == nil {
		err = engine.CheckModule(importer.PastedModule(importer.File{Data: data}))
	}
	if problem, isInInput := engine.InputProblem(err); isInInput {
		return echo.NewHTTPError(inputStatus(err), withPosition(problem))
	} else if err != nil {
		return err
	}
	return c.NoContent(http.StatusNoContent)
}
