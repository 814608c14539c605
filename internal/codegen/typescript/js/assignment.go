package js

import (
	"unicode/utf16"

	"formwork/internal/codegen/layout"
)

// shortKey is the longest key that stays on its value's line whatever the length.
const shortKey = 4

func (p *printer) property(at *cursor) layout.Doc {
	value := at.part(len(at.parts) - 1)
	if at.is(computedKind) {
		key := around("[", p.expr(at.part(0)), "]")
		return p.assignment(key, ":", value, !layout.CanBreak(key) && layout.Columns(layout.Flat(key)) <= shortKey)
	}
	if value.is(nameKind) && value.text == at.text && value.text != This.text && value.text != Undefined.text {
		return layout.Text(at.text)
	}
	return p.assignment(layout.Text(at.text), ":", value, layout.Columns(at.text) <= shortKey)
}

func (p *printer) assignment(left layout.Doc, operator string, value *cursor, isShort bool) layout.Doc {
	if layout.CanBreak(left) {
		left = layout.Group(left)
	}
	sign, right := layout.Text(operator), p.expr(value)
	switch isUnbreakable := value.is(templateKind, numberKind) || value.is(keywordKind) && value.text != Null.text; {
	case movesDownWhole(value, isShort):
		return layout.Group(left, sign, layout.Group(layout.Indent(layout.Line, right)))
	case (isShort || isUnbreakable) && !layout.CanBreak(left):
		return layout.Group(left, sign, layout.Text(" "), right)
	}
	id := new(layout.ID)
	return layout.Group(left, sign, layout.NamedGroup(id, layout.Indent(layout.Line)), layout.IndentIfBreaks(id, right))
}

// movesDownWhole reports whether a value that does not fit starts on the next line, before it breaks anywhere else.
func movesDownWhole(value *cursor, hasShortKey bool) bool {
	if value.is(conditionalKind) {
		return value.parts[0].isOperation() && !endsInBrackets(value.parts[0])
	}
	if value.isOperation() {
		return !endsInBrackets(value.Expr)
	}
	for value.is(unaryKind, nonNullKind) {
		value = value.part(0)
	}
	return !hasShortKey && (value.is(stringKind) || !value.is(nameKind) && breaksPoorly(value))
}

// breaksPoorly is true of a name with only lookups and short calls after it.
func breaksPoorly(at *cursor) bool {
	for ; !at.is(nameKind); at = at.part(0) {
		switch {
		case at.isLookup(), at.is(nonNullKind):
		case !at.is(callKind), len(at.parts) > 2, len(at.parts) == 2 && !isShort(at.parts[1]):
			return false
		case at.typed != nil && at.typed.isUnion(), at.parts[0].isLookup() && chainOf(at).isLong():
			return false
		}
	}
	return true
}

func isShort(argument *Expr) bool {
	fits := func(text string) bool { return len(utf16.Encode([]rune(text))) <= lineWidth/4 }
	switch {
	case argument.is(nameKind, stringKind, regexKind):
		return fits(argument.text)
	case argument.is(unaryKind):
		return isShort(argument.parts[0])
	case argument.is(templateKind):
		return argument.text == "" && len(argument.parts) == 0 && !argument.hasLines() && fits(argument.texts[0])
	}
	return argument.is(keywordKind, numberKind)
}
