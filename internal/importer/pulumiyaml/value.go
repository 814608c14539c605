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
			v.Items = append(v.Items, r.child(path, model.Step{Index: i, IsIndex: true}, item, item))
		}
	default:
		v = r.scalar(path, node)
	}
	r.places.Value(v, yamlnode.Position(start))
	r.written[v] = node
	return v
}

// child reads what lies one step inside holder. Most of that is plain text, of which nothing can be reported and so needs no path.
func (r *reader) child(holder model.Path, step model.Step, start, node *yaml.Node) *model.Value {
	if node.Kind != yaml.ScalarNode || node.ShortTag() != "!!str" || strings.Contains(node.Value, "$") {
		return r.value(holder.Join(model.Path{step}), start, node)
	}
	text := model.NewString(node.Value)
	r.places.Value(text, yamlnode.Position(start))
	return text
}

func (r *reader) scalar(path model.Path, node *yaml.Node) *model.Value {
	if !strings.HasPrefix(node.ShortTag(), "!!") {
		r.report(model.Errorf(path, "Pulumi YAML does not know the tag %s. If it is part of the text, put the text in quotes.", node.Tag))
		return r.source(node)
	}
	literal := yamlnode.Literal(node)
	if literal.Is(model.Number) && digitsWithPrefix.MatchString(node.Value) {
		r.report(model.Warningf(path, "YAML reads %s as the number %s. If it is text, put it in quotes.", node.Value, literal.Text))
	}
	if !literal.Is(model.String) {
		return literal
	}
	v, err := model.ParseInterpolated(literal.Text)
	if err != nil {
		v, err = model.ParseInterpolated(withoutSpareDots(literal.Text))
	}
	if err != nil {
		r.report(model.Errorf(path, "In this text, %s.", err))
		return literal
	}
	isOpaque := func(target model.Path) bool {
		return r.isOpaque(target[0].Key) && !slices.Contains(model.BuiltInTypes, target.String()) ||
			r.names[target[0].Key] == optionalValue && !target[1:].HasPrefix(model.Path{}.Key(model.ValueKey))
	}
	if slices.ContainsFunc(v.References(), isOpaque) {
		return r.source(node)
	}
	v.Walk(func(part *model.Value) {
		switch {
		case !part.Is(model.Reference):
		case r.isOpaque(part.Target[0].Key):
			part.Target = model.Path{}.Key(r.builtInVariable(part.Target, node))
		case r.names[part.Target[0].Key] == optionalValue:
			part.Target = slices.Delete(part.Target, 1, 2)
		}
	})
	return v
}

var (
	plainReference = regexp.MustCompile(`\$\$|\$\{(?:"[^"]*"|[^}"])*\}`)
	spareDots      = regexp.MustCompile(`("[^"]*")|\.+([.\[}])`)
)

// withoutSpareDots removes the dots that the runtime passes over, as in `${hosts.[0]}`.
func withoutSpareDots(text string) string {
	return plainReference.ReplaceAllStringFunc(text, func(reference string) string { return spareDots.ReplaceAllString(reference, "$1$2") })
}

// inputs reads a resource's properties, whose keys are plain names.
func (r *reader) inputs(path model.Path, start, node *yaml.Node) *model.Value {
	inputs := model.NewMap()
	for key, value := range yamlnode.Pairs(node) {
		inputs.Entries = append(inputs.Entries, model.Entry{Key: key.Value, Value: r.child(path, model.Step{Key: key.Value}, key, value)})
	}
	r.places.Value(inputs, yamlnode.Position(start))
	return inputs
}

func (r *reader) mapping(path model.Path, node *yaml.Node) *model.Value {
	if isCall(node) {
		return r.call(path, node)
	}
	result := model.NewMap()
	result.Entries = slices.Grow(result.Entries, len(node.Content)/2)
	for key := range yamlnode.Pairs(node) {
		if !strings.Contains(key.Value, "$") {
			result.Entries = append(result.Entries, model.Entry{Key: key.Value})
			continue
		}
		// Pulumi reads keys as it reads text, so one can hold a reference.
		literal, err := model.ParseInterpolated(key.Value)
		if err != nil || !literal.Is(model.String) {
			return r.source(node)
		}
		result.Entries = append(result.Entries, model.Entry{Key: literal.Text})
	}
	for i := range result.Entries {
		result.Entries[i].Value = r.child(path, model.Step{Key: result.Entries[i].Key}, node.Content[2*i], node.Content[2*i+1])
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
