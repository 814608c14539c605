package catalog

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	"formwork/internal/catalog/pulumi"
	"formwork/internal/model"
	"formwork/internal/pins"
)

// listLocalPackages gives each provider whose name no package has the one that Pulumi's terraform-provider plugin makes of it.
func (s *snapshot) listLocalPackages() {
	published := slices.DeleteFunc(slices.Sorted(maps.Keys(s.packages)), func(key string) bool { return strings.HasPrefix(key, providerKey) })
	for name, with := range s.providerArchives {
		if s.packages[name] == nil && s.packages[pins.LikelyPulumiPackage(name)] == nil {
			s.derived[name] = sync.OnceValues(func() (*openPackage, error) { return s.openLocalPackage(name, with, published) })
			s.packages[name] = s.derived[name]
		}
	}
}

// openLocalPackage returns an empty package for a provider that one of the published ones bridges.
func (s *snapshot) openLocalPackage(name string, with withArchive, published []string) (*openPackage, error) {
	provider, err := s.packages[providerKey+name]()
	if err != nil {
		return nil, err
	}
	listing := &Listing{Name: name, Version: provider.Version}
	for _, key := range published {
		if other, err := s.packages[key](); err == nil && slices.Contains(s.providersOf(other), name) {
			return newOpenPackage(listing, pulumi.Bridge{}, nil), nil
		}
	}
	tokens := provider.index.BridgedTokens()
	for _, token := range slices.Sorted(maps.Values(tokens)) {
		entry := Entry{Type: name + ":" + model.TokenName(token), Token: token, Lookup: model.NamesFunction(token)}
		if model.IsProviderType(token) {
			entry.Type = token
		}
		listing.Entries = append(listing.Entries, entry)
	}
	// Go's names depend on the whole package, so it is made at once, when the first type is asked for.
	whole := sync.OnceValues(func() (parsed *pulumi.Package, err error) {
		err = with(func(archive fs.FS) error {
			schema, err := provider.index.BridgedSchema(archive)
			if err == nil {
				parsed, err = pulumi.Parse(schema, "")
			}
			return err
		})
		return parsed, err
	})
	return newOpenPackage(listing, pulumi.Bridge{Provider: name, Tokens: tokens}, func(token string) (*model.Schema, error) {
		parsed, err := whole()
		if err != nil {
			return nil, err
		} else if schema := parsed.Slice(token); schema != nil {
			return schema, nil
		}
		return nil, fmt.Errorf("the provider %s is damaged at %s; add it again", name, token)
	}), nil
}
