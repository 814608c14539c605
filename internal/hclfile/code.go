package hclfile

import "github.com/hashicorp/hcl/v2/hclsyntax"

// Code is a project's source text, parsed. It is an expression, or else arguments and blocks, or else neither.
// Its trees may be shared, so nothing changes them.
type Code struct {
	Expression hclsyntax.Expression
	Body       *hclsyntax.Body
	// Err says why the text is no expression.
	Err error
}

// ParseCode reads source text as a project stores it.
func ParseCode(text string) Code {
	expression, err := ExpressionIn(text)
	if err == nil {
		return Code{Expression: expression}
	}
	return Code{Body: BodyIn(text), Err: err}
}

// ExpressionIn reads one expression. A project stores it without the final line end that the last word of a heredoc needs.
func ExpressionIn(text string) (hclsyntax.Expression, error) {
	return ParseExpression([]byte(text + "\n"))
}

// BodyIn is ExpressionIn for arguments and blocks. It returns nil for text that is not those.
func BodyIn(text string) *hclsyntax.Body {
	body, _, _ := Parse("", []byte(text+"\n")) // the checks report what is malformed
	return body
}

// BlockIn returns the block when the text is a single one, and otherwise nil.
func BlockIn(text string) *hclsyntax.Block {
	if body := BodyIn(text); body != nil && len(body.Blocks) == 1 {
		return body.Blocks[0]
	}
	return nil
}

// Cache lets the checks, the search for secrets and the translation share one parse of each text.
// Its zero value is ready for one goroutine. A nil Cache parses every time.
type Cache struct {
	byText map[string]Code
	bytes  int
}

// MaxCached bounds the old texts that long typing leaves in a cache.
const MaxCached = 4 << 20

// Parse is ParseCode, for a text that may have been parsed before.
func (c *Cache) Parse(text string) Code {
	if c == nil {
		return ParseCode(text)
	}
	code, isKnown := c.byText[text]
	if isKnown {
		return code
	}
	if c.byText == nil || c.bytes > MaxCached {
		c.byText, c.bytes = map[string]Code{}, 0
	}
	code = ParseCode(text)
	c.byText[text] = code
	c.bytes += len(text)
	return code
}
