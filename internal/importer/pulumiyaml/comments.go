package pulumiyaml

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"formwork/internal/model"
	"formwork/internal/yamlnode"
)

// commentOf returns the comment above a key and the one after it.
func commentOf(key *yaml.Node) string {
	var lines []string
	for line := range strings.Lines(strings.TrimSpace(key.HeadComment + "\n" + key.LineComment)) {
		lines = append(lines, strings.TrimPrefix(strings.TrimPrefix(strings.TrimSpace(line), "#"), " "))
	}
	return strings.Join(lines, "\n")
}

// keepComment returns commentOf the key, and notes that this comment is not lost.
func (r *reader) keepComment(key *yaml.Node) string {
	r.saved[key] = true
	return commentOf(key)
}

// source returns the node as source text, with its comments.
func (r *reader) source(node *yaml.Node) *model.Value {
	for _, inner := range append(slices.Clip(node.Content), node) {
		r.saved[inner] = true
	}
	return sourceOf(node)
}

// lostComments lists the nodes whose comments the project does not hold.
func (r *reader) lostComments(node *yaml.Node) (lost []model.Position) {
	if r.saved[node] {
		return nil
	}
	isOurs := node.LineComment == asTextMark || strings.EqualFold(node.Value, functionPrefix+"singleOrNone")
	if node.HeadComment+node.LineComment+node.FootComment != "" && !isOurs {
		lost = append(lost, yamlnode.Position(node))
	}
	for _, inner := range node.Content {
		lost = append(lost, r.lostComments(inner)...)
	}
	return lost
}
