package hcl

import (
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
	"golang.org/x/text/unicode/norm"
	"pgregory.net/rapid"
)

func TestSpelling(t *testing.T) {
	before := func(s string) text { return text{parts: []textPart{{literal: s}, {expression: "x"}}} }
	for _, tc := range []struct {
		text text
		want string
	}{
		{literal("${x} %{x} a$$b 100%d"), `"$${x} %%{x} a$$b 100%d"`},
		{literal(`C:\new "a"`), `"C:\\new \"a\""`},
		{literal("a\r\nb\r\n"), `"a\r\nb\r\n"`},
		{literal("a \nb\n"), `"a \nb\n"`},
		{literal("\x00\u00a0\u202e日本"), `"\u0000\u00A0\u202E日本"`},
		{literal("a\n"), `"a\n"`},
		{literal("a\n\n  b\n"), "<<-EOT\n  a\n\n    b\nEOT"},
		{literal("  a\n  b\n"), "<<EOT\n  a\n  b\nEOT"},
		{literal("a\nEOT\n"), "<<-EOT2\n  a\n  EOT\nEOT2"},
		{literal("a\nb"), "chomp(<<-EOT\n  a\n  b\nEOT\n)"},
		{constant("a\nb"), `"a\nb"`},
		{before("a\nb"), `"a\nb${x}"`},
		{before("$"), `"${"$"}${x}"`},
	} {
		if got := tc.text.spell(""); got != tc.want {
			t.Errorf("%q is spelled\n%s\nwant\n%s", tc.text.parts, got, tc.want)
		}
	}
}

const referenceValue = " <value>\n"

var fragments = []string{
	"$", "$", "%", "%", "{", "}", "${", "%{", "~", "\n", "\n", "\n", "\n", " ", "  ", "\t", `"`, `\`, "#", "a", "b", "n",
	"EOT", "\r", "\x00", "\u0301", "\u0E33", "\uFF9E", "\u00A0", "\u2028", "\uFEFF", "\U0001F3FD", "\U000E0001", "é", "日",
}

func awkwardText(t *rapid.T) (spelled text, meaning string) {
	// A small alphabet for each text makes long runs of the same trap likely.
	alphabet := rapid.SliceOfN(rapid.SampledFrom(fragments), 2, 7).Draw(t, "alphabet")
	piece := rapid.SliceOfN(rapid.SampledFrom(append(alphabet, "\n")), 1, 10)
	for i := range rapid.IntRange(1, 4).Draw(t, "parts") {
		part := textPart{expression: "x"}
		if i%2 == 0 {
			part = textPart{literal: strings.Join(piece.Draw(t, "literal"), "")}
			meaning += part.literal
		} else {
			meaning += referenceValue
		}
		spelled.parts = append(spelled.parts, part)
	}
	return spelled, meaning
}

// HCL's own parser is the judge. It normalises text, which the emitter warns of.
func TestTextReadsBackAsWritten(t *testing.T) {
	context := &hcl.EvalContext{
		Variables: map[string]cty.Value{"x": cty.StringVal(referenceValue)},
		Functions: map[string]function.Function{"chomp": stdlib.ChompFunc},
	}
	generator := rapid.Custom(func(t *rapid.T) (c struct {
		text    text
		meaning string
	}) {
		c.text, c.meaning = awkwardText(t)
		return c
	})
	for seed := range 5000 {
		c := generator.Example(seed)
		holder := &object{}
		holder.set("items", tuple{{value: c.text}, {value: c.text}})
		holder.set(key(c.meaning), c.text)
		written := hclwrite.Format([]byte("value = " + render(holder) + "\n"))
		file, diagnostics := hclsyntax.ParseConfig(written, "", hcl.InitialPos)
		if diagnostics.HasErrors() {
			t.Fatalf("%q: %v in\n%s", c.meaning, diagnostics, written)
		}
		got, diagnostics := file.Body.(*hclsyntax.Body).Attributes["value"].Expr.Value(context)
		meant := cty.StringVal(c.meaning)
		want := cty.ObjectVal(map[string]cty.Value{"items": cty.TupleVal([]cty.Value{meant, meant}), norm.NFC.String(c.meaning): meant})
		if diagnostics.HasErrors() || !got.RawEquals(want) {
			t.Fatalf("%q reads back as %#v (%v) from\n%s", c.meaning, got, diagnostics, written)
		}
	}
}
