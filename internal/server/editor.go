package server

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"formwork/internal/codegen"
	"formwork/internal/editor"
	"formwork/internal/engine"
	"formwork/internal/importer"
	"formwork/internal/model"
	"formwork/internal/projectfile"
	"formwork/web/templates"
)

func (s *server) newResource(c echo.Context) error {
	typeName := strings.TrimPrefix(c.Request().URL.Path, "/new/")
	schemas, err := s.catalog.Schemas(typeName)
	if err != nil {
		return err
	}
	if schema := schemas.ByType[typeName]; schema != nil {
		return s.renderEditor(c, &model.Document{Project: editor.NewProject(schema)})
	}
	results, err := s.search(model.TokenName(typeName))
	if err != nil {
		return err
	}
	return render(c, http.StatusNotFound, templates.ErrorPage(s.assets.site(), "Not in the catalog", schemas.Unknown(typeName), results))
}

func (s *server) example(c echo.Context) error {
	document, err := readExample(c.Param("name") + ".yaml")
	if err != nil {
		return err
	}
	return s.renderEditor(c, document)
}

func (s *server) emptyProject(c echo.Context) error {
	return s.renderEditor(c, &model.Document{Project: &model.Project{Name: "my-stack"}})
}

// pasted opens the home page's text or file. What cannot be read goes back there, with the reason.
func (s *server) pasted(c echo.Context) error {
	data, err := readPasted(c.Request())
	if err != nil {
		return err
	}
	document, err := importer.Read(data)
	if problem, ok := engine.InputProblem(err); ok {
		message := fmt.Sprintf("Line %d, column %d: %s", problem.Line, problem.Column, problem.Message)
		return s.renderHome(c, inputStatus(err), templates.Home{Pasted: strings.ToValidUTF8(string(data), "\uFFFD"), PasteError: message})
	}
	if err != nil {
		return err
	}
	return s.renderEditor(c, document)
}

// readPasted returns the last part of the form that has content, so a chosen file wins over the text.
func readPasted(request *http.Request) ([]byte, error) {
	request.Body = http.MaxBytesReader(nil, request.Body, 3*importer.MaxSize)
	parts, err := request.MultipartReader()
	var pasted []byte
	for err == nil {
		var part io.Reader
		if part, err = parts.NextPart(); err != nil {
			break
		}
		var content []byte
		if content, err = io.ReadAll(io.LimitReader(part, importer.MaxSize+1)); len(content) > importer.MaxSize {
			return nil, importer.ErrTooLarge
		} else if len(content) > 0 {
			pasted = content
		}
	}
	if !errors.Is(err, io.EOF) {
		return nil, echo.NewHTTPError(http.StatusBadRequest, "The form did not arrive whole. Go back and send it again.")
	}
	return pasted, nil
}

func (s *server) renderEditor(c echo.Context, document *model.Document) error {
	job, err := engine.Open(s.catalog, document)
	if err != nil {
		return err
	}
	site, target := s.assets.site(), preferredTarget(c)
	boot := templates.Boot{Project: string(projectfile.Compact(document.Project)), Types: []string{}, Target: target, Static: site.Static, HasModule: site.HasModule}
	for _, resource := range document.Project.Resources {
		if !slices.Contains(boot.Types, resource.Type) {
			boot.Types = append(boot.Types, resource.Type)
		}
	}
	view := editor.New(document.Project, withSDKNames(job.Scope.Schemas), target).View()
	code, _ := codePane(job, job.Generate(target), "")
	return render(c, http.StatusOK, templates.EditorPage(site, view, code, boot))
}

// preferredTarget is the one in the address, or else the one that the page's script last saw chosen.
func preferredTarget(c echo.Context) string {
	wanted := []string{c.QueryParam("target")}
	if cookie, err := c.Cookie("formwork-target"); err == nil {
		wanted = append(wanted, cookie.Value)
	}
	for _, target := range wanted {
		if slices.Contains(model.TargetNames(), target) {
			return target
		}
	}
	return model.Targets[0].Name
}

func (s *server) schemas(c echo.Context) error {
	schemas, err := s.catalog.Schemas(c.QueryParams()["type"]...)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, withSDKNames(schemas))
}

func withSDKNames(schemas model.Schemas) model.Schemas {
	named := model.Schemas{ByType: map[string]*model.Schema{}, Closest: schemas.Closest}
	for typeName, schema := range schemas.ByType {
		named.ByType[typeName] = codegen.WithSDKNames(schema)
	}
	return named
}
