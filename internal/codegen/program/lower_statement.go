package program

import (
	"slices"
	"strconv"

	"formwork/internal/codegen/term"
	"formwork/internal/codegen/translate"
	"formwork/internal/model"
)

// bindVariables gives a programming language's variables their types and defaults.
func (l *lowerer) bindVariables(p *Program) {
	if l.translator == nil {
		return
	}
	if !slices.ContainsFunc(p.BuiltIns, func(v *Variable) bool { return v.BuiltIn == model.StackName }) {
		workspace := l.translator.Workspace()
		p.BuiltIns = append(p.BuiltIns, &Variable{Name: workspace.Name, Type: stringType, BuiltIn: model.StackName, Binding: workspace})
	}
	for _, variable := range slices.Concat(p.BuiltIns, p.Variables) {
		switch {
		case variable.Binding != nil:
		case slices.Contains(l.objects, variable):
			variable.Binding = &term.Binding{Name: variable.Name, Type: term.OfSDK(untypedSchema, variable.Type)}
		default:
			l.bindVariable(variable)
			if presence := variable.bound.Presence; presence != nil {
				p.Variables = append(p.Variables, &Variable{Name: variable.Name, Type: variable.Type, Optional: true, IsPresence: true, Binding: presence,
					Description: "This tells whether the secret is set, and is used for nothing else."})
			}
		}
	}
}

func (l *lowerer) bindVariable(variable *Variable) {
	bound := l.translator.Variable(variable.Path, variable.Type)
	variable.Binding, variable.Fallback, variable.bound = bound.Binding, bound.Fallback, bound
	variable.Optional = bound.Binding.Type.Nullable || variable.Optional
	held := bound.Binding.Type.Now()
	// A simple default keeps its digits as they were typed. If it is wrong, the validator has said so.
	if variable.Default != nil && (l.component == nil || !variable.Secret) && !variable.Type.IsUntyped() && held.Equal(term.OfSDK(untypedSchema, variable.Type)) {
		variable.Fallback = literalTerm(variable.Default, held)
		l.translator.TakeProblem()
	} else if !l.translated(model.ValuePath(variable.Path)) {
		variable.Fallback = nil
	}
}

func appendRecords(records []*term.Record, t *term.Type) []*term.Record {
	if t.Element != nil {
		return appendRecords(records, t.Element)
	} else if t.Record == nil || slices.Contains(records, t.Record) {
		return records
	}
	for _, field := range t.Record.Fields {
		records = appendRecords(records, field.Type)
	}
	return append(records, t.Record)
}

// checks lowers the validations of the variables that read none of the items still to come, and returns the other variables.
func (l *lowerer) checks(p *Program, variables []*Variable, toCome []model.Path) (waiting []*Variable) {
	for _, variable := range variables {
		if variable.bound == nil {
			continue
		}
		validations := l.module.Original.Project.Variables[variable.Path[1].Index].Validations
		if validations.Len() == 0 {
			continue
		} else if slices.ContainsFunc(l.module.Original.Dependencies(variable.Path), func(item model.Path) bool { return slices.ContainsFunc(toCome, item.HasPrefix) }) {
			waiting = append(waiting, variable)
			continue
		}
		for i, validation := range validations.Items {
			path := variable.Path.Key(model.ValidationsKey).Index(i)
			p.Statements = append(p.Statements, l.check(path, validation.Field(model.ConditionKey), validation.Field(model.MessageKey))...)
		}
	}
	return waiting
}

