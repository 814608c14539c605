package hclsplice

import (
	"slices"
	"strings"

	"formwork/internal/hclfile"
	"formwork/internal/model"
	"formwork/internal/splice"
	"formwork/internal/splice/yamlsplice"
)

// inJSON applies to a JSON file the edits that were made in its translation to the native syntax.
func (f *file) inJSON(native string) (string, error) {
	changed, err := parse(f.Name, native)
	if err != nil {
		return "", err
	}
	return yamlsplice.MergeJSON(f.json, f.asJSON().JSON(), changed.asJSON().JSON())
}

// reading says how Terraform reads a string in the JSON syntax.
type reading int

const (
	asTemplate reading = iota
	asLiteral
	asCode
)

func readingOf(blockType, argument string) reading {
	switch {
	case slices.Contains([]string{"depends_on", "provider", "providers", "ignore_changes", "replace_triggered_by", "configuration_aliases", "iterator"}, argument),
		blockType == "variable" && argument == model.TypeKey, identifiedBy[blockType] != "" && argument != "id":
		return asCode
	case blockType == "variable", blockType == "backend", blockType == "output" && argument == model.DescriptionKey:
		return asLiteral
	}
	return asTemplate
}

func (f *file) asJSON() *model.Value {
	if len(f.root.Children) > 0 && !isBlocks(f.root.Children[0]) {
		return valueAsJSON(f.root, asLiteral)
	}
	return bodyAsJSON(f.root, "")
}

func bodyAsJSON(body *splice.Node, blockType string) *model.Value {
	object := model.NewMap()
	for _, entry := range body.Children {
		if !isBlocks(entry) {
			object = object.With(model.Path{}.Key(entry.Key), valueAsJSON(entry, readingOf(blockType, entry.Key)))
			continue
		}
		for _, n := range written(entry) {
			block := blockOf(n)
			place, value := model.Path{}.Key(block.Type), bodyAsJSON(n, block.Type)
			for _, label := range block.Labels {
				place = place.Key(label)
			}
			if earlier := object.At(place); earlier.Is(model.List) {
				value = model.NewList(append(earlier.Items, value)...)
			} else if earlier != nil {
				value = model.NewList(earlier, value)
			}
			object = object.With(place, value)
		}
	}
	return object
}

func valueAsJSON(n *splice.Node, as reading) *model.Value {
	code, escape := n.File.Text[n.Start:n.End], hclfile.EscapeInHeredoc
	if as != asTemplate {
		escape = func(text string) string { return text }
	}
	if n.Kind != splice.Leaf && n.Meaning == "" {
		value := map[splice.Kind]*model.Value{splice.List: model.NewList(), splice.Map: model.NewMap()}[n.Kind]
		for _, child := range n.Children {
			if n.Kind == splice.List {
				value.Items = append(value.Items, valueAsJSON(child, as))
			} else if key := child.Key; strings.HasPrefix(n.File.Text[child.From:], "(") {
				value.Entries = append(value.Entries, model.Entry{Key: "${" + key + "}", Value: valueAsJSON(child, as)})
			} else {
				value.Entries = append(value.Entries, model.Entry{Key: key, Value: valueAsJSON(child, as)})
			}
		}
		return value
	}
	text, isText := templateText(code, escape)
	switch _, notANumber := model.ParseNumber(code); {
	case notANumber == nil:
		return model.NewNumber(code)
	case code == "null":
		return model.NewNull()
	case code == "true" || code == "false":
		return model.NewBool(code == "true")
	case isText:
		return model.NewString(text)
	case as == asCode:
		return model.NewString(code)
	case isHeredoc(n):
		code += "\n"
	}
	return model.NewString("${" + code + "}")
}
