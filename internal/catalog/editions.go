package catalog

import (
	"maps"
	"slices"
	"sync"

	"formwork/internal/catalog/pairing"
	"formwork/internal/model"
	"formwork/internal/pins"
)

// listEditions adds the types that only a provider's beta edition has, where a built-in package knows them.
func (s *snapshot) listEditions() {
	for name := range s.providerArchives {
		edition := name + model.EditionSuffix
		if open := s.derived[pins.LikelyPulumiPackage(name)]; open != nil && slices.Contains(pins.KnownEditions, edition) && s.packages[providerKey+edition] == nil {
			s.packages[providerKey+edition] = sync.OnceValues(func() (*openPackage, error) {
				bridged, err := open()
				if err != nil {
					return nil, err
				}
				return s.openEdition(bridged)
			})
		}
	}
}

func (s *snapshot) openEdition(bridged *openPackage) (*openPackage, error) {
	bridge := &bridged.bridge
	stable, err := s.packages[providerKey+model.StableOf(bridge.Provider)]()
	if err != nil {
		return nil, err
	}
	provider := model.TerraformProvider{Name: bridge.Provider, Source: stable.Source + model.EditionSuffix, Version: bridge.ProviderVersion}
	opened := &openPackage{Listing: &Listing{Name: provider.Name, Source: provider.Source, Version: provider.Version}, tokens: map[string]string{}}
	for _, typeName := range slices.Sorted(maps.Keys(bridge.Tokens)) {
		if kind, _ := model.SplitTerraformType(typeName); stable.tokens[typeName] == "" {
			opened.Entries, opened.tokens[typeName] = append(opened.Entries, Entry{Type: typeName, Token: typeName, Kind: kind}), typeName
		}
	}
	opened.slice = func(typeName string) (*model.Schema, error) {
		schema, err := bridged.slice(bridge.Tokens[typeName])
		if err != nil {
			return nil, err
		}
		return pairing.EditionType(bridge, schema, typeName, provider), nil
	}
	// An added package of another release is paired by names and fields.
	opened.arguments = func(typeName string) ([]string, error) {
		schema, err := opened.slice(typeName)
		if err != nil {
			return nil, err
		}
		return schema.PropertyNames(), nil
	}
	return opened, nil
}
