package validate

import "formwork/internal/model"

// backends finds a second state backend, and settings that Terraform could not read before it has a state.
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
			isWrittenOut := true
			inputs.Entries[j].Value.Walk(func(v *model.Value) { isWrittenOut = isWrittenOut && !v.IsOpaque() && !v.Is(model.Call) })
			if !isWrittenOut {
				diagnostics = append(diagnostics, model.Errorf(model.ValuePath(item).Key(inputs.Entries[j].Key),
					"Terraform reads a backend before anything else, so this cannot hold a reference. Write it out, or give it to `terraform init`."))
			}
		}
	}
	return diagnostics
}
