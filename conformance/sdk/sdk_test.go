package sdk_test

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/pulumi/pulumi/pkg/v3/codegen/schema"

	"formwork/conformance/sdk"
	"formwork/conformance/toolbox"
)

func load(t *testing.T, name string) *sdk.Source {
	t.Helper()
	source, err := sdk.Load(filepath.Join("../../internal/codegen/testdata/schemas", name+".json"), "")
	if err != nil {
		t.Fatal(err)
	}
	return source
}

func TestEveryGeneratorAcceptsTheTestSchemas(t *testing.T) {
	cache := toolbox.Cache(t.TempDir())
	for _, name := range []string{"shapes", "names", "acme-cloud"} {
		whole, err := load(t, name).Whole()
		if err != nil {
			t.Fatal(err)
		}
		for _, target := range []string{"typescript", "python", "go", "csharp", "java"} {
			dir, err := whole.Generate(t.Context(), cache, target)
			if files, _ := os.ReadDir(dir); err != nil || len(files) == 0 {
				t.Errorf("%s for %s: %d files, %v", name, target, len(files), err)
			}
		}
	}
}

func TestPrune(t *testing.T) {
	tests := []struct {
		name, schema string
		resources    map[string][]string
		want         []string
	}{
		{"follows escaped tokens", "acme-cloud", map[string][]string{"acme-cloud:m/thing:Thing": nil},
			[]string{"acme-cloud:m/Part:Part", "acme-cloud:m/thing:Thing"}},
		{"keeps what collides", "names", map[string][]string{"names:index:FooMap": nil},
			[]string{"names:index:Foo", "names:index:FooMap"}},
		{"keeps only the outputs asked for", "shapes", map[string][]string{"shapes:index:Source": {"color"}},
			[]string{"shapes:index:Color", "shapes:index:Source"}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			pruned, err := load(t, test.schema).Prune(test.resources)
			if err != nil {
				t.Fatal(err)
			}
			var spec schema.PackageSpec
			if err := json.Unmarshal(pruned.JSON, &spec); err != nil {
				t.Fatal(err)
			}
			got := append(slices.Collect(maps.Keys(spec.Resources)), slices.Collect(maps.Keys(spec.Types))...)
			slices.Sort(got)
			if diff := cmp.Diff(test.want, got); diff != "" {
				t.Error(diff)
			}
		})
	}
}
