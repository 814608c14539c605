package catalog

import (
	"slices"
	"strings"
	"sync"

	"formwork/internal/catalog/pulumi"
	"formwork/internal/catalog/tfprovider"
	"formwork/internal/model"
	"formwork/internal/prose"
)

// openPackage is a package whose listing is in memory, wherever its slices are.
type openPackage struct {
	*Listing
	// tokens holds each resource's token under every spelling of its type.
	tokens map[string]string
	// slice returns a schema whose top level the caller may change.
	slice func(token string) (*model.Schema, error)
	// bridge is a Pulumi package's, and arguments a Terraform provider's. Pairing needs them.
	bridge    pulumi.Bridge
	arguments func(typeName string) ([]string, error)
	// index is a stored provider's.
	index *tfprovider.Index
	// modules holds each version of each module by its token, in the package that lists them.
	modules map[string]*storedModule
	// damaged holds the modules that it lacks for that reason, by type.
	damaged map[string]Fault
	// ownPair holds a Pulumi package's pairs, once findPair has run.
	ownPair  []pair
	findPair sync.Once
}

func newOpenPackage(listing *Listing, bridge pulumi.Bridge, slice func(token string) (*model.Schema, error)) *openPackage {
	tokens := make(map[string]string, 2*len(listing.Entries))
	for _, entry := range listing.Entries {
		tokens[entry.Type] = entry.Token
		if strings.Count(entry.Type, ":") == 1 {
			tokens[listing.Name+":index:"+model.TokenName(entry.Type)] = entry.Token
		}
		tokens[entry.Token] = entry.Token
	}
	return &openPackage{Listing: listing, tokens: tokens, slice: slice, bridge: bridge}
}

func openInMemory(parsed *pulumi.Package) *openPackage {
	return newOpenPackage(listingOf(parsed), *parsed.Bridge(), func(token string) (*model.Schema, error) { return parsed.Slice(token), nil })
}

func listingOf(parsed *pulumi.Package) *Listing {
	listing := &Listing{Name: parsed.Info.Name, DisplayName: parsed.Info.DisplayName, Version: parsed.Info.Version}
	for _, token := range slices.Concat(parsed.Tokens(), parsed.LookupTokens(), parsed.ProviderTokens()) {
		schema := parsed.Slice(token)
		listing.Entries = append(listing.Entries, Entry{
			Type: schema.Type, Token: token, Summary: prose.Summary(schema.Description), Deprecated: schema.Deprecated != "", Lookup: schema.Lookup,
		})
	}
	return listing
}
