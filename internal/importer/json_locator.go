package importer

import (
	"bytes"
	"encoding/json"
	"slices"
	"sync"
	"unicode/utf8"

	"formwork/internal/model"
)

// jsonPlace is where an item, or an entry's key, starts.
type jsonPlace struct {
	position model.Position
	key      string
	children []*jsonPlace
}

// jsonLocator finds paths in valid JSON. It reads the text only when it is first asked.
func jsonLocator(text []byte) func(model.Path) model.Position {
	root := sync.OnceValue(func() *jsonPlace {
		s := &jsonScanner{text: text, tokens: json.NewDecoder(bytes.NewReader(text)), position: model.Position{Line: 1, Column: 1}}
		s.tokens.UseNumber()
		return s.scan(false)
	})
	return func(path model.Path) model.Position {
		place := root()
		for _, step := range path {
			i := step.Index
			if !step.IsIndex {
				i = slices.IndexFunc(place.children, func(child *jsonPlace) bool { return child.key == step.Key })
			}
			if i < 0 || i >= len(place.children) {
				break
			}
			place = place.children[i]
		}
		return place.position
	}
}

type jsonScanner struct {
	text   []byte
	tokens *json.Decoder
	// position is that of the byte at offset.
	position model.Position
	offset   int
}

func (s *jsonScanner) scan(hasKey bool) *jsonPlace {
	place := &jsonPlace{position: s.nextTokenPosition()}
	token, _ := s.tokens.Token()
	if hasKey {
		place.key, _ = token.(string)
		token, _ = s.tokens.Token()
	}
	if delimiter, ok := token.(json.Delim); ok {
		for s.tokens.More() {
			place.children = append(place.children, s.scan(delimiter == '{'))
		}
		_, _ = s.tokens.Token()
	}
	return place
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
