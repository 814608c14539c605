// Package tfprovider reads the schema of a Terraform provider, stores it compactly, and cuts it
// into one model.Schema per type.
package tfprovider

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"formwork/internal/model"
)

// Provider is one provider at one version.
type Provider struct {
	// Name is the local name, such as `aws`. Source leaves out the host of a public registry.
	Name, Source, Version string
	// Rules holds, by type, what is known beyond the schema.
	Rules map[string][]model.Rule
	// Probed means that Rules came from the provider's own validators.
	Probed bool

	// roots holds each type's position in shapes.
	roots  map[string]int
	shapes []shape
	// settings is what a `provider` block cannot do without.
	settings requiredSettings
}

type requiredSettings struct {
	Blocks    []string `json:"blocks,omitempty"`
	Arguments []string `json:"arguments,omitempty"`
}

// shape is a block, an object or a tuple. It refers only to shapes before it.
type shape struct {
	Description string  `json:"description,omitempty"`
	Deprecated  bool    `json:"deprecated,omitempty"`
	Fields      []field `json:"fields,omitempty"`
}

// field is an attribute or a nested block.
type field struct {
	Name string `json:"name,omitempty"`
	// Type lists the kinds from the outside in, as in `map list string`.
	Type string `json:"type"`
	// Shape is the position of the object or tuple that Type ends in.
	Shape       int    `json:"shape,omitempty"`
	Use         use    `json:"use,omitempty"`
	Block       bool   `json:"block,omitempty"`
	MinItems    int    `json:"min,omitempty"`
	MaxItems    int    `json:"max,omitempty"`
	Sensitive   bool   `json:"sensitive,omitempty"`
	WriteOnly   bool   `json:"writeOnly,omitempty"`
	Deprecated  bool   `json:"deprecated,omitempty"`
	Description string `json:"description,omitempty"`
}

// use says who gives a field its value.
type use string

const (
	optional use = ""
	required use = "required"
	computed use = "computed"
	// defaulted is computed unless it is set.
	defaulted use = "defaulted"
	// member belongs to an object type, and must be written even if only as null.
	member use = "member"
)

// The kinds in a field's Type.
const (
	kindString  = "string"
	kindNumber  = "number"
	kindBool    = "bool"
	kindDynamic = "dynamic"
	kindList    = "list"
	kindSet     = "set"
	kindMap     = "map"
	kindObject  = "object"
	kindTuple   = "tuple"
)

func (f *field) hasShape() bool {
	return strings.HasSuffix(f.Type, kindObject) || strings.HasSuffix(f.Type, kindTuple)
}

// Types lists the resources, data sources and provider settings, sorted.
func (p *Provider) Types() []string { return slices.Sorted(maps.Keys(p.roots)) }

// WithoutProse returns the provider with none of its descriptions.
func (p *Provider) WithoutProse() *Provider { return p.extract(p.Types(), false) }

// extract returns a provider with only these types, and the shapes that they reach.
func (p *Provider) extract(types []string, keepProse bool) *Provider {
	part := &Provider{Name: p.Name, Source: p.Source, Version: p.Version, Probed: p.Probed, settings: p.settings, roots: map[string]int{}, Rules: map[string][]model.Rule{}}
	table, moved := newShapeTable(), map[int]int{}
	var move func(position int) int
	move = func(position int) int {
		if to, done := moved[position]; done {
			return to
		}
		copied := p.shapes[position]
		copied.Fields = slices.Clone(copied.Fields)
		for i := range copied.Fields {
			f := &copied.Fields[i]
			if f.hasShape() {
				f.Shape = move(f.Shape)
			}
			if !keepProse {
				f.Description = ""
			}
		}
		if !keepProse {
			copied.Description = ""
		}
		moved[position] = table.add(copied)
		return moved[position]
	}
	for _, typeName := range types {
		part.roots[typeName] = move(p.roots[typeName])
		if rules := p.Rules[typeName]; len(rules) > 0 {
			part.Rules[typeName] = rules
		}
	}
	part.shapes = table.shapes
	return part
}

// shapeTable holds equal shapes once.
type shapeTable struct {
	shapes    []shape
	positions map[string]int
}

func newShapeTable() *shapeTable { return &shapeTable{positions: map[string]int{}} }

func (t *shapeTable) add(s shape) int {
	content, _ := json.Marshal(s) // it is only plain values
	position, known := t.positions[string(content)]
	if !known {
		position = len(t.shapes)
		t.shapes, t.positions[string(content)] = append(t.shapes, s), position
	}
	return position
}
