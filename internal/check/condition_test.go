package check_test

import (
	"strings"
	"testing"

	"formwork/internal/blueprint"
	"formwork/internal/model"
	"formwork/internal/tfcondition/conditiontest"
)

func said(t *testing.T, project *model.Project) string {
	t.Helper()
	return conditiontest.Said(conditiontest.Evaluated(t, project))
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
		"a reference":           {text, `can(regex("a", var.x))`, `"No."`, ``, `{"x": {"$ref": "other"}}`, deferred},
		"beside a reference":    {pair, `can(regex("a", var.x.a))`, `"No."`, ``, `{"x": {"a": "b", "b": {"$ref": "other"}}}`, "x error: No."},
		"a reference in a list": {"type = list(string)", `alltrue([for s in var.x : s == "a"])`, `"No."`, ``, `{"x": ["a", {"$ref": "other"}]}`, deferred},
		"a reference in a set":  {"type = set(string)", `length(var.x) == 2`, `"No."`, ``, `{"x": ["a", {"$ref": "other"}]}`, deferred},
		"a wrong type":          {"type = number", `can(var.x + 1)`, `"No."`, ``, `{"x": []}`, "x error: Must be a number, not a list."},

		"a file":           {text, `file(var.x) != ""`, `"No."`, ``, `{"x": "go.mod"}`, noFile},
		"a file in can":    {text, `can(file(var.x))`, `"No."`, ``, `{"x": "a"}`, noFile},
		"a file in try":    {text, `try(file(var.x) == "", true)`, `"No."`, ``, `{"x": "a"}`, noFile},
		"a file inside":    {text, `can(length([file(var.x)]))`, `"No."`, ``, `{"x": "a"}`, noFile},
		"a file in local":  {text, `can(length(local.f))`, `"No."`, `locals { f = [file(lower(var.x))] }`, `{"x": "a"}`, noFile},
		"a file not asked": {text, `var.x == null ? true : file(var.x) != ""`, `"No."`, ``, `{"x": null}`, ""},
		"the clock":        {text, `timecmp(var.x, timestamp()) > 0`, `"No."`, ``, `{"x": "a"}`, unchecked + "it calls timestamp, which Formwork does not run."},
		"a resource":       {text, `can(data.a.b[var.x])`, `"No."`, ``, `{"x": "a"}`, unchecked + "it refers to data.a.b, which is not in the files that Formwork has."},
		"a missing local":  {text, `try(local.l == var.x, false)`, `"No."`, ``, `{"x": "a"}`, unchecked + "it refers to local.l, which is not in the files that Formwork has."},
		"a cycle":          {text, `local.l == var.x`, `"No."`, `locals { l = local.l }`, `{"x": "a"}`, unchecked + "it depends on itself."},
	} {
		t.Run(name, func(t *testing.T) {
			project := conditiontest.Project(t, c.inputs, conditiontest.Declare(c.settings, c.condition, c.message, c.rest))
			project.Variables = []model.Variable{{Name: "other", Type: model.StackName}}
			if got := said(t, project); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestAnExternalInputIsUnknown(t *testing.T) {
	project := conditiontest.Project(t, `{}`, conditiontest.Declare(`default = "b"`, `var.x == "a"`, `"No."`, ""))
	external := model.NewMap().With(model.Path{}.Key(blueprint.ExternalValues).Key("x"), model.NewMap())
	project.Resources = append(project.Resources, model.Resource{Name: "deployment", Type: model.DeploymentType, Inputs: external})
	if got := said(t, project); !strings.HasSuffix(got, "unchecked, because it depends on another deployment's output.") {
		t.Error(got)
	}
}

func TestOverridesAndJSONLocalsCount(t *testing.T) {
	project := conditiontest.Project(t, `{}`,
		model.ModuleFile{Name: "a_override.tf.json", Text: `{"variable": {"x": {"default": "${b}"}}, "locals": {"l": {"k": ["${upper(\"c\")}"]}}}`},
		conditiontest.Declare(`default = "a"`, `var.x == "a"`, `"${var.x} ${local.l.k[0]}"`, `locals { l = 1 }`))
	if got := said(t, project); got != "x error: ${b} C" {
		t.Error(got)
	}
}
