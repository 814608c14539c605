package csharp

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"formwork/internal/codegen/layout"
	"formwork/internal/codegen/source"
)

// piece is a part of a string literal: either text, or the code in an interpolation hole.
type piece struct{ text, code string }

func quote(text string) string { return `"` + escape(text) + `"` }

// inHole keeps a colon in the code from starting a format.
func inHole(c code) piece { return piece{code: c.within(coalescing).flat()} }

// literal spells pieces as one string. Several lines make a raw literal, where that is exact.
func literal(pieces []piece) code {
	if outline := join(pieces, unchanged, func(string) string { return "hole" }); layout.SuitsBlock(outline) {
		return rawLiteral(pieces, outline, hasHoles(pieces))
	}
	return shortLiteral(pieces)
}

// shortLiteral keeps to one line.
func shortLiteral(pieces []piece) code {
	if hasHoles(pieces) {
		return text(`$"`, join(pieces, func(text string) string { return braceDoubler.Replace(escape(text)) }, asHole(1)), `"`)
	}
	return text(quote(join(pieces, unchanged, unchanged)))
}

func hasHoles(pieces []piece) bool {
	return slices.ContainsFunc(pieces, func(p piece) bool { return p.code != "" })
}

// verbatim spares a pattern's backslashes. Package pattern leaves nothing invisible in it.
func verbatim(text string) string {
	if !strings.Contains(text, `\`) {
		return quote(text)
	}
	return `@"` + strings.ReplaceAll(text, `"`, `""`) + `"`
}

var (
	braceDoubler = strings.NewReplacer("{", "{{", "}", "}}")
	quoteRuns    = regexp.MustCompile(`"+`)
	braceRuns    = regexp.MustCompile(`\{+|\}+`)
	// Editors and formatters strip these from a raw literal.
	escapes = map[rune]string{'\\': `\\`, '"': `\"`, '\n': `\n`, '\r': `\r`, '\t': `\t`}
)

// rawLiteral takes more quotes and dollars than the text has quotes and braces in a row.
func rawLiteral(pieces []piece, outline string, interpolated bool) code {
	fence := strings.Repeat(`"`, max(3, longest(quoteRuns, outline)+1))
	dollars := 0
	if interpolated {
		dollars = longest(braceRuns, outline) + 1
	}
	var lines []layout.Doc
	for row := range strings.SplitSeq(join(pieces, unchanged, asHole(dollars))+"\n"+fence, "\n") {
		lines = append(lines, layout.Text(row))
	}
	return code{head: layout.Concat(layout.Text(strings.Repeat("$", dollars), fence), layout.Indent(before(layout.HardLine, lines))), hugs: true}
}

func longest(runs *regexp.Regexp, text string) int {
	length := 0
	for _, run := range runs.FindAllString(text, -1) {
		length = max(length, len(run))
	}
	return length
}

func join(pieces []piece, text, code func(string) string) string {
	if len(pieces) == 1 && pieces[0].code == "" {
		return text(pieces[0].text)
	}
	var joined strings.Builder
	for _, p := range pieces {
		if p.code == "" {
			joined.WriteString(text(p.text))
		} else {
			joined.WriteString(code(p.code))
		}
	}
	return joined.String()
}

func unchanged(text string) string { return text }

func asHole(count int) func(string) string {
	return func(code string) string { return strings.Repeat("{", count) + code + strings.Repeat("}", count) }
}

func escape(text string) string {
	if source.IsPlain(text, `\"`) {
		return text
	}
	var escaped strings.Builder
	for _, r := range text {
		switch {
		case escapes[r] != "":
			escaped.WriteString(escapes[r])
		case unicode.IsPrint(r):
			escaped.WriteRune(r)
		case r > 0xFFFF:
			fmt.Fprintf(&escaped, `\U%08X`, r)
		default:
			fmt.Fprintf(&escaped, `\u%04X`, r)
		}
	}
	return escaped.String()
}
