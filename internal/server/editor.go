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
	typeName := strings.TrimPrefix(s.pathOf(c), "/new/")
	schema, err := s.catalog.Lookup(typeName)
	if err != nil {
		return err
	} else if schema == nil {
		return s.unknownType(c, typeName)
	}
	return s.openEditor(c, &model.Document{Project: editor.NewProject(schema)})
}

// unknownType answers with the types that may have been meant.
func (s *server) unknownType(c echo.Context, typeName string) error {
	schemas, err := s.catalog.Schemas(typeName)
	if err != nil {
		return err
	}
	results, err := s.search(model.TokenName(typeName))
	if err != nil {
		return err
	}
	return s.render(c, http.StatusNotFound, templates.ErrorPage(s.assets.site(), "Not in the catalog", schemas.Unknown(typeName), results))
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
	boot := s.boot(job, firstTarget(model.TargetNames(), append(wantedTargets(c, job.Scope), rememberedTarget(c))))
	boot.Notices, boot.Pasted = noticesOf(job), c.Request().Method == http.MethodPost
	view, code := firstPaint(job, boot)
	return s.render(c, http.StatusOK, templates.EditorPage(s.assets.site(), view, code, boot))
}

func (s *server) boot(job *engine.Job, target string) templates.Boot {
	site := s.assets.site()
	return templates.Boot{Project: string(projectfile.Compact(job.Scope.Project)), Target: target, Base: s.BasePath, Static: site.Static, HasModule: site.HasModule}
}

func firstPaint(job *engine.Job, boot templates.Boot) (*editor.View, templates.Code) {
	code, _ := codePane(job, boot.Target, job.Generate(boot.Target), "")
	return editor.New(job.Scope.Project, withSDKNames(job.Scope.Schemas), boot.Target).Limit(boot.Limits).View(), code
}

// wantedTargets lists the one in the address, and then those that the project is made for.
func wantedTargets(c echo.Context, scope *model.Scope) []string {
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
	return wanted
}

const targetCookie = "formwork-target"

// rememberedTarget is the language that was last chosen in this browser.
func rememberedTarget(c echo.Context) string {
	if cookie, err := c.Cookie(targetCookie); err == nil && cookie.Value != model.InfraManager {
		return cookie.Value
	}
	return ""
}

func firstTarget(offered, wanted []string) string {
	if i := slices.IndexFunc(wanted, func(target string) bool { return slices.Contains(offered, target) }); i >= 0 {
		return wanted[i]
	}
	return offered[0]
}
