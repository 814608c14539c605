package program

import (
	"formwork/internal/codegen/term"
	"formwork/internal/codegen/translate"
	"formwork/internal/model"
)

func (l *lowerer) let(item model.Path) []Statement {
	if l.translator == nil {
		return nil
	}
	let := &Let{Path: item, Comment: l.module.Original.Project.Locals[item.ItemIndex()].Comment}
	let.Binding, let.Value = l.translator.Local(item)
	if d, failed := l.takeProblem(model.ValuePath(item)); failed {
		l.failedLocals = append(l.failedLocals, d)
		return nil
	}
	return []Statement{let}
}

// declared lowers a resource with its repetition. It returns nil where that has no translation.
func (l *lowerer) declared(p *Program, item model.Path) (resource *Resource) {
	if l.translator == nil {
		return l.resource(item)
	}
	original := l.module.Original.ResourceAt(item)
	var repetition *translate.Repetition
	switch option := original.RepeatedBy(); option {
	case model.CountOption:
		repetition = l.translator.Count(original.Options.Field(option))
	case model.ForEachOption:
		repetition = l.translator.ForEach(original.Options.Field(option))
	}
	if !l.translated(model.OptionsPath(item).Key(original.RepeatedBy())) {
		return nil
	} else if repetition != nil && repetition.IsNegative != nil {
		message := term.NewString("The count of " + original.StateName() + " must not be negative.")
		p.Statements = append(p.Statements, &Check{Path: model.OptionsPath(item).Key(model.CountOption), Fails: repetition.IsNegative, Message: message})
	}
	if original.IsModule() {
		resource = l.moduleCall(item, repetition)
	} else {
		l.translator.Inside(repetition, func() { resource = l.resource(item) })
		resource.Binding = l.translator.Resource(item, resource.Schema, TermsIn(resource.Inputs), repetition)
	}
	if resource != nil {
		resource.Options.DependsOn = append(resource.Options.DependsOn, l.keptDependencies(item, resource.Schema.Lookup)...)
		l.nameInstances(resource, repetition)
	}
	return resource
}
