package program

import (
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"formwork/internal/model"
)

func textNode(text string) *yaml.Node {
	node := &yaml.Node{}
	_ = node.Encode(text) // any text can be encoded
	return node
}

func settingNode(e Expr) *yaml.Node {
	node := &yaml.Node{Kind: yaml.ScalarNode}
	add := func(key string, value Expr) {
		if inner := settingNode(value); inner.Tag != "!!null" {
			node.Content = append(node.Content, textNode(key), inner)
		}
	}
	switch e := e.(type) {
	case *Null:
		node.Tag, node.Value = "!!null", "null"
	case *Bool:
		node.Value = strconv.FormatBool(e.Value)
	case *Number:
		node.Value = e.Text
	case *String:
		return textNode(e.Text)
	case *Enum:
		if node.Value = e.Member.Value.Text; e.Member.Value.Is(model.String) {
			return textNode(node.Value)
		}
	case *List:
		node.Kind = yaml.SequenceNode
		for _, item := range e.Items {
			node.Content = append(node.Content, settingNode(item))
		}
	case *Map:
		node.Kind = yaml.MappingNode
		for _, entry := range e.Entries {
			add(entry.Key, entry.Value)
		}
	case *Object:
		node.Kind = yaml.MappingNode
		for _, field := range e.Fields {
			add(field.Property.Name, field.Value)
		}
	case *Secret:
		return settingNode(e.Text)
	case *Local:
		return settingNode(e.Value)
	case *Template: // of locals that are text
		text := ""
		for _, part := range e.Parts {
			text += settingNode(part).Value
		}
		return textNode(text)
	case *Reference, *Call, *JSON, *FileText, *Join, *Source, *Computed, *Repeated, *When, *Awaited:
		panic(Unexpected(e))
	}
	return node
}

func entryText(key, value *yaml.Node) string {
	var text strings.Builder
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	_ = encoder.Encode(&yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{key, value}}) // well-formed nodes can be written to memory
	return text.String()
}
