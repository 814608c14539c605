// Package examples holds the worked examples that the home page offers.
package examples

import "embed"

// Modules are the built-in Terraform modules, each in a folder under `modules`.
//
//go:embed modules/*/*.tf modules/*/*.yaml modules/*/*.md
var Modules embed.FS
