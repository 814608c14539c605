package yamlsplice

import (
	"cmp"
	"errors"
	"strings"

	"go.yaml.in/yaml/v3"

	"formwork/internal/splice"
)

// MergeJSON makes in a JSON object the change between two others. JSON is YAML in its flow style.
func MergeJSON(own, before, after string) (string, error) {
	d, err := parse("", own)
	old, oldErr := parse("", yamlSafe.Replace(before))
	wanted, newErr := parse("", yamlSafe.Replace(after))
	if err = cmp.Or(err, oldErr, newErr); err != nil {
		return "", err
	}
	w := newWriter(d)
	unwrap(d.root, old.root)
	if changesWhatIsSplit(d.root, old.root, wanted.root) || !w.Entries(d.root, old.root, wanted.root) {
		return "", errors.New("its JSON splits one section over several objects")
	}
	text := w.finish()
	written, err := parse("", text)
	if err != nil {
		return "", err
	}
	if unwrap(written.root, wanted.root); !splice.Shows(written.root, old.root, wanted.root, says) {
		return "", splice.ErrMiswritten
	}
	return text, nil
}

// changesWhatIsSplit reports whether the change lies in something that own spreads over a list of objects, or over a repeated key.
// Joining those would rewrite what was not edited, and lose their remarks. after may be nil.
func changesWhatIsSplit(own, before, after *splice.Node) bool {
	switch {
	case after == nil || splice.Same(before, after):
		return false
	case own.Kind == splice.List && before.Kind == splice.Map:
		return true
	case own.Kind != before.Kind || before.Kind != after.Kind:
		return false
	}
	seen := map[string]bool{}
	for i, child := range own.Children {
		old, wanted := before.Child(child.Key), after.Child(child.Key)
		if own.Kind == splice.List {
			if len(before.Children) != len(own.Children) || len(after.Children) != len(own.Children) {
				return false
			}
			old, wanted = before.Children[i], after.Children[i]
		} else if seen[child.Key] && old != nil && (wanted == nil || !splice.Same(old, wanted)) {
			return true
		}
		if seen[child.Key] = true; old != nil && changesWhatIsSplit(child, old, wanted) {
			return true
		}
	}
	return false
}

// unwrap takes a list of one object for that object, where the other tree has it so.
func unwrap(own, other *splice.Node) {
	for i, child := range own.Children {
		like := other.Child(child.Key)
		if own.Kind == splice.List && i < len(other.Children) {
			like = other.Children[i]
		}
		if like == nil {
			continue
		}
		if child.Kind == splice.List && len(child.Children) == 1 && like.Kind == splice.Map {
			inner := child.Children[0]
			child.Kind, child.Children, child.Open, child.Close = inner.Kind, inner.Children, inner.Open, inner.Close
		}
		unwrap(child, like)
	}
}

// Inherited returns the values with a wanted key that are written under `<<`, where the program may override them.
func Inherited(text string, isWanted func(key string) bool) (values []string) {
	d, err := parse("", text)
	if err != nil {
		return nil
	}
	d.root.Walk(func(n *splice.Node) {
		for holder := n.Parent; holder != nil && n.Kind == splice.Leaf; holder = holder.Parent {
			if y := syntaxOf(n); holder.Key == mergeKey && y.Kind == yaml.ScalarNode && isWanted(n.Key) && !strings.Contains(y.Value, "${") {
				values = append(values, y.Value)
			}
		}
	})
	return values
}

// Spellings returns how a file writes each wanted text that it does not hold letter for letter.
func Spellings(text string, isWanted func(value string) bool) (spellings []string) {
	d, err := parse("", text)
	if err != nil {
		return nil
	}
	d.root.Walk(func(n *splice.Node) {
		y, spelling := syntaxOf(n), d.Text[n.Start:n.End]
		if y.Kind != yaml.ScalarNode || strings.Contains(spelling, strings.ReplaceAll(y.Value, "$$", "$")) || !isWanted(y.Value) {
			return
		}
		if y.Style&(yaml.DoubleQuotedStyle|yaml.SingleQuotedStyle) != 0 {
			spelling = spelling[1 : len(spelling)-1]
		} else if y.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 {
			_, spelling, _ = strings.Cut(spelling, "\n")
		}
		spellings = append(spellings, strings.TrimSpace(spelling))
	})
	return spellings
}

// Ends returns where each entry and item of a YAML or JSON file ends, by the offset at which it starts.
// An entry whose value is a block of other entries or items ends with its key.
func Ends(text string) map[int]int {
	d, err := parse("", text)
	if err != nil {
		return nil
	}
	ends := map[int]int{}
	d.root.Walk(func(n *splice.Node) {
		if n.Kind != splice.Leaf && !isFlow(n) {
			ends[n.From] = max(ends[n.From], n.KeyEnd)
		} else if n != d.root {
			ends[n.From], ends[n.Start] = n.End, n.End
		}
	})
	return ends
}
