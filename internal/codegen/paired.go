package codegen

import (
	"slices"

	"formwork/internal/codegen/program"
	"formwork/internal/codegen/source"
	"formwork/internal/mapping"
	"formwork/internal/model"
)

// restored returns a translation's own diagnostics, and then those about the translated project with the paths of the original.
func restored(t *mapping.Translation, diagnostics []model.Diagnostic) []model.Diagnostic {
	return slices.Concat(t.Diagnostics, movedBack(t.Origin, source.Result{Diagnostics: diagnostics}).Diagnostics)
}

// movedBack replaces each path in a result by its origin.
func movedBack(origin func(model.Path) model.Path, result source.Result) source.Result {
	for i := range result.Reads {
		result.Reads[i].Path = origin(result.Reads[i].Path)
	}
	for _, file := range result.Files {
		for i := range file.Spans {
			file.Spans[i].Path = origin(file.Spans[i].Path)
		}
	}
	for i := range result.Diagnostics {
		result.Diagnostics[i].Path = origin(result.Diagnostics[i].Path)
	}
	return result
}

// missingInTerraform reports the arguments that only Terraform requires of a Pulumi resource.
func missingInTerraform(lowered *program.Program) []model.Diagnostic {
	var diagnostics []model.Diagnostic
	for _, resource := range lowered.Resources {
		terraform := resource.Schema.Terraform
		if terraform == nil || terraform.Required == nil || resource.Options.ExistingID != nil {
			continue
		}
		program.Walk(resource.Inputs, func(e program.Expr) {
			object, isObject := e.(*program.Object)
			if !isObject {
				return
			}
			for _, required := range terraform.Required {
				if !required.Parent().Matches(object.Path[len(resource.Inputs.Path):]) {
					continue
				}
				argument := required.Last().Key
				property := terraform.Property(object.Definition, argument)
				if property == nil {
					diagnostics = append(diagnostics, model.Errorf(object.Path,
						"Terraform requires %s here, which %s lacks. Add it to this code by hand, or use the type %s.", argument, mapping.Release(resource.Schema), terraform.Type))
				} else if !slices.ContainsFunc(object.Fields, func(field program.Field) bool {
					_, isNull := field.Value.(*program.Null)
					return field.Property == property && !isNull
				}) {
					diagnostics = append(diagnostics, model.Errorf(object.Path.Key(property.Name), "Terraform requires this, although Pulumi does not."))
				}
			}
		})
	}
	return diagnostics
}
