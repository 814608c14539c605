package server

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"path"
	"slices"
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
	return s.renderEditor(c, job, nil)
}

// loadPasted reads a form that has text or files. It also returns the text, for showing it again.
func (s *server) loadPasted(c echo.Context) (*engine.Job, []byte, error) {
	job, text, err := s.readForm(c)
	if job, err = paced(c, job, err); err == nil {
		job.MarkAllSecrets()
	}
	return job, text, err
}

func (s *server) readForm(c echo.Context) (*engine.Job, []byte, error) {
	files, err := readPasted(c.Request())
	if err != nil {
		return nil, nil, err
	}
	if len(files) == 1 && strings.EqualFold(path.Ext(files[0].Name), ".zip") {
		if files, err = unzipped(files[0]); err != nil {
			return nil, nil, err
		}
		for _, file := range files {
			if err := beforeReading(c, file.Data); err != nil {
				return nil, nil, err
			}
		}
	}
	if slices.ContainsFunc(files, func(file importer.File) bool { return strings.Contains(file.Name, "/") }) {
		job, err := s.loadFolder(files)
		return job, nil, err
	}
	if len(files) > 1 {
		job, err := engine.LoadModule(s.catalog, files)
		return job, nil, err
	}
	job, err := engine.LoadFile(s.catalog, files[0])
	return job, files[0].Data, err
}

func withPosition(problem engine.Problem) string {
	if problem.File != "" {
		return fmt.Sprintf("%s, line %d, column %d: %s", problem.File, problem.Line, problem.Column, problem.Message)
	}
	return fmt.Sprintf("Line %d, column %d: %s", problem.Line, problem.Column, problem.Message)
}

// readPasted returns the chosen files, or else the text as the only one.
func readPasted(request *http.Request) ([]importer.File, error) {
	request.Body = http.MaxBytesReader(nil, request.Body, 3*importer.MaxSize)
	parts, err := request.MultipartReader()
	var text importer.File
	var files []importer.File
	for err == nil {
		var part *multipart.Part
		if part, err = parts.NextPart(); err != nil {
			break
		}
		// FileName would drop the folders.
		_, header, _ := mime.ParseMediaType(part.Header.Get(echo.HeaderContentDisposition))
		file := importer.File{Name: header["filename"]}
		switch file.Data, err = io.ReadAll(io.LimitReader(part, importer.MaxSize+1)); {
		case len(file.Data) > importer.MaxSize:
			return nil, importer.ErrTooLarge
		case file.Name != "":
			files = append(files, file)
		case len(file.Data) > 0:
			// A browser sends every line end of a text box as CRLF, which a heredoc would take into its value.
			text.Data = bytes.ReplaceAll(file.Data, []byte("\r\n"), []byte("\n"))
		}
	}
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return nil, importer.ErrTooLarge
	} else if !errors.Is(err, io.EOF) {
		return nil, echo.NewHTTPError(http.StatusBadRequest, "The form did not arrive whole. Go back and send it again.")
	}
	if len(files) == 0 {
		files = append(files, text)
	}
	return files, nil
}
