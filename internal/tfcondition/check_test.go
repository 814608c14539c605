package tfcondition_test

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"formwork/internal/expr/funcs"
	"formwork/internal/model"
	"formwork/internal/tfcondition"
	"formwork/internal/tfcondition/conditiontest"
	"formwork/internal/validate"
)

func TestVerdicts(t *testing.T) {
	for _, c := range conditiontest.Cases() {
		for _, asJSON := range []bool{false, true} {
			if got := c.Ours(t, asJSON); got != c.Want {
				t.Errorf("%v (JSON: %t): %s; want: %s", c, asJSON, got, c.Want)
			}
		}
	}
}

func TestEveryFunctionPassesAndFailsInSomeCase(t *testing.T) {
	cases := conditiontest.Cases()
	for name := range funcs.ByName {
		call := regexp.MustCompile(`\b` + name + `\(`)
		for _, passes := range []bool{true, false} {
			if !slices.ContainsFunc(cases, func(c conditiontest.Case) bool {
				return call.MatchString(c.Condition) && passes == (c.Want == conditiontest.Passes)
			}) {
				t.Errorf("%s has no case with passes = %t", name, passes)
			}
		}
	}
}

// declare writes a variable x whose condition is on line 3.
func declare(settings, condition, message, rest string) model.ModuleFile {
	return model.ModuleFile{Name: "main.tf", Text: fmt.Sprintf("variable \"x\" {\nvalidation {\ncondition = %s\nerror_message = %s\n}\n%s\n}\n%s\n", condition, message, settings, rest)}
}

func said(diagnostics []model.Diagnostic) string {
	var lines []string
	for _, d := range diagnostics {
		lines = append(lines, fmt.Sprintf("%s %s: %s", d.Path[3:], d.Severity, d.Message))
	}
	return strings.Join(lines, "\n")
}

