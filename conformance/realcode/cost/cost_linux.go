// Package cost measures what a program and its children use. It reads Linux's /proc.
package cost

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// Cost is what one run used.
type Cost struct {
	// CPU is the user and system time, with that of the children that the program waited for.
	CPU time.Duration
	// Memory is the most bytes that the program and its children had resident at one time.
	Memory int64
}

const samplingInterval = 10 * time.Millisecond

// Measure runs a command with Go's default collector. A failing exit status is an error.
func Measure(command *exec.Cmd) (cost Cost, err error) {
	var output bytes.Buffer
	command.Stdout, command.Stderr = &output, &output
	command.Env = slices.DeleteFunc(command.Environ(), func(setting string) bool {
		return strings.HasPrefix(setting, "GOGC=") || strings.HasPrefix(setting, "GOMEMLIMIT=")
	})
	if err := command.Start(); err != nil {
		return cost, err
	}
	ended := make(chan error, 1)
	go func() { ended <- command.Wait() }()
	for ticks := time.Tick(samplingInterval); ; {
		select {
		case <-ticks:
			cost.Memory = max(cost.Memory, resident(strconv.Itoa(command.Process.Pid)))
		case err := <-ended:
			if err != nil {
				return cost, fmt.Errorf("%s: %w\n%.2000s", command, err, &output)
			}
			// Sampling may miss a peak. The kernel knows that of the largest single process.
			cost.Memory = max(cost.Memory, 1024*command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
			cost.CPU = command.ProcessState.UserTime() + command.ProcessState.SystemTime()
			return cost, nil
		}
	}
}

// resident adds up a process and its descendants. One that has just ended counts as nothing.
func resident(pid string) (total int64) {
	var size, pages int64
	usage, _ := os.ReadFile(filepath.Join("/proc", pid, "statm"))
	_, _ = fmt.Sscan(string(usage), &size, &pages)
	lists, _ := filepath.Glob(filepath.Join("/proc", pid, "task", "*", "children"))
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for _, child := range strings.Fields(string(children)) {
			// Until a new child starts its own program, it shows its parent's memory.
			if theirs, _ := os.ReadFile(filepath.Join("/proc", child, "statm")); !bytes.HasPrefix(theirs, fmt.Appendf(nil, "%d ", size)) {
				total += resident(child)
			}
		}
	}
	return total + pages*int64(os.Getpagesize())
}

// Median takes the middle CPU time and the middle memory, each by itself.
func Median(costs []Cost) Cost {
	var times []time.Duration
	var memories []int64
	for _, cost := range costs {
		times, memories = append(times, cost.CPU), append(memories, cost.Memory)
	}
	slices.Sort(times)
	slices.Sort(memories)
	return Cost{times[len(costs)/2], memories[len(costs)/2]}
}
