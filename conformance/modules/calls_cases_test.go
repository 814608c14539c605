package modules_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

// inputCase is a variable's arguments, the JSON of what is typed for it (empty for nothing), and
// the JSON of what the module must then hold (empty for the same).
type inputCase struct{ declaration, typed, want string }

var everyType = []inputCase{
	{"type = string", `""`, ""},
	{"type = string", `"007"`, ""},
	{"type = bool", `false`, ""},
	{"type = number", `0`, ""},
	{"type = list(number)", `[-1, 0.1, 1e21, 1E-7, 9007199254740993, 123456789012345678901234567890.123456789]`, ""},
	{"type = list(string)", `[]`, ""},
	{"type = list(string)", `["b", null, "b"]`, ""},
	{"type = set(string)", `["b", "a"]`, `["a", "b"]`},
	{"type = map(bool)", `{}`, ""},
	{"type = map(string)", `{"for": "a", "null": null, "true": "b", "a.b": "c", "1": "d", "a-b": "e", "${x}": "f", "é 日本": "g"}`, ""},
	{"type = tuple([string, number, list(bool)])", `["1", 1, [true]]`, ""},
	{"type = tuple([object({a = optional(number, 2)}), any])", `[{}, null]`, `[{"a": 2}, null]`},
	{"type = tuple([])", `[]`, ""},
	{"type = object({})", `{}`, ""},
	{"type = object({for_each = string, source = number, null = bool})", `{"for_each": null, "source": 1, "null": true}`, ""},
	{`type = object({a = optional(string), b = optional(string, "x"), c = optional(string, "x")})`, `{"c": ""}`, `{"a": null, "b": "x", "c": ""}`},
	{`type = map(list(object({a = optional(object({b = optional(number, 1)}), {})})))`, `{"k": [{}, {"a": {"b": 0}}]}`, `{"k": [{"a": {"b": 1}}, {"a": {"b": 0}}]}`},
	{"type = any", `{"a": [1, "1", true, null, {}], "b": []}`, ""},
	{"", `[1, "1", {"a": null}]`, ""},
	{"type = list", `["a"]`, ""},
	{"type = map(any)", `{"a": {"x": 1, "y": "1"}, "b": {"x": 2, "y": "2"}}`, ""},
	{"type = string", `null`, ""},
	{`default = "kept"`, ``, `"kept"`},
	{`default = "replaced"`, `null`, ""},
	{"default = \"kept\"\nnullable = false", `null`, `"kept"`},
	{"type = string\nsensitive = true", `"secret"`, ""},
}

