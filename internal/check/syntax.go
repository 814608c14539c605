package check

import (
	"errors"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"formwork/internal/expr"
	"formwork/internal/hclfile"
	"formwork/internal/model"
	"formwork/internal/secrets"
)

// Cache holds parsed source text, and what was made of it. Its zero value is ready to use, by one goroutine.
type Cache struct {
	Code   hclfile.Cache
	finder secrets.Finder
	byText map[string]*syntax
	bytes  int
}

// Finder returns the search for secrets that remembers the project.
func (c *Cache) Finder() *secrets.Finder {
	c.finder.Code = &c.Code
	return &c.finder
}

// syntax is parsed source text: an expression, or else arguments and blocks, or else what is wrong with it.
type syntax struct {
	expression *expr.Expression
	body       *body
	fault      *model.SyntaxError
}

type body struct {
	arguments []argument
	blocks    []*block
}

type argument struct {
	name  string
	value *expr.Expression
	// word is set when the value is one bare word.
	word      string
	nameRange hcl.Range
}

type block struct {
	kind   string
	labels []string
	*body
}

func (c *Cache) parse(text string) *syntax {
	if c.byText == nil || c.bytes > hclfile.MaxCached {
		c.byText, c.bytes = map[string]*syntax{}, 0
	}
	if c.byText[text] == nil {
		c.byText[text] = compile(c.Code.Parse(text))
		c.bytes += len(text)
	}
	return c.byText[text]
}

func compile(code hclfile.Code) *syntax {
	if code.Expression != nil {
		return &syntax{expression: expr.Compile(code.Expression)}
	} else if code.Body != nil && len(code.Body.Attributes)+len(code.Body.Blocks) > 0 {
		return &syntax{body: bodyOf(code.Body)}
	}
	fault, _ := errors.AsType[*model.SyntaxError](code.Err) // hclfile has no other errors
	return &syntax{fault: fault}
}

func bodyOf(parsed *hclsyntax.Body) *body {
	b := &body{}
	for _, attribute := range hclfile.Arguments(parsed) {
		word := hcl.ExprAsKeyword(attribute.Expr)
		b.arguments = append(b.arguments, argument{attribute.Name, expr.Compile(attribute.Expr), word, attribute.NameRange})
	}
	for _, inner := range parsed.Blocks {
		b.blocks = append(b.blocks, &block{inner.Type, inner.Labels, bodyOf(inner.Body)})
	}
	return b
}

func (b *body) argument(name string) argument {
	for _, a := range b.arguments {
		if a.name == name {
			return a
		}
	}
	return argument{}
}

func rangeOf(where hcl.Range) *model.TextRange {
	return &model.TextRange{Start: where.Start.Byte, End: where.End.Byte}
}

// rangeAt returns the character at a position in text, or its last one.
func rangeAt(text string, at model.Position) *model.TextRange {
	line, column, found := 1, 1, &model.TextRange{}
	for offset, letter := range strings.TrimRight(text, " \t\r\n") {
		found.Start, found.End = offset, offset+len(string(letter))
		if line > at.Line || line == at.Line && column >= at.Column {
			break
		}
		if column++; letter == '\n' {
			line, column = line+1, 1
		}
	}
	return found
}
