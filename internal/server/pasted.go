package server

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"formwork/internal/engine"
	"formwork/internal/importer"
	"formwork/web/templates"
)

// pasted opens the home page's text or file. What cannot be read goes back there, with the reason.
func (s *server) pasted(c echo.Context) error {
	job, data, err := s.loadPasted(c)
	if problem, ok := engine.InputProblem(err); ok {
		return s.renderHome(c, inputStatus(err), templates.Home{Pasted: strings.ToValidUTF8(string(data), "\uFFFD"), PasteError: withPosition(problem)})
	}
	if err != nil {
		return err
	}
	return s.renderEditor(c, job)
}

// loadPasted reads a form that has text or files. It also returns the text, for showing it again.
func (s *server) loadPasted(c echo.Context) (*engine.Job, []byte, error) {
	data, err := readPasted(c.Request())
	if err != nil {
		return nil, nil, err
	}
	job, err := engine.Load(s.catalog, data)
	return job, data, err
}

func withPosition(problem engine.Problem) string {
	return fmt.Sprintf("Line %d, column %d: %s", problem.Line, problem.Column, problem.Message)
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
