package server_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"formwork/internal/catalog"
	"formwork/internal/editor"
	"formwork/internal/model"
	"formwork/internal/sample"
	"formwork/internal/server"
)

func TestEveryCorpusResourceOpensAsAForm(t *testing.T) {
	corpus := os.Getenv("FORMWORK_CORPUS")
	if corpus == "" {
		t.Skip("set FORMWORK_CORPUS to a folder of real schemas to open their resources")
	}
	types := catalog.Open(t.TempDir())
	schemas, _ := filepath.Glob(filepath.Join(corpus, "pulumi", "*", "schema.json.gz"))
	for _, path := range schemas {
		folder := filepath.Dir(path)
		if _, err := types.Add(path, folder[strings.LastIndexByte(folder, '-')+1:]); err != nil {
			t.Fatal(err)
		}
	}
	listings, err := types.Packages()
	if err != nil || len(schemas) == 0 || len(listings) < len(schemas) {
		t.Fatalf("%d schemas gave %d packages: %v", len(schemas), len(listings), err)
	}
	site, opened := server.New(types, fstest.MapFS{}, server.Config{}), 0
	for _, listing := range listings {
		for _, entry := range listing.Entries {
			response := httptest.NewRecorder()
			site.ServeHTTP(response, httptest.NewRequest(http.MethodGet, "/new/"+entry.Type, nil))
			if response.Code != http.StatusOK {
				t.Fatalf("%s: status %d", entry.Type, response.Code)
			}
			wantControlsForAllInputs(t, types, entry.Type)
			opened++
		}
	}
	t.Logf("opened %d resources", opened)
}

func wantControlsForAllInputs(t *testing.T, types *catalog.Catalog, typeName string) {
	t.Helper()
	schemas, err := types.Schemas(typeName)
	if err != nil {
		t.Fatal(err)
	}
	schema := schemas.ByType[typeName]
	shown := 0
	var visit func(f *editor.Field, depth int)
	visit = func(f *editor.Field, depth int) {
		if f.Control == editor.FixedControl {
			t.Errorf("%s: %s has no control", typeName, f.Path)
		}
		if f.Control != editor.GroupControl {
			depth++
			if depth == 2 {
				shown++
			}
		}
		for _, child := range f.Children {
			visit(child, depth)
		}
	}
	visit(editor.New(sample.Project(schema, true), schemas, model.Targets[0].Name).View().Body, 0)
	// A paired package may offer what its provider only computes.
	settable := slices.DeleteFunc(slices.Clone(schema.Properties), func(property *model.Property) bool {
		return slices.ContainsFunc(schema.RulesAt(nil, model.Path{}.Key(property.Name)), func(rule *model.Rule) bool {
			return rule.Forbidden && rule.When == nil && rule.Severity != model.Warning
		})
	})
	if shown != len(settable) {
		t.Errorf("%s shows %d of %d inputs", typeName, shown, len(settable))
	}
}
