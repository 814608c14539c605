//go:build js && wasm

// Command worker serves the site on Cloudflare Workers. It starts anew for each request, so it
// reads only the files of the catalog that the request needs.
package main

import (
	"fmt"
	"io"
	"io/fs"
	"log"
	"log/slog"
	"net/http"
	"os"
	"runtime/debug"
	"strings"
	"syscall/js"

	"github.com/syumai/workers"
	"github.com/syumai/workers/cloudflare"
	"github.com/syumai/workers/cloudflare/fetch"

	"formwork/internal/catalog"
	"formwork/internal/server"
)

// heapLimit leaves room in a Worker's 128 MB. Below it, collecting garbage would be wasted on a
// program that ends with its request.
const heapLimit = 48 << 20

func main() {
	debug.SetGCPercent(-1)
	debug.SetMemoryLimit(heapLimit)
	config := server.Config{
		Log:           slog.New(slog.NewJSONHandler(os.Stdout, &slog.HandlerOptions{Level: slog.LevelError})),
		HostedVersion: variable("STATIC_VERSION"),
		EmbedOrigins:  strings.FieldsFunc(variable("EMBED_ORIGINS"), func(r rune) bool { return r == ',' || r == ' ' }),
	}
	if err := config.Check(); err != nil {
		log.Fatal(err)
	}
	workers.Serve(server.New(catalog.OpenPublished(readCatalogFile), nil, config))
}

func variable(name string) string {
	if value := cloudflare.GetBinding(name); value.Type() == js.TypeString {
		return value.String()
	}
	return ""
}

func readCatalogFile(name string) ([]byte, error) {
	assets := fetch.NewClient(fetch.WithBinding(cloudflare.GetBinding("ASSETS"))).HTTPClient(fetch.RedirectModeManual)
	// The binding reads only the path.
	request, err := http.NewRequest(http.MethodGet, "https://assets.invalid/catalog/"+name, nil)
	if err != nil {
		return nil, err
	}
	response, err := assets.Transport.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	switch response.StatusCode {
	case http.StatusOK:
		return io.ReadAll(response.Body)
	case http.StatusNotFound:
		return nil, fs.ErrNotExist
	}
	return nil, fmt.Errorf("the asset %s has status %d", name, response.StatusCode)
}
