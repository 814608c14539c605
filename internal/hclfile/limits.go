package hclfile

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"formwork/internal/model"
)

// HCL's parsers recurse without a bound, and join the pieces of a text in quadratic time, so the
// tokens are measured first.
const (
	// MaxNesting is how many levels may be open at once.
	MaxNesting    = 64
	maxOperators  = 1000
	maxTextPieces = 5000
	// maxEntries is more than a project can take as locals or as keys, so those are refused without being parsed.
	maxEntries = model.MaxItems + 1000
)

const tooManyDigits = "This number has too many digits."

var tooDeep = fmt.Sprintf("This is nested too deeply: blocks, brackets and texts may nest %d levels.", MaxNesting-1)

// overLimit wraps the error for a template that we refuse only for its size, and that Terraform might accept.
type overLimit struct{ error }

func (o overLimit) Unwrap() error { return o.error }

// IsOverLimit reports whether ParseTemplate refused a template for its size alone.
func IsOverLimit(err error) bool { return errors.As(err, &overLimit{}) }

var closerOf = map[hclsyntax.TokenType]hclsyntax.TokenType{
	hclsyntax.TokenOBrace:          hclsyntax.TokenCBrace,
	hclsyntax.TokenOBrack:          hclsyntax.TokenCBrack,
	hclsyntax.TokenOParen:          hclsyntax.TokenCParen,
	hclsyntax.TokenOQuote:          hclsyntax.TokenCQuote,
	hclsyntax.TokenOHeredoc:        hclsyntax.TokenCHeredoc,
	hclsyntax.TokenTemplateInterp:  hclsyntax.TokenTemplateSeqEnd,
	hclsyntax.TokenTemplateControl: hclsyntax.TokenTemplateSeqEnd,
}

// level is a bracket or a text that is still open.
type level struct {
	closer hclsyntax.TokenType
	// operators counts the operators of the current expression, including those of the levels around it.
	// Each makes the syntax tree deeper.
	// pieces counts the lines and escapes of a text.
	// entries counts the arguments of a block, or the keys of an object.
	operators, pieces, entries int
}

// shortSource is too few bytes for too many operators, pieces of text or digits.
const shortSource = 300

// mayPassALimit spares most expressions the measuring of their tokens, which takes as long as parsing them.
func mayPassALimit(source []byte) bool {
	if len(source) > shortSource {
		return true
	}
	openers := 0
	for i, b := range source {
		if strings.IndexByte(`([{"<`, b) >= 0 {
			openers++
		} else if b|0x20 == 'e' && i > 0 && hasExponentAfter(source[:i]) {
			return true
		}
	}
	return openers >= MaxNesting
}

// hasExponentAfter reports whether an e that follows the text could start a number's exponent.
func hasExponentAfter(text []byte) bool {
	text = bytes.TrimRight(text, ".")
	return len(text) > 0 && text[len(text)-1] >= '0' && text[len(text)-1] <= '9'
}

func checkTokens(tokens hclsyntax.Tokens) error {
	levels := []level{{}}
	for _, token := range tokens {
		top := &levels[len(levels)-1]
		switch token.Type {
		case top.closer:
			levels = levels[:max(len(levels)-1, 1)]
		case hclsyntax.TokenComma, hclsyntax.TokenEqual:
			if top.operators = 0; token.Type == hclsyntax.TokenEqual {
				top.entries++
			}
			if len(levels) > 1 {
				top.operators = levels[len(levels)-2].operators
			}
		case hclsyntax.TokenQuotedLit, hclsyntax.TokenStringLit:
			top.pieces++
		case hclsyntax.TokenNumberLit:
			if isTooLarge(decimal(string(token.Bytes))) {
				return ErrorAt(token.Range, tooManyDigits)
			}
		case hclsyntax.TokenBang, hclsyntax.TokenMinus, hclsyntax.TokenPlus, hclsyntax.TokenStar, hclsyntax.TokenSlash, hclsyntax.TokenPercent,
			hclsyntax.TokenQuestion, hclsyntax.TokenAnd, hclsyntax.TokenOr, hclsyntax.TokenEqualOp, hclsyntax.TokenNotEqual,
			hclsyntax.TokenLessThan, hclsyntax.TokenLessThanEq, hclsyntax.TokenGreaterThan, hclsyntax.TokenGreaterThanEq,
			hclsyntax.TokenDot, hclsyntax.TokenOBrack, hclsyntax.TokenTemplateControl:
			top.operators++
		}
		if closer, opens := closerOf[token.Type]; opens {
			levels = append(levels, level{closer: closer, operators: top.operators})
		}
		switch {
		case len(levels) > MaxNesting:
			return ErrorAt(token.Range, "%s", tooDeep)
		case top.operators > maxOperators:
			return ErrorAt(token.Range, "This expression has more than %d operators.", maxOperators)
		case top.entries > maxEntries:
			return ErrorAt(token.Range, "A block may have at most %d arguments, and an object as many keys.", maxEntries)
		case top.pieces > maxTextPieces:
			return ErrorAt(token.Range, "This text has more than %d lines and escapes.", maxTextPieces)
		}
	}
	return nil
}

func isTooLarge(number string) bool {
	_, err := model.ParseNumber(number)
	return errors.Is(err, model.ErrNumberTooLarge)
}

var bareDot = strings.NewReplacer(".e", "e", ".E", "E")

// decimal spells one of HCL's number literals as JSON does, which has neither `007` nor `1.e3`.
func decimal(literal string) string {
	literal = bareDot.Replace(strings.TrimLeft(literal, "0"))
	if literal == "" || literal[0] < '0' || literal[0] > '9' {
		return "0" + literal
	}
	return literal
}
