package yaml

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"formwork/internal/model"
)

// keptEntries are the imported entries of one mapping that have not been written back yet.
type keptEntries struct {
	path    model.Path
	entries []model.Entry
}

func (k *keptEntries) take(key string) (text string, found bool) {
	i := slices.IndexFunc(k.entries, func(entry model.Entry) bool { return entry.Key == key })
	if i < 0 {
		return "", false
	}
	text = k.entries[i].Value.Text
	k.entries = slices.Concat(k.entries[:i], k.entries[i+1:])
	return text, true
}

// setting writes the kept entry with that key if there is one, and else the text unless it is empty.
func (w *printer) setting(kept *keptEntries, key, text string) {
	if imported, found := kept.take(key); found {
		w.keptEntry(kept.path, key, imported)
	} else if text != "" {
		w.key(key)
		w.text(text)
	}
}

// section writes a mapping of count entries, followed by those of the kept entry with that key.
func (w *printer) section(kept *keptEntries, key string, count int, entry func(i int)) {
	imported, found := kept.take(key)
	if count == 0 {
		if found {
			w.keptEntry(kept.path, key, imported)
		}
		return
	}
	w.key(key)
	w.Block("", "", func() {
		for i := range count {
			entry(i)
		}
		if found {
			w.Span(kept.path.Key(key), func() { w.moreEntries(kept.path.Key(key), imported) })
		}
	})
}

func (w *printer) remaining(kept *keptEntries) {
	for _, entry := range kept.entries {
		w.keptEntry(kept.path, entry.Key, entry.Value.Text)
	}
}

func (w *printer) keptEntry(parent model.Path, key, text string) {
	w.Span(parent.Key(key), func() {
		w.key(key)
		w.source(parent.Key(key), text, afterKey)
	})
}

func (w *printer) moreEntries(path model.Path, text string) {
	node, lines := parseSource(text)
	switch {
	case node == nil || node.Kind != yaml.MappingNode:
		w.errorf(path, "The imported %q is left out, because it is not a mapping that other entries can join.", path.Last().Key)
	case node.Style&yaml.FlowStyle == 0:
		w.lines(lines)
	case len(node.Content) > 0:
		node.Style = 0
		block, _ := yaml.Marshal(node)
		w.lines(splitLines(string(block)))
	}
}

// source writes imported YAML back, at the current indentation.
func (w *printer) source(path model.Path, text string, at position) {
	node, lines := parseSource(text)
	switch {
	case node == nil:
		w.errorf(path, "This is printed as plain text, because it is not one YAML value.")
		w.text(escapeDollars(text))
	case node.Kind == yaml.ScalarNode && len(lines) > 1 && node.Tag == "!!str":
		// A block's indentation depends on where it stands, so it is spelled anew.
		w.text(node.Value)
	case len(lines) == 1 && (node.Kind == yaml.ScalarNode || node.Style&yaml.FlowStyle != 0):
		w.Line(" ", lines[0])
	default:
		w.nested(at, func() { w.lines(lines) })
	}
}

// parseSource returns no node unless the text is a single value that stays one when it is indented.
func parseSource(text string) (*yaml.Node, []string) {
	lines := splitLines(text)
	var alone, nested yaml.Node
	if yaml.Unmarshal([]byte(strings.Join(lines, "\n")+"\n"), &alone) != nil || len(alone.Content) == 0 ||
		yaml.Unmarshal([]byte("key:\n"+indent+strings.Join(lines, "\n"+indent)), &nested) != nil ||
		len(nested.Content[0].Content) != 2 || nested.Content[0].Content[1].Kind != alone.Content[0].Kind {
		return nil, nil
	}
	return alone.Content[0], lines
}

func splitLines(text string) []string {
	return strings.Split(strings.TrimSuffix(strings.ReplaceAll(text, "\r\n", "\n"), "\n"), "\n")
}
