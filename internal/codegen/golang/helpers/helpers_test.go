package helpers

import (
	"encoding/json"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"formwork/internal/expr/funcs"
)

var (
	texts   = []any{"", "a", "o'k a_b-c é", "e\u0301👩‍👩‍👧🇩🇪x\r\n", "YWI=", "/w==", "%zz", "a%20b+", "a,b\n1,2\n", "a,a\n", "a,b\n1", "-ff", `{"b":1.0,"a":[null]}`}
	counts  = []any{-9, -2, -1, 0, 1, 2, 3, 16, 99}
	numbers = []any{-7.0, -0.5, 0.0, 0.00005, 0.25, 2.0, 1e21}
	lists   = []any{[]string{}, []string{"b"}, []string{"b", "10", "", "9", "b"}}
	ranges  = []any{"10.1.2.3/16", "010.0.0.0/30", "fd00::/56", "10.0.0.0", "10.1.0.0/24"}
	times   = []any{"2024-02-29T23:59:59+05:30", "2030-01-01T00:04:05.5Z", "2030-01-01T1:04:05Z", "2030-02-30T00:00:00Z"}
	values  = []any{"7", "x", true, 2.5, 1e9, 3, []any{1, []string{"a"}}, map[string]any{"b": 0.00005, "a": "<"}}
	layouts = []any{"%v", "%#v", "%5s|", "%-5.1s|", "%05d", "%+x", "%q", "%t", "%.2f", "%e", "%g", "100%% %[1]v %[1]v", "%", "%s %s", "none", "%y", "%[0]s"}
)

// Each helper is called with every choice of its arguments, and must agree with the evaluator on the value or on failing.
func TestHelpersMeanWhatTheFunctionsDo(t *testing.T) {
	for _, test := range []struct {
		function string
		helper   any
		choices  [][]any
	}{
		{"length", lengthOf, [][]any{slices.Concat(texts, values)}},
		{"strrev", reverseText, [][]any{{"", "ab👩‍👩‍👧🇩🇪x\r\n"}}},
		{"substr", substring, [][]any{{"", "ab👩‍👩‍👧🇩🇪x\r\n"}, counts, counts}},
		{"title", titleCase, [][]any{texts[:3]}},
		{"indent", indent, [][]any{counts, {"a\n\nb"}}},
		{"format", formatText, [][]any{layouts, values}},
		{"formatlist", formatList, [][]any{{"%s-%s"}, append([]any{"x"}, lists...), append([]any{1}, lists...)}},
		{"base64decode", base64Decode, [][]any{texts}},
		{"urldecode", urlDecode, [][]any{texts[4:]}},
		{"csvdecode", csvDecode, [][]any{texts[4:]}},
		{"jsondecode", jsonDecode, [][]any{texts}},
		{"jsonencode", jsonEncode, [][]any{slices.Concat(values, numbers)}},
		{"parseint", parseInt, [][]any{{"", "-ff", "+10", "1_0"}, counts}},
		{"signum", signum, [][]any{numbers}},
		{"range", numberRange[float64], [][]any{numbers, numbers[:6], {-0.5, 0.25, 2.0}}},
		{"tonumber", toNumber, [][]any{slices.Concat(values, []any{"0x10", ".5", "1_0", "NaN", " 1"})}},
		{"tobool", toBool, [][]any{append([]any{"1", "True"}, values...)}},
		{"tostring", toText, [][]any{slices.Concat(values, numbers)}},
		{"flatten", flatten, [][]any{values}},
		{"chunklist", chunkList[string], [][]any{lists, counts}},
		{"element", element[string], [][]any{lists, counts}},
		{"slice", sublist[string], [][]any{lists, counts, counts}},
		{"index", indexOf[string], [][]any{lists, {"b", "9"}}},
		{"one", onlyItem[string], [][]any{lists}},
		{"toset", toSet[string], [][]any{lists}},
		{"distinct", distinct[string], [][]any{lists}},
		{"compact", compact, [][]any{lists}},
		{"concat", concat[string], [][]any{lists, lists}},
		{"coalescelist", coalesceList[string], [][]any{lists, lists}},
		{"zipmap", zipMap[string], [][]any{lists, lists}},
		{"cidrhost", cidrHost, [][]any{ranges, numbers}},
		{"cidrnetmask", cidrNetmask, [][]any{ranges}},
		{"cidrsubnet", cidrSubnet, [][]any{ranges, counts[3:], counts[3:]}},
		{"cidrsubnets", cidrSubnets, [][]any{ranges, counts, counts, {1, 4}}},
		{"cidrcontains", cidrContains, [][]any{ranges, ranges}},
		{"timeadd", timeAdd, [][]any{times, {"1.5h", "-3s", "1d"}}},
		{"timecmp", timeCompare, [][]any{times, times}},
		{"formatdate", formatDate, [][]any{{"EEEE, DD-MMM-YY h H:m:s aa ZZZ", "'at' hh 'o''clock' '' Z", "YYY", "x", "'a"}, times}},
	} {
		for _, arguments := range combinations(test.choices) {
			if got, want := called(test.helper, arguments), evaluated(t, test.function, arguments); !reflect.DeepEqual(got, want) {
				t.Errorf("%s%#v = %#v, want %#v", test.function, arguments, got, want)
			}
		}
	}
}

