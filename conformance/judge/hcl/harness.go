package hcl

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"formwork/conformance/judge"
	"formwork/conformance/toolbox"
	"formwork/internal/model"
)

// harness has the real provider's schema. Pulumi's bridge metadata pairs the resources, and the
// bridge's rule for names pairs the fields.
type harness struct {
	provider providerSchema
	types    map[string]string
}

func loadHarness(corpus string) (*harness, error) {
	var schemas struct {
		Providers map[string]providerSchema `json:"provider_schemas"`
	}
	var bridge struct {
		AutoAliasing struct {
			Resources map[string]struct{ Current string }
		} `json:"auto-aliasing"`
	}
	err := errors.Join(
		readGzippedJSON(filepath.Join(corpus, "terraform", "harness-0.35.8.json.gz"), &schemas),
		readGzippedJSON(filepath.Join(corpus, "pulumi", "harness-0.5.7", "bridge-metadata.json.gz"), &bridge))
	h := &harness{provider: schemas.Providers["registry.terraform.io/harness/harness"], types: map[string]string{}}
	for typeName, resource := range bridge.AutoAliasing.Resources {
		h.types[resource.Current] = typeName
	}
	h.provider.DataSources = nil
	return h, err
}

func (*harness) source() string               { return "harness/harness" }
func (h *harness) schema() *providerSchema    { return &h.provider }
func (h *harness) typeOf(token string) string { return h.types[token] }

func (h *harness) create(typeName string, arguments map[string]any) (map[string]any, error) {
	computed := map[string]any{}
	for name, a := range h.provider.Resources[typeName].Block.Attributes {
		switch {
		case !a.Computed || arguments[name] != nil:
		case a.Type == cty.String:
			computed[name] = name + "-" + toolbox.Key(typeName, fmt.Sprint(arguments["name"]), fmt.Sprint(arguments["path"]))
		case a.Type == cty.Bool:
			computed[name] = true
		default:
			computed[name] = nil
		}
	}
	return computed, nil
}

func (h *harness) arrived(typeName string, attributes map[string]any, sensitive []model.Path) judge.Resource {
	inputs := arrange(h.provider.Resources[typeName].Block, attributes)
	return judge.Resource{Type: typeName, Inputs: marked(inputs, sensitive, nil).(map[string]any)}
}

func (h *harness) expect(token, name string, inputs map[string]any) expectation {
	typeName := h.types[token]
	b := h.provider.Resources[typeName].Block
	if inputs["name"] == nil && b.Attributes["name"].Required {
		inputs["name"] = name
	}
	plain, _ := reveal(inputs)
	attributes := arrange(b, plain.(map[string]any))
	computed, _ := h.create(typeName, attributes)
	maps.Copy(attributes, computed)

	resource := judge.Resource{Type: typeName, Inputs: maps.Clone(attributes)}
	for key, value := range inputs {
		resource.Inputs[b.nameOf(key)] = inNotation(withSecretsOf(value, attributes[b.nameOf(key)]))
	}
	return expectation{resource, func(path model.Path) (any, bool) {
		value, exists := b.read(attributes, path)
		return echoed(inputs, path, value), exists
	}}
}

// nameOf returns the attribute or block that the bridge gives a Pulumi name: the same words, in the
// plural for a collection. Any other name stays as it is, and so shows up as a difference.
func (b block) nameOf(pulumiName string) string {
	for _, plural := range []string{"", "s"} {
		for _, name := range slices.AppendSeq(slices.Collect(maps.Keys(b.Attributes)), maps.Keys(b.BlockTypes)) {
			if strings.EqualFold(strings.ReplaceAll(name, "_", "")+plural, pulumiName) {
				return name
			}
		}
	}
	return pulumiName
}

// arrange returns an object, under Pulumi's names or Terraform's, as the state holds it: null for an
// unset attribute, a list for each type of block. Sets are put in order.
func arrange(b block, object map[string]any) map[string]any {
	arranged := map[string]any{}
	for name := range b.Attributes {
		arranged[name] = nil
	}
	for key, value := range object {
		arranged[b.nameOf(key)] = value
	}
	for name, a := range b.Attributes {
		if items, ok := arranged[name].([]any); ok && a.Type.IsSetType() {
			arranged[name] = asSet(items)
		}
	}
	for name, nested := range b.BlockTypes {
		items, isList := arranged[name].([]any)
		if !isList {
			items = []any{arranged[name]}
		}
		blocks := []any{}
		for _, item := range items {
			if fields, ok := item.(map[string]any); ok {
				blocks = append(blocks, arrange(nested.Block, fields))
			}
		}
		if nested.NestingMode == "set" {
			blocks = asSet(blocks)
		}
		arranged[name] = blocks
	}
	return arranged
}

func asSet(items []any) []any {
	order := func(item any) string {
		if text, ok := item.(string); ok {
			return text
		}
		data, _ := json.Marshal(item)
		return string(data)
	}
	items = slices.Clone(items)
	slices.SortFunc(items, func(a, b any) int { return cmp.Compare(order(a), order(b)) })
	return slices.CompactFunc(items, func(a, b any) bool { return order(a) == order(b) })
}

// read follows a Pulumi path through an arranged object.
func (b block) read(object any, path model.Path) (any, bool) {
	if len(path) == 0 {
		return object, true
	}
	name := b.nameOf(path[0].Key)
	nested, rest := b.BlockTypes[name], path[1:]
	if nested == nil {
		return follow(object, model.Path{}.Key(name).Join(rest))
	}
	place := model.Path{}.Key(name)
	switch {
	case nested.MaxItems == 1:
		place = place.Index(0)
	case len(rest) > 0:
		place, rest = place.Join(rest[:1]), rest[1:]
	}
	inner, exists := follow(object, place)
	if !exists {
		return nil, false
	}
	return nested.Block.read(inner, rest)
}
