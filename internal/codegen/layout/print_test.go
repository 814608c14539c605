package layout

import (
	"reflect"
	"strings"
	"testing"

	"formwork/internal/codegen/source"
	"formwork/internal/model"
)

func laidOut(d Doc) source.File {
	w := source.NewWriter("  ")
	Print(w, 12, d)
	return w.File("")
}

func callOf(function string, arguments ...Doc) Doc {
	return Group(Text(function, "("), Indent(SoftLine, Join(Concat(Text(","), Line), arguments), IfBreak(Text(","), nil)), SoftLine, Text(")"))
}

func hugging(function string, last Doc) Doc {
	return ConditionalGroup(Concat(Text(function, "("), last, Text(")")), callOf(function, last))
}

func assigned(name string, value Doc) Doc {
	id := new(ID)
	return Group(Text(name, " ="), NamedGroup(id, Indent(Line)), IndentIfBreaks(id, value))
}

func TestPrint(t *testing.T) {
	block := BrokenGroup(Text("{"), Indent(Line, Text("a")), Line, Text("}"))
	for want, d := range map[string]Doc{
		"f(1234, 567)":                       callOf("f", Text("1234"), Text("567")),
		"f(\n  1234,\n  567,\n);":            Concat(callOf("f", Text("1234"), Text("567")), Text(";")),
		"f(\n  日本語日本,\n)":                    callOf("f", Text("日本語日本")),
		"f(\n  g(1),\n  12345,\n)":           callOf("f", callOf("g", Text("1")), Text("12345")),
		"f(\n  a \nb,\n)":                    callOf("f", Text("a \nb")),
		"1234567890\nf(12345)":               Concat(Text("1234567890\n"), callOf("f", Text("12345"))),
		"f(\n  {\n    a\n  },\n)":            callOf("f", block),
		"f({\n  a\n})":                       hugging("f", block),
		"longfunction(\n  {\n    a\n  },\n)": hugging("longfunction", block),
		"a\nf(\n  1234567890,\n)":            ConditionalGroup(Concat(Text("a"), HardLine, callOf("f", Text("1234567890")))),
		"100, 200,\n300, 400":                Fill(Line, []Doc{Text("100,"), Text("200,"), Text("300,"), Text("400")}),
		"a = f(\n  1234567,\n)":              assigned("a", callOf("f", Text("1234567"))),
		"name =\n  long.fn(\n    123,\n  )":  assigned("name", callOf("long.fn", Text("123"))),
		"a\n\n   b":                          Align(3, Text("a "), HardLine, HardLine, Text("b")),
		"a\nb":                               Indent(Text("a"), AtMargin(HardLine, Text("b"))),
		"# a\n# b\nc":                        Concat(Comment("#", "a\rb"), Comment("#", ""), Text("c")),
		"":                                   Group(nil, Fill(Line, nil)),
	} {
		if got := laidOut(d).Text; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestPrintGoesOnWhereTheWriterStands(t *testing.T) {
	w := source.NewWriter("  ")
	w.Indented(func() {
		w.Write("a = ")
		Print(w, 12, callOf("f", Text("1234")))
	})
	if got, want := w.File("").Text, "  a = f(\n    1234,\n  )"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSpansCoverTheLinesOfTheirContents(t *testing.T) {
	at := func(key string, d Doc) Doc { return Span(model.Path{{Key: key}}, d) }
	got := map[string][2]int{}
	for _, span := range laidOut(at("call", callOf("f", at("lines", Text("a\nb")), at("flat", callOf("g", at("inner", Text("1"))))))).Spans {
		got[span.Path.String()] = [2]int{span.First, span.Last}
	}
	if want := map[string][2]int{"call": {1, 5}, "lines": {2, 3}, "flat": {4, 4}, "inner": {4, 4}}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// Trying both layouts at each level would never end.
func TestNestedChoicesAreMadeOnce(t *testing.T) {
	d := Text("x")
	for range 200 {
		d = hugging("f", d)
	}
	if got := strings.Count(laidOut(d).Text, "f("); got != 200 {
		t.Errorf("got %d calls", got)
	}
}

func TestQuestions(t *testing.T) {
	tall := hugging("f", BrokenGroup(Text("a"), Line, Text("b")))
	if got := Flat(tall); got != "f(a b)" {
		t.Errorf("got %q", got)
	}
	if !WillBreak(tall) || WillBreak(callOf("f")) || !CanBreak(callOf("f")) || CanBreak(Group(Text("a"))) {
		t.Error("wrong about what breaks")
	}
}

func TestWidestBreaksEveryGroup(t *testing.T) {
	if got := Widest(callOf("f", callOf("g", Text("123")), Text("a\n12345")), 2); got != len("    123,") {
		t.Errorf("got %d", got)
	}
}
