package catalog

import (
	"cmp"
	"slices"
	"strings"

	"formwork/internal/bytecache"

	"formwork/internal/catalog/builtin"
	"formwork/internal/model"
	"formwork/internal/suggest"
)

// ProviderFilter starts a word of a query that limits it to one package, as in `provider:aws`.
const ProviderFilter = "provider:"

// Match is a type that a search found.
type Match struct {
	*Entry
	Package *Listing
	score   int
}

// Search lists the types that have every word of the query, best first. An empty query lists all.
// It also searches the listings that it is given.
func (c *Catalog) Search(query string, more ...*Listing) ([]Match, error) {
	listings, err := c.Packages()
	text, provider := SplitQuery(query)
	words := suggest.Words(text)
	var matches []Match
	for _, listing := range slices.Concat(listings, more) {
		if provider == "" || strings.EqualFold(provider, listing.Name) {
			matches = indexOf(listing).search(matches, words)
		} else if strings.EqualFold(provider, listing.Bridges) {
			matches = append(matches, slices.DeleteFunc(indexOf(listing).search(nil, words), func(m Match) bool { return m.Alias == "" })...)
		}
	}
	slices.SortFunc(matches, func(a, b Match) int {
		if a.score != b.score {
			return b.score - a.score
		}
		return cmp.Compare(a.Type, b.Type)
	})
	return matches, err
}

// SplitQuery takes the provider's filter out of a query.
func SplitQuery(query string) (text, provider string) {
	var words []string
	for word := range strings.FieldsSeq(query) {
		if name, isFilter := strings.CutPrefix(word, ProviderFilter); isFilter {
			provider = name
		} else {
			words = append(words, word)
		}
	}
	return strings.Join(words, " "), provider
}

// indexes holds the index of each listing in use. A package that is replaced gets a new listing.
var indexes = bytecache.New[*Listing, *index](64 << 20)

// bytesPerEntry is about what a type takes in a listing and its index together.
const bytesPerEntry = 1000

func indexOf(listing *Listing) *index {
	found, known := indexes.Get(listing)
	if !known {
		found = newIndex(listing)
		indexes.Add(listing, found, len(listing.Entries)*bytesPerEntry)
	}
	return found
}

// Clouds lists the built-in clouds, each with its commonest types.
func Clouds() []builtin.Cloud { return builtin.Words().Clouds }

// CloudOf names the cloud that the first of the Terraform types with one belongs to, or returns "".
func CloudOf(types []string) string {
	for _, typeName := range types {
		if i := slices.IndexFunc(Clouds(), func(cloud builtin.Cloud) bool { return cloud.Provider == model.ImpliedProvider(typeName) }); i >= 0 {
			return Clouds()[i].Name
		}
	}
	return ""
}
