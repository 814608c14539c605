package validate

import "formwork/internal/model"

// backends reports a second state backend, and settings that are not literals, which Terraform cannot read that early.
func backends(scope *model.Scope) (diagnostics []model.Diagnostic) {
	for i, item := range scope.Project.Backends() {
		if !item.InResource() {
			continue
		}
		if i > 0 {
			diagnostics = append(diagnostics, model.Errorf(item.Key(model.NameKey), "A project has one state backend. Remove this one, or the other."))
		}
		inputs := scope.ResourceAt(item).Inputs
		for j := range inputs.Len() {
			if inputs.Entries[j].Value.Contains(isComputed) {
				diagnostics = append(diagnostics, model.Errorf(model.ValuePath(item).Key(inputs.Entries[j].Key),
					"Terraform reads a backend before anything else, so this cannot hold a reference. Write it out, or give it to `terraform init`."))
			}
		}
	}
	return diagnostics
}
