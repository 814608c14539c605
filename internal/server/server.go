// Package server is the web application and its API. It keeps nothing between requests.
package server

import (
	"cmp"
	"errors"
	"io/fs"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"sync"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"

	"formwork/internal/catalog"
	"formwork/internal/engine"
	"formwork/internal/importer"
	"formwork/internal/model"
	"formwork/web/templates"
)

type server struct {
	// lendFiles is set only under `formwork edit`.
	lendFiles func(echo.Context, *engine.Job)
	Config
	catalog *catalog.Catalog
	assets  *assets
	// loggedFaults holds the messages about the catalog's files that are in the log.
	loggedFaults sync.Map
}

// contentSecurityPolicy lacks only who may frame the page.
const contentSecurityPolicy = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self' data:; " +
	"connect-src 'self'; frame-src 'self'; form-action 'self'; base-uri 'none'"

// pageCompression is gzip's level for what is made anew each time.
const pageCompression = 4

// New returns the handler of every route.
func New(types *catalog.Catalog, static fs.FS, config Config) http.Handler {
	_, router := newRouter(types, static, config)
	return router
}

func newRouter(types *catalog.Catalog, static fs.FS, config Config) (*server, *echo.Echo) {
	config.Log = cmp.Or(config.Log, slog.New(slog.DiscardHandler))
	s := &server{Config: config, catalog: types, assets: hostedAssets(config.HostedVersion)}
	gzipped := func(next echo.HandlerFunc) echo.HandlerFunc { return next }
	if s.HostedVersion == "" {
		s.assets, gzipped = newAssets(static), middleware.GzipWithConfig(middleware.GzipConfig{Level: pageCompression})
	}
	router := echo.New()
	router.HTTPErrorHandler = s.respondWithError
	if router.IPExtractor = echo.ExtractIPDirect(); s.TrustProxy {
		router.IPExtractor = echo.ExtractIPFromXFFHeader()
	}
	router.Use(
		s.logRequests,
		middleware.RecoverWithConfig(middleware.RecoverConfig{LogErrorFunc: func(_ echo.Context, err error, stack []byte) error {
			return errors.Join(err, errors.New(string(stack)))
		}}),
		middleware.SecureWithConfig(middleware.SecureConfig{ContentTypeNosniff: "nosniff", ContentSecurityPolicy: contentSecurityPolicy + "; frame-ancestors 'none'", ReferrerPolicy: "no-referrer"}),
	)
	if s.RateLimit > 0 {
		router.Use(s.limitRate())
	}
	router.Use(admit())
	if s.BasePath != "" {
		router.GET(s.BasePath, func(c echo.Context) error { return c.Redirect(http.StatusPermanentRedirect, s.BasePath+"/") })
	}
	e := router.Group(s.BasePath)
	read := []string{http.MethodGet, http.MethodHead}

	e.Match(read, "/", s.home, gzipped)
	e.Match(read, "/new/*", s.newResource, gzipped)
	e.Match(read, "/examples/:name", s.example, gzipped)
	e.Match(read, "/recipes/:name", s.recipe, gzipped)
	e.Match(read, "/edit", s.emptyProject, gzipped)
	e.POST("/edit", s.pasted, gzipped)
	e.Match(read, "/docs", s.packages, gzipped)
	e.Match(read, "/docs/*", s.docs, gzipped)
	e.Match(read, "/embed", s.embed, gzipped)
	e.Match(read, "/embed.js", s.assets.serveEmbedScript)
	e.Match(read, "/static/:version/*", s.assets.serve)
	e.Match(read, "/healthz", s.health)

	e.Match(read, "/schemas/:name", jsonSchema)
	e.Match(read, "/api/v1/openapi.yaml", func(c echo.Context) error { return c.Blob(http.StatusOK, "application/yaml", openAPI) })
	e.POST("/api/v1/check", s.check)
	e.POST("/api/v1/generate", s.generate)
	e.POST("/api/v1/export", s.export)

	// These serve this release's own pages, and may change with them.
	e.GET("/ui/types", s.searchTypes)
	e.POST("/ui/schemas", s.schemas, gzipped, s.nameRelease)
	e.GET("/ui/recipes/:name", s.recipeFile, gzipped)
	e.POST("/ui/connections", s.connections, gzipped)
	e.POST("/ui/module", s.checkModule)
	e.POST("/ui/import", s.importCode, gzipped)
	e.POST("/ui/reread", s.reread, gzipped)
	e.POST("/ui/code", s.code, s.nameRelease)
	e.POST("/ui/snippet", s.snippet, s.nameRelease)
	return s, router
}

// respondWithError is the one place where a handler's error becomes a response.
func (s *server) respondWithError(err error, c echo.Context) {
	status, problem := http.StatusInternalServerError, engine.Problem{Severity: model.Error, Message: "The server failed. Its log says why."}
	if inInput, ok := engine.InputProblem(err); ok {
		status, problem = inputStatus(err), inInput
	} else if refusal, ok := errors.AsType[*echo.HTTPError](err); ok {
		status = refusal.Code
		problem.Message, _ = refusal.Message.(string)
	} else {
		if damage, ok := errors.AsType[*catalog.Damage](err); ok {
			status, problem.Message = http.StatusServiceUnavailable, damage.Sentence
		}
		s.Log.Error("request failed", "route", c.Path(), "error", withoutAddresses(err))
	}
	switch path := s.pathOf(c); {
	case c.Response().Committed:
		return
	case strings.HasPrefix(path, "/api/") || strings.HasPrefix(path, "/ui/"):
		err = c.JSON(status, checkReply{Diagnostics: []engine.Problem{problem}})
	default:
		if problem.Message == http.StatusText(status) {
			problem.Message = "There is no such page."
		}
		err = s.render(c, status, templates.ErrorPage(s.assets.site(), http.StatusText(status), problem.Message, templates.TypeResults{}))
	}
	if err != nil {
		s.Log.Debug("reply not sent", "route", c.Path(), "error", withoutAddresses(err))
	}
}

// withoutAddresses keeps only the cause of a connection's error, which would otherwise name the client.
func withoutAddresses(err error) error {
	if onConnection, isSuch := errors.AsType[*net.OpError](err); isSuch {
		return onConnection.Err
	}
	return err
}

func inputStatus(err error) int {
	if errors.Is(err, importer.ErrTooLarge) {
		return http.StatusRequestEntityTooLarge
	}
	return http.StatusUnprocessableEntity
}

// pathOf returns the request's path within the site, decoded.
func (s *server) pathOf(c echo.Context) string {
	return strings.TrimPrefix(c.Request().URL.Path, s.BasePath)
}

func (s *server) render(c echo.Context, status int, component templ.Component) error {
	html, err := templ.ToGoHTML(templates.WithBase(c.Request().Context(), s.BasePath), component)
	if err != nil {
		return err
	}
	return c.HTML(status, string(html))
}
