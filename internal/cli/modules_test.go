package cli_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAddAModuleThenUseIt(t *testing.T) {
	t.Setenv("FORMWORK_CATALOG", t.TempDir())
	dir := t.TempDir()
	const text = `
variable "pair" { type = tuple([string, object({ on = bool })]) }
variable "none" { type = tuple([]) }
variable "above" {
  type = number
  validation {
    condition     = var.above > 5
    error_message = "Too small."
  }
}`
	if err := os.WriteFile(filepath.Join(dir, "variables.tf"), []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	if got := run(t, "", "add", dir, "--name", "pairs"); !strings.HasPrefix(got.stdout, "Added module:pairs (3 inputs, 0 outputs)") {
		t.Fatalf("got %+v", got)
	}
	t.Chdir(filepath.Dir(dir))
	got := run(t, run(t, "", "new", "module:pairs").stdout, "generate", "-", "--target", "hcl")
	if got.status != 0 || !strings.Contains(got.stdout, fmt.Sprintf("source = %q", "./"+filepath.Base(dir))) {
		t.Errorf("got %+v", got)
	}
	for want, args := range map[string][]string{
		"--name goes with one module": {dir, dir, "--name", "x"},
		"is not one version":          {dir, "--version", "~> 1.0"},
		"give another with --name":    {dir, "--name", "a/b"},
		"add its folder":              {filepath.Join(dir, "variables.tf")},
	} {
		if got := run(t, "", append([]string{"add"}, args...)...); got.status == 0 || !strings.Contains(got.stderr, want) {
			t.Errorf("got %+v, want %s", got, want)
		}
	}
}

func TestCheckAModuleCall(t *testing.T) {
	const project = `{"formwork": 1, "resources": [{"name": "call", %s}], "modules": [
		{"name": "broken", "files": [{"name": "a.tf", "text": "{"}]},
		{"name": "m", "files": [{"name": "a.tf.json", "text": %q}]}]}`
	const variables = `{"variable": {"may": {"type": "set(any)"}, "must": {"type": "string", "nullable": false}}}`
	for call, want := range map[string]string{
		`"type": "module:m", "inputs": {"may": null, "must": "x"}`:      "",
		`"type": "module:m", "inputs": {"may": [null], "must": null}`:   "error: call.must: A value is required",
		`"type": "module:m", "inputs": {"may": [1, 1.0], "must": "x"}`:  "warning: call.may[1]: This is a set",
		`"type": "module:m", "inputs": {"may": [1, "a"], "must": "x"}`:  "warning: call.may[0]: Terraform needs one type",
		`"type": "module:m", "inputs": {"may": [1, true], "must": "x"}`: "error: call.may[1]: Terraform needs one type",
		`"type": "module:other"`:                   `error: call: Unknown module "module:other"`,
		`"type": "module:other", "source": "./x"`:  "warning: call: Formwork does not have this module, so its inputs are not checked",
		`"type": "module:broken", "source": "./x"`: "error: call: The project's module:broken cannot be read: a.tf:1:1",
	} {
		got := run(t, fmt.Sprintf(project, call, variables), "check", "-")
		if !strings.Contains(got.stdout, want) || strings.Count(got.stdout, "<stdin>:") != min(len(want), 1) || (got.status != 0) != strings.HasPrefix(want, "error") {
			t.Errorf("%s: got %+v, want %s", call, got, want)
		}
	}
}
