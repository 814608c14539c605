package engine_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"formwork/internal/catalog"
	"formwork/internal/costtest"
	"formwork/internal/engine"
	"formwork/internal/importer"
	"formwork/internal/model"
	"formwork/internal/validate"
)

func TestInputPastALimitIsRefused(t *testing.T) {
	repeated := func(format string, count int) string {
		var text strings.Builder
		for i := range count {
			fmt.Fprintf(&text, format, i)
		}
		return text.String()
	}
	long := strings.Repeat("k", model.MaxName+1)
	for text, want := range map[string]string{
		"outputs:\n" + repeated("  o%d: 1\n", model.MaxItems+1):                                                                "at most 10000 variables, locals",
		repeated("moved { from = a.b%d }\n", model.MaxItems+1):                                                                 "at most 10000 blocks",
		repeated("resource \"aws_vpc\" \"a%d\" {}\n", importer.MaxResources+1):                                                 "at most 2000 resources",
		`{"locals": {"a": ` + strings.Repeat("[", 90) + strings.Repeat("]", 90) + "}}":                                         "nested too deeply",
		"outputs:\n  o:\n" + repeated("    k%d: 1\n", model.MaxKeys+1):                                                         "at most 5000 keys",
		"variables:\n  big: [" + strings.Repeat("1,", 5000) + "]\noutputs:\n" + repeated("  o%d: ${big}\n", 40):                "at most 150000 values",
		"locals { a = try([" + strings.Repeat("0.1,", model.MaxValues+1) + "]) }":                                              "at most 200000 words",
		"outputs: {o: [" + strings.Repeat("1,", model.MaxValues) + "]}":                                                        "at most 60000 values",
		"outputs: {o: " + strings.Repeat("[", model.MaxDepth+1) + "1" + strings.Repeat("]", model.MaxDepth+1) + "}":            "at most 100 levels",
		"outputs: {? " + long + ": 1}":                                                                                         "at most 2000 bytes in a name",
		"outputs: {a: {? " + long + ": 1}}":                                                                                    "at most 2000 bytes in a name",
		"resources: {a: {type: b, name: " + long + "}}":                                                                        "at most 2000 bytes in a name",
		"variables:\n  keys:\n" + repeated("    "+long[:990]+"%d: 1\n", 500) + "outputs:\n" + repeated("  o%d: ${keys}\n", 40): "at most 150000 values",
		"locals { a = \"" + strings.Repeat("a", model.MaxModuleSize) + "\" }":                                                  "at most 2 MB",
		"locals { a = 1e999999999 }":                                                                                           "too many digits",
	} {
		_, err := engine.Load(catalog.Open(""), []byte(text))
		if problem, isInput := engine.InputProblem(err); !isInput || !strings.Contains(problem.Message, want) {
			t.Errorf("%.40q gives %v", text, err)
		}
	}
}

// Each of these would take minutes or all memory if it ran to its end.
func TestAModuleThatIsTooCostlyToCheckSaysSo(t *testing.T) {
	var fields, conditions strings.Builder
	for i := range 2000 {
		fmt.Fprintf(&fields, "a%d = string,", i)
		fmt.Fprintf(&conditions, "validation {\ncondition = alltrue([for s in var.x : can(regex(\"(?:a?){99}b|%d\", s))])\nerror_message = \"No.\"\n}\n", i)
	}
	for variable, item := range map[string]string{
		"type = list(object({" + fields.String() + "}))": "{}",
		"type = list(string)\n" + conditions.String():    `"` + strings.Repeat("a", 100) + `b"`,
	} {
		module, _ := json.Marshal("variable \"x\" {\n" + variable + "\n}")
		job, err := engine.Load(catalog.Open(""), fmt.Appendf(nil, `{"formwork": 1, "modules": [{"name": "m", "files": [{"name": "main.tf", "text": %s}]}],
			"resources": [{"name": "m", "type": "module:m", "inputs": {"x": [%s]}}]}`, module, strings.Repeat(item+",", 30_000)+item))
		if err != nil {
			t.Fatal(err)
		}
		if !slices.ContainsFunc(validate.Project(job.Scope), func(d model.Diagnostic) bool { return strings.HasPrefix(d.Message, "Some inputs are not checked") }) {
			t.Errorf("%.30s gives no warning", variable)
		}
	}
}

func TestInputPastALimitIsRefusedBeforeItIsParsed(t *testing.T) {
	for _, c := range costtest.Oversized {
		text := []byte(c.Files(costtest.Whole)[c.File])
		var err error
		megabytes := costtest.Megabytes(func() { _, err = engine.Load(catalog.Open(""), text) })
		if problem, isInput := engine.InputProblem(err); !isInput || !strings.Contains(problem.Message, "at most") && !errors.Is(err, importer.ErrTooLarge) {
			t.Errorf("%s: %v", c.Name, err)
		} else if megabytes > 60 {
			t.Errorf("%s: refusing it took %d MB", c.Name, megabytes)
		}
	}
}