// check returns none for a condition that always holds, or has no translation.
func (l *lowerer) check(path model.Path, condition, message *model.Value) []Statement {
	check := &Check{Path: path}
	check.Awaits, check.Fails, check.Message = l.translator.Check(condition, message)
	if d, failed := l.takeProblem(path); failed {
		l.diagnostics = append(l.diagnostics, model.LeftOutf(path, "%s", d.Message))
		return nil
	} else if check.Fails == nil {
		return nil
	}
	return []Statement{check}
}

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
	if len(name) > 1 && (resource.Options.Aliases != nil || resource.Options.ImportID != nil) {
		option := model.Aliases
		if resource.Options.ImportID != nil {
			option = model.ImportID
		}
		resource.Options.Aliases, resource.Options.ImportID = nil, nil
		l.diagnostics = append(l.diagnostics, model.Warningf(resource.Options.Path.Key(option), "This is left out of this code, because it does not name one instance."))
	}
}

// exported lowers an output of the stack or of a component. It returns none for one that has no translation.
func (l *lowerer) exported(item model.Path, declared model.NamedValue) []*Output {
	if l.translator == nil {
		return []*Output{l.output(item, declared)}
	}
	isSensitive := model.KeptArgument(declared.Kept, sensitiveKey) == "true"
	if l.component == nil && !isSensitive {
		output := l.output(item, declared)
		output.Comment = commentOf(declared)
		return []*Output{output}
	}
	export, value := l.translator.Export(l.module.Original.Project.Outputs[item[1].Index], isSensitive)
	if l.kept(item.Key(model.KeptKey), declared.Kept); !l.translated(model.ValuePath(item)) {
		return nil
	}
	node := Node{Path: model.ValuePath(item), Slot: model.Any, Type: model.Any}
	output := &Output{Path: item, Name: declared.Name, Comment: commentOf(declared), Value: &Computed{Node: node, Term: value}}
	if l.component != nil {
		output.Binding, l.exports = export.Binding, append(l.exports, export)
	}
	return []*Output{output}
}

// commentOf falls back on an output's description, which Pulumi has no other place for.
func commentOf(output model.NamedValue) string {
	if description, err := strconv.Unquote(model.KeptArgument(output.Kept, model.DescriptionKey)); err == nil && output.Comment == "" {
		return description
	}
	return output.Comment
}

// finishTerms gives each reference its way to the value, and drops what nothing reads.
func (l *lowerer) finishTerms(p *Program) {
	if l.translator == nil {
		return
	}
	p.Walk(func(e Expr) {
		if reference, isReference := e.(*Reference); isReference {
			reference.Read = read(reference)
		}
	})
	isRead, isHeld := map[*term.Binding]bool{}, map[*term.Record]bool{}
	note := func(terms []term.Term) {
		for _, t := range terms {
			term.Walk(t, func(inner term.Term) {
				if read, reads := inner.(*term.Read); reads {
					isRead[read.Binding] = true
				}
				for held := inner.Type(); held != nil; held = held.Element {
					isHeld[held.Record] = true
				}
			})
		}
	}
	for _, output := range p.Outputs {
		note(TermsIn(output.Value))
	}
	for i, statement := range slices.Backward(p.Statements) {
		if let, isLet := statement.(*Let); isLet && !isRead[let.Binding] {
			p.Statements = slices.Delete(p.Statements, i, i+1)
			continue
		} else if resource, isResource := statement.(*Resource); isResource {
			if resource.Used = resource.Used || isRead[resource.Binding]; resource.Each != nil {
				resource.Each.DropUnread(TermsOf(resource)...)
			}
		}
		note(TermsOf(statement))
	}
	for _, variable := range slices.Concat(p.BuiltIns, p.Variables) {
		if variable.Used = variable.Used || isRead[variable.Binding]; variable.Used || l.component != nil {
			p.Records = appendRecords(p.Records, variable.Binding.Type)
			continue
		}
		// A value may have the type of a variable that it does not read, as `false ? var.servers : []` has.
		for _, record := range appendRecords(nil, variable.Binding.Type) {
			if isHeld[record] {
				p.Records = appendRecords(p.Records, &term.Type{Record: record})
			}
		}
	}
	for _, d := range l.failedLocals {
		if l.translator.Missed[d.Path[:2].String()] {
			l.diagnostics = append(l.diagnostics, d)
		}
	}
}
