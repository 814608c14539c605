package equivalence_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"formwork/conformance/equivalence"
	"formwork/conformance/realcode"
	"formwork/conformance/realcode/opentofu"
	"formwork/conformance/realcode/source"
	"formwork/conformance/toolbox"
	"formwork/internal/catalog"
)

// smallProviders are quick to install. testdata has their packages' schemas, as `make catalog-packages` derives them.
var smallProviders = map[string]string{"null": "3.3.0", "random": "3.9.0", "tls": "4.3.0"}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func open(t *testing.T) equivalence.Judge {
	t.Helper()
	cache := must(toolbox.OpenCache())
	var packages []string
	for name, version := range smallProviders {
		packages = append(packages, "terraform-provider-"+name+"="+version)
	}
	slices.Sort(packages)
	prefix := must(cache.Conda(t.Context(), packages...))
	var releases opentofu.Releases
	for name, version := range smallProviders {
		releases = append(releases, must(opentofu.Locate(name, version, prefix)))
	}
	tofu := must(opentofu.Open(t.Context(), cache))
	t.Cleanup(tofu.Close)
	return equivalence.Judge{
		Originals: realcode.Judge{Tofu: tofu, BuiltIn: realcode.Real(tofu, releases)},
		Catalog:   catalog.Open(t.TempDir()), Partners: must(equivalence.OpenPartners("testdata")), Cache: cache,
	}
}

func TestEachWrongProgramIsNoticed(t *testing.T) {
	if _, err := open(t).RunControls(t.Context(), "typescript"); err != nil {
		t.Error(err)
	}
}

func TestTheEmittersCasesDeployWhatOpenTofuDoes(t *testing.T) {
	judge := open(t)
	var cases []equivalence.Case
	for _, dir := range must(filepath.Glob("../../internal/codegen/testdata/terraform/*")) {
		needsMore := slices.ContainsFunc(equivalence.Kinds(must(must(source.Read(dir)).Tree())...), func(kind string) bool {
			provider, _, _ := strings.Cut(strings.TrimPrefix(kind, "data."), "_")
			return smallProviders[provider] == "" && provider != "terraform"
		})
		if !needsMore {
			cases = append(cases, must(judge.Prepare(t.Context(), must(realcode.At(filepath.Base(dir), dir)), equivalence.Targets)))
		}
	}
	if len(cases) == 0 {
		t.Fatal("no case needs only the small providers")
	}
	for _, target := range equivalence.Targets {
		t.Run(target, func(t *testing.T) {
			for _, result := range must(judge.Run(t.Context(), target, cases)) {
				if result.Outcome != equivalence.Passed {
					t.Errorf("%s is %s:\n%s", result.Name, result.Outcome, strings.Join(result.Details, "\n"))
				}
			}
		})
	}
}
