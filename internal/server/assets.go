package server

import (
	"crypto/sha256"
	"encoding/hex"
	"io/fs"
	"mime"
	"net/http"
	"path"
	"strconv"
	"strings"
	"sync"

	"github.com/labstack/echo/v4"

	"formwork/internal/packing"
	"formwork/web/templates"
)

// ModuleFile is the browser module among the static files.
const ModuleFile = "formwork.wasm"

// assets serves the static files under a path that changes with their content, so browsers can keep them for good.
type assets struct {
	version   func() string
	hasModule bool
	// forms holds each file's content, by its name and the ending of an encoding.
	forms map[string]func() ([]byte, error)
}

// StaticVersion names the content of the static files.
func StaticVersion(files fs.FS) string {
	sum := sha256.New()
	for _, name := range packing.Originals(files) {
		// The module's packed form says the same in a fifth of the bytes.
		content, err := fs.ReadFile(files, name+packing.Brotli.Ending)
		if err != nil {
			content, _ = fs.ReadFile(files, name) // it has just been listed
		}
		sum.Write(content)
	}
	return hex.EncodeToString(sum.Sum(nil)[:6])
}

func newAssets(files fs.FS) *assets {
	a := &assets{version: sync.OnceValue(func() string { return StaticVersion(files) }), forms: map[string]func() ([]byte, error){}}
	for _, name := range packing.Originals(files) {
		a.forms[name] = func() ([]byte, error) { return fs.ReadFile(files, name) }
		for _, encoding := range packing.Encodings {
			a.forms[name+encoding.Ending] = sync.OnceValues(func() ([]byte, error) { return encoding.Read(files, name) })
		}
	}
	a.hasModule = a.forms[ModuleFile] != nil
	return a
}

// hostedAssets are files that something in front of this server sends.
func hostedAssets(version string) *assets {
	return &assets{version: func() string { return version }, hasModule: true}
}

func (a *assets) site() templates.Site {
	return templates.Site{Static: "/static/" + a.version() + "/", HasModule: a.hasModule}
}

// How long browsers may keep static files, and the one whose name other sites rely on.
const (
	StaticCaching      = "public, max-age=31536000, immutable"
	EmbedScriptCaching = "public, max-age=3600"
)

func (a *assets) serve(c echo.Context) error {
	if c.Param("version") != a.version() {
		return echo.ErrNotFound
	}
	return a.send(c, c.Param("*"), StaticCaching)
}

func (a *assets) serveEmbedScript(c echo.Context) error {
	return a.send(c, "embed.js", EmbedScriptCaching)
}

func (a *assets) send(c echo.Context, name, caching string) error {
	read, header := a.forms[name], c.Response().Header()
	if read == nil {
		return echo.ErrNotFound
	}
	for _, encoding := range packing.Encodings {
		if packed := a.forms[name+encoding.Ending]; packed != nil && strings.Contains(c.Request().Header.Get(echo.HeaderAcceptEncoding), encoding.Name) {
			header.Set(echo.HeaderContentEncoding, encoding.Name)
			read = packed
			break
		}
	}
	content, err := read()
	if err != nil {
		return err
	}
	header.Set(echo.HeaderVary, echo.HeaderAcceptEncoding)
	header.Set(echo.HeaderCacheControl, caching)
	header.Set(echo.HeaderContentLength, strconv.Itoa(len(content)))
	return c.Blob(http.StatusOK, mime.TypeByExtension(path.Ext(name)), content)
}
