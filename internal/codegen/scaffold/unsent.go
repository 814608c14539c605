package scaffold

import (
	"formwork/internal/codegen/program"
	"formwork/internal/model"
)

// UnsentInputs reports the inputs of a resource that a runtime mistakes for its own outputs.
func UnsentInputs(inputs []program.Field, runtime string) []model.Diagnostic {
	var diagnostics []model.Diagnostic
	for _, field := range inputs {
		switch name, path := field.Property.Name, field.Value.Info().Path; {
		case name != model.IDOutput.Name && name != model.URNOutput.Name:
		case field.Property.Required:
			diagnostics = append(diagnostics, model.Errorf(path, "Pulumi's %s runtime never sends an input called %s. Use another language.", runtime, name))
		default:
			diagnostics = append(diagnostics, model.Warningf(path, "Pulumi's %s runtime never sends an input called %s. Clear it, or use another language.", runtime, name))
		}
	}
	return diagnostics
}
