package hclsplice

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"formwork/internal/splice"
)

// dynamicBlock is also the Meaning of such a block, which stands among the others of its name.
const dynamicBlock = "dynamic"

func isDynamic(block *hclsyntax.Block) bool {
	return block != nil && block.Type == dynamicBlock && len(block.Labels) == 1
}

// contentOf returns the block that holds the fields of a dynamic one, or nil.
func contentOf(n *splice.Node) *splice.Node {
	if content := n.Child("content"); isDynamic(blockOf(n)) && content != nil && isGroup(content) && len(content.Children) == 1 {
		return content.Children[0]
	}
	return nil
}

// reshape keeps the text of a block's fields when it starts or stops repeating.
func (w *writer) reshape(own, before, after *splice.Node) bool {
	if blockOf(own) == nil || own.Parent == nil || !isGroup(own.Parent) || before.Kind != splice.Map || after.Kind != splice.Map || after.File == nil {
		return false
	}
	// Generated code has an argument again once none of such a list's blocks repeats.
	if blockOf(before) != nil && blockOf(after) == nil {
		if after = asBlock(own.Parent.Key, after); blockOf(after) != nil && own.Meaning == "" {
			return w.Merge(own, before, after)
		}
	}
	l, inner := layoutAt(own), newWriter()
	switch {
	case own.Meaning == "" && before.Meaning == "" && contentOf(after) != nil && inner.Entries(own, before, contentOf(after)):
		opening := l.write(&splice.Node{File: after.File, From: after.From, End: contentOf(after).Open}, after.From)
		fields := shifted(inner.inside(own), func(line string) string { return l.unit + line })
		w.Put(own.File, own.From, own.End, opening+fields+l.lineEnd+l.indentation+"}")
	case after.Meaning == "" && contentOf(own) != nil && contentOf(before) != nil && inner.Entries(contentOf(own), contentOf(before), after):
		fields := shifted(inner.inside(contentOf(own)), func(line string) string { return strings.TrimPrefix(line, l.unit) })
		w.Put(own.File, own.From, own.End, own.Parent.Key+" {"+fields)
	default:
		return false
	}
	return true
}

// inside returns what follows a block's opening brace, with the writer's changes made.
func (w *writer) inside(block *splice.Node) string {
	return splice.Apply(block.File.Text, block.Open, block.End, splice.Sorted(w.Splices, block.File))
}

// shifted changes the indentation of each line after the first, except where that is part of a heredoc's value.
func shifted(text string, shift func(line string) string) string {
	var result strings.Builder
	heredocs, offset := heredocBodies(text), 0
	for line := range strings.Lines(text) {
		start := offset
		offset += len(line)
		if start > 0 && strings.TrimSpace(line) != "" && !slices.ContainsFunc(heredocs, func(body [2]int) bool { return body[0] <= start && start < body[1] }) {
			line = shift(line)
		}
		result.WriteString(line)
	}
	return result.String()
}