var awkwardPieces = []string{
	"a", "007", "null", " ", "  ", "\n", "\n", "\r\n", "\t", `"`, "'", `\`, `\n`, `\u0041`, "`", "$", "$$", "${", "${x}", "$${x}", "$(x)",
	"%", "%{", "%%{", "%{ if x }", "~}", "{", "}", "#", "//", "/*", ",", "=", "é", "日本", "🎉", "\x00", "\x1b", "\u2028", "\u00a0", "\ufeff", "EOT", "<<EOT",
}

func jsonText(text string) string {
	encoded, _ := json.Marshal(text) // a string always encodes
	return string(encoded)
}

// awkwardTexts puts each piece alone, in a key, and in the lines of texts that suit a heredoc.
func awkwardTexts() []inputCase {
	var cases []inputCase
	for _, piece := range awkwardPieces {
		lines := piece + "\n  " + piece + "\nend" + piece
		cases = append(cases,
			inputCase{"type = string", jsonText(piece), ""},
			inputCase{"type = string", jsonText(lines), ""},
			inputCase{"type = map(list(string))", fmt.Sprintf("{%s: [%s, %[2]s]}", jsonText("k"+piece), jsonText(lines+"\n")), ""})
	}
	return cases
}

// randomType is a constraint with a way to draw values of it. It shares no code with the reader.
type randomType struct {
	constraint string
	draw       func() (typed, want string)
}

type typeDrawer struct{ *rand.Rand }

func randomInputs(seed uint64, count int) []inputCase {
	d := typeDrawer{rand.New(rand.NewPCG(seed, 0))}
	cases := make([]inputCase, count)
	for i := range cases {
		t := d.anyType(3)
		cases[i].declaration = "type = " + t.constraint
		cases[i].typed, cases[i].want = d.valueOrNull(t)
	}
	return cases
}

func (d typeDrawer) valueOrNull(t randomType) (typed, want string) {
	if d.IntN(12) == 0 {
		return "null", "null"
	}
	return t.draw()
}

func (d typeDrawer) text() string {
	var text strings.Builder
	for range d.IntN(8) {
		text.WriteString(awkwardPieces[d.IntN(len(awkwardPieces))])
	}
	return text.String()
}

func (d typeDrawer) anyType(depth int) randomType {
	asTyped := func(constraint string, draw func() string) randomType {
		return randomType{constraint, func() (string, string) { v := draw(); return v, v }}
	}
	switch choice := d.IntN(4 + 6*min(depth, 1)); choice {
	case 0:
		return asTyped("string", func() string { return jsonText(d.text()) })
	case 1:
		return asTyped("number", func() string { return fmt.Sprintf("%d.%de%d", d.Int64()-1<<62, d.IntN(1000), d.IntN(40)-30) })
	case 2:
		return asTyped("bool", func() string { return strconv.FormatBool(d.IntN(2) == 0) })
	case 3:
		return randomType{"set(number)", func() (string, string) {
			items := d.Perm(20)[:d.IntN(4)]
			return strings.ReplaceAll(fmt.Sprint(items), " ", ","), strings.ReplaceAll(fmt.Sprint(slices.Sorted(slices.Values(items))), " ", ",")
		}}
	case 4, 5:
		return d.collection(choice == 5, d.anyType(depth-1))
	case 6:
		first, second := d.anyType(depth-1), d.anyType(depth-1)
		return randomType{"tuple([" + first.constraint + ", " + second.constraint + "])", func() (string, string) {
			typed1, want1 := d.valueOrNull(first)
			typed2, want2 := d.valueOrNull(second)
			return "[" + typed1 + "," + typed2 + "]", "[" + want1 + "," + want2 + "]"
		}}
	}
	return d.object(d.anyType(depth-1), d.anyType(depth-1))
}

func (d typeDrawer) collection(isMap bool, element randomType) randomType {
	name, brackets := "list", "[%s]"
	if isMap {
		name, brackets = "map", "{%s}"
	}
	return randomType{name + "(" + element.constraint + ")", func() (string, string) {
		var typed, want []string
		for i := range d.IntN(4) {
			key := ""
			if isMap {
				key = jsonText("k"+d.text()+strconv.Itoa(i)) + ":"
			}
			typedItem, wantItem := d.valueOrNull(element)
			typed, want = append(typed, key+typedItem), append(want, key+wantItem)
		}
		return fmt.Sprintf(brackets, strings.Join(typed, ",")), fmt.Sprintf(brackets, strings.Join(want, ","))
	}}
}

func (d typeDrawer) object(required, optional randomType) randomType {
	constraint := fmt.Sprintf("object({a = %s, for = optional(%s), c = optional(number, 7)})", required.constraint, optional.constraint)
	return randomType{constraint, func() (string, string) {
		typedA, wantA := d.valueOrNull(required)
		if d.IntN(3) == 0 {
			return `{"a":` + typedA + `,"c":0}`, `{"a":` + wantA + `,"for":null,"c":0}`
		}
		typedFor, wantFor := d.valueOrNull(optional)
		return `{"a":` + typedA + `,"for":` + typedFor + `}`, `{"a":` + wantA + `,"for":` + wantFor + `,"c":7}`
	}}
}

// randomUntyped draws small values of any shape, which may or may not have a type in common.
func (d typeDrawer) randomUntyped(depth int) string {
	var items []string
	switch choice := d.IntN(3 + 4*min(depth, 1)); choice {
	case 0, 1, 2:
		return []string{`"a"`, "1", "true"}[choice]
	case 3, 4:
		for range d.IntN(3) {
			items = append(items, d.randomUntyped(depth-1))
		}
		return "[" + strings.Join(items, ",") + "]"
	}
	for _, key := range d.Perm(2)[:d.IntN(3)] {
		items = append(items, fmt.Sprintf(`"k%d":%s`, key, d.randomUntyped(depth-1)))
	}
	return "{" + strings.Join(items, ",") + "}"
}
