package syntax

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"formwork/internal/codegen/layout"
	"formwork/internal/codegen/source"
)

// Braces escapes text for an f-string or for str.format.
var Braces = strings.NewReplacer("{", "{{", "}", "}}")

// longestInterpolation keeps what cannot be broken into lines short.
const longestInterpolation = 60

// CanInterpolate reports whether e reads well in an f-string, and may stand there before Python 3.12.
func (e *node) CanInterpolate() bool {
	return e.isSimple() && layout.Columns(layout.Flat(surroundings{}.format(e))) <= longestInterpolation
}

func (e *node) isSimple() bool {
	switch e.kind {
	case stringKind:
		needsCare := func(r rune) bool { return !unicode.IsPrint(r) || strings.ContainsRune(`"'\#{}`, r) }
		return len(e.operands) == 0 && !strings.ContainsFunc(e.between[0], needsCare)
	case displayKind, comprehensionKind, lambdaKind:
		return false
	default:
		return !slices.ContainsFunc(e.operands, func(operand Expr) bool { return !operand.isSimple() }) &&
			!slices.ContainsFunc(e.items, func(item Item) bool { return !item.value.isSimple() })
	}
}

func (e *node) hasLines() bool {
	return e.kind == stringKind && !e.isLabel && layout.ReadsAsLines(strings.Join(e.between, "{}"))
}

// literal spells a string. Inside an f-string, mark is the quotation mark that is left for it.
func literal(e Expr, mark rune) string {
	if len(e.operands) == 0 && mark == 0 && source.IsPlain(e.between[0], `\"`) {
		return `"` + e.between[0] + `"`
	}
	if mark == 0 {
		mark = layout.Quote(strings.Join(e.between, ""))
	}
	opening, closing, inner := string(mark), string(mark), '"'
	if e.hasLines() {
		opening, closing = `"""\`+"\n", `"""`
	} else if mark == '"' {
		inner = '\''
	}
	var code strings.Builder
	for i, text := range e.between {
		if len(e.operands) > 0 {
			text = Braces.Replace(text)
		}
		isLast := i == len(e.operands)
		code.WriteString(escape(text, closing, isLast))
		if !isLast {
			code.WriteString("{" + layout.Flat(surroundings{mark: inner}.format(e.operands[i])) + "}")
		}
	}
	if len(e.operands) > 0 {
		opening = "f" + opening
	}
	return opening + code.String() + closing
}

// escape spells text for the inside of a literal that ends with closing. In one of several lines, newlines and tabs stay as they are.
func escape(text, closing string, isLast bool) string {
	if source.IsPlain(text, `\"'`) {
		return text
	}
	var escaped strings.Builder
	for i, r := range text {
		switch {
		case r == '\\', strings.HasPrefix(text[i:], closing), isLast && text[i:] == closing[:1]:
			escaped.WriteString(`\` + string(r))
		case unicode.IsPrint(r), len(closing) > 1 && (r == '\n' || r == '\t'):
			escaped.WriteRune(r)
		default:
			// Python reads all the escapes that Go writes for a character.
			escaped.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return escaped.String()
}
