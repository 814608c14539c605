package cli_test

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"formwork/internal/cli"
)

// contents returns every file and folder in the catalog, with its content.
func (f folder) contents(t *testing.T) map[string]string {
	found := map[string]string{}
	_ = filepath.WalkDir(string(f), func(path string, entry fs.DirEntry, err error) error {
		if err == nil {
			if found[path] = ""; !entry.IsDir() {
				found[path] = readFile(t, path)
			}
		}
		return nil
	})
	return found
}

// onlyPrograms leaves nothing on PATH but these shell scripts.
func onlyPrograms(t *testing.T, scripts map[string]string) {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-in programs are shell scripts")
	}
	dir := t.TempDir()
	for name, script := range scripts {
		writeFile(t, dir, name, "#!/bin/sh\n"+script)
	}
	t.Setenv("PATH", dir)
}

// serveRegistry answers as Pulumi's registry does, with one page for each publisher of the package farm.
func serveRegistry(t *testing.T, schema http.HandlerFunc, publishers ...string) {
	routes := http.NewServeMux()
	routes.HandleFunc("GET /api/registry/packages", func(w http.ResponseWriter, r *http.Request) {
		page := r.FormValue("continuationToken")
		if r.FormValue("name") != "farm" || len(page) == len(publishers) {
			fmt.Fprint(w, `{"packages": [{"source": "opentofu", "publisher": "pulumi", "name": "farm"}]}`)
			return
		}
		fmt.Fprintf(w, `{"packages": [{"source": "pulumi", "publisher": %q, "name": "farm"}], "continuationToken": "%s."}`, publishers[len(page)], page)
	})
	routes.HandleFunc("GET /api/registry/packages/pulumi/{publisher}/farm/versions/{version}", func(w http.ResponseWriter, r *http.Request) {
		if version := map[string]string{"latest": "3.1.0", "3.0.0": "3.0.0"}[r.PathValue("version")]; version != "" {
			fmt.Fprintf(w, `{"version": %q, "schemaURL": "http://%s/schema?signature=private"}`, version, r.Host)
			return
		}
		http.NotFound(w, r)
	})
	routes.HandleFunc("GET /schema", schema)
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	t.Setenv("FORMWORK_PULUMI_REGISTRY", server.URL)
}

func farmSchema(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, farmPulumi) }

func TestAddAsksPulumisRegistry(t *testing.T) {
	onlyPrograms(t, nil)
	for _, c := range []struct {
		source, publishers string
		status             int
		want               string
	}{
		{"pulumi:farm", "acme pulumi", 0, "Downloading the schema of pulumi/farm 3.1.0"},
		{"pulumi:farm@v3.0.0", "acme", 0, "Added farm 3.0.0 (3 resources, 2 lookups)"},
		{"pulumi:farm", "acme other", 1, "add pulumi:acme/farm or pulumi:other/farm"},
		{"pulumi:other/farm", "acme other", 0, "Downloading the schema of other/farm"},
		{"pulumi:farm@9.0.0", "pulumi", 1, "no such package or version, and there is no pulumi on PATH"},
		{"pulumi:ranch", "pulumi", 1, "no such package"},
		{"pulumi:../farm", "pulumi", 2, "is not of the form"},
		{"terraform:farm", "pulumi", 2, "is not of the form"},
		{"terraform:example/farm", "pulumi", 1, "neither tofu nor terraform is on PATH"},
	} {
		serveRegistry(t, farmSchema, strings.Fields(c.publishers)...)
		got := newFolder(t).run(t, "", "add", c.source)
		if got.status != c.status || !strings.Contains(got.stdout+got.stderr, c.want) || got.stdout != "" && !strings.HasPrefix(got.stdout, "Added") {
			t.Errorf("%s from %s: %+v", c.source, c.publishers, got)
		}
	}
}

