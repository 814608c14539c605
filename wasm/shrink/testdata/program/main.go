// This program needs all that the runtime keeps of its table: it moves its stack, collects garbage and recovers.
package main

import "runtime"

func sum(depth int) int {
	held := []*int{&depth}
	if depth == 0 {
		runtime.GC()
		return 0
	}
	return sum(depth-1) + *held[0]
}

type counter int

func (c counter) count() int { return int(c) }

// The runtime words the panic of this one's method from the method's name.
var missing interface{ count() int } = (*counter)(nil)

func main() {
	total := sum(2000)
	defer func() {
		at, _, line, _ := runtime.Caller(0)
		_, isRuntimeError := recover().(runtime.Error)
		println(total, runtime.FuncForPC(at).Name(), line, isRuntimeError)
	}()
	missing.count()
}
