package importer

import (
	"bytes"
	"encoding/json"
	"slices"
	"sync"
	"unicode/utf8"

	"formwork/internal/model"
)

// jsonNode is a value in JSON text. Its position is that of its key, if it has one.
type jsonNode struct {
	position model.Position
	key      string
	children []*jsonNode
}

// jsonLocator finds paths in valid JSON. It reads the text only when it is first asked.
func jsonLocator(text []byte) func(model.Path) model.Position {
	root := sync.OnceValue(func() *jsonNode {
		s := &jsonScanner{text: text, tokens: json.NewDecoder(bytes.NewReader(text)), position: model.Position{Line: 1, Column: 1}}
		s.tokens.UseNumber()
		return s.scan(false)
	})
	return func(path model.Path) model.Position {
		node := root()
		for _, step := range path {
			i := step.Index
			if !step.IsIndex {
				i = slices.IndexFunc(node.children, func(child *jsonNode) bool { return child.key == step.Key })
			}
			if i < 0 || i >= len(node.children) {
				break
			}
			node = node.children[i]
		}
		return node.position
	}
}

type jsonScanner struct {
	text   []byte
	tokens *json.Decoder
	// position is that of the byte at offset.
	position model.Position
	offset   int
}

func (s *jsonScanner) scan(hasKey bool) *jsonNode {
	node := &jsonNode{position: s.nextTokenPosition()}
	token, _ := s.tokens.Token()
	if hasKey {
		node.key, _ = token.(string)
		token, _ = s.tokens.Token()
	}
	if delimiter, ok := token.(json.Delim); ok {
		for s.tokens.More() {
			node.children = append(node.children, s.scan(delimiter == '{'))
		}
		_, _ = s.tokens.Token()
	}
	return node
}

func (s *jsonScanner) nextTokenPosition() model.Position {
	start := len(s.text) - len(bytes.TrimLeft(s.text[s.tokens.InputOffset():], ", \t\r\n"))
	passed := s.text[s.offset:start]
	if lastBreak := bytes.LastIndexByte(passed, '\n'); lastBreak >= 0 {
		s.position = model.Position{Line: s.position.Line + bytes.Count(passed, []byte("\n")), Column: 1}
		passed = passed[lastBreak+1:]
	}
	s.position.Column += utf8.RuneCount(passed)
	s.offset = start
	return s.position
}
