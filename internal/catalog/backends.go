package catalog

import (
	"maps"
	"slices"

	"formwork/internal/catalog/builtin"
	"formwork/internal/model"
	"formwork/internal/prose"
)

// openBackends returns Terraform's state backends as a package. Its key is model.BackendPrefix.
func openBackends() (*openPackage, error) {
	schemas, err := builtin.Backends()
	opened := &openPackage{Listing: &Listing{Name: string(model.TerraformBackend), DisplayName: "Terraform's state backends"}, tokens: map[string]string{}}
	for _, typeName := range slices.Sorted(maps.Keys(schemas)) {
		opened.Entries = append(opened.Entries, Entry{Type: typeName, Token: typeName, Kind: model.TerraformBackend, Summary: prose.Summary(schemas[typeName].Description)})
		opened.tokens[typeName] = typeName
	}
	opened.slice = func(token string) (*model.Schema, error) {
		schema := *schemas[token]
		return &schema, nil
	}
	return opened, err
}
