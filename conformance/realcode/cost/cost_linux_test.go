package cost_test

import (
	"flag"
	"os/exec"
	"testing"

	"formwork/conformance/realcode/cost"
	"formwork/conformance/realcode/opentofu"
	"formwork/conformance/realcode/source"
	"formwork/conformance/toolbox"
)

var (
	formwork  = flag.String("formwork", "", "the binary to measure")
	providers = flag.String("providers", "", "the folder of providers, as NAME/VERSION")
	folder    = flag.String("folder", "", "the folder of Terraform code, which calls no module")
)

// BenchmarkCheckBesideValidate fails if `check` takes over a tenth of the CPU time or memory of a plain `tofu validate`.
func BenchmarkCheckBesideValidate(b *testing.B) {
	if *formwork == "" || *folder == "" {
		b.Fatal("run `make bench-check`, with terraform-aws-vpc in the folder that FORMWORK_REAL names")
	}
	session, catalog := startTofu(b), b.TempDir()
	var checks, validations []cost.Cost
	for b.Loop() {
		checks = append(checks, measure(b, toolbox.Command(b.Context(), "", *formwork, "check", *folder, "--json", "--catalog", catalog)))
		validations = append(validations, measure(b, session.Command(b.Context(), "validate", "-json", "-no-tests")))
	}
	ours, theirs := cost.Median(checks), cost.Median(validations)
	b.ReportMetric(0, "ns/op")
	for _, figure := range []struct {
		unit         string
		ours, theirs float64
	}{
		{"CPU-s", ours.CPU.Seconds(), theirs.CPU.Seconds()},
		{"MB", float64(ours.Memory) / 1e6, float64(theirs.Memory) / 1e6},
	} {
		b.ReportMetric(figure.ours, "check-"+figure.unit)
		b.ReportMetric(figure.theirs, "tofu-"+figure.unit)
		b.Logf("%s: check %.2f, tofu validate %.2f: %.1f%%", figure.unit, figure.ours, figure.theirs, 100*figure.ours/figure.theirs)
		if figure.ours > figure.theirs/10 {
			b.Errorf("%s: check takes over a tenth", figure.unit)
		}
	}
}

func startTofu(b *testing.B) *opentofu.Session {
	b.Helper()
	must := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	code, err := source.Read(*folder)
	must(err)
	releases, err := opentofu.Installed(*providers)
	must(err)
	chosen, err := releases.Choose(source.Require(code))
	must(err)
	cache, err := toolbox.OpenCache()
	must(err)
	tofu, err := opentofu.Open(b.Context(), cache)
	must(err)
	session, err := tofu.Start(*folder, chosen)
	must(err)
	b.Cleanup(session.Close)
	return session
}

func measure(t testing.TB, command *exec.Cmd) cost.Cost {
	t.Helper()
	used, err := cost.Measure(command)
	if err != nil {
		t.Fatal(err)
	}
	return used
}

func TestChildrenAreCounted(t *testing.T) {
	// Each dd holds its 64 MB until the end of its pipe is closed.
	const child = "dd if=/dev/zero bs=64M count=1 | (head -c 1; sleep 1) & "
	used := measure(t, exec.Command("sh", "-c", child+child+"wait"))
	if used.Memory < 128<<20 || used.Memory > 160<<20 || used.CPU == 0 {
		t.Errorf("two children of 64 MB: got %+v", used)
	}
}

func TestAFailedRunIsNoMeasurement(t *testing.T) {
	if _, err := cost.Measure(exec.Command("false")); err == nil {
		t.Error("got no error")
	}
}
