package program

import (
	"formwork/internal/codegen/term"
	"formwork/internal/model"
)

// literalTerm returns a variable's default as a term. One that is wrong for the variable's type keeps the type that it is written with.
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

// read returns the term that gives a reference's value. The steps after a resource's output are taken inside one Apply.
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
