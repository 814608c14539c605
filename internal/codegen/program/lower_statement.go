package program

import (
	"regexp"
	"slices"

	"formwork/internal/codegen/term"
	"formwork/internal/codegen/translate"
	"formwork/internal/model"
)

func (l *lowerer) let(item model.Path) []Statement {
	if l.translator == nil {
		return nil
	}
	let := &Let{Path: item, Comment: l.module.Original.Project.Locals[item[1].Index].Comment}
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

// nameInstances gives each a logical name of its own key, so that adding one replaces no other.
func (l *lowerer) nameInstances(resource *Resource, repetition *translate.Repetition) {
	dash, name := term.NewString("-"), []term.Term{term.NewString(resource.LogicalName)}
	if l.component != nil {
		name = append([]term.Term{term.NewRead(l.component.Name), dash}, name...)
	}
	if repetition != nil {
		name, resource.Each = append(name, dash, repetition.Label), repetition.Each
		if repetition.IsKeyed {
			resource.Key = repetition.Label
		}
	}
	if resource.InstanceName = l.translator.Name(name...); resource.Schema.Lookup {
		resource.InstanceName = term.NewString(resource.LogicalName)
	}
	l.reportSameNames(resource)
	if len(name) > 1 && (resource.Options.Aliases != nil || resource.Options.ImportID != nil) {
		option := model.Aliases
		if resource.Options.ImportID != nil {
			option = model.ImportID
		}
		resource.Options.Aliases, resource.Options.ImportID = nil, nil
		l.diagnostics = append(l.diagnostics, model.Warningf(resource.Options.Path.Key(option), "This is left out of this code, because it does not name one instance."))
	}
}

var numberedName = regexp.MustCompile(`^(.+)-(0|[1-9][0-9]*)$`)

// reportSameNames is for `web-0` beside a counted `web` of its type, which Pulumi would refuse only when it deploys.
func (l *lowerer) reportSameNames(resource *Resource) {
	numbered := numberedName.FindStringSubmatch(resource.LogicalName)
	if numbered == nil || resource.Each != nil || resource.Schema.Lookup {
		return
	}
	own := l.module.Original.ResourceAt(resource.Path)
	if slices.ContainsFunc(l.module.Original.Project.Resources, func(other model.Resource) bool {
		return other.Type == own.Type && other.StateName() == numbered[1] && other.RepeatedBy() == model.CountOption
	}) {
		l.diagnostics = append(l.diagnostics, model.Errorf(resource.Path.Key(model.NameKey), "In Pulumi an instance of %s can have this name too. Rename one of them.", numbered[1]))
	}
}
