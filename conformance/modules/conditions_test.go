package modules_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"formwork/conformance/toolbox"
	"formwork/internal/tfcondition/conditiontest"
)

// refusedByTofu says which cases OpenTofu refuses. As one error can hide others, it plans the rest
// again until a plan succeeds.
func refusedByTofu(t *testing.T, cases []conditiontest.Case, asJSON bool) []bool {
	t.Helper()
	refused := make([]bool, len(cases))
	for {
		blamed := planConditions(t, cases, refused, asJSON)
		if len(blamed) == 0 {
			return refused
		}
		for _, i := range blamed {
			refused[i] = true
		}
	}
}

// planConditions plans a module with a variable and a file for each case that is not left out, and lists those with errors.
func planConditions(t *testing.T, cases []conditiontest.Case, leftOut []bool, asJSON bool) []int {
	t.Helper()
	cache, err := toolbox.OpenCache()
	if err != nil {
		t.Fatal(err)
	}
	prefix, err := cache.Conda(t.Context(), "opentofu=1.11.5")
	if err != nil {
		t.Fatal(err)
	}
	files := map[string][]byte{conditiontest.Shared.Name: []byte(conditiontest.Shared.Text)}
	var values []string
	for i, c := range cases {
		if leftOut[i] {
			continue
		}
		name := fmt.Sprintf("case%d", i)
		file := c.File(name, asJSON)
		files[file.Name], values = []byte(file.Text), append(values, fmt.Sprintf("%q: %s", name, c.Value))
	}
	files["terraform.tfvars.json"] = []byte("{" + strings.Join(values, ",\n") + "}")
	dir := t.TempDir()
	if err := toolbox.WriteFiles(dir, files); err != nil {
		t.Fatal(err)
	}
	command := toolbox.Command(t.Context(), dir, filepath.Join(prefix, "bin", "tofu"), "plan", "-json", "-input=false")
	command.Env = slices.DeleteFunc(command.Env, func(setting string) bool { return strings.HasPrefix(setting, "TF_") })
	command.Env = append(command.Env, "TF_CLI_CONFIG_FILE="+os.DevNull)
	output, err := toolbox.Output(command)
	blamed := casesBlamed(t, output)
	if (err != nil) != (len(blamed) > 0) {
		t.Fatalf("OpenTofu's exit does not match what it reports: %v", err)
	}
	return blamed
}

var caseFile = regexp.MustCompile(`\bcase([0-9]+)\.tf`)

func casesBlamed(t *testing.T, output string) (blamed []int) {
	t.Helper()
	for line := range strings.Lines(output) {
		var event struct {
			Diagnostic struct {
				Severity, Detail string
				Range            struct{ Filename string }
			}
		}
		if err := json.Unmarshal([]byte(line), &event); err != nil {
			t.Fatal(err, line)
		}
		if d := event.Diagnostic; d.Severity == "error" {
			match := caseFile.FindStringSubmatch(d.Detail + " " + d.Range.Filename)
			if match == nil {
				t.Fatalf("an error belongs to no case: %s", line)
			}
			i, _ := strconv.Atoi(match[1])
			blamed = append(blamed, i)
		}
	}
	return blamed
}

// conditionDisagreements gives Formwork ours and OpenTofu theirs, which are the same but for a control.
func conditionDisagreements(t *testing.T, ours, theirs []conditiontest.Case, asJSON bool) (found []string) {
	t.Helper()
	for i, isRefused := range refusedByTofu(t, theirs, asJSON) {
		if verdict := ours[i].Ours(t, asJSON); verdict != ours[i].Want || isRefused != (verdict != conditiontest.Passes) {
			found = append(found, fmt.Sprintf("%v: OpenTofu refuses: %t; Formwork: %s; expected: %s", ours[i], isRefused, verdict, ours[i].Want))
		}
	}
	return found
}

func TestOpenTofuAgreesOnConditions(t *testing.T) { compareConditions(t, false) }

func TestOpenTofuAgreesOnConditionsInJSON(t *testing.T) { compareConditions(t, true) }

func compareConditions(t *testing.T, asJSON bool) {
	t.Helper()
	cases := conditiontest.Cases()
	for _, disagreement := range conditionDisagreements(t, cases, cases, asJSON) {
		t.Error(disagreement)
	}
	t.Logf("%d cases", len(cases))
}

func TestAMisreadConditionIsNoticed(t *testing.T) {
	ours := []conditiontest.Case{
		{Type: "number", Condition: "var.x >= 1", Value: "1", Want: conditiontest.Passes},
		{Type: "number", Condition: "var.x > 1", Value: "1", Want: conditiontest.FailsRule},
	}
	if found := conditionDisagreements(t, ours, []conditiontest.Case{ours[1], ours[0]}, false); len(found) != len(ours) {
		t.Errorf("with the bounds swapped, only these disagree: %v", found)
	}
}