func TestAddFallsBackOnThePulumiCLI(t *testing.T) {
	serveRegistry(t, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusForbidden) }, "pulumi")
	t.Setenv("SCHEMA", readFile(t, farmPulumi))
	onlyPrograms(t, map[string]string{"pulumi": `
[ "$PULUMI_SKIP_UPDATE_CHECK $*" = "true package get-schema farm@3.0.0 --non-interactive" ] || { echo "error: no such plugin" >&2; exit 1; }
printf %s "$SCHEMA"`})
	f := newFolder(t)
	if got := f.run(t, "", "add", "pulumi:farm@3.0.0"); got.stdout != "Added farm 3.0.0 (3 resources, 2 lookups)\n" || strings.Contains(got.stderr, "signature") {
		t.Errorf("got %+v", got)
	}
	wantAll(t, f.run(t, "", "add", "pulumi:ranch").stderr, "no such plugin")
}

func TestAnInitialisedFolderGivesItsProvidersUnlessToldOtherwise(t *testing.T) {
	t.Setenv("SCHEMA", readFile(t, farmTerraform))
	onlyPrograms(t, map[string]string{"tofu": `case $1 in
version) echo '{"terraform_version": "1.11.5"}' ;;
providers) printf %s "$SCHEMA" ;;
*) exit 1 ;;
esac`})
	dir, f := t.TempDir(), newFolder(t)
	writeFile(t, dir, "main.tf", `variable "size" {}`)
	writeFile(t, dir, ".terraform.lock.hcl", `provider "registry.terraform.io/example/farm" { version = "1.4.0" }`)
	wantAll(t, f.must(t, "", "add", dir, "--name", "plain"), "Added module:plain")
	if err := os.MkdirAll(filepath.Join(dir, ".terraform", "providers"), 0o755); err != nil {
		t.Fatal(err)
	}
	wantAll(t, f.must(t, "", "add", dir), "Added example/farm 1.4.0 (2 resources")
	wantAll(t, f.must(t, "", "add", dir, "--module", "--name", "both"), "Added module:both")
}

func TestAChangeThatFailsLeavesTheCatalogAsItWas(t *testing.T) {
	broken := writeFile(t, t.TempDir(), "broken.json", `{"name": `)
	for _, f := range []folder{newFolder(t), pairedFarm(t)} {
		before := f.contents(t)
		for _, call := range [][]string{{"add", farmPulumi, farmTerraform, broken, "--version", "9.0.0"}, {"remove", "pulumi:farm", "ranch"}, {"remove", "farm"}} {
			if got := f.run(t, "", call...); got.status != 1 || got.stdout != "" || !maps.Equal(f.contents(t), before) {
				t.Errorf("%v: %+v", call, got)
			}
		}
	}
}

func TestAChangeThatCannotBeFinishedIsUndone(t *testing.T) {
	f := newFolder(t)
	f.must(t, "", "add", farmPulumi)
	// The package is moved in first, and then the provider finds a folder in its place.
	if err := os.MkdirAll(filepath.Join(string(f), "terraform", "farm.zip", "inside"), 0o755); err != nil {
		t.Fatal(err)
	}
	before := f.contents(t)
	if got := f.run(t, "", "add", farmPulumi, farmTerraform, "--version", "9.0.0"); got.status != 1 || !maps.Equal(f.contents(t), before) {
		t.Errorf("got %+v", got)
	}
}

func TestAnInterruptedAddLeavesTheCatalogAsItWas(t *testing.T) {
	onlyPrograms(t, nil)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	downloads := make(chan struct{}, 1)
	serveRegistry(t, func(w http.ResponseWriter, r *http.Request) {
		select {
		case downloads <- struct{}{}:
			farmSchema(w, r)
		default:
			interrupt()
			<-r.Context().Done()
		}
	}, "pulumi")
	f := pairedFarm(t)
	before := f.contents(t)
	var output strings.Builder
	status := cli.Run(ctx, []string{"add", "pulumi:farm@3.0.0", "pulumi:farm", "--catalog", string(f)}, nil, &output, &output)
	if status != 1 || !strings.Contains(output.String(), "interrupted") || !maps.Equal(f.contents(t), before) {
		t.Errorf("status %d: %s", status, &output)
	}
}
