package terraform_test

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"formwork/internal/catalog"
	"formwork/internal/engine"
	"formwork/internal/importer"
	"formwork/internal/model"
	"formwork/internal/projectfile"
)

var (
	types   = catalog.Open("")
	rewrite = flag.Bool("rewrite", false, "rewrite the expected files in testdata")
)

func load(t testing.TB, text string) *engine.Job {
	t.Helper()
	job, err := engine.Load(types, []byte(text))
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	job.Rewrite()
	return job
}

func fixture(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func stack(t *testing.T) string {
	return fixture(t, "stack/main.tf") + fixture(t, "stack/variables.tf")
}

func saved(job *engine.Job) string { return string(projectfile.Encode(job.Scope.Project)) }

func mainFile(job *engine.Job, target string) string { return job.Generate(target).Files[0].Text }

func problems(job *engine.Job, diagnostics []model.Diagnostic) string {
	var lines strings.Builder
	for _, problem := range job.Locate(diagnostics) {
		fmt.Fprintf(&lines, "%s:%s\n", problem.File, problem)
	}
	return lines.String()
}

func wantFile(t *testing.T, name, got string) {
	t.Helper()
	if *rewrite {
		if err := os.WriteFile("testdata/"+name, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if diff := cmp.Diff(fixture(t, name), got); diff != "" {
		t.Errorf("%s differs (-want +got); -rewrite rewrites it:\n%s", name, diff)
	}
}

func TestAStackIsReadAndWrittenBack(t *testing.T) {
	job, err := engine.LoadModule(types, []importer.File{
		{Name: "variables.tf", Data: []byte(fixture(t, "stack/variables.tf"))}, {Name: "main.tf", Data: []byte(fixture(t, "stack/main.tf"))},
	})
	if err != nil {
		t.Fatal(err)
	}
	job.Rewrite()
	written := job.Generate("hcl")
	wantFile(t, "stack.json", saved(job))
	wantFile(t, "stack.txt", problems(job, append(job.Check(), written.Diagnostics...))+written.Files[0].Text)
	if diff := cmp.Diff(written.Files[0].Text, mainFile(load(t, written.Files[0].Text), "hcl")); diff != "" {
		t.Errorf("reading the written code changes it:\n%s", diff)
	}
}

func TestEveryWayOfSavingGivesTheSameProject(t *testing.T) {
	clean := stack(t)
	for name, text := range map[string]string{
		"CRLF and a mark":  "\uFEFF" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"indented":         "    " + strings.ReplaceAll(clean, "\n", "\n    "),
		"no last line end": strings.TrimSpace(clean),
		"more comments":    strings.ReplaceAll(clean, `"t3.micro"`, `"t3.micro" # small`) + "/* the end */",
	} {
		// A heredoc's line ends are part of its value.
		if diff := cmp.Diff(saved(load(t, clean)), strings.ReplaceAll(saved(load(t, text)), `\r\n`, `\n`)); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

func TestTheJSONSyntax(t *testing.T) {
	job := load(t, fixture(t, "stack.tf.json"))
	wantFile(t, "stack-json.txt", problems(job, job.Check())+mainFile(job, "hcl"))
}

func TestHarnessHCLBecomesGo(t *testing.T) {
	job := load(t, `
resource "harness_application" "shop" {
  name = "Shop"
}

resource "harness_environment" "live" {
  app_id = harness_application.shop.id
  name   = upper("live")
  type   = "PROD"

  variable_override {
    name  = "replicas"
    value = 3
    type  = "TEXT"
  }
}
`)
	result := job.Generate("go")
	code := strings.Join(strings.Fields(result.Files[0].Text), " ")
	for _, want := range []string{`harness.NewEnvironment(ctx, "live"`, "AppId: shop.ID()", "VariableOverrides: harness.EnvironmentVariableOverrideArray{", `Value: pulumi.String("3")`} {
		if !strings.Contains(code, want) {
			t.Errorf("%s is missing from:\n%s", want, result.Files[0].Text)
		}
	}
	if got := problems(job, result.Diagnostics); got != "" || model.HasErrors(job.Check()) {
		t.Errorf("got %s", got)
	}
}

func TestWhatIsNotUnderstoodIsNamedWithItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"resource \"aws_vpcc\" \"a\" {}":                                        `:1:1: warning: aws_vpcc.a: Unknown type "aws_vpcc". Did you mean aws_vpc?`,
		"resource \"aws_vpc\" \"a\" {\n  cidr_blok = \"x\"\n}":                  `:2:3: error: a.cidr_blok: aws_vpc has no input "cidr_blok". Did you mean cidr_block?`,
		"  resource \"aws_vpc\" \"a\" {\n    cidr_block = var.range\n  }":       "warning: a.cidr_block: var.range is not declared. If another file",
		"resource \"aws_vpc\" \"a\" {}\noutput \"o\" { value = aws_vpc.a.idd }": ":2:14: error: o: a has no idd. Did you mean a.id?",
		"{\"resource\": {\"aws_vpc\": {\"a\": {\n  \"tags\": 3}}}}":             ":2:3: error: a.tags: ",
		"{\"resource\": {\"x_y\": {\"a\": {\"rule\": {\"b\": 1}}}}}":            "JSON does not say which objects are blocks",
	} {
		job := load(t, text)
		if got := problems(job, job.Check()); !strings.Contains(got, want) {
			t.Errorf("%s\ngives %swant %s", text, got, want)
		}
	}
}

func TestFaultyFilesAreRefusedAtTheirPlace(t *testing.T) {
	const vpc = `resource "aws_vpc" "a" {}`
	for want, files := range map[string][]string{
		"a.tf:2:7: Invalid expression":                              {"a.tf", "resource \"a\" \"b\" {\n  x = \n}"},
		"a.tf:1:1: A resource block has its type and its name":      {"a.tf", `resource "a" {}`},
		"b.tf:1:1: aws_vpc.a is already declared on line 1 of a.tf": {"a.tf", vpc, "b.tf", vpc},
		"a.tf:2:7: Nothing may follow the word":                     {"a.tf", "locals {\n  x = <<-EOT \n  a\n  EOT\n}"},
		"a.tf:1:1: Two files have this name":                        {"a.tf", vpc, "a.tf", vpc},
		"a.md:1:1: Only what Terraform reads":                       {"a.tf", vpc, "a.md", "a = 1"},
		"override.tf:1:1: This overrides aws_vpc.b":                 {"a.tf", vpc, "override.tf", `resource "aws_vpc" "b" {}`},
		"a.tf.json:2:7: Unclosed template interpolation":            {"a.tf.json", "{\"locals\": {\n \"a\": \"${b\"}}"},
		`a.tf.json:1:13: "a = 1\nb" cannot be the name`:             {"a.tf.json", `{"locals": {"a = 1\nb": 2}}`},
		"a.tf:1:76: This is nested too deeply":                      {"a.tf", "locals { a = " + strings.Repeat("[", 5000)},
	} {
		var given []importer.File
		for i := 0; i < len(files); i += 2 {
			given = append(given, importer.File{Name: files[i], Data: []byte(files[i+1])})
		}
		_, err := engine.LoadModule(types, given)
		if _, isPlaced := errors.AsType[*model.SyntaxError](err); !isPlaced || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestConversionsThatOnlyTerraformMakesStaySource(t *testing.T) {
	job := load(t, `
variable "size" { default = "20" }
variable "zones" {}
resource "aws_ebs_volume" "a" {
  availability_zone = var.zones[0]
  size              = var.size
}
output "all" {
  value     = sensitive(aws_ebs_volume.a.tags_all)
  sensitive = true
}
`)
	for _, want := range []string{`"var.size"]`, `"var.zones[0]"]`, `"sensitive(aws_ebs_volume.a.tags_all)"]`} {
		if compact := string(projectfile.Compact(job.Scope.Project)); !strings.Contains(compact, `{"$source":["hcl",`+want) {
			t.Errorf("%s is no source text in %s", want, compact)
		}
	}
	if model.HasErrors(job.Check()) {
		t.Error(problems(job, job.Check()))
	}
}
