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

func main() {
	defer func() {
		at, _, line, _ := runtime.Caller(0)
		println(recover().(int), runtime.FuncForPC(at).Name(), line)
	}()
	panic(sum(2000))
}
