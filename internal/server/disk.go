package server

import (
	"crypto/subtle"
	"errors"
	"io/fs"
	"net"
	"net/http"

	"github.com/labstack/echo/v4"

	"formwork/internal/catalog"
	"formwork/internal/engine"
	"formwork/internal/model"
	"formwork/internal/projectfile"
	"formwork/internal/workspace"
	"formwork/web/templates"
)

const tokenHeader = "Formwork-Token"

type diskServer struct {
	*server
	folder *workspace.Workspace
	token  string
}

// NewForDisk is New for `formwork edit`. Its home page is the editor of a folder, which only a holder of the token reads or changes.
func NewForDisk(types *catalog.Catalog, static fs.FS, folder *workspace.Workspace, token string) http.Handler {
	plain, router := newRouter(types, static, Config{})
	s := &diskServer{plain, folder, token}
	plain.lendFiles = s.lendFiles
	router.Pre(onlyFromItself, uncompressed)
	router.Match([]string{http.MethodGet, http.MethodHead}, "/", s.open, s.needsToken)
	router.GET("/ui/disk", s.revision, s.needsToken)
	router.POST("/ui/disk/sync", s.sync, s.needsToken)
	router.POST("/ui/disk/save", s.save, s.needsToken)
	return router
}

// onlyFromItself refuses other sites, also one whose name has been pointed at this machine.
func onlyFromItself(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		request := c.Request()
		host, _, err := net.SplitHostPort(request.Host)
		if err != nil {
			host = request.Host
		}
		// A form of our own pages sends no origin, as they ask for no referrer.
		origin := request.Header.Get(echo.HeaderOrigin)
		isOwn := origin == "" || origin == "http://"+request.Host || origin == "null" && request.Header.Get("Sec-Fetch-Site") == "same-origin"
		if host != "localhost" && !net.ParseIP(host).IsLoopback() || !isOwn {
			return echo.NewHTTPError(http.StatusForbidden, "Only this editor's own pages may use it, at the address that formwork edit printed.")
		}
		return next(c)
	}
}

// uncompressed spares a server that lives for one visit, on loopback, the packing of all that it sends.
func uncompressed(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		c.Request().Header.Del(echo.HeaderAcceptEncoding)
		return next(c)
	}
}

func (s *diskServer) hasToken(c echo.Context) bool {
	given := c.Request().Header.Get(tokenHeader)
	if c.Path() == "/" {
		given = c.QueryParam("token")
	}
	return subtle.ConstantTimeCompare([]byte(given), []byte(s.token)) == 1
}

// lendFiles lets expressions read the folder, but only for a holder of the token, since messages can quote what they read.
func (s *diskServer) lendFiles(c echo.Context, job *engine.Job) {
	switch own := job.Scope.Project.Own; {
	case own == nil || !s.hasToken(c):
	case own.Language == model.HCLSource:
		job.UseFiles(s.folder.Files(own.Folder))
	default:
		job.CarryFrom(s.folder.Files(own.Folder))
	}
}

func (s *diskServer) needsToken(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if !s.hasToken(c) {
			return echo.NewHTTPError(http.StatusForbidden, "This needs the whole address that formwork edit printed, with its token.")
		}
		c.Response().Header().Set(echo.HeaderCacheControl, "no-store")
		return next(c)
	}
}

// onDisk words a failure of the disk for the person, whose own disk it is.
func onDisk(err error) error {
	if problem, isInput := engine.InputProblem(err); isInput {
		return echo.NewHTTPError(inputStatus(err), withPosition(problem))
	}
	return echo.NewHTTPError(http.StatusConflict, "The files cannot be used: "+err.Error()+".")
}

func (s *diskServer) open(c echo.Context) error {
	files, revision, err := s.folder.Read()
	if err != nil {
		return onDisk(err)
	}
	job, err := s.folder.Load(s.catalog, files)
	if err != nil {
		return onDisk(err)
	}
	return s.renderEditor(c, job, &templates.Disk{Path: s.folder.Path, Token: s.token, Language: job.Scope.Project.Own.Language, Revision: revision})
}

func (s *diskServer) revision(c echo.Context) error {
	revision, err := s.folder.Revision()
	if err != nil {
		return onDisk(err)
	}
	return c.String(http.StatusOK, revision)
}

type diskReply struct {
	Revision string `json:"revision"`
	// Saved is a project file whose own files are what edits are now measured against.
	Saved string `json:"saved"`
	// Project is set when the disk has brought something new.
	Project string `json:"project,omitempty"`
	// Conflicts names the files that have changed on both sides.
	Conflicts []string `json:"conflicts"`
}

func savedFile(own *model.OwnFiles) string {
	saved := &model.OwnFiles{Language: own.Language, Folder: own.Folder}
	for _, file := range own.Files {
		if file := own.SavedAs(file.Name); !file.IsAbsent {
			saved.Files = append(saved.Files, model.OwnFile{Name: file.Name, Text: file.Text})
		}
	}
	return string(projectfile.Compact(&model.Project{Own: saved}))
}

func (s *diskServer) sync(c echo.Context) error {
	own, err := s.edited(c, bodyOf(c))
	if err != nil {
		return err
	}
	files, revision, err := s.folder.Read()
	if err != nil {
		return onDisk(err)
	}
	joined, err := workspace.Join(own, files, c.QueryParam("take") == "disk")
	if err != nil {
		return onDisk(err)
	}
	reply := diskReply{Revision: revision, Saved: savedFile(joined.Own), Conflicts: append([]string{}, joined.Conflicts...)}
	if joined.HasNews {
		project, err := s.readOwn(joined.Own)
		if err != nil {
			return err
		}
		reply.Project = string(project)
	}
	return c.JSON(http.StatusOK, reply)
}

func (s *diskServer) save(c echo.Context) error {
	own, err := s.edited(c, bodyOf(c))
	if err != nil {
		return err
	}
	err = s.folder.Save(own)
	if conflict, isConflict := errors.AsType[*workspace.Conflict](err); isConflict {
		return echo.NewHTTPError(http.StatusConflict, "Nothing was saved, because "+conflict.Error()+".")
	} else if err != nil {
		return echo.NewHTTPError(http.StatusUnprocessableEntity, "Nothing was saved: "+err.Error()+".")
	}
	own.Saved = nil
	return c.JSON(http.StatusOK, diskReply{Saved: savedFile(own), Conflicts: []string{}})
}
