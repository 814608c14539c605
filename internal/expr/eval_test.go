package expr_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"formwork/internal/expr"
	"formwork/internal/expr/funcs"
	"formwork/internal/hclfile"
)

const steps = 1_000_000

var (
	subnet = cty.Object(map[string]cty.Type{"name": cty.String, "size": cty.Number})
	secret = cty.StringVal("hunter2").Mark(funcs.Sensitive)
	values = map[string]cty.Value{
		"any":     cty.DynamicVal,
		"text":    cty.UnknownVal(cty.String),
		"number":  cty.UnknownVal(cty.Number),
		"flag":    cty.UnknownVal(cty.Bool),
		"texts":   cty.UnknownVal(cty.List(cty.String)),
		"names":   cty.UnknownVal(cty.Set(cty.String)),
		"tags":    cty.UnknownVal(cty.Map(cty.String)),
		"subnet":  cty.UnknownVal(subnet),
		"subnets": cty.UnknownVal(cty.List(subnet)),
		"partly":  cty.ObjectVal(map[string]cty.Value{"id": cty.UnknownVal(cty.String), "name": cty.StringVal("a"), "none": cty.NullVal(subnet)}),
		"secret":  secret,
		"login":   cty.ObjectVal(map[string]cty.Value{"user": cty.StringVal("me"), "password": secret}),
		"secrets": cty.ListVal([]cty.Value{cty.StringVal("hunter2"), cty.StringVal("hunter2")}).Mark(funcs.Sensitive),
		"token":   cty.StringVal("hunter2").Mark(funcs.Ephemeral),
	}
)

func compile(t testing.TB, source string) *expr.Expression {
	t.Helper()
	syntax, err := hclfile.ParseExpression([]byte(source))
	if err != nil {
		t.Fatalf("%s: %v", source, err)
	}
	return expr.Compile(syntax)
}

func namesOf(values map[string]cty.Value) expr.Names {
	return func(reference hcl.Traversal) (expr.Result, int) {
		return expr.Result{Value: values[reference.RootName()], Gap: "it is not known"}, 1
	}
}

func evaluator(infers bool) *expr.Evaluator {
	return &expr.Evaluator{Budget: expr.NewBudget(steps), Infers: infers}
}

// spell gives an error's summary, the type of what is not wholly known, or else JSON. A star follows what holds a mark.
func spell(result expr.Result) string {
	if result.Err != nil {
		return result.Err.Summary
	}
	v, marks := result.Value.UnmarkDeep()
	star := strings.Repeat("*", len(marks))
	if !v.IsWhollyKnown() {
		return typeexpr.TypeString(v.Type()) + star
	}
	text, err := ctyjson.SimpleJSONValue{Value: v}.MarshalJSON()
	if err != nil {
		return err.Error()
	}
	return string(text) + star
}

