package costtest

import (
	"flag"
	"runtime/metrics"
	"testing"
	"time"

	"formwork/internal/model"
)

// What work may cost, in the steps that evaluation is counted in. The rates are those at which
// an input at the limits would just keep to 2 CPU seconds, so a small one that passes them shows a costly kind.
const (
	bytesPerStep  = 200
	timePerStep   = 400 * time.Nanosecond
	stepsPerPiece = 40
	stepsPerByte  = 2
	// freeSteps pays for reading a few schemas.
	freeSteps = 400_000
	// fuzzingSlowdown allows for the counters that the fuzzer compiles into every branch.
	fuzzingSlowdown = 4
)

// A Meter holds work to what the size of its input, and the steps that it admits to, may cost.
// It reads the figures of the whole process, so its tests cannot run in parallel.
type Meter struct {
	steps     int
	allocated uint64
	cpu       time.Duration
}

// Start begins to measure the work on the texts.
func Start(texts ...string) *Meter {
	m := &Meter{steps: freeSteps, allocated: allocated(), cpu: cpuTime()}
	for _, text := range texts {
		pieces, _ := model.Pieces(text, Whole)
		m.steps += pieces*stepsPerPiece + len(text)*stepsPerByte
	}
	return m
}

// mostSteps keeps one run short. The fuzzer takes a run of ten seconds for a deadlock.
const mostSteps = 2_000_000

// Proceed allows for more steps. It is for Job.Pace, and gives up work that has had many.
func (m *Meter) Proceed(steps int) bool {
	m.steps += steps
	return m.steps < mostSteps
}

// Judge fails the test if the work so far has allocated too much. Time counts only while fuzzing, as it depends on the machine.
func (m *Meter) Judge(t testing.TB, work string) {
	t.Helper()
	if used, allowed := allocated()-m.allocated, uint64(m.steps)*bytesPerStep; used > allowed {
		t.Fatalf("%s allocated %d MB, and may take %d MB", work, used>>20, allowed>>20)
	}
	if used, allowed := cpuTime()-m.cpu, time.Duration(m.steps)*timePerStep*fuzzingSlowdown; used > allowed && isFuzzing() {
		t.Fatalf("%s took %v of CPU time, and may take %v", work, used, allowed)
	}
}

// Megabytes returns how many the work allocates.
func Megabytes(work func()) int {
	before := allocated()
	work()
	return int((allocated() - before) >> 20)
}

func isFuzzing() bool { return flag.Lookup("test.fuzz").Value.String() != "" }

func allocated() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
