package editor

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"formwork/internal/expr"
	"formwork/internal/hclfile"
	"formwork/internal/model"
)

// nameBefore returns the dotted name that text ends in, with any brackets inside it. It is "" inside quotes and comments.
func nameBefore(text string) string {
	tokens := hclfile.Tokens(text)
	start, depth := len(text), 0
	for i, token := range slices.Backward(tokens) {
		if depth == 0 && token.Range.End.Byte != start {
			break
		}
		switch {
		case token.Type == hclsyntax.TokenCBrack && i < len(tokens)-1:
			depth++
		case token.Type == hclsyntax.TokenOBrack && depth > 0:
			depth--
		case depth == 0 && token.Type != hclsyntax.TokenIdent && token.Type != hclsyntax.TokenDot:
			return text[start:]
		}
		start = token.Range.Start.Byte
	}
	return text[start:]
}

// completions lists what the name before the caret can become: an address, an attribute or a function.
func (b controls) completions(f *Field, caret int) []string {
	typed := nameBefore(f.Text[:min(caret, len(f.Text))])
	if typed == "" || slices.Contains([]string{"true", "false", "null", "for", "in", "if"}, typed) {
		return nil
	}
	dependents := b.dependents()
	names := slices.DeleteFunc(b.problems.info.Names(f.path), func(name string) bool {
		path, _ := model.ParsePath(name) // what is no path has no address
		address, _ := path.Address()
		item := b.scope.At(address)
		return item != nil && !item.InVariable() && dependents[item.String()]
	})
	var attributes, functions []string
	if dot := strings.LastIndexByte(typed, '.'); dot > 0 {
		for _, attribute := range b.problems.info.Attributes(f.path, typed[:dot]) {
			if hclsyntax.ValidIdentifier(attribute) {
				attributes = append(attributes, typed[:dot+1]+attribute)
			}
		}
	} else {
		for _, name := range expr.FunctionNames() {
			functions = append(functions, expr.Signature(name))
		}
	}
	all := slices.Concat(names, attributes, functions)
	if slices.Contains(all, typed) {
		return nil
	}
	// People think of a variable by its own name, so `size` also finds var.size.
	var starting, holding []string
	word := typed[strings.LastIndexByte(typed, '.')+1:]
	for _, name := range all {
		switch last := name[strings.LastIndexByte(name, '.')+1:]; {
		case slices.Contains(starting, name):
		case strings.HasPrefix(name, typed):
			starting = append(starting, name)
		case !strings.Contains(name, "(") && strings.HasPrefix(name, typed[:len(typed)-len(word)]) && len(word) > 1 && strings.Contains(last, word):
			holding = append(holding, name)
		}
	}
	found := slices.Concat(starting, holding)
	return found[:min(len(found), maxSuggestions)]
}
