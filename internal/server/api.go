package server

import (
	"bytes"
	_ "embed"
	"mime"
	"net/http"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"formwork/internal/codegen/source"
	"formwork/internal/engine"
	"formwork/internal/model"
)

//go:embed openapi.yaml
var openAPI []byte

type checkReply struct {
	Diagnostics []engine.Problem `json:"diagnostics"`
}

type generateReply struct {
	// Files starts with the main source file.
	Files []source.File `json:"files"`
	checkReply
}

func (s *server) check(c echo.Context) error {
	job, err := s.load(c)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, checkReply{job.Locate(job.CheckWithDeployment())})
}

func (s *server) generate(c echo.Context) error {
	job, result, err := s.generateBody(c)
	if err != nil {
		return err
	}
	files := append([]source.File{}, result.Files...)
	return c.JSON(http.StatusOK, generateReply{files, checkReply{job.Locate(job.CheckWith(result))}})
}

func (s *server) export(c echo.Context) error {
	job, result, err := s.generateBody(c)
	if err != nil {
		return err
	}
	// An archive is easily deployed unread, and deploying it would destroy what it lacks.
	if leftOut := result.LeftOut(); len(leftOut) > 0 {
		return c.JSON(http.StatusUnprocessableEntity, checkReply{job.Locate(leftOut)})
	} else if len(result.Files) == 0 {
		return c.JSON(http.StatusUnprocessableEntity, checkReply{job.Locate(result.Diagnostics)})
	}
	var archive bytes.Buffer
	name := job.Scope.Project.Slug()
	files := result.Files
	if !job.IsOwn(c.QueryParam("target")) {
		files = withProblems(files, job.Locate(result.Diagnostics))
	}
	if err := engine.WriteZip(&archive, name, files); err != nil {
		return err
	}
	disposition := mime.FormatMediaType("attachment", map[string]string{"filename": name + "-" + c.QueryParam("target") + ".zip"})
	c.Response().Header().Set(echo.HeaderContentDisposition, disposition)
	return c.Blob(http.StatusOK, "application/zip", archive.Bytes())
}

// withProblems adds a file that lists the errors of the translation, since an archive has no other place for them.
func withProblems(files []source.File, problems []engine.Problem) []source.File {
	var list strings.Builder
	for _, problem := range problems {
		if problem.Severity == model.Error {
			list.WriteString("- " + strings.TrimPrefix(problem.Place+": ", ": ") + problem.Message + "\n")
		}
	}
	if list.Len() == 0 {
		return files
	}
	return append(files, source.File{Name: "PROBLEMS.txt", Text: "Resolve these before you deploy this code:\n\n" + list.String()})
}

func (s *server) generateBody(c echo.Context) (*engine.Job, source.Result, error) {
	job, err := s.loadForTarget(c)
	if err != nil {
		return nil, source.Result{}, err
	}
	if c.QueryParam("rewrite") == "true" {
		job.Rewrite()
	}
	return job, job.Generate(c.QueryParam("target")), nil
}

func (s *server) loadForTarget(c echo.Context) (*engine.Job, error) {
	if !slices.Contains(model.TargetNames(), c.QueryParam("target")) {
		return nil, echo.NewHTTPError(http.StatusBadRequest, "Set ?target= to one of "+strings.Join(model.TargetNames(), ", ")+".")
	}
	return s.load(c)
}

func (s *server) load(c echo.Context) (*engine.Job, error) {
	job, err := engine.Load(s.catalog, bodyOf(c))
	if err == nil && s.lendFiles != nil {
		s.lendFiles(c, job)
	}
	return paced(c, job, err)
}
