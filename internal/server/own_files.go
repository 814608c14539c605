package server

import (
	"encoding/json"
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"formwork/internal/engine"
	"formwork/internal/importer"
	"formwork/internal/model"
	"formwork/internal/ownfiles"
	"formwork/internal/projectfile"
	"formwork/internal/tfconfig"
)

// rereadRequest asks for the project that the files give with its edits made, and with one file's new text, another folder open or another variables file in force.
type rereadRequest struct {
	Project, File, Folder string
	// Text is what the box holds, and Start what it did when typing began.
	Start, Text string
	// ValuesFile is empty for none.
	ValuesFile *string
}

func (s *server) reread(c echo.Context) error {
	var r rereadRequest
	if err := json.NewDecoder(http.MaxBytesReader(nil, c.Request().Body, 3*importer.MaxSize)).Decode(&r); err != nil {
		return echo.NewHTTPError(http.StatusBadRequest, "The request did not arrive whole, or is too large.")
	}
	own, err := s.edited(c, []byte(r.Project))
	if err != nil {
		return err
	}
	switch file := own.File(r.File); {
	case file != nil:
		text, fits := ownfiles.Retyped(file.Text, r.Start, r.Text)
		if !fits {
			return echo.NewHTTPError(http.StatusConflict, "These lines have changed in the form or on disk while you typed. Copy your text, and discard it.")
		}
		own = own.With(map[string]string{r.File: text})
	case len(own.In(r.Folder)) > 0:
		own.Folder = r.Folder
	case r.ValuesFile != nil && (*r.ValuesFile == "" || own.Choosing(*r.ValuesFile).Chosen(own.Folder) != nil):
		own = own.Choosing(*r.ValuesFile)
	default:
		return echo.NewHTTPError(http.StatusBadRequest, "The project has no such file or folder.")
	}
	project, err := s.readOwn(own)
	if err != nil {
		return err
	}
	return c.JSONBlob(http.StatusOK, project)
}

// edited returns the own files of a project file, with its edits made.
func (s *server) edited(c echo.Context, project []byte) (*model.OwnFiles, error) {
	job, err := engine.Load(s.catalog, project)
	if job, err = paced(c, job, err); err != nil {
		return nil, err
	} else if job.Scope.Project.Own == nil {
		return nil, echo.NewHTTPError(http.StatusBadRequest, "The project has no files of its own.")
	}
	own, err := job.Edited()
	if unwritten, isUnwritten := errors.AsType[*engine.Unwritten](err); isUnwritten {
		return nil, echo.NewHTTPError(http.StatusUnprocessableEntity, unwritten.Message)
	}
	return own, err
}

// readOwn returns the project file that own files give.
func (s *server) readOwn(own *model.OwnFiles) ([]byte, error) {
	job, err := engine.LoadOwn(s.catalog, own)
	if problem, isInput := engine.InputProblem(err); isInput {
		return nil, echo.NewHTTPError(inputStatus(err), withPosition(problem))
	} else if errors.Is(err, tfconfig.ErrNoFiles) {
		return nil, echo.NewHTTPError(http.StatusUnprocessableEntity, "That folder has no .tf or .tofu file.")
	} else if err != nil {
		return nil, err
	}
	return projectfile.Compact(job.ForBrowser()), nil
}
