package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"formwork/internal/catalog"
	"formwork/internal/engine"
	"formwork/internal/importer"
	"formwork/internal/model"
)

func TestInputPastALimitIsRefused(t *testing.T) {
	repeated := func(format string, count int) string {
		var text strings.Builder
		for i := range count {
			fmt.Fprintf(&text, format, i)
		}
		return text.String()
	}
	for text, want := range map[string]string{
		"outputs:\n" + repeated("  o%d: 1\n", model.MaxItems+1):                                                 "at most 10000 variables, locals",
		repeated("moved { from = a.b%d }\n", model.MaxItems+1):                                                  "at most 10000 blocks",
		repeated("resource \"aws_vpc\" \"a%d\" {}\n", importer.MaxResources+1):                                  "at most 2000 resources",
		`{"locals": {"a": ` + strings.Repeat("[", 90) + strings.Repeat("]", 90) + "}}":                          "nested too deeply",
		"outputs:\n  o:\n" + repeated("    k%d: 1\n", model.MaxKeys+1):                                          "at most 5000 keys",
		"variables:\n  big: [" + strings.Repeat("1,", 5000) + "]\noutputs:\n" + repeated("  o%d: ${big}\n", 40): "at most 150000 values",
		"locals { a = try([" + strings.Repeat("0.1,", model.MaxValues+1) + "]) }":                               "at most 150000 values",
		"locals { a = 1e999999999 }":                                                                            "too many digits",
	} {
		_, err := engine.Load(catalog.Open(""), []byte(text))
		if problem, isInput := engine.InputProblem(err); !isInput || !strings.Contains(problem.Message, want) {
			t.Errorf("%.40q gives %v", text, err)
		}
	}
}
