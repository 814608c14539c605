package main

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// layers orders our packages by the start of their paths. One may import only those before it, and its own subpackages.
var layers = []string{
	"examples",
	"internal/lazy", "internal/bytecache", "internal/format", "internal/english", "internal/prose",
	"internal/gitaddress", "internal/modulesource", "internal/gitrepo", "internal/model", "internal/hclfile", "internal/expr", "internal/link",
	"internal/naming", "internal/packing", "internal/suggest", "internal/textfile", "internal/yamlnode", "internal/tfconfig", "internal/pins", "internal/projectfile", "internal/highlight",
	"internal/blueprint", "internal/edit", "internal/connect", "internal/secrets", "internal/history", "internal/check", "internal/validate", "internal/mapping",
	"internal/importer",
	"internal/tfcondition",
	"internal/catalog",
	"internal/codegen", "internal/carry",
	"internal/sample", "internal/proposal", "internal/snippet", "internal/splice", "internal/ownfiles",
	"internal/editor",
	"web",
	"internal/bridge", "wasm",
	"internal/engine", "internal/workspace",
	"internal/reference", "web/templates/docs",
	"internal/server",
	"internal/outfolder", "internal/excerpt", "internal/cli",
	"cmd", "e2e",
}

func goList(t *testing.T, args ...string) []string {
	t.Helper()
	command := exec.Command("go", append([]string{"list"}, args...)...)
	command.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	output, err := command.Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(string(output)), "\n")
}

func layerOf(importPath string) int {
	if strings.HasPrefix(importPath, "formwork/") && strings.HasSuffix(importPath, "test") {
		return len(layers) // helpers for tests may use anything, and nothing else may use them
	}
	for i, layer := range slices.Backward(layers) {
		if strings.HasPrefix(importPath+"/", "formwork/"+layer+"/") {
			return i
		}
	}
	return -1
}

func TestImportsRunOneWay(t *testing.T) {
	for _, line := range goList(t, "-e", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "formwork/...") {
		paths := strings.Fields(line)
		if layerOf(paths[0]) < 0 {
			t.Errorf("%s is in no layer", paths[0])
		}
		for _, imported := range paths[1:] {
			if layerOf(imported) > layerOf(paths[0]) || imported == "syscall/js" && paths[0] != "formwork/wasm" && paths[0] != "formwork/cmd/worker" {
				t.Errorf("%s imports %s", paths[0], imported)
			}
		}
	}
}

// Every module here is downloaded by every visitor.
func TestTheBrowserModuleLinksOnlyThese(t *testing.T) {
	want := []string{
		"formwork", "github.com/a-h/templ", "github.com/agext/levenshtein", "github.com/apparentlymart/go-cidr", "github.com/apparentlymart/go-textseg/v15",
		"github.com/hashicorp/hcl/v2", "github.com/mitchellh/go-wordwrap", "github.com/zclconf/go-cty", "golang.org/x/mod", "golang.org/x/text",
	}
	linked := goList(t, "-deps", "-f", "{{with .Module}}{{.Path}}{{end}}", "formwork/wasm")
	if slices.Sort(linked); !slices.Equal(slices.Compact(linked), want) {
		t.Errorf("it links %v", slices.Compact(linked))
	}
}
