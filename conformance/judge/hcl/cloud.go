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
	arrived(typeName string, attributes map[string]any, sensitive [][]any) judge.Resource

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

// secret wraps a value that must arrive marked as sensitive.
type secret struct{ value any }

// reveal returns v without its wrappers, and whether it had any.
func reveal(v any) (plain any, wasSecret bool) {
	inner := func(v any) any {
		plain, was := reveal(v)
		wasSecret = wasSecret || was
		return plain
	}
	switch v := v.(type) {
	case secret:
		return inner(v.value), true
	case []any:
		items := make([]any, len(v))
		for i, item := range v {
			items[i] = inner(item)
		}
		return items, wasSecret
	case map[string]any:
		entries := make(map[string]any, len(v))
		for key, entry := range v {
			entries[key] = inner(entry)
		}
		return entries, wasSecret
	}
	return v, false
}

func markedIf(isSecret bool, v any) any {
	if isSecret {
		return judge.Secret(v)
	}
	return v
}

func secretIf(isSecret bool, v any) any {
	if isSecret {
		return secret{v}
	}
	return v
}

// secretAt reports whether a path among a resource's inputs meets a secret. As in Pulumi, one secret
// item makes a whole list secret.
func secretAt(v any, path model.Path) bool {
	if entries, ok := v.(map[string]any); ok && len(path) > 0 {
		return secretAt(entries[path[0].Key], path[1:])
	}
	_, isSecret := reveal(v)
	return isSecret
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
