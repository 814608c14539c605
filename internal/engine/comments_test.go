package engine_test

import (
	"strings"
	"testing"

	"formwork/internal/model"
	"formwork/internal/projectfile"
	"formwork/internal/secrets"
)

var commented = map[string]string{
	"hcl": `variable "first" {}

// Of a.
variable "a" {}

# Of all.
locals {
  # Of b.
  b = var.a # After b.
}

/* Of c. */
output "c" { value = local.b }

resource "harness_application" "app" { name = "a" }
`,
	"yaml": "config:\n  # Of a.\n  a: {type: string}\nvariables:\n  # Of all.\n  # Of b.\n  # After b.\n  b: ${a}\noutputs:\n  # Of c.\n  c: ${b}\nresources:\n  app: {type: 'harness:Application', properties: {name: a}}\n",
}

func TestCommentsTravelWithVariablesLocalsAndOutputs(t *testing.T) {
	for language, text := range commented {
		saved := string(projectfile.Encode(load(t, text).Scope.Project))
		for _, target := range []string{"hcl", "yaml"} {
			job := load(t, saved)
			job.Rewrite()
			p := load(t, job.Generate(target).Files[0].Text).Scope.Project
			if got := p.Variables[len(p.Variables)-1].Comment + "|" + p.Locals[0].Comment + "|" + p.Outputs[0].Comment; got != "Of a.|Of all.\nOf b.\nAfter b.|Of c." {
				t.Errorf("%s as %s has %q", language, target, got)
			}
		}
	}
}

func TestOwnFilesKeepTheCommentsThatAnEarlierProjectFileLacks(t *testing.T) {
	for language, text := range commented {
		project := load(t, text).Scope.Project.Copy()
		for _, item := range project.Items(model.Sections...) {
			*project.CommentOf(item) = ""
		}
		if got := load(t, string(projectfile.Encode(project))).Generate(language).Files[0].Text; got != text {
			t.Error(got)
		}
	}
}

func TestLinksLeaveSecretsOutOfItemsComments(t *testing.T) {
	job := load(t, `variable "first" {}

# Stays. It was password = "hunter2".
variable "a" {}

locals {
  word = "hunter3" # before May, hunter4
}

# Log in with hunter3.
resource "aws_db_instance" "d" { password = local.word }
`)
	safe, _ := new(secrets.Finder).ForOthers(model.NewScope(job.ForBrowser(), job.Scope.Schemas))
	if text := string(projectfile.Encode(safe)); strings.Contains(text, "hunter") || !strings.HasPrefix(safe.Variables[1].Comment, "Stays.") {
		t.Error(text)
	}
}
