package pulumi

import "formwork/internal/model"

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
