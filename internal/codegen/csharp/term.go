package csharp

import (
	"fmt"

	"formwork/internal/codegen/term"
	"formwork/internal/model"
)

type want int

const exactly want = iota

// term prints what a reference's way to its value starts with.
func (e *emitter) term(t term.Term, _ want) code {
	if read, ok := t.(*term.Read); ok {
		return e.bound[read.Binding]
	} else if output, ok := t.(*term.Output); ok {
		return property(e.term(output.Of, exactly), output.Of.Type().Schema, output.Property)
	} else if output, ok := t.(*term.StackOutput); ok {
		c := e.term(output.Of, exactly).then(call(".GetOutput", text(quote(output.Name))).doc()).as(model.Any)
		c.optional = true // the stack may lack the output
		return c
	} else if key, ok := t.(*term.String); ok {
		return text(quote(key.Text))
	} else if position, ok := t.(*term.Numeral); ok {
		return text(position.Text)
	}
	panic(fmt.Errorf("unexpected %T", t))
}
