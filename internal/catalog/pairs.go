package catalog

import (
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	"golang.org/x/mod/semver"

	"formwork/internal/catalog/pairing"
	"formwork/internal/catalog/pulumi"
	"formwork/internal/catalog/tfprovider"
	"formwork/internal/model"
	"formwork/internal/pins"
)

// pair is a bridged package and its provider. Pairs are worked out from what a snapshot holds, and
// never stored, so the order in which the two arrived makes no difference.
type pair struct {
	bridged, provider *openPackage
	names             *pairing.Names
	bridge            *pulumi.Bridge
	// isDerived marks a package that adds nothing to its provider but the other languages.
	isDerived bool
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
	// A provider's package nearly always has a name that we can guess, and then no other is opened.
	if open := s.packages[pins.LikelyPulumiPackage(p.Name)]; p.Source != "" && open != nil {
		if bridged, err := open(); err == nil && slices.ContainsFunc(s.pairsOf(bridged), func(found pair) bool { return found.provider == p }) {
			return s.pairsOf(bridged)
		}
	}
	if p.Source != "" {
		return s.pairs()
	}
	p.findPair.Do(func() {
		for _, name := range s.providersOf(p) {
			if found, err := s.pairWith(p, name); err == nil {
				p.ownPair = append(p.ownPair, *found)
			}
		}
	})
	return p.ownPair
}

// providersOf names those in the catalog that a package bridges. Pulumi's gcp is built from google-beta,
// which has the types of google and some more.
func (s *snapshot) providersOf(p *openPackage) []string {
	bridge := s.bridgeOf(p)
	names := slices.Compact(append([]string{model.StableOf(bridge.Provider), bridge.Provider}, bridge.StandsInFor...))
	return slices.DeleteFunc(names, func(name string) bool { return s.packages[providerKey+name] == nil })
}

func (s *snapshot) pairWith(bridged *openPackage, name string) (*pair, error) {
	bridge := s.bridgeOf(bridged)
	provider, err := s.packages[providerKey+name]()
	if err != nil {
		return nil, err
	}
	var tokens, types []string
	for _, entry := range bridged.Entries {
		tokens = append(tokens, entry.Token)
	}
	for _, entry := range provider.Entries {
		types = append(types, entry.Type)
	}
	return &pair{bridged, provider, pairing.NewNames(bridge, tokens, types, provider.arguments), bridge, s.derivedLike(bridged) == bridged}, nil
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
	if derived := s.derivedLike(p); derived != nil && derived != p && p.bridge.Provider != "" {
		return p.bridge.Like(&derived.bridge, semver.Major("v"+p.Version) == semver.Major("v"+derived.Version))
	}
	return &p.bridge
}

// derivedLike returns the built-in package with the name of another, or nil.
func (s *snapshot) derivedLike(p *openPackage) *openPackage {
	if s.derived[p.Name] == nil {
		return nil
	}
	derived, _ := s.derived[p.Name]() // tests hold that each one opens
	return derived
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
			if err == nil {
				err = s.addPulumiRules(p.provider, terraform, schema.Token)
			}
			if err != nil {
				return nil, err
			}
			schema.Unpaired = ""
			return pairing.Pair(p.bridge, schema, terraform), nil
		default:
			bridged, err := s.load(p.bridged, partner)
			if err != nil {
				return nil, err
			}
			if edition := p.bridge.Provider; p.isDerived && edition != from.Name && model.StableOf(edition) == from.Name {
				pairing.AddEditionFields(p.bridge, bridged, schema)
			}
			schema.Pulumi, schema.Unpaired = pairing.Twin(p.bridge, bridged, schema), ""
			dropCarriedRules(schema)
			return schema, nil
		}
	}
	return schema, nil
}

// listPairs returns, in place of each paired package's own listing, one that has each resource once,
// with its other name as the alias. An added package brings descriptions, so then it is under the Pulumi name.
func (s *snapshot) listPairs() (map[*Listing]*Listing, error) {
	listings := map[*Listing]*Listing{}
	copyOf := func(p *openPackage) *Listing {
		if listings[p.Listing] == nil {
			listings[p.Listing] = new(*p.Listing)
			listings[p.Listing].Entries = slices.Clone(p.Entries)
		}
		return listings[p.Listing]
	}
	for _, p := range s.pairs() {
		bridged := copyOf(p.bridged)
		bridged.Entries = slices.DeleteFunc(bridged.Entries, func(entry Entry) bool { return p.bridge.Former[entry.Token] != "" })
		listed, other := bridged, copyOf(p.provider)
		if p.isDerived {
			listed, other = other, listed
		}
		listed.Bridges = other.Name
		types, hidden := map[string]string{}, map[string]bool{}
		for _, entry := range slices.Concat(p.bridged.Entries, p.provider.Entries) {
			types[entry.Token] = entry.Type
		}
		for i, entry := range listed.Entries {
			if partner, err := p.names.Partner(entry.Token); err != nil {
				return nil, err
			} else if partner != "" {
				listed.Entries[i].Alias, hidden[partner] = types[partner], true
			}
		}
		addUses(p, listed.Entries)
		if err := s.summarise(p, listed.Entries); err != nil {
			return nil, err
		}
		other.Entries = slices.DeleteFunc(other.Entries, func(entry Entry) bool { return hidden[entry.Token] })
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
