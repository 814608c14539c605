package hcl

import (
	"formwork/conformance/judge"
	"formwork/internal/model"
)

// cloud is a stand-in provider, and what is known about it apart from Formwork's mappings.
// Values are what encoding/json decodes, with json.Number for numbers.
type cloud interface {
	// source is the provider's address in `required_providers`.
	source() string
	schema() *providerSchema
	// create returns the computed attributes of a resource or data source. They depend on nothing
	// but its arguments, since a provider is never told a block's name.
	create(typeName string, arguments map[string]any) (map[string]any, error)
	// arrived restates a resource's attributes in the state. Sensitive lists the paths that are marked.
	arrived(typeName string, attributes map[string]any, sensitive []model.Path) judge.Resource

	// typeOf returns the Terraform type of a Pulumi token, or "".
	typeOf(token string) string
	// expect returns what should arrive for a Pulumi resource, whose inputs may hold secrets.
	expect(token, name string, inputs map[string]any) expectation
}

// expectation is a resource as it should be deployed.
type expectation struct {
	judge.Resource
	// read returns what a reference to the resource's outputs yields, if anything.
	read func(model.Path) (any, bool)
}

// follow returns the value at a path inside a plain value.
func follow(v any, path model.Path) (any, bool) {
	for _, step := range path {
		items, _ := v.([]any)
		entries, _ := v.(map[string]any)
		entry, exists := entries[step.Key]
		switch {
		case step.IsIndex && step.Index < len(items):
			v = items[step.Index]
		case !step.IsIndex && exists:
			v = entry
		default:
			return nil, false
		}
	}
	return v, true
}