func TestUnknownValuesWithAndWithoutInference(t *testing.T) {
	const noAttribute, inconsistent = "Unsupported attribute", "Inconsistent conditional result types"
	for _, c := range [][3]string{
		{`[for s in subnets : s.name]`, "any", "list(string)"},
		{`{for i, s in subnets : s.name => i}`, "any", "map(number)"},
		{`{for k, v in tags : v => k... if flag}`, "any", "map(list(string))"},
		{`[for k, v in any : "${k}!"]`, "any", "list(string)"},
		{`[for s in subnets : s.nmae]`, "any", noAttribute},
		{`[for s in subnets : s.nmae if flag]`, "any", noAttribute},
		{`[for s in subnets : s.nmae if can(s.nmae)]`, "any", "list(any)"},
		{`[for s in subnets : s.old if lookup(s, "old", null) != null]`, "any", "list(any)"},
		{`[for s in texts : partly.none.size]`, "any", "list(number)"},
		{`[for s in [{a = 1}, {}] : s.a if flag]`, "any", "list(number)"},
		{`{for s in [1, 2] : "${text}${s}" => s}`, "any", "map(number)"},
		{`[for s in text : s]`, "Iteration over non-iterable value", "Iteration over non-iterable value"},
		{`"%{for s in texts}${s}%{endfor}"`, "string", "string"},
		{`{(text) = 1}`, "any", "map(number)"},
		{`{subnet.name = 1}`, "Ambiguous attribute key", "Ambiguous attribute key"},

		{`try(subnets[0].name, null)`, "any", "string"},
		{`try(subnet.size, "")`, "any", "any"},
		{`try(subnet.nope, 1)`, "1", "1"},
		{`try(partly.name, 1)`, `"a"`, `"a"`},
		{`try(partly.none.size, 1)`, "1", "1"},
		{`try(lookup(partly, "name"), 1)`, `"a"`, `"a"`},
		{`try(texts, [])`, "any", "list(string)"},
		{`length(try(subnet, {}))`, "number", "number"},
		{`try(subnet.a, subnet.b)`, noAttribute, noAttribute},
		{`can(subnet.name)`, "bool", "bool"},
		{`can([for s in subnets : s.nmae])`, "bool", "bool"},
		{`can([for s in [1] : s if s > 0])`, "true", "true"},

		{`merge(tags, {Name = text})`, "any", "map(string)"},
		{`merge(any, {a = 1})`, "any", "map(any)"},
		{`merge([for s in subnets : {(s.name) = s.size}]...)`, "any", "map(number)"},
		{`concat(texts, ["a"])`, "any", "list(string)"},
		{`flatten([for s in subnets : [s.name, texts]])`, "any", "list(string)"},
		{`coalesce(any, "a")`, "string", "string"},
		{`coalescelist(texts, [""])`, "any", "list(string)"},
		{`element(["a", "b"], number)`, "any", "string"},
		{`lookup({a = 1}, text, 2)`, "any", "number"},
		{`toset(texts)`, "set(any)", "set(string)"},
		{`setproduct(any, texts)`, "any", "list(tuple([any,string]))"},
		{`keys(any)`, "any", "list(string)"},
		{`length(any)`, "number", "number"},
		{`jsonencode(any)`, "string", "string"},
		{`max(any...)`, "any", "number"},
		{`{a = 1, b = 2}[text]`, "any", "number"},
		{`texts[any]`, "any", "string"},
		{`subnet[*].name`, "any", "list(string)"},
		{`flag ? any : "a"`, "any", "string"},
		{`flag ? any : []`, "any", "list(any)"},
		{`flag ? texts : "a"`, inconsistent, inconsistent},
		{`timestamp()`, "string", "string"},
		{`core::upper("a")`, `"A"`, `"A"`},
		{`provider::aws::arn_parse(text)`, "any", "any"},

		// Real values are tuples and objects, which allow these.
		{`[for s in texts : s] == []`, "bool", "bool"},
		{`lookup({for s in texts : s => s}, "a", [])`, "any", "any"},
		{`flag ? merge(tags, {a = []}) : {a = [], b = ""}`, "any", "map(any)"},
		{`flag ? names : [for s in texts : s]`, "any", "list(any)"},
		{`merge([for s in texts : {(s) = [s]}]...)`, "any", "map(tuple([string]))"},
		{`coalesce(concat(texts, [[]]), ["", []])`, "any", "list(any)"},
	} {
		for i, want := range c[1:] {
			if got := spell(evaluator(i == 1).Evaluate(compile(t, c[0]), namesOf(values))); got != want {
				t.Errorf("%s (infers: %t) gives %s; want %s", c[0], i == 1, got, want)
			}
		}
	}
}

func TestMarksPassOn(t *testing.T) {
	for source, want := range map[string]string{
		`login.user`:                   `"me"`,
		`lookup(login, "user")`:        `"me"`,
		`length(login)`:                `2`,
		`length(secrets)`:              `2*`,
		`"${login.password}!"`:         `"hunter2!"*`,
		`try(login.a, secret)`:         `"hunter2"*`,
		`nonsensitive(secret)`:         `"hunter2"`,
		`issensitive(sensitive(1))`:    `true`,
		`ephemeralasnull([token, 1])`:  `[null,1]`,
		`join("", secrets)`:            `"hunter2hunter2"*`,
		`format("%s", secret)`:         `"hunter2"*`,
		`tomap(login).user`:            `"me"`,
		`coalesce(secrets...)`:         `"hunter2"*`,
		`[for s in secrets : text]`:    `tuple([string,string])*`,
		`[for s in texts : secret]`:    `list(string)`,
		`[for s in sensitive(any): 1]`: `list(number)*`,
		`base64gzip(secret)`:           `string*`,
	} {
		if got := spell(evaluator(true).Evaluate(compile(t, source), namesOf(values))); got != want {
			t.Errorf("%s gives %s; want %s", source, got, want)
		}
	}
	for source, want := range map[string]bool{`login`: true, `login.user`: false, `nonsensitive(secret)`: true, `keys(login)`: true} {
		if evaluator(true).Evaluate(compile(t, source), namesOf(values)).Sensitive != want {
			t.Errorf("Sensitive is not %t for %s", want, source)
		}
	}
}

