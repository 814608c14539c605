package program

import (
	"slices"

	"formwork/internal/codegen/term"
	"formwork/internal/model"
)

// settleOptional makes an optional variable required if it is used anywhere but as the whole value of an optional field.
func (l *lowerer) settleOptional(p *Program) {
	if !slices.ContainsFunc(p.Variables, func(variable *Variable) bool { return variable.Optional }) {
		return
	}
	fitting := map[Expr]bool{}
	p.Walk(func(e Expr) {
		if object, isObject := e.(*Object); isObject {
			for _, field := range object.Fields {
				if value := withoutLocal(field.Value); MayBeUnset(value) && canStayUnset(field.Property, value.(*Reference)) {
					fitting[value] = true
				}
			}
		}
		if !MayBeUnset(e) || fitting[e] {
			return
		}
		variable := e.(*Reference).Variable
		if variable.Binding != nil && readsVariable(p, variable) {
			l.diagnostics = append(l.diagnostics, model.Errorf(e.Info().Path, "This code cannot do without a value here, and %s defaults to null. Give it a default.", variable.Name))
			return
		} else if variable.Binding != nil {
			variable.Binding.Type = variable.Binding.Type.WithNull(false)
		}
		if variable.Optional = false; l.scope.Project.ValueAt(variable.Path.Key(model.ValueKey)).Is(model.Unset, model.Null) {
			l.diagnostics = append(l.diagnostics, model.Warningf(e.Info().Path,
				"This code cannot do without a value here, so it requires %s although that defaults to null. Give it a default or a value.", variable.Name))
		}
	})
	for _, variable := range p.Variables {
		variable.InObject = variable.Optional && l.language == model.YAMLSource
	}
}

func withoutLocal(e Expr) Expr {
	if local, isLocal := e.(*Local); isLocal {
		return withoutLocal(local.Value)
	}
	return e
}

func canStayUnset(property *model.Property, reference *Reference) bool {
	slot, from := property.Type, reference.From
	if property.Required || slot.Plain || len(reference.Steps) > 0 {
		return false
	}
	if slot.Kind == model.UnionType {
		return len(slot.Members) == 2 && slot.Contains(model.EnumType) && from.IsPrimitive() && reference.Type.Kind == from.Kind
	}
	return slot.Kind == from.Kind && (from.Element == nil || slot.Element.Kind == from.Element.Kind)
}

// readsVariable reports whether any term reads the variable, and so relies on its type staying as it is.
func readsVariable(p *Program, variable *Variable) (reads bool) {
	p.WalkTerms(func(t term.Term) { reads = reads || term.Reads(t, variable.Binding) })
	return reads
}
