package snippet_test

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"formwork/internal/catalog"
	"formwork/internal/check"
	"formwork/internal/codegen/codegentest"
	"formwork/internal/engine"
	"formwork/internal/model"
	"formwork/internal/projectfile"
	"formwork/internal/snippet"
)

func scopeOf(t *testing.T, text string) *model.Scope {
	t.Helper()
	job, err := engine.Load(catalog.Open(""), []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return job.Scope
}

func textOf(t *testing.T, scope *model.Scope, name, target string, own map[string]snippet.Own) string {
	t.Helper()
	s, err := snippet.Of(scope, check.Surroundings{}, scope.Named(name), target, own)
	if err != nil {
		t.Fatal(err)
	}
	return s.Text()
}

// The conformance tests paste these same snippets into programs, and run them.
func TestSnippetsMatchTheirGoldens(t *testing.T) {
	text, err := os.ReadFile("testdata/stack.yaml")
	if err != nil {
		t.Fatal(err)
	}
	scope := scopeOf(t, string(text))
	before := string(projectfile.Compact(scope.Project))
	var got strings.Builder
	for _, target := range model.LanguageNames() {
		fmt.Fprintf(&got, "-- %s, declared --\n%s", target, textOf(t, scope, "service", target, nil))
		fmt.Fprintf(&got, "-- %s, own --\n%s", target, textOf(t, scope, "service", target, map[string]snippet.Own{
			"team": {Name: "my_team"}, "env": {Name: "shared.env"}, "app.id": {Name: "appID", IsOutput: true},
		}))
	}
	if flag.Lookup("update").Value.String() == "true" {
		if err := os.WriteFile("testdata/stack.txt", []byte(got.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, _ := os.ReadFile("testdata/stack.txt")
	if diff := cmp.Diff(string(want), got.String()); diff != "" {
		t.Errorf("-update rewrites the golden (-want +got):\n%s", diff)
	}
	if string(projectfile.Compact(scope.Project)) != before {
		t.Error("the project changed")
	}
}

var readsConfig = regexp.MustCompile(`\bconfig\.(?i:get|require)`)

func TestEveryAwkwardResourceKeepsItsLinesAndLeavesNoPlaceholder(t *testing.T) {
	types := codegentest.Catalog(t)
	for name, text := range codegentest.Cases(t) {
		job, err := engine.Load(types, []byte(text))
		if err != nil {
			t.Fatal(err)
		}
		for _, target := range model.LanguageNames() {
			whole := job.Generate(target)
			for _, item := range job.Scope.Project.Items(model.ResourcesKey) {
				s, err := snippet.Of(job.Scope, job.Expressions().Surroundings, item, target, nil)
				if err != nil {
					if len(whole.Files) > 0 && codegentest.SpanTexts(whole.Files[0])[item.String()] != "" && len(s.LeftOut) == 0 {
						t.Errorf("%s, %s, %s: %v", name, target, item, err)
					}
					continue
				}
				if target != "go" && readsConfig.MatchString(s.Statements) {
					t.Errorf("%s, %s, %s needs the variable config:\n%s", name, target, item, s.Statements)
				}
				own := map[string]snippet.Own{}
				for i, read := range s.Reads {
					if !read.IsValue {
						own[read.Key] = snippet.Own{Name: fmt.Sprint("mine", i), IsOutput: read.IsOutput}
					}
				}
				s, err = snippet.Of(job.Scope, job.Expressions().Surroundings, item, target, own)
				if code := s.Text(); err != nil || s.Statements == "" || strings.Contains(strings.ToLower(code), "qz") || strings.Contains(code, "func main") || strings.Contains(code, "needs this") {
					t.Errorf("%s, %s, %s: %v\n%s", name, target, item, err, code)
				}
			}
		}
	}
}

const terraform = `
terraform {
  backend "local" {}
}
provider "aws" { region = "eu-west-1" }
variable "tags" { type = map(string) }
variable "unread" { type = map(string) }
variable "cidr" { type = string }
locals { owner = "qzax" }
resource "aws_vpc" "main" { cidr_block = var.cidr }
resource "aws_subnet" "a" {
  vpc_id     = aws_vpc.main.id
  cidr_block = cidrsubnet(aws_vpc.main.cidr_block, 8, 1)
  tags       = merge(var.tags, { owner = local.owner })
}
`

func TestSourceTextBringsWhatItMentions(t *testing.T) {
	scope := scopeOf(t, terraform)
	for _, c := range []struct {
		name       string
		own        map[string]snippet.Own
		has, lacks []string
	}{
		{"a", nil, []string{`variable "tags"`, `variable "cidr"`, `resource "aws_vpc" "main"`, `owner = "qzax"`}, []string{"unread", "backend", `provider "aws"`}},
		{"a", map[string]snippet.Own{"main": {Name: "data.aws_vpc.ours"}}, []string{"= data.aws_vpc.ours.id", "(data.aws_vpc.ours.cidr_block", `"qzax"`}, []string{`"aws_vpc"`, `variable "cidr"`}},
		{"a", map[string]snippet.Own{"main": {Name: "ours"}, "main.id": {Name: "module.net.vpc_id"}}, []string{"= module.net.vpc_id\n", "(aws_vpc.ours.cidr_block"}, nil},
		{"state", nil, []string{"terraform {\n  backend \"local\" {}\n}\n"}, []string{"required_version"}},
	} {
		text := textOf(t, scope, c.name, "hcl", c.own)
		for _, part := range c.has {
			if !strings.Contains(text, part) {
				t.Errorf("%q is missing from\n%s", part, text)
			}
		}
		for _, part := range c.lacks {
			if strings.Contains(text, part) {
				t.Errorf("%q is in\n%s", part, text)
			}
		}
	}
}

func TestWhatIsNoNameIsRefusedAtItsRow(t *testing.T) {
	scope := scopeOf(t, terraform)
	for _, name := range []string{"my vpc", `a"b`, "a\nb", "${x}", "1st"} {
		s, err := snippet.Of(scope, check.Surroundings{}, scope.Named("a"), "hcl", map[string]snippet.Own{"main": {Name: name}})
		if err == nil || s.Reads[0].Key != "main" || s.Reads[0].Mistake == "" || s.Statements != "" {
			t.Errorf("%q gives %v, %+v", name, err, s)
		}
	}
}

func TestAProviderWithAnAliasComesAlongOrIsTheProgramsOwn(t *testing.T) {
	scope := scopeOf(t, `
provider "aws" { region = "eu-west-1" }
provider "aws" {
  alias  = "east"
  region = "us-east-1"
}
resource "aws_sqs_queue" "jobs" { provider = aws.east }`)
	for target, want := range map[string]string{"hcl": "provider = aws.virginia\n", "typescript": "{ provider: virginia }", "go": "pulumi.Provider(virginia)"} {
		if text := textOf(t, scope, "jobs", target, nil); !strings.Contains(text, "us-east-1") || strings.Contains(text, "eu-west-1") {
			t.Errorf("%s:\n%s", target, text)
		}
		if text := textOf(t, scope, "jobs", target, map[string]snippet.Own{"aws_east": {Name: "virginia"}}); !strings.Contains(text, want) || strings.Contains(text, "-1") {
			t.Errorf("%s:\n%s", target, text)
		}
	}
}

func TestASnippetSaysHowToGetAnSDKThatNoRegistryHas(t *testing.T) {
	scope := scopeOf(t, `resource "time_sleep" "pause" { create_duration = "5s" }`)
	for target, want := range map[string]string{"python": "# packages:\n", "yaml": "\npackages:\n"} {
		if text := textOf(t, scope, "pause", target, nil); !strings.Contains(text, want) || !strings.Contains(text, "hashicorp/time") {
			t.Errorf("%s:\n%s", target, text)
		}
	}
}

func TestAModulesCallComesWithWhatItDeploys(t *testing.T) {
	job, err := engine.Load(catalog.Open(""), []byte(`{"formwork": 1, "resources": [{"name": "net", "type": "module:example-network", "inputs": {"project_id": "my-project", "name": "main"}}]}`))
	if err != nil {
		t.Fatal(err)
	}
	for _, target := range []string{"yaml", "typescript", "python", "go", "csharp", "java"} {
		s, err := snippet.Of(job.Scope, job.Expressions().Surroundings, job.Scope.Named("net"), target, nil)
		if err != nil || len(s.LeftOut) > 0 || !strings.Contains(s.Statements, "my-project") || !strings.Contains(s.Text(), "Subnetwork") {
			t.Errorf("%s: %v, %v\n%s", target, err, s.LeftOut, s.Text())
		}
	}
}

func TestGoKeepsTheStatementsAndTypesOfCodeThatMayFail(t *testing.T) {
	scope := scopeOf(t, `variable "net" { type = object({ range = string }) }
resource "random_pet" "p" { prefix = cidrhost(var.net.range, 1) }`)
	s, err := snippet.Of(scope, check.Surroundings{}, scope.Named("p"), "go", nil)
	if err != nil || !strings.Contains(s.Statements, "random.NewRandomPet(") || strings.Contains(s.Statements, "return nil") || !strings.HasPrefix(s.Helpers, "type Net struct") {
		t.Errorf("%v\n%s", err, s.Text())
	}
}
