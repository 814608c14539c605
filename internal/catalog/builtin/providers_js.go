package builtin

import "embed"

// Providers is empty in the Worker, which reads a published catalog.
var Providers embed.FS
