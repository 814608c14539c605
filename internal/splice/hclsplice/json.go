package hclsplice

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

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
	before := f.asJSON(nil)
	after := changed.asJSON(before)
	return yamlsplice.MergeJSON(f.json, before.PlainJSON(), after.PlainJSON())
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

// asJSON translates the file. A block stays in a list where the earlier translation has one, and that loses its blocks' remarks. It may be nil.
func (f *file) asJSON(earlier *model.Value) *model.Value {
	if len(f.root.Children) > 0 && !isBlocks(f.root.Children[0]) {
		return valueAsJSON(f.root, asLiteral)
	}
	return bodyAsJSON(f.root, "", earlier)
}

func bodyAsJSON(body *splice.Node, blockType string, earlier *model.Value) *model.Value {
	object := model.NewMap()
	for _, entry := range body.Children {
		if !isBlocks(entry) {
			object = object.With(model.Path{}.Key(entry.Key), valueAsJSON(entry, readingOf(blockType, entry.Key)))
			continue
		}
		for _, n := range written(entry) {
			block := blockOf(n)
			place := model.Path{}.Key(block.Type)
			for _, label := range block.Labels {
				place = place.Key(label)
			}
			others, like := object.At(place), earlier.At(place)
			dropRemarks(like)
			isListed := others != nil || like.Is(model.List)
			if !others.Is(model.List) && others != nil {
				others = model.NewList(others)
			}
			if like.Is(model.List) {
				like = like.Nth(min(others.Len(), like.Len()-1))
			}
			value := bodyAsJSON(n, block.Type, like)
			if isListed {
				value = model.NewList(append(cmp.Or(others, model.NewList()).Items, value)...)
			}
			object = object.With(place, value)
		}
	}
	return object
}

// dropRemarks takes the "//" keys out of objects that have turned out to be blocks. Neither translation then has them, so the merge leaves them alone.
func dropRemarks(blocks *model.Value) {
	if blocks == nil {
		return
	}
	blocks.Entries = slices.DeleteFunc(blocks.Entries, func(entry model.Entry) bool { return entry.Key == "//" })
	for _, item := range blocks.Items {
		dropRemarks(item)
	}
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
			} else {
				value.Entries = append(value.Entries, model.Entry{Key: keyAsJSON(child, escape), Value: valueAsJSON(child, as)})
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

// keyAsJSON returns the key of an object's entry. In JSON every key is a template.
func keyAsJSON(entry *splice.Node, escape func(string) string) string {
	code := entry.File.Text[entry.From:entry.KeyEnd]
	if hclsyntax.ValidIdentifier(code) || strings.Trim(code, "0123456789") == "" {
		return code
	} else if text, isText := templateText(code, escape); isText {
		return text
	}
	return "${" + code + "}"
}
