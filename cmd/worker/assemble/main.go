// Command assemble puts the static files, the catalog and wrangler's settings beside a built Worker.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"

	"formwork/internal/catalog"
	"formwork/internal/cli"
	"formwork/internal/packing"
	"formwork/internal/server"
	"formwork/web"
)

// Cloudflare's limits. A script may have 63.9 MiB before compression, of which the rest is left for its JavaScript.
const (
	maxAssets    = 20_000
	maxAssetSize = 25 << 20
	maxScript    = 63 << 20
)

// compatibilityDate fixes the behaviour of Cloudflare's runtime at the one that the tests ran on.
const compatibilityDate = "2025-12-01"

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: assemble FOLDER")
	}
	if err := assemble(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func assemble(folder string) error {
	version := server.StaticVersion(web.Static)
	assets, err := gatherAssets(version)
	if err != nil {
		return err
	}
	script, err := os.ReadFile(filepath.Join(folder, "build", "app.wasm"))
	if err != nil {
		return err
	}
	size := len(script)
	if size > maxScript || len(assets) > maxAssets {
		return fmt.Errorf("the Worker has %d bytes of code and %d assets, and may have %d and %d", size, len(assets), maxScript, maxAssets)
	}
	if err := os.RemoveAll(filepath.Join(folder, "assets")); err != nil {
		return err
	}
	for name, content := range assets {
		if len(content) > maxAssetSize {
			return fmt.Errorf("%s has %d bytes, and Cloudflare takes %d; remove a package from the catalog", name, len(content), maxAssetSize)
		}
		path := filepath.Join(folder, "assets", name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, content, 0o644)); err != nil {
			return err
		}
	}
	fmt.Printf("%s is ready for `wrangler deploy`: %.1f MB of code, and %d assets.\n", folder, float64(size)/1e6, len(assets))
	return os.WriteFile(filepath.Join(folder, "wrangler.json"), settings(version), 0o644)
}

func gatherAssets(version string) (map[string][]byte, error) {
	published, err := cli.DefaultCatalog().Publish()
	if err != nil {
		return nil, err
	}
	assets := map[string][]byte{
		"_headers": fmt.Appendf(nil, "/*\n  X-Content-Type-Options: nosniff\n/static/*\n  Cache-Control: %s\n/embed.js\n  Cache-Control: %s\n", server.StaticCaching, server.EmbedScriptCaching),
	}
	for name, content := range published {
		assets["catalog/"+name] = content
	}
	for _, name := range packing.Originals(web.Static) {
		if assets["static/"+version+"/"+name], err = fs.ReadFile(web.Static, name); err != nil {
			return nil, err
		}
	}
	notices, err := catalog.Notices()
	assets["embed.js"], assets["static/NOTICES.txt"] = assets["static/"+version+"/embed.js"], []byte(notices)
	return assets, err
}

func settings(version string) []byte {
	text, _ := json.MarshalIndent(map[string]any{ // it holds only strings and booleans
		"name": "formwork", "main": "build/worker.mjs", "compatibility_date": compatibilityDate, "send_metrics": false,
		// The catalog holds the text of added modules, so only the Worker may read it.
		"assets":    map[string]any{"directory": "assets", "binding": "ASSETS", "run_worker_first": []string{"/*", "!/static/*", "!/embed.js"}},
		"vars":      map[string]string{"STATIC_VERSION": version},
		"keep_vars": true,
	}, "", "  ")
	return append(text, '\n')
}
