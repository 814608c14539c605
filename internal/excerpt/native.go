package excerpt

import (
	"bytes"
	"slices"
	"sort"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"formwork/internal/hclfile"
	"formwork/internal/model"
)

// native is a file in Terraform's native syntax. It is nil for one that cannot be parsed.
type native struct {
	// ranges holds what each position stands for.
	ranges map[model.Position]model.TextRange
	words  hclsyntax.Tokens
}

func parseNative(text string) *native {
	body, tokens, err := hclfile.Parse("", []byte(text))
	if err != nil {
		return nil
	}
	n := &native{ranges: map[model.Position]model.TextRange{}, words: wordsOf(slices.Clone(tokens))}
	// What is noted later counts, so of the expressions that start together the innermost does, unless one is a whole item.
	var items []hcl.Range
	_ = hclsyntax.VisitAll(body, func(node hclsyntax.Node) hcl.Diagnostics {
		switch node := node.(type) {
		case *hclsyntax.Attribute:
			items = append(items, node.SrcRange)
		case *hclsyntax.Block:
			items = append(append(items, node.DefRange()), node.LabelRanges...)
		case *hclsyntax.ObjectConsExpr:
			n.note(node.Range())
			for _, item := range node.Items {
				items = append(items, hcl.RangeBetween(item.KeyExpr.Range(), item.ValueExpr.Range()))
			}
		case *hclsyntax.TupleConsExpr:
			n.note(node.Range())
			for _, item := range node.Exprs {
				items = append(items, item.Range())
			}
		case *hclsyntax.AnonSymbolExpr:
		case hclsyntax.Expression:
			n.note(node.Range())
		}
		return nil
	})
	for _, item := range items {
		n.note(item)
	}
	// A block that is kept as source text starts with the comments above it.
	for i := len(tokens) - 2; i >= 0; i-- {
		if below, isNoted := n.ranges[hclfile.Position(tokens[i+1].Range)]; isNoted && (tokens[i].Type == hclsyntax.TokenComment || tokens[i].Type == hclsyntax.TokenNewline) {
			n.ranges[hclfile.Position(tokens[i].Range)] = below
		}
	}
	return n
}

func (n *native) note(where hcl.Range) {
	n.ranges[hclfile.Position(where)] = model.TextRange{Start: where.Start.Byte, End: where.End.Byte}
}

func (n *native) at(at model.Position) (model.TextRange, bool) {
	if n == nil {
		return model.TextRange{}, false
	}
	found, isFound := n.ranges[model.Position{Line: at.Line, Column: at.Column}]
	return found, isFound
}

// wordsOf leaves out the tokens that formatting may move.
func wordsOf(tokens hclsyntax.Tokens) hclsyntax.Tokens {
	return slices.DeleteFunc(tokens, func(token hclsyntax.Token) bool {
		return token.Type == hclsyntax.TokenNewline || token.Type == hclsyntax.TokenComment || token.Type == hclsyntax.TokenEOF
	})
}

// maxKeyWords is the most tokens between a position and its value: a key such as `(var.a.b)`, and the equals sign.
const maxKeyWords = 16

func (n *native) within(at model.Position, source string, part model.TextRange) (model.TextRange, bool) {
	if n == nil || part.Start < 0 || part.Start >= part.End || part.End > len(source) {
		return model.TextRange{}, false
	}
	// A heredoc's last word needs its line end.
	tokens, _ := hclsyntax.LexConfig([]byte(source+"\n"), "", hcl.InitialPos) // it was parsed as part of the file
	words := wordsOf(tokens)
	first := slices.IndexFunc(words, func(word hclsyntax.Token) bool { return word.Range.End.Byte > part.Start })
	last := sort.Search(len(words), func(i int) bool { return words[i].Range.Start.Byte >= part.End }) - 1
	written := n.find(at, words)
	if first < 0 || last < first || written == nil {
		return model.TextRange{}, false
	}
	inFile := func(i, offset int) int {
		return written[i].Range.Start.Byte + min(max(offset-words[i].Range.Start.Byte, 0), len(written[i].Bytes))
	}
	return model.TextRange{Start: inFile(first, part.Start), End: inFile(last, part.End)}, true
}

// find returns the file's own tokens for words that stand at a position or just after its key, or nil.
func (n *native) find(at model.Position, words hclsyntax.Tokens) hclsyntax.Tokens {
	from := sort.Search(len(n.words), func(i int) bool {
		start := n.words[i].Range.Start
		return start.Line > at.Line || start.Line == at.Line && start.Column >= at.Column
	})
	isSame := func(a, b hclsyntax.Token) bool {
		return a.Type == b.Type && bytes.Equal(bytes.TrimSpace(a.Bytes), bytes.TrimSpace(b.Bytes))
	}
	for start := from; start <= from+maxKeyWords && start+len(words) <= len(n.words); start++ {
		if written := n.words[start : start+len(words)]; slices.EqualFunc(written, words, isSame) {
			return written
		}
	}
	return nil
}
