//go:build unix

package costtest

import (
	"syscall"
	"time"
)

// cpuTime is what the process has used. Unlike the clock, it stands still while other programs run.
func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only for other arguments
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
