package server

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"hash/crc32"
	"io/fs"
	"mime"
	"net/http"
	"path"
	"strings"
	"sync"

	"github.com/labstack/echo/v4"

	"formwork/web/templates"
)

// ModuleFile is the browser module among the static files.
const ModuleFile = "formwork.wasm"

// assets serves the static files under a path that changes with their content, so browsers can keep them for good.
type assets struct {
	files   fs.FS
	version func() string
	gzipped map[string]func() ([]byte, error)
}

func newAssets(files fs.FS) *assets {
	a := &assets{files: files, gzipped: map[string]func() ([]byte, error){}}
	var names []string
	_ = fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error { // a file that is not listed is not found
		if err == nil && !entry.IsDir() {
			names = append(names, name)
			a.gzipped[name] = sync.OnceValues(func() ([]byte, error) { return compress(files, name) })
		}
		return err
	})
	a.version = sync.OnceValue(func() string {
		sum := crc32.NewIEEE()
		for _, name := range names {
			content, _ := fs.ReadFile(files, name)
			_, _ = sum.Write(content)
		}
		return fmt.Sprintf("%08x", sum.Sum32())
	})
	return a
}

func compress(files fs.FS, name string) ([]byte, error) {
	content, err := fs.ReadFile(files, name)
	if err != nil {
		return nil, err
	}
	var compressed bytes.Buffer
	writer := gzip.NewWriter(&compressed)
	_, _ = writer.Write(content) // Close reports a failure too
	err = writer.Close()
	return compressed.Bytes(), err
}

func (a *assets) site() templates.Site {
	return templates.Site{Static: "/static/" + a.version() + "/", HasModule: a.gzipped[ModuleFile] != nil}
}

func (a *assets) serve(c echo.Context) error {
	if c.Param("version") != a.version() {
		return echo.ErrNotFound
	}
	return a.send(c, c.Param("*"), "public, max-age=31536000, immutable")
}

// serveEmbedScript has a name that other sites rely on, so browsers keep it only for a while.
func (a *assets) serveEmbedScript(c echo.Context) error {
	return a.send(c, "embed.js", "public, max-age=3600")
}

func (a *assets) send(c echo.Context, name, caching string) error {
	read, header := a.gzipped[name], c.Response().Header()
	if read == nil {
		return echo.ErrNotFound
	}
	acceptsGzip := strings.Contains(c.Request().Header.Get(echo.HeaderAcceptEncoding), "gzip")
	if !acceptsGzip {
		read = func() ([]byte, error) { return fs.ReadFile(a.files, name) }
	}
	content, err := read()
	if err != nil {
		return err
	}
	if acceptsGzip {
		header.Set(echo.HeaderContentEncoding, "gzip")
	}
	header.Set(echo.HeaderVary, echo.HeaderAcceptEncoding)
	header.Set(echo.HeaderCacheControl, caching)
	return c.Blob(http.StatusOK, mime.TypeByExtension(path.Ext(name)), content)
}