func TestErrorsSayWhereAndWhyAndKeepSecrets(t *testing.T) {
	const discreet = " cannot take these arguments. The reason is not shown, because it may quote a sensitive value."
	for source, want := range map[string]string{
		`cidrsubnet("10.0.0/8", 8, 1)`:     `"10.0.0/8": Invalid value for "prefix" parameter: "10.0.0/8" is not a range of addresses such as "10.0.0.0/16".`,
		`upper([1, 2])`:                    `[1, 2]: Invalid value for "str" parameter: string required, but have tuple.`,
		`upper(secrets)`:                   `secrets: Invalid value for "str" parameter: string required, but have list of string.`,
		`list(1)`:                          `list: Terraform no longer has list. Write tolist([…]) instead.`,
		`log(-1, 2)`:                       `log(: The function log cannot take these arguments.`,
		`tonumber(secret)`:                 `secret: The function tonumber` + discreet,
		`[for s in secrets : tonumber(s)]`: `s: The function tonumber` + discreet,
		`{for s in secrets : s => 1}`:      `s: Two items of this 'for' expression give the same key. To group them, put ... after the value.`,
	} {
		err := evaluator(true).Evaluate(compile(t, source), namesOf(values)).Err
		if err == nil {
			t.Errorf("%s gives no error", source)
		} else if got := fmt.Sprintf("%s: %s", err.Subject.SliceBytes([]byte(source)), err.Detail); got != want {
			t.Errorf("%s gives\n%s; want\n%s", source, got, want)
		}
	}
}

func TestTextLikeAHugeNumberMattersOnlyWhereItIsReadAsOne(t *testing.T) {
	for source, want := range map[string]string{
		`upper("12e456789")`:                       `"12E456789"`,
		`"12e456789" == "a"`:                       `false`,
		`{"12e456789" = 1}["12e456789"]`:           `1`,
		`format("%s-%d", "12e456789", 1)`:          `"12e456789-1"`,
		`format("%[2]d", 1, "12e456789")`:          `any`,
		`"12e456789" % 7`:                          `number`,
		`sum(["12e456789", 1])`:                    `any`,
		`floor("12e456789")`:                       `any`,
		`lookup(tomap({a = 1}), "b", "12e456789")`: `any`,
	} {
		e := evaluator(true)
		result := e.Evaluate(compile(t, source), nil)
		if got := spell(result); got != want || e.Exhausted() || result.Known() == (result.Gap == expr.TooCostly) {
			t.Errorf("%s gives %s, because %s; want %s", source, got, result.Gap, want)
		}
	}
}

func TestConvertKeepsMarksAndAcceptsWhatAnInferredTypeMayBe(t *testing.T) {
	for _, c := range [][3]string{
		{`login`, `object({password = string, port = optional(number, 1)})`, `{"password":"hunter2","port":1}*`},
		{`sensitive([{}])`, `list(object({port = optional(number, 1)}))`, `[{"port":1}]*`},
		{`{a = [for s in texts : s]}`, `object({a = tuple([string, string])})`, `object({a=tuple([string,string])})`},
		{`[for s in subnets : s]`, `tuple([string])`, `any`},
		{`{size = "12e456789"}`, `map(number)`, `any`},
	} {
		e := evaluator(true)
		syntax, _ := hclfile.ParseExpression([]byte(c[1]))
		constraint, _ := e.Constraint(syntax)
		if got := spell(e.Convert(e.Evaluate(compile(t, c[0]), namesOf(values)).Value, constraint)); got != c[2] {
			t.Errorf("%s as %s gives %s; want %s", c[0], c[1], got, c[2])
		}
	}
}

func TestSelectingFromALargeValueDoesNotWalkIt(t *testing.T) {
	large := map[string]cty.Value{}
	for i := range 5000 {
		large[fmt.Sprint(i)] = cty.StringVal("a")
	}
	e, found := &expr.Evaluator{Budget: expr.NewBudget(100_000)}, cty.MapVal(large)
	result := e.Evaluate(compile(t, `length([for key, _ in large : large[key]])`), func(hcl.Traversal) (expr.Result, int) {
		return expr.Result{Value: found}, 1
	})
	if got := spell(result); got != "5000" {
		t.Errorf("got %s, because %s", got, result.Gap)
	}
}

func TestSignatures(t *testing.T) {
	for name, want := range map[string]string{"cidrsubnet": "cidrsubnet(prefix, newbits, netnum)", "try": "try(expression, fallbacks...)", "uuid": "uuid()", "nope": ""} {
		if got := expr.Signature(name); got != want {
			t.Errorf("%s: %s", name, got)
		}
	}
}
