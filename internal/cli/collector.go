package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// A server holds little between requests, so by default it would collect garbage after every few of them.
const (
	// heapFloor is how far the heap may grow before any collection.
	heapFloor = 96 << 20
	// leastPercent is how much a large heap may still grow between collections.
	// A limit on memory would instead make the collector run without pause.
	leastPercent = 50
	mostPercent  = 800
)

// relaxCollector sets the collector's pace anew after each collection, unless the operator has set it.
func relaxCollector() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	var retune func(struct{})
	retune = func(struct{}) {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(live)
		debug.SetGCPercent(percentFor(live[0].Value.Uint64()))
		// The cleanup runs after the next collection, as nothing holds this object.
		runtime.AddCleanup(new([64]byte), retune, struct{}{})
	}
	retune(struct{}{})
}

func percentFor(live uint64) int {
	return min(max(int(100*heapFloor/max(live, 1<<20))-100, leastPercent), mostPercent)
}