func combinations(choices [][]any) (all [][]any) {
	if len(choices) == 0 {
		return [][]any{nil}
	}
	for _, rest := range combinations(choices[1:]) {
		for _, first := range choices[0] {
			all = append(all, append([]any{first}, rest...))
		}
	}
	return all
}

type failure struct{}

func called(helper any, arguments []any) (result any) {
	var reflected []reflect.Value
	for _, argument := range arguments {
		reflected = append(reflected, reflect.ValueOf(argument))
	}
	if !can(func() { result = toData(reflect.ValueOf(helper).Call(reflected)[0].Interface()) }) {
		return failure{}
	}
	return result
}

// evaluated converts the arguments as a call in Terraform does.
func evaluated(t *testing.T, name string, arguments []any) any {
	t.Helper()
	function := funcs.ByName[name]
	var given []cty.Value
	for i, argument := range arguments {
		var value ctyjson.SimpleJSONValue
		if err := json.Unmarshal([]byte(toJSON(argument)), &value); err != nil {
			t.Fatal(err)
		}
		if i < len(function.Params()) {
			value.Value = must(convert.Convert(value.Value, function.Params()[i].Type))
		}
		given = append(given, value.Value)
	}
	result, err := function.Call(given)
	if err != nil {
		return failure{}
	}
	return jsonDecode(toJSON(ctyjson.SimpleJSONValue{Value: result}))
}

func TestCharactersAreGraphemeClusters(t *testing.T) {
	alphabet, random := []rune("a \r\n\u0301\u200d\u200b\ufe0f\u0903\u0600👩👧🏽🇩🇪❤한"), rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		var text strings.Builder
		for range 6 {
			text.WriteRune(alphabet[random.IntN(len(alphabet))])
		}
		if got, want := textLength(text.String()), evaluated(t, "length", []any{text.String()}); float64(got) != want {
			t.Fatalf("%+q has %d characters, want %v", text.String(), got, want)
		}
	}
}

func TestFractionsAreDecimal(t *testing.T) {
	got := []float64{add(0.1, 0.2), subtract(0.3, 0.1), multiply(1.1, 1.1), divide(0.3, 0.1), modulo(-7.5, 2), modulo(5, 0), sum([]float64{0.1, 0.7})}
	if want := []float64{0.3, 0.2, 1.21, 3, -1.5, 5, 0.8}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.CopyFS(".", fstest.MapFS{"a.txt": {Data: []byte("${ name } $${x} %%{y}")}, "sub/b.md": {Data: []byte("%{ if x }")}, "sub/in/c.txt": {}}); err != nil {
		t.Fatal(err)
	}
	for pattern, want := range map[string]string{"*": "a.txt", "**/*.txt": "a.txt sub/in/c.txt", "sub/**": "sub/b.md sub/in/c.txt", "{sub/*.md,?.txt}": "a.txt sub/b.md"} {
		if got := strings.Join(fileSet(".", pattern), " "); got != want {
			t.Errorf("%s finds %q, want %q", pattern, got, want)
		}
	}
	if got := templateFile("a.txt", map[string]string{"name": "${v}"}); got != "${v} ${x} %{y}" {
		t.Errorf("the template gives %q", got)
	}
	if can(func() { templateFile("sub/b.md", nil) }) || can(func() { fileExists("sub") }) || fileExists("missing") {
		t.Error("a directive and a folder should fail, and a missing file should not exist")
	}
}

func TestAFailureBecomesAnError(t *testing.T) {
	_, err := checked(func(key string) int { return valueAt(map[string]int{}, key) })("a")
	if err == nil || err.Error() != `there is no key "a"` {
		t.Errorf("got %v", err)
	}
}
