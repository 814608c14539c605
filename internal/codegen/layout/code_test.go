package layout

import (
	"reflect"
	"testing"

	"formwork/internal/codegen/source"
	"formwork/internal/model"
)

func printed(code Code) source.File {
	page := Page{Writer: source.NewWriter("  "), Width: 12}
	page.Print(code, ";")
	return page.File("")
}

func TestBreaksOnlyWhatDoesNotFit(t *testing.T) {
	numbers := Code{Head: "[", Items: []Code{Plain("100"), Plain("200"), Plain("300")}, Tail: "]", Fill: true}
	for want, code := range map[string]Code{
		"f(1234, 56);\n":                      Call("f", Plain("1234"), Plain("56")),
		"f(\n  1234,\n  567,\n);\n":           Call("f", Plain("1234"), Plain("567")),
		"f(\n  日本語日本,\n);\n":                  Call("f", Plain("日本語日本")),
		"f(\n  g(1),\n  12345,\n);\n":         Call("f", Call("g", Plain("1")), Plain("12345")),
		"f(\n  a\nb,\n);\n":                   Call("f", Plain("a\nb")),
		"f(\n  {\n    a,\n  },\n);\n":         Call("f", Code{Head: "{", Items: []Code{Plain("a")}, Tail: "}", Tall: true}),
		"a: one.two\n  .three.4;\n":           {Label: "a: ", Head: "one.two.three.4", Chain: true},
		"a[1].b[\n  123456\n];\n":             {Head: "a", Subscripts: []Subscript{{"1", ".b"}, {"123456", ""}}},
		"{};\n":                               {Head: "{", Tail: "}", Tall: true},
		"[\n  100, 200,\n  300,\n];\n":        numbers,
		"name: 12345;\n":                      {Label: "name: ", Head: "12345", Hang: true},
		"name:\n  123456;\n":                  {Label: "name: ", Head: "123456", Hang: true},
		"name: never broken, however long;\n": {Label: "name: ", Head: "never broken, however long"},
	} {
		if got := printed(code).Text; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestSpansCoverTheLinesOfEachItem(t *testing.T) {
	at := func(key string, code Code) Code {
		code.Path = model.Path{{Key: key}}
		return code
	}
	code := at("call", Call("f", at("lines", Plain("a\nb")), at("flat", Call("g", at("inner", Plain("1"))))))
	got := map[string][2]int{}
	for _, span := range printed(code).Spans {
		got[span.Path.String()] = [2]int{span.First, span.Last}
	}
	if want := map[string][2]int{"call": {1, 5}, "lines": {2, 3}, "flat": {4, 4}, "inner": {4, 4}}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
