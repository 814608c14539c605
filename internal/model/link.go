package model

import (
	"slices"
	"strings"
)

// Link says which outputs of one type a field takes. Its names are Terraform's.
type Link struct {
	Type string `json:"type"`
	// IsData marks a type that is only a data source.
	IsData bool `json:"data,omitempty"`
	// Outputs are paths. The first is the usual one, and the field takes the rest equally.
	Outputs []string `json:"outputs"`
	// Wrong holds the outputs that the field surely does not take.
	Wrong []string `json:"wrong,omitempty"`
}

// ProjectType returns the link's type as a project writes it.
func (l Link) ProjectType() string {
	if l.IsData {
		return DataPrefix + l.Type
	}
	return l.Type
}

// LinkTo returns the index of the link that leads to a resource with that schema, or -1.
// A data source counts as the resource that it reads.
func LinkTo(links []Link, source *Schema) int {
	return slices.IndexFunc(links, func(link Link) bool {
		return source != nil && source.Terraform != nil && source.Terraform.Type == link.Type
	})
}

// OutputAmong returns the index of an output among a link's paths, or -1. It ignores case and underscores, so Pulumi's names match too.
func OutputAmong(paths []string, output Path) int {
	spelled := strings.ReplaceAll(output.String(), "_", "")
	return slices.IndexFunc(paths, func(path string) bool { return strings.EqualFold(strings.ReplaceAll(path, "_", ""), spelled) })
}

// PropertyAt returns the property at a path among the inputs, or nil.
// For an item of a list or a map, it returns the collection's property.
func (s *Schema) PropertyAt(path Path) *Property {
	for path.Last().IsIndex {
		path = path.Parent()
	}
	holder := s.TypeAt(path.Parent())
	if len(path) == 0 || holder == nil || holder.Kind != ObjectType {
		return nil
	} else if len(path) == 1 {
		return s.Property(path[0].Key)
	}
	return s.Definitions[holder.Token].Property(path.Last().Key)
}
