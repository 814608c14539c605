package program

import (
	"slices"

	"formwork/internal/codegen/term"
	"formwork/internal/model"
)

// computes reports whether the target is a programming language.
func (l *lowerer) computes() bool { return l.isPulumi() && l.language != model.YAMLSource }

// bind gives a programming language's variables their types and defaults, and each reference its way to the value.
func (l *lowerer) bind(p *Program) {
	if !l.computes() {
		return
	}
	for _, variable := range slices.Concat(p.BuiltIns, p.Variables) {
		t := term.OfSDK(untypedSchema, variable.Type)
		if variable.Default != nil {
			variable.Fallback = literalTerm(variable.Default, t)
		}
		if t = t.WithNull(variable.Optional); variable.Secret {
			t = t.Later()
		}
		variable.Binding = &term.Binding{Name: variable.Name, Type: t}
	}
	for _, resource := range p.Resources {
		resource.Binding = &term.Binding{Name: resource.Name, Type: &term.Type{Kind: term.ResourceKind, Schema: resource.Schema}}
		if resource.Schema.Lookup {
			resource.Binding.Type = term.ResultOf(resource.Schema)
		}
		resource.InstanceName = term.NewString(resource.LogicalName)
		p.Statements = append(p.Statements, resource)
	}
	p.Walk(func(e Expr) {
		if reference, isReference := e.(*Reference); isReference {
			reference.Read = read(reference)
		}
	})
}

// literalTerm takes a default that is wrong for its type as it is written.
func literalTerm(e Expr, t *term.Type) term.Term {
	typed := term.Typed{Is: term.OfSDK(untypedSchema, e.Info().Type)}
	if list, isList := e.(*List); isList {
		items := make([]term.Term, len(list.Items))
		for i, item := range list.Items {
			items[i] = literalTerm(item, typed.Is.Element)
		}
		return &term.List{Typed: typed, Items: items}
	} else if text, isText := e.(*String); isText {
		return term.NewString(text.Text)
	} else if number, isNumber := e.(*Number); isNumber {
		return &term.Numeral{Typed: typed, Text: number.Text}
	} else if truth, isTruth := e.(*Bool); isTruth {
		return term.NewBool(truth.Value)
	}
	return &term.Null{Typed: term.Typed{Is: t.WithNull(true)}}
}

// read takes the first step of a reference at once, and the others inside one Apply.
func read(e *Reference) term.Term {
	if e.Variable != nil {
		return follow(term.NewRead(e.Variable.Binding), untypedSchema, e.Steps)
	}
	resource, schema := term.NewRead(e.Resource.Binding), e.Resource.Schema
	switch {
	case schema.Lookup:
		return follow(resource, schema, e.Steps)
	case e.OfStack:
		return follow(&term.StackOutput{Typed: term.Typed{Is: term.Dynamic.Later()}, Of: resource, Name: e.Steps[0].Key}, schema, e.Steps[1:])
	}
	return follow(term.NewOutput(resource, e.Steps[0].Property), schema, e.Steps[1:])
}

func follow(start term.Term, schema *model.Schema, steps []model.Access) term.Term {
	if start.Type().Deferred && len(steps) > 0 {
		known := &term.Binding{Name: "v", Type: start.Type().Now()}
		body := follow(term.NewRead(known), schema, steps)
		return &term.Apply{Typed: term.Typed{Is: body.Type().Later()}, Awaits: []term.Await{{Output: start, Binding: known}}, Body: body, IsPath: true}
	}
	for _, step := range steps {
		isOptional := step.Property != nil && !step.Property.Required
		typed := term.Typed{Is: term.OfSDK(schema, step.Type).WithNull(start.Type().Nullable || isOptional)}
		switch {
		case step.Property != nil:
			start = &term.Field{Typed: typed, Of: start, Property: step.Property}
		case step.IsIndex:
			start = &term.Index{Typed: typed, Of: start, Key: term.NewInteger(step.Index)}
		default:
			start = &term.Index{Typed: typed, Of: start, Key: term.NewString(step.Key)}
		}
	}
	return start
}
