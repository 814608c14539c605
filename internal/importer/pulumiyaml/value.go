package pulumiyaml

import (
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"formwork/internal/model"
	"formwork/internal/yamlnode"
)

const functionPrefix = "fn::"

// An account or a phone number can start with what a number does not keep.
var digitsWithPrefix = regexp.MustCompile(`^[+0]\d+$`)

// value reads node, and records that it is written at start: its key, or itself.
func (r *reader) value(path model.Path, start, node *yaml.Node) *model.Value {
	var v *model.Value
	switch node.Kind {
	case yaml.MappingNode:
		v = r.mapping(path, node)
	case yaml.SequenceNode:
		v = model.NewList()
		for i, item := range node.Content {
			v.Items = append(v.Items, r.value(path.Index(i), item, item))
		}
	default:
		v = r.scalar(path, node)
	}
	r.places.Value(v, yamlnode.Position(start))
	return v
}

func (r *reader) scalar(path model.Path, node *yaml.Node) *model.Value {
	if !strings.HasPrefix(node.ShortTag(), "!!") {
		r.diagnostics = append(r.diagnostics, model.Errorf(path, "Pulumi YAML does not know the tag %s. If it is part of the text, put the text in quotes.", node.Tag))
		return r.source(node)
	}
	literal := yamlnode.Literal(node)
	if literal.Is(model.Number) && digitsWithPrefix.MatchString(node.Value) {
		r.diagnostics = append(r.diagnostics, model.Warningf(path, "YAML reads %s as the number %s. If it is text, put it in quotes.", node.Value, literal.Text))
	}
	if !literal.Is(model.String) {
		return literal
	}
	v, err := model.ParseInterpolated(literal.Text)
	if err != nil {
		r.diagnostics = append(r.diagnostics, model.Errorf(path, "In this text, %s.", err))
		return literal
	}
	if slices.ContainsFunc(v.References(), func(target model.Path) bool { return r.opaque[target[0].Key] }) {
		return r.source(node)
	}
	return v
}

// inputs reads a resource's properties, whose keys are plain names.
func (r *reader) inputs(path model.Path, start, node *yaml.Node) *model.Value {
	inputs := model.NewMap()
	for key, value := range yamlnode.Pairs(node) {
		inputs.Entries = append(inputs.Entries, model.Entry{Key: key.Value, Value: r.value(path.Key(key.Value), key, value)})
	}
	r.places.Value(inputs, yamlnode.Position(start))
	return inputs
}

func (r *reader) mapping(path model.Path, node *yaml.Node) *model.Value {
	if isCall(node) {
		return r.call(path, node)
	}
	result := model.NewMap()
	for key := range yamlnode.Pairs(node) {
		// Pulumi reads keys as it reads text, so one can hold a reference.
		literal, err := model.ParseInterpolated(key.Value)
		if err != nil || !literal.Is(model.String) {
			return r.source(node)
		}
		result.Entries = append(result.Entries, model.Entry{Key: literal.Text})
	}
	for i := range result.Entries {
		result.Entries[i].Value = r.value(path.Key(result.Entries[i].Key), node.Content[2*i], node.Content[2*i+1])
	}
	return result
}

func sourceOf(node *yaml.Node) *model.Value {
	var text strings.Builder
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	_ = encoder.Encode(node) // what the library has parsed, it can write to memory
	return &model.Value{Kind: model.Source, Language: model.YAMLSource, Text: strings.TrimSuffix(text.String(), "\n")}
}
