package expressions_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"formwork/conformance/toolbox"
	"formwork/internal/expr/exprtest"
)

// tofu runs OpenTofu in dir, and returns what it prints even when it fails.
func tofu(t *testing.T, dir string, args ...string) (string, error) {
	t.Helper()
	cache, err := toolbox.OpenCache()
	must(t, err)
	prefix, err := cache.Conda(t.Context(), "opentofu=1.11.5")
	must(t, err)
	command := toolbox.Command(t.Context(), dir, filepath.Join(prefix, "bin", "tofu"), args...)
	command.Env = slices.DeleteFunc(command.Env, func(setting string) bool { return strings.HasPrefix(setting, "TF_") })
	command.Env = append(command.Env, "TF_CLI_CONFIG_FILE="+os.DevNull)
	return toolbox.Output(command)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%.4000s", err)
	}
}

func folder(t *testing.T, m *exprtest.Module, main string) string {
	t.Helper()
	dir := t.TempDir()
	must(t, os.CopyFS(dir, m.Files))
	must(t, os.WriteFile(filepath.Join(dir, "main.tf"), []byte(main), 0o600))
	return dir
}

func tofuFunctions(t *testing.T) []string {
	t.Helper()
	output, err := tofu(t, t.TempDir(), "metadata", "functions", "-json")
	must(t, err)
	var metadata struct {
		Signatures map[string]any `json:"function_signatures"`
	}
	must(t, json.Unmarshal([]byte(output), &metadata))
	return slices.DeleteFunc(slices.Sorted(maps.Keys(metadata.Signatures)), func(name string) bool { return strings.HasPrefix(name, "core::") })
}

// outcome is what an expression comes to, in a form that compares as text.
type outcome struct {
	refused bool
	// value is NilVal for one that JSON cannot hold, since it has an infinite number.
	value cty.Value
	marks string
}

func (o outcome) String() string {
	switch {
	case o.refused:
		return "a refusal"
	case o.value == cty.NilVal:
		return "an infinite number"
	}
	text, _ := ctyjson.Marshal(o.value, cty.DynamicPseudoType) // such values have no value here
	return fmt.Sprintf("%s, sensitive at %s", text, o.marks)
}

// report makes, of the list that holds an expression's value or nothing, the list of that value and where it is sensitive:
// as a whole, at each item, at each item of those, and anywhere.
const report = `
output "results" {
  sensitive = true
  value = [for result in local.results : {
    refused = length(result) == 0
    values  = [for v in result : v if can(jsonencode(v))]
    marks   = [for v in result : jsonencode([
      issensitive(v),
      try([for x in v : [issensitive(x), try([for y in x : issensitive(y)], [])]], []),
      issensitive(jsonencode(v)),
    ]) if can(jsonencode(v))]
  }]
}`

// applied has OpenTofu evaluate the cases, and reads the values with their types from its state.
func applied(t *testing.T, m *exprtest.Module, cases []exprtest.Case) (outcomes []outcome) {
	t.Helper()
	var main strings.Builder
	for _, c := range cases {
		// The outer try is for an expression that makes the inner one panic.
		fmt.Fprintf(&main, "try(try([%s], []), []),\n", c.Source)
	}
	dir := folder(t, m, "locals {\nresults = [\n"+main.String()+"]\n}\n"+report)
	_, err := tofu(t, dir, "apply", "-auto-approve", "-input=false")
	must(t, err)
	content, err := os.ReadFile(filepath.Join(dir, "terraform.tfstate"))
	must(t, err)
	var state struct {
		Outputs map[string]struct{ Value, Type json.RawMessage }
	}
	must(t, json.Unmarshal(content, &state))
	resultsType, err := ctyjson.UnmarshalType(state.Outputs["results"].Type)
	must(t, err)
	results, err := ctyjson.Unmarshal(state.Outputs["results"].Value, resultsType)
	must(t, err)
	for _, result := range results.Elements() {
		o := outcome{refused: result.GetAttr("refused").True()}
		if values := result.GetAttr("values").AsValueSlice(); len(values) > 0 {
			o.value, o.marks = values[0], result.GetAttr("marks").AsValueSlice()[0].AsString()
		}
		outcomes = append(outcomes, o)
	}
	if len(outcomes) != len(cases) {
		t.Fatalf("OpenTofu gives %d results for %d cases", len(outcomes), len(cases))
	}
	return outcomes
}

// validated returns what `tofu validate` says of each case, for which every variable is unknown.
func validated(t *testing.T, m *exprtest.Module, cases []exprtest.Case) []string {
	t.Helper()
	var main strings.Builder
	var starts []int
	for i, c := range cases {
		starts = append(starts, main.Len())
		fmt.Fprintf(&main, "locals {\ncase%d = %s\n}\n", i, c.Source)
	}
	output, exit := tofu(t, folder(t, m, main.String()), "validate", "-json")
	var verdict struct {
		Diagnostics []struct {
			Severity, Detail string
			Range            struct {
				Filename string
				Start    struct{ Byte int }
			}
		}
	}
	if json.Unmarshal([]byte(output), &verdict) != nil {
		t.Fatalf("%.4000s", exit)
	}
	refusals := make([]string, len(cases))
	for _, d := range verdict.Diagnostics {
		if d.Range.Filename != "main.tf" {
			t.Fatalf("this belongs to no case: %s", d.Detail)
		}
		if next, _ := slices.BinarySearch(starts, d.Range.Start.Byte); d.Severity == "error" {
			refusals[next-1] = d.Detail
		}
	}
	return refusals
}
