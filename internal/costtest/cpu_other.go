//go:build !unix

package costtest

import "time"

var started = time.Now()

// cpuTime goes by the clock, so fuzz on an idle machine here.
func cpuTime() time.Duration { return time.Since(started) }
