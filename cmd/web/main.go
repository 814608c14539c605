// Command web is the formwork binary: the web application and its commands.
package main

import (
	"context"
	"os"

	"formwork/internal/cli"
)

func main() {
	os.Exit(cli.Run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
