package check_test

import (
	"fmt"
	"strings"
	"testing"

	"formwork/internal/expr"
	"formwork/internal/tfcondition/conditiontest"
)

// chain defines local.l0 to local.lN, each from the one before it, which step calls PREVIOUS.
func chain(count int, first, step string) string {
	text := "locals {\nl0 = " + first + "\n"
	for i := range count {
		text += fmt.Sprintf("l%d = %s\n", i+1, strings.ReplaceAll(step, "PREVIOUS", fmt.Sprintf("local.l%d", i)))
	}
	return text + "}\n"
}

// Each of these would take hours or all memory if it ran to its end.
func TestCostlyConditionsAreUnchecked(t *testing.T) {
	const long = `format("%60000s", var.x)`
	for name, c := range map[string]struct{ expression, locals string }{
		"nested loops":       {`[for a in range(999) : [for b in range(999) : [for c in range(999) : [for d in range(999) : 0]]]]`, ""},
		"template loops":     {`"%{for a in range(999)}%{for b in range(999)}%{for c in range(999)}x%{endfor}%{endfor}%{endfor}"`, ""},
		"setproduct":         {`setproduct(range(999), range(999), range(999), range(999))`, ""},
		"expanded arguments": {`setproduct([for i in range(60) : [1, 2]]...)`, ""},
		"format width":       {`format("%99999999999s", var.x)`, ""},
		"format precision":   {`format("%.99999999999f", 1)`, ""},
		"formatlist":         {`formatlist("%2000000s", range(999))`, ""},
		"indent":             {`indent(99999999999, "a\nb")`, ""},
		"join":               {`join(` + long + `, split("", ` + long + `))`, ""},
		"replace":            {`replace(` + long + `, "", ` + long + `)`, ""},
		"replace by pattern": {`replace(` + long + `, "/ /", ` + long + `)`, ""},
		"regexall":           {`regexall("(?: *x){900}| ", ` + long + `)`, ""},
		"jsondecode":         {`jsondecode(replace(` + long + `, " ", "["))`, ""},
		"decoded exponent":   {`tostring(jsondecode("[1e600000000]")[0])`, ""},
		"exponent in text":   {`"1e600000000" % 7`, ""},
		"exponent as a key":  {`[1]["1e600000000"]`, ""},
		"doubling text":      {`local.l60`, chain(60, `var.x`, `"${PREVIOUS}${PREVIOUS}"`)},
		"doubling lists":     {`local.l60 == local.l59`, chain(60, `var.x`, `[PREVIOUS, PREVIOUS]`)},
		"doubling types":     {`local.l60`, chain(60, `var.x`, `true ? null : [PREVIOUS, PREVIOUS]`)},
		"squaring":           {`tostring(local.l28)`, chain(28, `3`, `PREVIOUS * PREVIOUS`)},
		"nested sets":        {`local.l40`, chain(40, `toset([var.x])`, `toset([PREVIOUS, setsubtract(PREVIOUS, PREVIOUS)])`)},
		"a deep chain":       {`local.l5000`, chain(5000, `var.x`, `lower(PREVIOUS)`)},
	} {
		t.Run(name, func(t *testing.T) {
			const cheap = "variable \"y\" {\ndefault = 1\nvalidation {\ncondition = var.y == 2\nerror_message = \"Still checked.\"\n}\n}\n"
			project := conditiontest.Project(t, `{"x": "a"}`, conditiontest.Declare("", `can(`+c.expression+`)`, `"No."`, cheap+c.locals))
			want := "x warning: The module's condition at main.tf:3 is unchecked, because " + string(expr.TooCostly) + ".\ny error: Still checked."
			if got := said(t, project); got != want {
				t.Error(got)
			}
		})
	}
}

func TestDefaultsInsideDefaultsAreBounded(t *testing.T) {
	constraint := "object({})"
	for range 12 {
		constraint = "object({a = optional(list(" + constraint + "), [{}, {}, {}, {}, {}, {}, {}, {}])})"
	}
	project := conditiontest.Project(t, `{"x": {}}`, conditiontest.Declare("type = "+constraint, `var.x != null`, `"No."`, ""))
	if got := said(t, project); !strings.Contains(got, string(expr.TooCostly)) {
		t.Error(got)
	}
}

func TestALargeHonestInputIsChecked(t *testing.T) {
	items := strings.Repeat(`{"name": "subnet", "range": "10.0.0.0/24"}, `, 500) + `{"name": "last", "range": "10.0.0.0"}`
	project := conditiontest.Project(t, `{"x": [`+items+`]}`, conditiontest.Declare(
		`type = list(object({name = string, range = string, size = optional(number, 1)}))`,
		`alltrue([for s in var.x : can(regex("^[a-z]{1,63}$", s.name)) && s.size > 0 && can(cidrhost(s.range, 0))])`, `"No."`, ""))
	if got := said(t, project); got != "x error: No." {
		t.Error(got)
	}
}
