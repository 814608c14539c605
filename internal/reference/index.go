package reference

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"formwork/internal/catalog"
	"formwork/internal/english"
)

// Index lists the packages, or the types of one package or of one of its modules.
type Index struct {
	Title, Summary string
	Trail          []Link
	Groups         []Group
}

// Group is the part of an index under one heading, which may be empty.
type Group struct {
	Heading Link
	Entries []Entry
}

// Entry is a line of an index.
type Entry struct {
	Link
	Summary    string
	Deprecated bool
}

var root = Link{"Reference", "/docs"}

// moduleOf returns a Pulumi type's module, or the service that a Terraform type's name starts with.
func moduleOf(typeName string) string {
	if parts := strings.Split(typeName, ":"); len(parts) == 3 {
		return parts[1]
	} else if len(parts) == 2 {
		return ""
	}
	if words := strings.Split(typeName, "_"); len(words) > 1 {
		return words[1]
	}
	return ""
}

func trailOf(packageName, typeName string) []Link {
	trail := []Link{root, {packageName, PathOf(packageName)}}
	if module := moduleOf(typeName); module != "" {
		trail = append(trail, Link{module, PathOf(packageName + "/" + module)})
	}
	return trail
}

// Packages returns the index of the whole catalog.
func (b Builder) Packages() (*Index, error) {
	listings, err := b.Types.Packages()
	versions, counts := map[string][]string{}, map[string]int{}
	for _, listing := range listings {
		for _, entry := range entriesOf(listing) {
			// A pair is listed with one of its two packages, and belongs to both.
			if counts[listing.Name]++; entry.Alias != "" && listing.Bridges != "" && listing.Bridges != listing.Name {
				counts[listing.Bridges]++
			}
		}
		if !slices.Contains(versions[listing.Name], titleOf(listing)) {
			versions[listing.Name] = append(versions[listing.Name], titleOf(listing))
		}
	}
	var group Group
	for _, name := range slices.Sorted(maps.Keys(versions)) {
		summary := english.Series(versions[name], "and") + ": " + english.Count(counts[name], "type") + "."
		group.Entries = append(group.Entries, Entry{Link: Link{name, PathOf(name)}, Summary: summary})
	}
	return &Index{Title: root.Text, Summary: "Every type in this server's catalog.", Groups: []Group{group}}, err
}

func titleOf(listing *catalog.Listing) string {
	return strings.TrimSpace(cmp.Or(listing.Source, listing.DisplayName, listing.Name) + " " + listing.Version)
}

func entriesOf(listing *catalog.Listing) []catalog.Entry {
	if listing.Name == blueprintPackage {
		return slices.Concat(listing.Entries, PagesWithoutForms().Entries)
	}
	return listing.Entries
}

// Index returns the one at `PACKAGE` or `PACKAGE/MODULE`, or nil. A package and a provider of one name share it.
func (b Builder) Index(path string) (*Index, error) {
	listings, err := b.Types.Packages()
	name, only, isModule := strings.Cut(path, "/")
	modules := map[string][]Entry{}
	add := func(typeName string, entry catalog.Entry) {
		if module := moduleOf(typeName); !isModule || module == only {
			modules[module] = append(modules[module], Entry{Link{typeName, PathOf(typeName)}, entry.Summary, entry.Deprecated})
		}
	}
	var titles []string
	for _, listing := range listings {
		for _, entry := range entriesOf(listing) {
			if listing.Name == name {
				add(entry.Type, entry)
			}
			// A paired provider's types are listed with the package that bridges it.
			if listing.Bridges == name && entry.Alias != "" {
				add(entry.Alias, entry)
			}
		}
		if listing.Name == name {
			titles = append(titles, titleOf(listing))
		}
	}
	if len(modules) == 0 {
		return nil, err
	}
	index := &Index{Title: path, Summary: english.Series(titles, "and"), Trail: []Link{root}}
	if isModule {
		index.Trail = append(index.Trail, Link{name, PathOf(name)})
	}
	for _, module := range slices.Sorted(maps.Keys(modules)) {
		group := Group{Entries: modules[module]}
		if module != "" && !isModule {
			group.Heading = Link{module, PathOf(name + "/" + module)}
		}
		index.Groups = append(index.Groups, group)
	}
	return index, err
}
