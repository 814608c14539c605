package link

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"formwork/internal/hclfile"
	"formwork/internal/model"
)

// withoutOtherNames drops the mentions that only look like addresses: a loop's own variable, and the `from` of a `moved`
// or `removed` block. Text that does not parse keeps all its mentions.
func withoutOtherNames(text string, mentions []model.Mention) []model.Mention {
	// Most text has none of the words that bring such names about, and parsing it would slow the opening of a project.
	if len(mentions) == 0 || !slices.ContainsFunc([]string{"for", "dynamic", "from"}, func(word string) bool { return strings.Contains(text, word) }) {
		return mentions
	}
	free := freeNames{}
	switch code := hclfile.ParseCode(text); {
	case code.Expression != nil:
		free.expression(code.Expression, nil)
	case code.Body != nil:
		free.body("", code.Body, nil)
	default:
		return mentions
	}
	return slices.DeleteFunc(mentions, func(m model.Mention) bool { return !free[m.Start] })
}

// freeNames holds the offsets of the names that no loop binds.
type freeNames map[int]bool

func (free freeNames) expression(e hclsyntax.Expression, iterators []string) {
	for _, name := range e.Variables() {
		if !slices.Contains(iterators, name.RootName()) {
			start := name.SourceRange().Start.Byte
			if name.RootName()+"." == resourcePrefix {
				start += len(resourcePrefix)
			}
			free[start] = true
		}
	}
}

func (free freeNames) body(blockType string, body *hclsyntax.Body, iterators []string) {
	for name, argument := range body.Attributes {
		if isInState := name == "from" && (blockType == "moved" || blockType == "removed"); !isInState {
			free.expression(argument.Expr, iterators)
		}
	}
	for _, block := range body.Blocks {
		if block.Type != "dynamic" || len(block.Labels) != 1 {
			free.body(block.Type, block.Body, iterators)
			continue
		}
		iterator := block.Labels[0]
		if chosen := block.Body.Attributes["iterator"]; chosen != nil {
			iterator = hcl.ExprAsKeyword(chosen.Expr)
		}
		free.body("", &hclsyntax.Body{Attributes: block.Body.Attributes}, iterators)
		free.body("", &hclsyntax.Body{Blocks: block.Body.Blocks}, append(slices.Clip(iterators), iterator))
	}
}
