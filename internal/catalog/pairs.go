package catalog

import (
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	"formwork/internal/catalog/pairing"
	"formwork/internal/catalog/pulumi"
	"formwork/internal/catalog/tfprovider"
	"formwork/internal/model"
)

// pair is a bridged package and its provider. Pairs are worked out from what a snapshot holds, and
// never stored, so the order in which the two arrived makes no difference.
type pair struct {
	bridged, provider *openPackage
	names             *pairing.Names
	hasMetadata       bool
}

// findPairs passes over a package that cannot be read, so that it fails only those who ask for it.
func (s *snapshot) findPairs() []pair {
	var pairs []pair
	for _, key := range slices.Sorted(maps.Keys(s.packages)) {
		if strings.HasPrefix(key, providerKey) || key == modulePackage {
			continue
		}
		if bridged, err := s.packages[key](); err == nil {
			pairs = append(pairs, s.pairsOf(bridged)...)
		}
	}
	return pairs
}

// pairsOf returns the pairs that a package may be in. A Pulumi package names its provider, so it needs no other opened.
func (s *snapshot) pairsOf(p *openPackage) []pair {
	if p.Source != "" {
		return s.pairs()
	}
	p.findPair.Do(func() {
		if found, err := s.pairWith(p); err == nil && found != nil {
			p.ownPair = []pair{*found}
		}
	})
	return p.ownPair
}

func (s *snapshot) pairWith(bridged *openPackage) (*pair, error) {
	bridge := s.bridgeOf(bridged)
	open := s.packages[providerKey+bridge.Provider]
	// Pulumi's gcp is built from google-beta, which has the types of google and some more.
	if stable := s.packages[providerKey+strings.TrimSuffix(bridge.Provider, "-beta")]; stable != nil {
		open = stable
	}
	if open == nil {
		return nil, nil
	}
	provider, err := open()
	if err != nil {
		return nil, err
	}
	var tokens, types []string
	for _, entry := range bridged.Entries {
		tokens = append(tokens, entry.Token)
	}
	for _, entry := range provider.Entries {
		if entry.Kind != model.TerraformSettings {
			types = append(types, entry.Type)
		}
	}
	return &pair{bridged, provider, pairing.NewNames(bridge, tokens, types, provider.arguments), bridge.Tokens != nil}, nil
}

// bridgeOf lets the built-in mappings stand in for the metadata of a package that says nothing of its origin.
func (s *snapshot) bridgeOf(p *openPackage) *pulumi.Bridge {
	known := &pulumi.Metadata{Tokens: map[string]string{}}
	for token, mapping := range s.terraform {
		if mapping.Provider.Name == p.Name {
			known.Tokens[mapping.Type] = token
		}
	}
	if p.bridge.Provider == "" && len(known.Tokens) > 0 {
		return p.bridge.With(known)
	}
	return &p.bridge
}

// paired returns a schema joined with its partner's, if it has one. The Pulumi schema gets a mapping
// and the provider's rules; the Terraform schema stays as it is, and gets that one as its twin.
func (s *snapshot) paired(from *openPackage, schema *model.Schema) (*model.Schema, error) {
	if from.Source == "" {
		bridge := s.bridgeOf(from)
		if schema.Unpaired = withoutProvider(from, bridge); bridge.Provider == "" {
			return schema, nil
		}
	}
	for _, p := range s.pairsOf(from) {
		if from != p.bridged && from != p.provider {
			continue
		}
		partner, err := p.names.Partner(schema.Token)
		switch {
		case err != nil:
			return nil, err
		case partner == "":
			schema.Unpaired = p.withoutPartner(from)
		case from == p.bridged:
			terraform, err := s.load(p.provider, partner)
			if err != nil {
				return nil, err
			}
			schema.Unpaired = ""
			return pairing.Pair(schema, terraform), nil
		default:
			bridged, err := s.load(p.bridged, partner)
			if err != nil {
				return nil, err
			}
			schema.Pulumi, schema.Unpaired = pairing.Twin(bridged, schema), ""
			return schema, nil
		}
	}
	return schema, nil
}

// listPairs returns, in place of each paired package's own listing, one that has each resource once:
// under its Pulumi type, with its Terraform type as the alias.
func (s *snapshot) listPairs() (map[*Listing]*Listing, error) {
	listings, aliases := map[*Listing]*Listing{}, map[string]bool{}
	for _, p := range s.pairs() {
		bridged, provider := *p.bridged.Listing, *p.provider.Listing
		bridged.Entries, bridged.Bridges = slices.Clone(bridged.Entries), provider.Name
		for i := range bridged.Entries {
			alias, err := p.names.Partner(bridged.Entries[i].Token)
			if err != nil {
				return nil, err
			}
			bridged.Entries[i].Alias, aliases[alias] = alias, true
		}
		provider.Entries = slices.DeleteFunc(slices.Clone(provider.Entries), func(entry Entry) bool { return aliases[entry.Type] })
		listings[p.bridged.Listing], listings[p.provider.Listing] = &bridged, &provider
	}
	return listings, nil
}

// argumentReader returns a function that names a type's arguments, and reads each shard only once.
func argumentReader(with withArchive, stored map[string]tfprovider.IndexEntry) func(string) ([]string, error) {
	var mu sync.Mutex
	shards := map[int]map[string][]string{}
	return func(typeName string) (names []string, err error) {
		mu.Lock()
		defer mu.Unlock()
		number := stored[typeName].Shard
		if shards[number] == nil {
			err = with(func(archive fs.FS) (err error) {
				shards[number], err = tfprovider.Arguments(archive, number)
				return err
			})
		}
		return shards[number][typeName], err
	}
}
