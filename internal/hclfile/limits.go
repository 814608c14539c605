package hclfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"formwork/internal/model"
	"formwork/internal/textfile"
)

// HCL's parsers recurse without a bound, and join the pieces of a text in quadratic time, so the
// tokens are measured first.
const (
	maxNesting    = 64
	maxOperators  = 1000
	maxTextPieces = 5000
)

const tooManyDigits = "This number has too many digits."

var tooDeep = fmt.Sprintf("This is nested too deeply: blocks, brackets and texts may nest %d levels.", maxNesting-1)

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
	// operators counts what deepens the current expression's tree, in this level and those around it.
	operators, pieces int
}

func checkTokens(tokens hclsyntax.Tokens) error {
	levels, numbers := []level{{}}, 0
	for _, token := range tokens {
		top := &levels[len(levels)-1]
		switch token.Type {
		case top.closer:
			levels = levels[:max(len(levels)-1, 1)]
		case hclsyntax.TokenComma, hclsyntax.TokenEqual:
			top.operators = 0
			if len(levels) > 1 {
				top.operators = levels[len(levels)-2].operators
			}
		case hclsyntax.TokenQuotedLit, hclsyntax.TokenStringLit:
			top.pieces++
		case hclsyntax.TokenNumberLit:
			if isTooLarge(decimal(string(token.Bytes))) {
				return ErrorAt(token.Range, tooManyDigits)
			}
			// Numbers are slow to read, so too many are refused before that.
			if numbers++; numbers > model.MaxValues {
				return ErrorAt(token.Range, "A project may have at most %d values.", model.MaxValues)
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
		case len(levels) > maxNesting:
			return ErrorAt(token.Range, "%s", tooDeep)
		case top.operators > maxOperators:
			return ErrorAt(token.Range, "This expression has more than %d operators.", maxOperators)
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

// checkJSON measures a JSON file, and the templates in its strings. Its errors are *model.SyntaxError.
func checkJSON(text []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	for depth := 0; ; {
		before := int(decoder.InputOffset())
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			// Unlike the decoder's, this error's offset counts from the start of the file.
			return textfile.JSONError(text, errors.Join(json.Unmarshal(text, new(json.RawMessage)), err))
		}
		problem := ""
		switch token := token.(type) {
		case json.Delim:
			if token == '}' || token == ']' {
				depth--
			} else if depth++; depth > maxNesting {
				problem = tooDeep
			}
		case json.Number:
			if isTooLarge(string(token)) {
				problem = tooManyDigits
			}
		case string:
			problem = templateProblem(token)
		}
		if problem != "" {
			return textfile.ErrorAt(text, len(text)-len(bytes.TrimLeft(text[before:], " \t\n,:")), problem)
		}
	}
}

func templateProblem(template string) string {
	if !strings.ContainsAny(template, "$%\n") {
		return ""
	}
	tokens, _ := hclsyntax.LexTemplate([]byte(template), "", hcl.InitialPos) // not every string is a template
	if refusal, ok := errors.AsType[*model.SyntaxError](checkTokens(tokens)); ok {
		return refusal.Message
	}
	return ""
}
