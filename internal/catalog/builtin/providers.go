//go:build !js

package builtin

import "embed"

// Providers holds an archive for each Terraform provider, as providers/NAME.zip. `make catalog` writes them.
//
//go:embed providers
var Providers embed.FS
