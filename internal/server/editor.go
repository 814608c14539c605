package server

import (
	"net/http"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"formwork/internal/editor"
	"formwork/internal/engine"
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
		return s.openEditor(c, &model.Document{Project: editor.NewProject(schema)})
	}
	results, err := s.search(model.TokenName(typeName))
	if err != nil {
		return err
	}
	return render(c, http.StatusNotFound, templates.ErrorPage(s.assets.site(), "Not in the catalog", schemas.Unknown(typeName), results))
}

func (s *server) example(c echo.Context) error {
	document, err := readExample(c.Param("name"))
	if err != nil {
		return err
	}
	return s.openEditor(c, document)
}

func (s *server) emptyProject(c echo.Context) error {
	return s.openEditor(c, &model.Document{Project: &model.Project{Name: "my-stack"}})
}

func (s *server) openEditor(c echo.Context, document *model.Document) error {
	job, err := engine.Open(s.catalog, document)
	if err != nil {
		return err
	}
	return s.renderEditor(c, job)
}

func (s *server) renderEditor(c echo.Context, job *engine.Job) error {
	site, target := s.assets.site(), preferredTarget(c, job.Scope)
	boot := templates.Boot{Project: string(projectfile.Compact(job.Scope.Project)), Target: target, Static: site.Static, HasModule: site.HasModule}
	boot.Notices, boot.Pasted = noticesOf(job), c.Request().Method == http.MethodPost
	view := editor.New(job.Scope.Project, withSDKNames(job.Scope.Schemas), target).View()
	code, _ := codePane(job, target, job.Generate(target), "")
	return render(c, http.StatusOK, templates.EditorPage(site, view, code, boot))
}

// preferredTarget is the one in the address, else the one that the project is made for, else the
// one that the page's script last saw chosen.
func preferredTarget(c echo.Context, scope *model.Scope) string {
	wanted := []string{c.QueryParam("target")}
	if deployment, _ := scope.Deployment(); deployment != nil {
		wanted = append(wanted, model.InfraManager)
	}
	if slices.ContainsFunc(scope.Project.Resources, func(r model.Resource) bool {
		schema := scope.Schemas.ByType[r.Type]
		return r.IsModule() || schema != nil && schema.TerraformKind != ""
	}) {
		wanted = append(wanted, "hcl")
	}
	if cookie, err := c.Cookie("formwork-target"); err == nil && cookie.Value != model.InfraManager {
		wanted = append(wanted, cookie.Value)
	}
	for _, target := range wanted {
		if slices.Contains(model.TargetNames(), target) {
			return target
		}
	}
	return model.Targets[0].Name
}
