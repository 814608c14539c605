package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"formwork/internal/catalog"
	"formwork/internal/engine"
)

func load(t *testing.T, text string) *engine.Job {
	t.Helper()
	job, err := engine.Load(catalog.Open(""), []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return job
}

func TestWhatTheProjectNoLongerShowsIsSaid(t *testing.T) {
	const app = "resources:\n  # kept\n  a:\n    type: harness:Application\n"
	for text, want := range map[string]string{
		app + "    options:\n      # kept too\n      hideDiffs: [name]\n": "[]",
		app + "    properties:\n      name: a # lost\n":                   "[6:13: warning: Code that is added to a project keeps the comments above its items and inside source text. It lost 1 other comment,",
		app + "    properties:\n      name: 099720109477\n":               "[6:7: warning: a.name: YAML reads 099720109477 as the number 99720109477.",
		"# kept\nresource \"aws_vpc\" \"a\" {\n  # why\n  # and how\n}":   "[3:3: warning: Code that is added to a project keeps the comments above its items and inside source text. It lost 2 other comments,",
	} {
		job := load(t, text)
		said := job.Notation()
		if lost, hasLost := job.LostComments(); hasLost {
			said = append(said, lost)
		}
		if got := fmt.Sprint(said); !strings.HasPrefix(got, want) {
			t.Errorf("%s\ngives %s", text, got)
		}
	}
}

func TestAProvidersSetCountsARepeatOnceAndMayHoldNull(t *testing.T) {
	const settings = `resource "aws_workspacesweb_network_settings" "a" {
  vpc_id             = "vpc-1"
  subnet_ids         = ["a", "b"]
  security_group_ids = [%s]
}`
	for items, want := range map[string]string{
		`"a", "a", "a", "a", "a", "a"`: "[]",
		`"a", "b", "c", "d", "e", "f"`: "[4:3: error: a.security_group_ids: The number of items must be between 1 and 5, not 6.]",
		`null`:                         "[4:25: warning: a.security_group_ids[0]: Providers differ on null here",
	} {
		job := load(t, fmt.Sprintf(settings, items))
		if got := fmt.Sprint(job.Locate(job.Check())); !strings.HasPrefix(got, want) {
			t.Errorf("%s gives %s", items, got)
		}
	}
}

func TestALongReportKeepsItsErrorsAndSaysWhatItLeavesOut(t *testing.T) {
	job := load(t, "outputs:\n  o: ["+strings.Repeat("{'fn::other': a}, ", 1200)+"'${missing}']")
	problems := job.Locate(job.Check())
	if report := fmt.Sprint(problems); len(problems) != 1001 || !strings.Contains(report, "leaves out 201 more problems") || !strings.Contains(report, `is called "missing"`) {
		t.Errorf("%d problems: %.300s", len(problems), report)
	}
}