func TestWhatCheckSays(t *testing.T) {
	const (
		unchecked = "x warning: The module's condition at main.tf:3 is unchecked, because "
		noFile    = unchecked + "it calls file, which Formwork does not run."
		deferred  = unchecked + "it depends on a value that is known only at deployment."
		refused   = "x error: The module does not accept this value."
		text      = "type = string"
		pair      = "type = object({a = string, b = string})"
		secret    = "variable \"s\" {\nsensitive = true\ndefault = \"hunter2\"\n}\nlocals { s = upper(var.s) }"
	)
	for name, c := range map[string]struct{ settings, condition, message, rest, inputs, want string }{
		"an evaluated message": {text, `var.x == "a"`, `"Not ${upper(var.x)}."`, ``, `{"x": "b"}`, "x error: Not B."},
		"a heredoc":            {text, `var.x == "a"`, "<<-EOT\n  One.\n  Two.\n  EOT", ``, `{"x": "b"}`, "x error: One.\nTwo."},
		"an unknown message":   {text, `var.x == "a"`, `file("m")`, ``, `{"x": "b"}`, refused},
		"a default":            {`default = "b"`, `var.x == "a"`, `"No."`, ``, `{}`, "x error: No."},
		"null for a default":   {"default = \"a\"\nnullable = false", `var.x == "a"`, `"No."`, ``, `{"x": null}`, ""},
		"an error":             {text, `tonumber(var.x) > 0`, `"No."`, ``, `{"x": null}`, "x error: No. (The condition at main.tf:3 ends in an error: Error during operation: argument must not be null.)"},

		"a sensitive message": {"sensitive = true", `var.x == "a"`, `"Not ${var.x}."`, ``, `{"x": "hunter2"}`, refused},
		"a sensitive local":   {text, `var.x == "a"`, `"Not ${local.s}."`, secret, `{"x": "b"}`, refused},
		"a sensitive error":   {"sensitive = true", `tonumber(var.x) > 0`, `"No."`, ``, `{"x": "hunter2"}`, "x error: No. (The condition at main.tf:3 ends in an error: Invalid function argument.)"},

		"not entered":           {text, `var.x == "a"`, `"No."`, ``, `{}`, ""},
		"a field not entered":   {pair, `var.x.a == var.x.b`, `"No."`, ``, `{"x": {"a": "a"}}`, ""},
		"a reference":           {text, `can(regex("a", var.x))`, `"No."`, ``, `{"x": {"$ref": "other.id"}}`, deferred},
		"beside a reference":    {pair, `can(regex("a", var.x.a))`, `"No."`, ``, `{"x": {"a": "b", "b": {"$ref": "other.id"}}}`, "x error: No."},
		"a reference in a list": {"type = list(string)", `alltrue([for s in var.x : s == "a"])`, `"No."`, ``, `{"x": ["a", {"$ref": "other.id"}]}`, deferred},
		"a reference in a set":  {"type = set(string)", `length(var.x) == 2`, `"No."`, ``, `{"x": ["a", {"$ref": "other.id"}]}`, deferred},
		"a wrong type":          {"type = number", `can(var.x + 1)`, `"No."`, ``, `{"x": []}`, unchecked + "a value does not fit its variable's type."},

		"a file":           {text, `file(var.x) != ""`, `"No."`, ``, `{"x": "go.mod"}`, noFile},
		"a file in can":    {text, `can(file(var.x))`, `"No."`, ``, `{"x": "a"}`, noFile},
		"a file in try":    {text, `try(file(var.x) == "", true)`, `"No."`, ``, `{"x": "a"}`, noFile},
		"a file inside":    {text, `can(length([file(var.x)]))`, `"No."`, ``, `{"x": "a"}`, noFile},
		"a file in local":  {text, `can(length(local.f))`, `"No."`, `locals { f = [file(var.x)] }`, `{"x": "a"}`, noFile},
		"a file not asked": {text, `var.x == null ? true : file(var.x) != ""`, `"No."`, ``, `{"x": null}`, ""},
		"the clock":        {text, `timecmp(var.x, timestamp()) > 0`, `"No."`, ``, `{"x": "a"}`, unchecked + "it calls timestamp, which Formwork does not run."},
		"a resource":       {text, `can(data.a.b[var.x])`, `"No."`, ``, `{"x": "a"}`, unchecked + "it refers to data.a, which is known only at deployment."},
		"a missing local":  {text, `try(local.l == var.x, false)`, `"No."`, ``, `{"x": "a"}`, unchecked + "it refers to local.l, which is not in the files that Formwork has."},
		"a cycle":          {text, `local.l == var.x`, `"No."`, `locals { l = local.l }`, `{"x": "a"}`, unchecked + "local.l depends on itself."},
	} {
		t.Run(name, func(t *testing.T) {
			scope := conditiontest.Scope(t, c.inputs, declare(c.settings, c.condition, c.message, c.rest))
			if got := said(tfcondition.Check(scope)); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestAnExternalInputIsUnknown(t *testing.T) {
	scope := conditiontest.Scope(t, `{}`, declare(`default = "b"`, `var.x == "a"`, `"No."`, ""))
	external := model.NewMap().With(model.Path{}.Key(model.ExternalValues).Key("x"), model.NewMap())
	scope.Project.Resources = append(scope.Project.Resources, model.Resource{Name: "deployment", Type: model.DeploymentType, Inputs: external})
	if got := said(tfcondition.Check(scope)); !strings.HasSuffix(got, "unchecked, because it depends on another deployment's output.") {
		t.Error(got)
	}
}

func TestOverridesAndJSONLocalsCount(t *testing.T) {
	scope := conditiontest.Scope(t, `{}`,
		model.ModuleFile{Name: "a_override.tf.json", Text: `{"variable": {"x": {"default": "${b}"}}, "locals": {"l": {"k": ["${upper(\"c\")}"]}}}`},
		declare(`default = "a"`, `var.x == "a"`, `"${var.x} ${local.l.k[0]}"`, `locals { l = 1 }`))
	if got := said(tfcondition.Check(scope)); got != "x error: ${b} C" {
		t.Error(got)
	}
}

func TestARuleDoesNotQuoteASensitiveValue(t *testing.T) {
	scope := conditiontest.Scope(t, `{"x": "hunter2"}`, declare("type = string\nsensitive = true", `var.x == "a"`, `"Not ${var.x}."`, ""))
	if got := said(validate.Project(scope)); strings.Contains(got, "hunter2") || !strings.Contains(got, "does not accept") {
		t.Error(got)
	}
}

func TestRulesJoinBoundsAndKeepLabels(t *testing.T) {
	at := model.Path{}.Key("x")
	files := []model.ModuleFile{declare("type = number", `var.x > 0 && var.x <= 5 && contains([1, 2], var.x)`, `"No."`, "")}
	schema := conditiontest.Scope(t, `{}`, files...).Schemas.ByType["module:m"]
	schema.Rules = []model.Rule{{At: at, Allowed: []*model.Value{model.NewInteger(2)}, Labels: []string{"Two"}}}
	got, err := json.Marshal(tfcondition.Rules(files, schema))
	const want = `[{"at":"x","message":"No.","range":{"min":0,"max":5,"minExcluded":true},"plainOnly":true},` +
		`{"at":"x","message":"No.","allowed":[1,2],"labels":["1","Two"],"plainOnly":true}]`
	if err != nil || string(got) != want {
		t.Errorf("got %s, %v", got, err)
	}
}
