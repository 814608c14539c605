package catalog_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"formwork/internal/catalog"
	"formwork/internal/model"
	"formwork/internal/reference"
)

// FuzzAnySource adds a schema or a rule file, and reads every type that it brings.
func FuzzAnySource(f *testing.F) {
	for _, path := range []string{"../cli/testdata/pair/pulumi.json", "../cli/testdata/pair/terraform.json", "../codegen/testdata/schemas/acme-cloud.json", "builtin/rules/google.yaml"} {
		text, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		folder := t.TempDir()
		types, path := catalog.Open(folder), filepath.Join(folder, "source.json")
		if err := os.WriteFile(path, text, 0o644); err != nil {
			t.Fatal(err)
		}
		if _, err := types.Add(path, "9.9.9"); err != nil {
			return
		}
		listings, err := types.Packages()
		if err != nil {
			t.Fatal(err)
		}
		for _, listing := range slices.DeleteFunc(listings, func(listing *catalog.Listing) bool { return listing.Version != "9.9.9" }) {
			for _, entry := range listing.Entries {
				for _, target := range model.LanguageNames() {
					if page, err := (reference.Builder{Types: types}).Page(entry.Type, target); page == nil || err != nil {
						t.Fatalf("%s was added, and has no page: %v", entry.Type, err)
					}
				}
			}
		}
	})
}
