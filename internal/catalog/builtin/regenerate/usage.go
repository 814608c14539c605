package main

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"formwork/internal/catalog/usage"
	"formwork/internal/english"
	"formwork/internal/model"
	"formwork/internal/pins"
)

var minedProviders = []string{"aws", "azuread", "azurerm", "google", "archive", "random", "tls"}

const (
	// usualWeight is how many of a type's own examples count as much as what is usual for a field of that name.
	usualWeight = 2
	// A name needs this many chances to be set before its share says anything.
	leastChances = 8
)

func buildUsage(ctx context.Context, sdks, provider string) ([]byte, error) {
	packageName := pins.LikelyPulumiPackage(provider)
	sdk, _, err := readDocs(ctx, sdks, packageName)
	if err != nil {
		return nil, err
	}
	o, err := observe(sdk, packageName, provider)
	if err != nil {
		return nil, err
	}
	own, err := readCorrections(provider)
	if err != nil {
		return nil, err
	}
	types, usual := map[string]*usage.Type{}, o.usualShares()
	links := newLinker(o, sdk, own)
	types[usage.AnyType] = &usage.Type{Fields: map[string]int{}}
	for name, share := range usual {
		// A field that its own type's examples set always comes before one that is only usual elsewhere.
		if rank := int(10 * share); rank > 0 {
			types[usage.AnyType].Fields[name] = rank
		}
	}
	for name, schema := range o.types {
		if name == schema.Type {
			types[name] = &usage.Type{Uses: o.objects[place{typeName: name}], Fields: map[string]int{}, Outputs: links.outputUses(schema), Takes: links.of(schema)}
		}
	}
	for at, count := range o.set {
		types[at.typeName].Fields[at.path] = 10 + int(90*(float64(count)+usualWeight*usual[at.name()])/float64(o.objects[at.holder()]+usualWeight))
	}
	own.putFirst(o.types, types)
	own.putReadFirst(types)
	if unused := own.unused(); len(unused) > 0 {
		return nil, fmt.Errorf("corrections.yaml: nothing matches %s", english.Series(unused, "or"))
	}
	maps.DeleteFunc(types, func(_ string, t *usage.Type) bool { return t.Uses+len(t.Fields)+len(t.Takes)+len(t.Outputs) == 0 })
	return usage.Archive(types)
}

// usualShares returns, by name, the share of the places with such an optional field where some example sets it.
func (o *observations) usualShares() map[string]float64 {
	chances, taken := map[string]int{}, map[string]int{}
	for name, schema := range o.types {
		eachField(schema, func(at place, property *model.Property) {
			if name == schema.Type && !property.Required && o.objects[at.holder()] > 0 {
				chances[property.Name]++
				taken[property.Name] += min(o.set[at], 1)
			}
		})
	}
	shares := map[string]float64{}
	for name, count := range chances {
		if count >= leastChances {
			shares[name] = float64(taken[name]) / float64(count)
		}
	}
	return shares
}

// eachField visits the inputs at all depths, the shallowest first. Equal blocks are visited at their first place only.
func eachField(schema *model.Schema, visit func(place, *model.Property)) {
	type object struct {
		at place
		*model.Definition
	}
	queue := []object{{place{typeName: schema.Type}, &schema.Definition}}
	for i := 0; i < len(queue); i++ {
		for _, property := range queue[i].Properties {
			at, inner := queue[i].at.inside(property.Name), schema.Definitions[property.Type.Innermost().Token]
			if visit(at, property); inner != nil && !slices.ContainsFunc(queue, func(seen object) bool { return seen.Definition == inner }) {
				queue = append(queue, object{at, inner})
			}
		}
	}
}
