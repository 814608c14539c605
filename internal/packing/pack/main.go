// Command pack writes each encoding of the named file beside it.
package main

import (
	"log"
	"os"

	"formwork/internal/packing"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: pack FILE")
	}
	content, err := os.ReadFile(os.Args[1])
	for _, encoding := range packing.Encodings {
		if err == nil {
			err = os.WriteFile(os.Args[1]+encoding.Ending, encoding.Pack(content), 0o644)
		}
	}
	if err != nil {
		log.Fatal(err)
	}
}
