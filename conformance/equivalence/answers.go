package equivalence

import (
	"maps"
	"slices"

	"github.com/pulumi/pulumi/pkg/v3/codegen/schema"

	"formwork/conformance/judge"
)

// answers returns mocks that give what OpenTofu's did: the arguments back, with the same computed values and secrets.
func (o *original) answers() (mocks []judge.Mock) {
	for _, in := range o.instances {
		object := blockShape(in.block)
		state := in.expectedObject(in.Values, nil, object, in.outputs, in.kind()+" ")
		// The bridge leaves out a block that the provider does, even where Pulumi's schema requires it.
		state.Required = slices.DeleteFunc(slices.Clone(state.Required), func(name string) bool {
			_, object := in.resolve(state.Properties[name].TypeSpec)
			return object != nil
		})
		mock := judge.Mock{Type: in.token, Outputs: asMap(in.answer(state))}
		for field, property := range in.pair(in.kind()+" ", object.kind.AttributeTypes(), in.outputs.Properties) {
			if value := mock.Outputs[property]; value != nil && holdsMark(in.Sensitive[field]) {
				mock.Outputs[property] = judge.Secret(value)
			}
		}
		if in.isLookup() {
			given := in.arguments()
			mock.Arguments = slices.Sorted(slices.Values(judge.Leaves("", plain(given))))
			for _, name := range slices.Sorted(maps.Keys(in.Writes)) {
				mock.Writes = append(mock.Writes, judge.File{Name: name, Text: in.Writes[name]})
			}
		} else if mock.Name, mock.ID = in.logicalName(), "id"; in.Values["id"] != nil {
			mock.ID = asText(in.Values["id"])
		}
		mocks = append(mocks, mock)
	}
	return mocks
}

func holdsMark(marks any) bool {
	items, _ := marks.([]any)
	return marks == true || slices.ContainsFunc(items, holdsMark) || slices.ContainsFunc(slices.Collect(maps.Values(asMap(marks))), holdsMark)
}

// plain returns an expected value as JSON.
func plain(value any) any { return rebuild(value, plain) }

// answer is plain as a provider would say it: with only the fields that its schema has, with all that it requires,
// and with the items of a set of scalars not in Terraform's order.
func (p partner) answer(value any) any {
	result := rebuild(value, p.answer)
	switch value := value.(type) {
	case localFile:
		return nil
	case several:
		return p.answer(value[0])
	case unordered:
		if items, _ := result.([]any); len(items) > 0 && asMap(items[0]) == nil {
			slices.Reverse(items)
		}
	case record:
		fields := asMap(result)
		maps.DeleteFunc(fields, func(name string, _ any) bool {
			_, isKnown := value.Properties[name]
			return !isKnown
		})
		for _, name := range value.Required {
			if fields[name] == nil {
				fields[name] = p.zero(value.Properties[name].TypeSpec)
			}
		}
	}
	return result
}

func (p partner) zero(t schema.TypeSpec) any {
	t, named := p.resolve(t)
	if named != nil {
		return p.answer(record{ObjectTypeSpec: *named})
	}
	return map[string]any{"string": "", "boolean": false, "integer": 0.0, "number": 0.0, "array": []any{}, "object": map[string]any{}}[t.Type]
}

// rebuild drops the outermost allowance of an expected value, and converts its parts.
func rebuild(value any, convert func(any) any) any {
	switch value := value.(type) {
	case record:
		return rebuild(value.fields, convert)
	case unordered:
		return rebuild([]any(value), convert)
	case several:
		return rebuild([]any(value), convert)
	case noBlocks:
		return []any{}
	case hidden:
		return convert(value.value)
	case untyped:
		return value.value
	case localFile:
		return string(value)
	case document:
		return string(value)
	case map[string]any:
		entries := map[string]any{}
		for key, entry := range value {
			if entry = convert(entry); entry != nil {
				entries[key] = entry
			}
		}
		return entries
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = convert(item)
		}
		return items
	}
	return value
}
