package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"sync/atomic"
)

// pace lets the heap grow to a size between collections, but by a percentage within bounds.
// A limit on memory would instead make the collector run without pause.
type pace struct {
	heap, leastPercent, mostPercent int
	// While less than small is in use, the heap grows only by that much and a fixed allowance.
	small int
}

// allowance makes a command's early collections rarer, as they free little.
const allowance = 16 << 20

var (
	// A server holds little between requests, so by default it would collect garbage after every few of them.
	serverPace = pace{heap: 96 << 20, leastPercent: 50, mostPercent: 800}
	// A command stays small for everyday input. For a large one it spends memory to save a quarter of the time.
	commandPace = pace{heap: 190 << 20, leastPercent: 35, mostPercent: 250, small: 24 << 20}
)

var (
	currentPace atomic.Pointer[pace]
	startTuning sync.Once
)

// adopt has the collector follow the pace from now on, unless the operator has set one.
func (p pace) adopt() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	currentPace.Store(&p)
	startTuning.Do(func() { retune(struct{}{}) })
}

func retune(struct{}) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(currentPace.Load().percentFor(live[0].Value.Uint64()))
	// The cleanup runs after the next collection, as nothing holds this object.
	runtime.AddCleanup(new([64]byte), retune, struct{}{})
}

func (p pace) percentFor(live uint64) int {
	heap := uint64(p.heap)
	if live < uint64(p.small) {
		heap = 2*live + allowance
	}
	return min(max(int(100*heap/max(live, 1<<20))-100, p.leastPercent), p.mostPercent)
}
