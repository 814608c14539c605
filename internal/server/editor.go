package server

import (
	"cmp"
	"encoding/json"
	"net/http"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"formwork/internal/blueprint"
	"formwork/internal/editor"
	"formwork/internal/engine"
	"formwork/internal/model"
	"formwork/internal/projectfile"
	"formwork/internal/prose"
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
	return s.render(c, http.StatusNotFound, templates.ErrorPage(s.assets.site(), "Not in the catalog", prose.ForVisitors(schemas.Unknown(typeName)), results))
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
	return s.renderEditor(c, job, nil)
}

func (s *server) renderEditor(c echo.Context, job *engine.Job, disk *templates.Disk) error {
	isPasted, wanted := c.Request().Method == http.MethodPost, ownTargets(job.Scope)
	// Pasted code and deployments open in their own target, and a new project in the language that was last chosen.
	if isPasted || disk != nil || slices.Contains(wanted, model.InfraManager) {
		wanted = append(wanted, rememberedTarget(c))
	} else {
		wanted = slices.Insert(wanted, 0, rememberedTarget(c))
	}
	boot := s.boot(job, openingTarget(c, job.Scope, model.TargetNames(), wanted))
	boot.Notices, boot.Pasted, boot.Disk = noticesOf(job), isPasted, disk
	view, code, err := s.firstPaint(job, &boot, &embedOptions{})
	if err != nil {
		return err
	}
	return s.render(c, http.StatusOK, templates.EditorPage(s.assets.site(), view, code, boot))
}

func (s *server) boot(job *engine.Job, target string) templates.Boot {
	site := s.assets.site()
	return templates.Boot{Project: string(projectfile.Compact(job.ForBrowser())), Target: target, Base: s.BasePath, Static: site.Static, HasModule: site.HasModule}
}

// firstPaint also moves boot to the target that the editor settles on.
func (s *server) firstPaint(job *engine.Job, boot *templates.Boot, options *embedOptions) (*editor.View, templates.Code, error) {
	schemas, err := s.forForms(job.Scope.Schemas, openingType(job.Scope.Project))
	if boot.Disk != nil && err == nil {
		// On loopback a larger page costs less than reading the project again.
		var catalog []byte
		catalog, err = json.Marshal(schemas)
		boot.Catalog = string(catalog)
	}
	view := editor.New(job.Scope.Project, schemas, boot.Target).Limit(boot.Limits).View()
	boot.Target = view.Target
	result := s.outcomeOf(job, boot.Target, options)
	if result.mistake != nil {
		boot.Notices = append(boot.Notices, result.mistake.Error()+".")
	}
	code, _ := codePane(job, boot.Target, boot.Limits, result, fileToShow(job, boot.Target, nil))
	return view, code, err
}

// ownTargets lists those that the project is made for.
func ownTargets(scope *model.Scope) (wanted []string) {
	if deployment, _ := blueprint.Deployment(scope); deployment != nil {
		wanted = append(wanted, model.InfraManager)
	}
	if own := scope.Project.Own; own != nil {
		wanted = append(wanted, own.Language)
	}
	if slices.ContainsFunc(scope.Project.Resources, func(r model.Resource) bool {
		schema := scope.Schemas.For(&r)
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

// openingTarget is the one in the address, or else the first that has all of the project's types, with the wanted ones ahead.
func openingTarget(c echo.Context, scope *model.Scope, offered, wanted []string) string {
	if slices.Contains(offered, c.QueryParam("target")) {
		return c.QueryParam("target")
	}
	wanted = slices.Concat(slices.DeleteFunc(wanted, func(target string) bool { return !slices.Contains(offered, target) }), offered)
	return cmp.Or(editor.FirstWholeTarget(scope, wanted...), wanted[0])
}

func offeredTargets(limits editor.Limits) []string {
	if len(limits.Targets) == 0 {
		return model.TargetNames()
	}
	return limits.Targets
}
