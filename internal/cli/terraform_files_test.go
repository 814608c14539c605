package cli_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

// terraformFolder takes each file's path, then its text.
func terraformFolder(t *testing.T, pathsAndTexts ...string) string {
	t.Helper()
	dir, files := t.TempDir(), fstest.MapFS{}
	for i := 0; i < len(pathsAndTexts); i += 2 {
		files[pathsAndTexts[i]] = &fstest.MapFile{Data: []byte(pathsAndTexts[i+1])}
	}
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	return dir
}

func queue(name string) string {
	return `resource "aws_sqs_queue" "jobs" { name = "` + name + `" }` + "\n"
}

func TestTofuFilesAreRead(t *testing.T) {
	dir := terraformFolder(t, "main.tf", queue("for-terraform"), "main.tofu", queue("for-opentofu"),
		"data.tofu", `resource "aws_s3_bucket" "data" { bucket = "customer-data" }`)
	got := run(t, "", "generate", dir, "--rewrite", "--target", "hcl")
	if got.status != 0 || !strings.Contains(got.stdout, "customer-data") || !strings.Contains(got.stdout, "for-opentofu") ||
		strings.Contains(got.stdout, "for-terraform") || !strings.Contains(got.stderr, "main.tf:1:1: warning: This file is left out") {
		t.Errorf("got %+v", got)
	}
}

func TestOverridesAreMergedAndKeepTheirPlace(t *testing.T) {
	dir := terraformFolder(t, "main.tf", queue("base")+`resource "x_y" "z" { a = 1 }`,
		"override.tf", "resource \"x_y\" \"z\" { a = 2 }\nresource \"aws_sqs_queue\" \"jobs\" {\n  name = \"over\"\n  delay_second = 1\n}\n")
	got := run(t, "", "generate", dir, "--rewrite", "--target", "hcl")
	if code := strings.Join(strings.Fields(got.stdout), " "); !strings.Contains(code, `name = "over"`) || !strings.Contains(code, `"z" { a = 2 }`) ||
		strings.Contains(code, "base") || !strings.Contains(got.stderr, "override.tf:4:3: error: jobs.delay_second") {
		t.Errorf("got %+v", got)
	}
}

func TestAHeredocKeepsItsLineEndsAndItsMargin(t *testing.T) {
	const text = "  locals {\n    value = <<EOT\n  one\n  two\n  EOT\n    kept = upper(<<EOT\n  three\n  EOT\n    )\n  }\n"
	got := run(t, strings.ReplaceAll(text, "\n", "\r\n"), "generate", "-", "--rewrite", "--target", "hcl")
	if !strings.Contains(got.stdout, `"  one\r\n  two\r\n"`) || !strings.Contains(got.stdout, "<<EOT\n  three\r\n") || strings.Count(got.stdout, "\r") != 1 {
		t.Errorf("got %q", got.stdout)
	}
}

func TestAFolderThatDeploysNothingIsValid(t *testing.T) {
	dir := terraformFolder(t, "variables.tf", `variable "name" { type = string }`,
		"main.tf", "locals { id = \"x-${var.name}\" }\noutput \"id\" { value = local.id }\n")
	if got := run(t, "", "check", dir); got.status != 0 || got.stdout != "" {
		t.Errorf("the folder: got %+v", got)
	}
	if got := run(t, "", "generate", filepath.Join(dir, "variables.tf"), "--target", "hcl"); !strings.Contains(got.stdout, `module "main"`) {
		t.Errorf("the file by itself is no interface: %+v", got)
	}
}

func TestEveryKindOfBlockIsTerraform(t *testing.T) {
	for text, want := range map[string]string{
		"removed {\n  from = aws_s3_bucket.gone\n}": "removed {",
		`check "up" {}`:                `check "up"`,
		`ephemeral "a_b" "c" {}`:       `ephemeral "a_b"`,
		`future "a" {}`:                `future "a"`,
		`{"removed": {"from": "a.b"}}`: "from = a.b",
	} {
		if got := run(t, text, "generate", "-", "--rewrite", "--target", "hcl"); got.status != 0 || !strings.Contains(got.stdout, want) {
			t.Errorf("%s: got %+v", text, got)
		}
	}
}

func TestAnExtensionTellsTheFormat(t *testing.T) {
	dir := terraformFolder(t, "empty.tofu", "# Nothing yet.\n", "a.tf", "/*\noutputs: none\n*/\n"+queue("a"), "terraform.tfvars", "a = 1\n",
		"a.yaml", "description: |\n  module \"a\" {}\nresources: {}\n")
	for name, want := range map[string]string{"empty.tofu": "", "a.tf": "", "a.yaml": "", "terraform.tfvars": "as in a .tfvars file"} {
		if got := run(t, "", "check", filepath.Join(dir, name)); (got.status == 0) != (want == "") || !strings.Contains(got.stdout, want) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestCodeFromAChatOrAPage(t *testing.T) {
	const wrong, readme = "resource \"aws_vpc\" \"a\" {\n  cidr_blok = \"x\"\n}\n", "locals {\n  b = <<E\n```\nx\n```\nE\n}\n"
	for text, want := range map[string]string{
		"```hcl\n" + wrong + "```\n":                        "<stdin>:3:3: error: a.cidr_blok",
		"Try this:\r\n\r\n~~~\r\n" + wrong + "~~~\r\nDone.": "<stdin>:5:3: error: a.cidr_blok",
		"```yaml\n" + wrongType + "```":                     "<stdin>:7:7: error: env.type",
		"```\n" + readme + wrong + "```":                    "<stdin>:10:3: error: a.cidr_blok",
		readme + wrong:                                      "<stdin>:9:3: error: a.cidr_blok",
		"/*\n```\nmodule \"a\" {}\n```\n*/\n" + wrong:       "<stdin>:7:3: error: a.cidr_blok",
		"```\n" + queue("a") + "```\n" + wrong:              "<stdin>:3:1: error: A ``` line cannot stand inside the code.",
		"# Mine\nvariable “env” {\n}\n":                     "<stdin>:2:10: error: “ is a curly quote",
		"locals {\n  a = ‘b’\n}\n":                          "<stdin>:2:7: error: ‘ is a curly quote",
	} {
		if got := run(t, text, "check", "-"); !strings.HasPrefix(got.stdout, want) {
			t.Errorf("%q: got %+v, want %s", text, got, want)
		}
	}
}
