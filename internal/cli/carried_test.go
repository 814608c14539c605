package cli_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestTheFilesThatCodeReadsGoWithIt(t *testing.T) {
	const binary = "\x00\xff\r\n"
	dir := terraformFolder(t, "src/run", "#!/bin/sh\n", "src/.env", "A=1", "logo.bin", binary, "p/a.json", "{}", "p/b.txt", "", "unread.txt", "", "main.tf", `
data "archive_file" "z" {
  type        = "zip"
  source_dir  = "${path.module}/src"
  output_path = "z.zip"
}
variable "optional" { default = "" }
output "logo" { value = filebase64("${path.module}/logo.bin") }
output "each" { value = [for name in ["a"] : file("${path.module}/p/${name}.json")] }
output "none" { value = var.optional == "" ? fileexists("none.txt") : file(var.optional) == "" }`)
	for _, target := range []string{"python", "yaml"} {
		out := filepath.Join(t.TempDir(), "out")
		for _, mode := range []os.FileMode{0o644, 0o775} {
			if err := os.Chmod(filepath.Join(dir, "src/run"), mode); err != nil {
				t.Fatal(err)
			}
			got := run(t, "", "generate", dir, "--target", target, "--out", out)
			if got.status != 0 || !strings.Contains(got.stderr, "main.tf:4:3: warning: z.source_dir: The folder src goes with the code, but without src/.env") || strings.Contains(got.stderr, "does not go") {
				t.Fatalf("%s: got %+v", target, got)
			}
			if info, err := os.Stat(filepath.Join(out, "src/run")); err != nil || info.Mode().Perm() != mode {
				t.Errorf("%s: want %v, got %v, %v", target, mode, info, err)
			}
		}
		for name, want := range map[string]string{"logo.bin": binary, "p/a.json": "{}", "p/b.txt": "absent", "src/.env": "absent", "unread.txt": "absent"} {
			if text, err := os.ReadFile(filepath.Join(out, name)); string(text) != want && (err == nil || want != "absent") {
				t.Errorf("%s: %s has %q, %v", target, name, text, err)
			}
		}
	}
}

func TestEachVariablesFileBecomesAStack(t *testing.T) {
	dir := terraformFolder(t, "terraform.tfvars", "size = 1\nzone = \"a\"", "env/backend.tfvars", `bucket = "b"`, "main.tf", `
variable "size" { type = number }
variable "zone" { type = string }
variable "db_password" { default = "" }
variable "anything" { type = any }
variable "sealed" { type = map(string) }
variable "pools" { type = list(object({ on = bool, ports = optional(list(number)), labels = map(string) })) }
resource "aws_db_instance" "d" {
  instance_class = "${var.zone}${var.size + 1}"
  password       = var.db_password
}
output "all" { value = [var.anything, var.sealed, var.pools] }`, "env/prod.tfvars", `
size        = 1e3
db_password = "hunter2"
anything    = "7"
sealed      = { secure = "x" }
pools       = [for n in [1] : { on = "true", ports = [n], labels = { no = 1.50 }, other = 1 }]`)
	file := generatedFile(t, "", dir, "python")
	const want = `config:
  project:size: "1000"
  project:zone: "a"
  project:anything: "\"7\""
  project:sealed: "{\"secure\":\"x\"}"
  project:pools:
    - "on": true
      ports: [1]
      labels:
        "no": "1.5"
`
	if diff := cmp.Diff(want, file("Pulumi.prod.yaml")); diff != "" {
		t.Error(diff)
	}
	if readme := file("README.md"); !strings.Contains(readme, "--no-select prod\npulumi config set --stack prod --secret db_password\npulumi up --stack prod") || strings.Contains(readme, "backend") {
		t.Error(readme)
	}
}

func TestYAMLGivesNoStackThatItWouldDeployWrongly(t *testing.T) {
	dir := terraformFolder(t, "prod.tfvars", "n = 2", "test.tfvars", `zone = "t"`, "main.tf", `variable "n" { default = 1 }
variable "zone" { default = "a" }
resource "aws_sqs_queue" "q" {
  count = var.n
  name  = var.zone
}`)
	out := filepath.Join(t.TempDir(), "out")
	got := run(t, "", "generate", dir, "--target", "yaml", "--out", out)
	if stacks, _ := filepath.Glob(filepath.Join(out, "Pulumi.*.yaml")); len(stacks) != 1 || filepath.Base(stacks[0]) != "Pulumi.test.yaml" || !strings.Contains(got.stderr, "main.tf:1:1: warning: n: prod.tfvars gives no stack") {
		t.Errorf("got %v and %+v", stacks, got)
	}
	got = run(t, "", "generate", dir, "--target", "yaml", "--var-file", filepath.Join(dir, "prod.tfvars"))
	if !strings.Contains(got.stdout, "q-1:") {
		t.Errorf("got %+v", got)
	}
}
