package pulumi

import (
	"iter"
	"maps"
	"strings"

	"formwork/internal/model"
)

// hasNamesake reports whether a type or a resource has the module and the name of a dangling token.
func (p *Package) hasNamesake(dangling string) bool {
	if strings.Count(dangling, ":") != 2 {
		return false
	}
	for _, tokens := range []iter.Seq[string]{maps.Keys(p.spec.Types), maps.Keys(p.spec.Resources)} {
		for token := range tokens {
			if model.TokenName(token) == model.TokenName(dangling) && p.module(token) == p.module(dangling) {
				return true
			}
		}
	}
	return false
}

// markShadowed finds the enums that a resource of the same name hides in their module.
func (p *Package) markShadowed() {
	key := func(d *model.Definition) string { return d.Module + ":" + d.Name() }
	resources := map[string]bool{}
	for _, resource := range p.resources {
		resources[key(&resource.Definition)] = true
	}
	for _, definition := range p.definitions {
		definition.Shadowed = len(definition.Values) > 0 && resources[key(definition)]
	}
}

// markOutputOnly finds the fields of an object that the resource with the same token does not take as inputs.
func (p *Package) markOutputOnly() {
	for token, resource := range p.resources {
		if object := p.definitions[token]; object != nil {
			for _, property := range object.Properties {
				property.OutputOnly = resource.Property(property.Name) == nil
			}
		}
	}
}
