package realcode_test

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"formwork/conformance/realcode"
	"formwork/conformance/realcode/opentofu"
	"formwork/conformance/toolbox"
)

func folderWith(t *testing.T, files map[string]string) realcode.Folder {
	t.Helper()
	dir, contents := t.TempDir(), map[string][]byte{}
	for name, text := range files {
		contents["repository/"+name] = []byte(text)
	}
	if err := toolbox.WriteFiles(dir, contents); err != nil {
		t.Fatal(err)
	}
	folders, err := realcode.Find(dir)
	if err != nil {
		t.Fatal(err)
	}
	return folders[0]
}

func errorsAt(file string, lines ...int) realcode.Formwork {
	return func(_ context.Context, _ []string, _ io.Reader, stdout, _ io.Writer) int {
		var diagnostics []string
		for _, line := range lines {
			diagnostics = append(diagnostics, fmt.Sprintf(`{"severity": "error", "file": %q, "line": %d}`, file, line))
		}
		fmt.Fprintf(stdout, `{"diagnostics": [%s]}`, strings.Join(diagnostics, ","))
		return 1
	}
}

func errorAtCall(message string) realcode.Formwork {
	return func(_ context.Context, _ []string, _ io.Reader, stdout, _ io.Writer) int {
		fmt.Fprintf(stdout, `{"diagnostics": [{"severity": "error", "file": "main.tf", "line": 3, "message": %q}]}`, message)
		return 1
	}
}

func TestAPlanConfirmsOnlyAnErrorInTheSameBlock(t *testing.T) {
	const queues = `variable "delay" { default = "5" }
resource "aws_sqs_queue" "late" { delay_seconds = var.delay }
resource "aws_sqs_queue" "sound" {}
resource "aws_sqs_queue" "absent" {
  count         = 0
  delay_seconds = var.delay
}
terraform {
  provider_meta "aws" { user_agent = ["queues"] }
}
`
	own := folderWith(t, map[string]string{"a/main.tf": queues, "a/terraform.tfvars": `delay = "soon"`})
	calling := folderWith(t, map[string]string{"a/main.tf": "module \"m\" {\n  source = \"../\"\n  delay = \"soon\"\n}\n", "main.tf": queues})
	for _, trial := range []struct {
		name     string
		folder   realcode.Folder
		formwork realcode.Formwork
		want     realcode.Outcome
	}{
		{"the block that fails", own, errorsAt("main.tf", 2), realcode.PlanRefuses},
		{"a sound block too", own, errorsAt("main.tf", 2, 3), realcode.FalseError},
		{"a block with no instance", own, errorsAt("main.tf", 6), realcode.FalseError},
		{"a called module", calling, errorsAt("../main.tf", 2), realcode.PlanRefuses},
		{"a call that names the block", calling, errorAtCall("In ../main.tf:2, late: Wrong."), realcode.PlanRefuses},
		{"a call that names a sound block", calling, errorAtCall("In ../main.tf:3, sound: Wrong."), realcode.FalseError},
	} {
		judge, err := realcode.Sketched(trial.formwork, openTofu(t))
		if err != nil {
			t.Fatal(err)
		}
		if got, err := judge.Verdict(t.Context(), trial.folder); err != nil || got.Outcome != trial.want || strings.Contains(fmt.Sprint(got.Details), "provider_meta") {
			t.Errorf("%s: got %v, %v, want %q", trial.name, got, err, trial.want)
		}
	}
}

// realRandom returns a judge with the real random provider, which is small and has no cloud.
func realRandom(t *testing.T, formwork realcode.Formwork) (realcode.Judge, opentofu.Release) {
	t.Helper()
	tofu := openTofu(t)
	t.Cleanup(tofu.Close)
	prefix, err := tofu.Cache.Conda(t.Context(), "terraform-provider-random=3.9.0")
	if err != nil {
		t.Fatal(err)
	}
	release, err := opentofu.Locate("random", "3.9.0", prefix)
	if err != nil {
		t.Fatal(err)
	}
	// A remembered answer would not test the relay.
	tofu.Cache = toolbox.Cache(t.TempDir())
	return realcode.Judge{Formwork: formwork, Tofu: tofu, Pinned: realcode.Real(tofu, opentofu.Releases{release})}, release
}

func TestARunningProviderGivesThePlainVerdict(t *testing.T) {
	judge, release := realRandom(t, nil)
	folder := folderWith(t, map[string]string{"main.tf": `resource "random_string" "short" { length = -1 }
resource "random_pet" "unknown" { size = 2 }
resource "random_pet" "sound" { length = 2 }
`})
	session, err := judge.Tofu.Start(folder.Dir(), map[string]opentofu.Release{"hashicorp/random": release})
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()
	want, err := session.Validate(t.Context())
	if err != nil || len(want) != 3 {
		t.Fatalf("the plain verdict: %v, %v", want, err)
	}
	if got, err := judge.Validate(t.Context(), folder); err != nil || !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
		t.Errorf("got %v, %v, want %v", got, err, want)
	}
}

func TestAPlanAsksTheRealProviderAboutEachBlock(t *testing.T) {
	judge, _ := realRandom(t, errorsAt("main.tf", 2, 3, 7))
	got, err := judge.Verdict(t.Context(), folderWith(t, map[string]string{"main.tf": `variable "size" { default = -1 }
resource "random_string" "first" { length = var.size }
resource "random_string" "dependent" {
  length  = var.size
  keepers = { first = random_string.first.result }
}
resource "random_string" "sound" { length = -var.size }
`}))
	if err != nil || got.Outcome != realcode.FalseError || strings.Count(fmt.Sprint(got.Details), "Formwork: ") != 1 || !strings.HasPrefix(got.Details[0], "Formwork: main.tf:7:") {
		t.Errorf("only the last error is false, but got %v, %v", got, err)
	}
}

func TestWhatTheMocksLackConfirmsNoError(t *testing.T) {
	judge, err := realcode.Sketched(errorsAt("main.tf", 4), openTofu(t))
	if err != nil {
		t.Fatal(err)
	}
	got, err := judge.Verdict(t.Context(), folderWith(t, map[string]string{"main.tf": `variable "tags" {}
data "aws_caller_identity" "archive" {}
resource "aws_sqs_queue" "jobs" {
  name = filemd5(data.aws_caller_identity.archive.id)
  tags = var.tags
}
`}))
	if err != nil || got.Outcome != realcode.FalseError || len(got.Details) != 1 {
		t.Errorf("got %v, %v", got, err)
	}
}
