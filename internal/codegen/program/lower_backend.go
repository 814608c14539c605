package program

import "formwork/internal/model"

// backend lowers the project's first state backend. The validator reports any other.
func (l *lowerer) backend() *Resource {
	for _, item := range l.scope.Project.Backends() {
		switch {
		case !item.InResource() || l.scope.Schemas.For(l.scope.ResourceAt(item)) == nil:
		case l.language != model.HCLSource:
			l.diagnostics = append(l.diagnostics, model.Warningf(item, "The state backend is left out of this code, because it has a meaning only in Terraform."))
		default:
			defer delete(l.resources, item.String()) // nothing can refer to it
			return l.resource(item)
		}
	}
	return nil
}
