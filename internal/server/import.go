package server

import (
	"fmt"
	"net/http"

	"github.com/labstack/echo/v4"

	"formwork/internal/editor"
	"formwork/internal/engine"
	"formwork/internal/model"
	"formwork/internal/modulesource"
	"formwork/internal/projectfile"
	"formwork/internal/prose"
)

type importReply struct {
	// Project is a project file's text.
	Project string   `json:"project"`
	Notices []string `json:"notices"`
	// Lost is a notice for when the code joins a project, and so loses its own files.
	Lost string `json:"lost,omitempty"`
	// Inputs is set when the code is only a module's interface.
	Inputs []string `json:"inputs,omitempty"`
}

// importCode turns pasted text or files into a project, for the editor to add to its own.
func (s *server) importCode(c echo.Context) error {
	job, _, err := s.loadPasted(c)
	if problem, ok := engine.InputProblem(err); ok {
		return echo.NewHTTPError(inputStatus(err), withPosition(problem))
	}
	if err != nil {
		return err
	}
	if limits := readEmbedOptions(c.QueryParams()).limits; limits.Source != "" {
		if job, err = s.forForm(job, limits); err != nil {
			return err
		}
		if mistake := notOneCall(job.Scope, limits); mistake != "" {
			return echo.NewHTTPError(http.StatusUnprocessableEntity, mistake)
		}
	}
	reply := importReply{Project: string(projectfile.Compact(job.ForBrowser())), Notices: noticesOf(job), Inputs: job.InterfaceInputs()}
	if lost, hasLost := job.LostComments(); hasLost {
		reply.Lost = withPosition(lost)
	}
	return c.JSON(http.StatusOK, reply)
}

// forForm takes the call that is pasted into a module's form for one of that module, where its source is the local path that the form writes.
func (s *server) forForm(job *engine.Job, limits editor.Limits) (*engine.Job, error) {
	calls := limits.Calls(job.Scope)
	if len(calls) != 1 || !job.IsOwn(model.HCLSource) || !modulesource.IsLocal(limits.Source) || job.Scope.Schemas.For(job.Scope.ResourceAt(calls[0])) != nil {
		return job, nil
	}
	schema, err := s.catalog.Lookup(limits.Type)
	if schema == nil || schema.TerraformModule == nil || schema.TerraformModule.Source != limits.Source {
		return job, err
	}
	if job, err = job.WithModuleAt(limits.Source, limits.Type); err == nil {
		job.MarkAllSecrets()
	}
	return job, err
}

// notOneCall says why a module's plain form cannot show the project, or returns "".
func notOneCall(scope *model.Scope, limits editor.Limits) string {
	calls := limits.Calls(scope)
	if len(calls) > 1 {
		return fmt.Sprintf("This has %d calls of the module. Paste only the one to change.", len(calls))
	} else if len(calls) == 1 {
		if scope.Schemas.For(scope.ResourceAt(calls[0])) == nil {
			return "This server has no form for that version of the module."
		}
		return ""
	}
	mistake := fmt.Sprintf("This has no module block with source = %q, which is what this form is for.", limits.Source)
	for i := range scope.Project.Resources {
		if other := &scope.Project.Resources[i]; other.IsModule() && scope.SourceOf(other) != "" {
			return fmt.Sprintf("%s It calls %q.", mistake, scope.SourceOf(other))
		}
	}
	return mistake
}

func noticesOf(job *engine.Job) []string {
	notices := []string{}
	for _, problem := range job.Notation() {
		notices = append(notices, prose.ForVisitors(withPosition(problem)))
	}
	return notices
}
