// Command shrink copies a Go program for WebAssembly in a form that compresses an eighth better.
// It changes only the program's data, and leaves its code as it is. To read a stack trace, serve the program as it was linked.
package main

import (
	"log"
	"os"
)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: shrink FROM TO")
	}
	module, err := os.ReadFile(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	if module, err = rewriteMemory(module, stripSymbols); err != nil {
		log.Fatalf("%s: %v", os.Args[1], err)
	}
	if err := os.WriteFile(os.Args[2], module, 0o644); err != nil {
		log.Fatal(err)
	}
}
