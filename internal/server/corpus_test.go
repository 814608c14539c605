package server_test

import (
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"formwork/internal/catalog"
	"formwork/internal/editor"
	"formwork/internal/model"
	"formwork/internal/sample"
	"formwork/internal/server"
)

// corpusCatalog holds the corpus beside what is built in. Adding takes seconds, so the tests share it.
func corpusCatalog(t testing.TB) *catalog.Catalog {
	t.Helper()
	corpus := os.Getenv("FORMWORK_CORPUS")
	if corpus == "" {
		t.Skip("set FORMWORK_CORPUS to a folder of real schemas to open their resources")
	}
	types := catalog.Open(corpusFolder)
	addCorpus.Do(func() {
		schemas, _ := filepath.Glob(filepath.Join(corpus, "pulumi", "*", "schema.json.gz"))
		for _, path := range schemas {
			folder := filepath.Dir(path)
			if _, err := types.Add(path, folder[strings.LastIndexByte(folder, '-')+1:]); err != nil {
				t.Fatal(err)
			}
		}
	})
	if schema, err := types.Lookup("aws:s3:Bucket"); schema == nil {
		t.Fatal("the corpus is not in the catalog:", err)
	}
	return types
}

var (
	corpusFolder string
	addCorpus    sync.Once
)

func TestMain(m *testing.M) {
	debug.SetGCPercent(400) // as the server runs, and a quarter quicker
	var err error
	if corpusFolder, err = os.MkdirTemp("", "formwork-corpus-"); err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(corpusFolder) }()
	m.Run()
}

func TestEveryCorpusResourceOpensAsAForm(t *testing.T) {
	types := corpusCatalog(t)
	listings, err := types.Packages()
	if err != nil {
		t.Fatal(err)
	}
	site, opened := server.New(types, fstest.MapFS{}, server.Config{}), 0
	for _, listing := range listings {
		for i, entry := range listing.Entries {
			// Functions and the built-in providers, which are not the corpus's resources, get a sample.
			if (entry.Lookup || listing.Source != "") && i%10 != 0 {
				continue
			}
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
	if schema.Form() != nil {
		return // it shows what its team has chosen
	}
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
	// A paired package may offer what its provider only computes, and a sample has no field of another edition.
	settable := slices.DeleteFunc(slices.Clone(schema.Properties), func(property *model.Property) bool {
		return property.Edition != "" || slices.ContainsFunc(schema.RulesAt(nil, model.Path{}.Key(property.Name)), func(rule *model.Rule) bool {
			return rule.Forbidden && rule.When == nil && (rule.Severity != model.Warning || schema.TerraformKind != "")
		})
	})
	if shown != len(settable) {
		t.Errorf("%s shows %d of %d inputs", typeName, shown, len(settable))
	}
}
