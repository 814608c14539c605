package hclfile

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"formwork/internal/model"
)

// KeptArgument returns what follows the equals sign of an argument that is kept as source text, or "".
func KeptArgument(kept []model.Entry, key string) string {
	argument := model.NewMap(kept...).Field(key)
	if argument == nil {
		return ""
	}
	_, expression, _ := strings.Cut(afterComments(argument.Text), "=")
	return strings.TrimSpace(expression)
}

// afterComments drops the comments above an argument, which may hold equals signs of their own.
func afterComments(text string) string {
	if beforeEquals, _, _ := strings.Cut(text, "="); !strings.ContainsAny(beforeEquals, "#/") {
		return text
	}
	tokens, _ := hclsyntax.LexConfig([]byte(text), "", hcl.InitialPos) // the checks report what is malformed
	for _, token := range tokens {
		if token.Type != hclsyntax.TokenComment && token.Type != hclsyntax.TokenNewline {
			return text[token.Range.Start.Byte:]
		}
	}
	return ""
}
