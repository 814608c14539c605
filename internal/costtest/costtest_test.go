package costtest_test

import (
	"strings"
	"testing"

	"formwork/internal/costtest"
)

func TestAPatternIsWrittenOut(t *testing.T) {
	for pattern, want := range map[costtest.Pattern]string{
		"«3:a§,»":          "a0,a1,a2,",
		"«2:[«2:¤¶ »]»end": "[01 02 ][11 12 ]end",
		"«9:a»":            "aaaa",
		"«x:a»«2:b":        "abb",
	} {
		if got, fits := pattern.Expand(4, 100); got != want || !fits {
			t.Errorf("%s gives %q", pattern, got)
		}
	}
	if _, fits := costtest.Pattern("«99999:«99999:«99999:»»»").Expand(costtest.Whole, 100); fits {
		t.Error("rounds that write nothing are not counted")
	}
	if got := costtest.Pattern("[1,2]").Grown(2, 1, 2); got != "[1,1,1,1,2]" {
		t.Errorf("it grows to %q", got)
	}
}

type verdict struct {
	testing.TB
	failed bool
}

func (v *verdict) Fatalf(string, ...any) { v.failed = true }

func TestTheMeterAllowsWhatIsPaidFor(t *testing.T) {
	meter := costtest.Start("a")
	work := strings.Repeat("a", 100<<20)
	unpaid, paid := &verdict{TB: t}, &verdict{TB: t}
	meter.Judge(unpaid, work[:1])
	meter.Proceed(1_000_000)
	meter.Judge(paid, work[:1])
	if !unpaid.failed || paid.failed {
		t.Errorf("unpaid work fails: %t, and paid work: %t", unpaid.failed, paid.failed)
	}
}
