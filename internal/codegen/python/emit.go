// Package python prints a program for its target.
package python

import (
	"formwork/internal/codegen/program"
	"formwork/internal/codegen/source"
	"formwork/internal/model"
)

// Emit returns the runnable project.
func Emit(*program.Program) source.Result {
	return source.Result{Diagnostics: []model.Diagnostic{model.Errorf(nil, "This target is not available yet.")}}
}
