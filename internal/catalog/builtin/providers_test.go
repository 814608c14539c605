package builtin_test

import (
	"io/fs"
	"maps"
	"slices"
	"testing"

	"formwork/internal/catalog"
	"formwork/internal/catalog/builtin"
	"formwork/internal/model"
)

func TestTheProvidersStaySmall(t *testing.T) {
	entries, err := fs.ReadDir(builtin.Providers, "providers")
	if err != nil {
		t.Fatal(err)
	}
	var total int64
	for _, entry := range entries {
		info, err := entry.Info()
		if err != nil {
			t.Fatal(err)
		}
		if total += info.Size(); info.Size() > 1e6 {
			t.Errorf("%s has %d bytes", entry.Name(), info.Size())
		}
	}
	if total > 3e6 {
		t.Errorf("they have %d bytes in all", total)
	}
}

func TestTheProvidersAreWholeAndHoldNoProse(t *testing.T) {
	types := catalog.Open("")
	listings, err := types.Packages()
	if err != nil {
		t.Fatal(err)
	}
	resources := map[string]int{}
	for _, listing := range listings {
		for i, entry := range listing.Entries {
			if entry.Kind == model.TerraformResource {
				resources[listing.Source+" "+listing.Version]++
			}
			// A step that is shorter than a shard reads from every shard.
			if entry.Kind == "" || i%41 != 0 {
				continue
			}
			schema, err := types.Lookup(entry.Type)
			if err != nil {
				t.Fatal(err)
			}
			properties := slices.Concat(schema.Properties, schema.Outputs)
			for _, definition := range schema.Definitions {
				properties = append(properties, definition.Properties...)
			}
			if entry.Summary != "" || schema.Description != "" || slices.ContainsFunc(properties, func(p *model.Property) bool { return p.Description != "" }) {
				t.Errorf("%s has a description", entry.Type)
			}
			for _, rule := range schema.Rules {
				if missing := schema.MissingPath(&rule); missing != nil {
					t.Errorf("%s has a rule for %s, which it lacks", entry.Type, missing)
				}
			}
		}
	}
	if want := map[string]int{"hashicorp/aws 6.46.0": 1659, "hashicorp/azurerm 4.74.0": 1132, "hashicorp/google 7.33.0": 1242}; !maps.Equal(resources, want) {
		t.Errorf("resources: %v", resources)
	}
}
