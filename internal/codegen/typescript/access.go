package typescript

import (
	"slices"

	"formwork/internal/codegen/term"
	"formwork/internal/codegen/typescript/js"
)

// access prints a name, or a lookup in something.
func (p *printer) access(t term.Term) *js.Expr {
	if read, isRead := t.(*term.Read); isRead && p.unwrapped[read.Binding] {
		return p.wrapped("output", t.Type(), js.Name(p.names[read.Binding]), false)
	} else if isRead {
		return js.Name(p.names[read.Binding])
	} else if index, isIndex := t.(*term.Index); isIndex {
		return p.index(index, index.Exists)
	} else if output, isStack := t.(*term.StackOutput); isStack {
		return p.holder(output.Of).Method("getOutput", js.String(output.Name))
	} else if export, isExport := t.(*term.Export); isExport {
		return p.holder(export.Of).Dot(p.members[export.Output])
	}
	of := term.Children(t)[0]
	if of.Type().Nullable {
		return step(p.holder(of), t).Optional()
	}
	return step(p.holder(of), t)
}

// holder prints what a member is read from. It needs no check that it is there, since reading from undefined fails too.
func (p *printer) holder(t term.Term) *js.Expr {
	if index, isIndex := t.(*term.Index); isIndex && !t.Type().Nullable {
		_, isOwn := ownKey(index.Key)
		isInstance := t.Type().Kind == term.ResourceKind || t.Type().Kind == term.ComponentKind
		return p.index(index, index.Exists || isOwn || isInstance || index.Of.Type().Kind == term.ListKind)
	}
	if convert, isConvert := t.(*term.Convert); isConvert && convert.Of.Type().Equal(t.Type().WithNull(true)) && !p.knows(convert.Of, isPresent) {
		return p.exact(convert.Of).NonNull()
	}
	return p.exact(t)
}

// zones[0], or tf.item(zones, 0) where that may be missing
func (p *printer) index(index *term.Index, isDirect bool) *js.Expr {
	switch key, isLiteral := index.Key.(*term.String); {
	case isDirect && isLiteral:
		return p.holder(index.Of).Dot(key.Text)
	case isDirect:
		return p.holder(index.Of).Index(p.term(index.Key))
	case index.Of.Type().Kind == term.ListKind:
		return p.generic("item", index.Type(), index.Of, index.Key)
	}
	return p.generic("entry", index.Type(), index.Of, index.Key)
}

// stepsOf splits Fields and Indexes from what they start at.
func stepsOf(t term.Term) (start term.Term, steps []term.Term) {
	for {
		_, isField := t.(*term.Field)
		_, isMember := t.(*term.Member)
		if _, isIndex := t.(*term.Index); !isField && !isMember && !isIndex {
			slices.Reverse(steps)
			return t, steps
		}
		steps, t = append(steps, t), term.Children(t)[0]
	}
}

// follow takes the steps of a path from the value that last yields.
func follow(value *js.Expr, last term.Term, steps []term.Term) *js.Expr {
	for _, next := range steps {
		if value = step(value, next); isOptional(last) {
			value = value.Optional()
		}
		last = next
	}
	return value
}

// step reads a property, a record's field or a literal key.
func step(of *js.Expr, t term.Term) *js.Expr {
	if index, isIndex := t.(*term.Index); isIndex && index.Key.Type().Kind != term.TextKind {
		return of.Index(literal(index.Key))
	}
	return of.Dot(keyOf(t))
}

func keyOf(step term.Term) string {
	if field, isField := step.(*term.Field); isField {
		return field.Property.Name
	} else if output, isOutput := step.(*term.Output); isOutput {
		return output.Property.Name
	} else if member, isMember := step.(*term.Member); isMember {
		return member.Field.Name
	} else if key, isText := step.(*term.Index).Key.(*term.String); isText {
		return key.Text
	}
	return ""
}

// isOptional reports whether a step may itself yield nothing, whatever the steps before it do.
func isOptional(t term.Term) bool {
	if field, isField := t.(*term.Field); isField {
		return !field.Property.Required
	} else if output, isOutput := t.(*term.Output); isOutput {
		return !output.Property.Required
	} else if index, isIndex := t.(*term.Index); isIndex {
		return index.Of.Type().Element != nil && index.Of.Type().Element.Nullable
	}
	return t.Type().Nullable
}
