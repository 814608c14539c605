package program

import (
	"formwork/internal/codegen/term"
	"formwork/internal/model"
)

// IsSecret reports whether e draws on a Secret, a secret variable or an output that its schema calls secret.
// Inside a Computed only such outputs count, since its term carries all other marks along by itself.
func IsSecret(e Expr) bool {
	return DrawsOnSecret(e, func(reference *Reference) bool { return reference.Secret })
}

// DrawsOnSecret is IsSecret for a tool that has its own rule for which references give a secret.
func DrawsOnSecret(e Expr, givesSecret func(*Reference) bool) (draws bool) {
	if call, isCall := e.(*Call); isCall && call.Reveals() {
		return false
	} else if reference, isReference := e.(*Reference); isReference {
		return givesSecret(reference)
	} else if computed, isComputed := e.(*Computed); isComputed {
		return readsSecretOutput(computed.Term)
	}
	draws = MarksSecret(e)
	EachChild(e, func(child Expr) { draws = draws || DrawsOnSecret(child, givesSecret) })
	return draws
}

// MarksSecret reports whether e itself puts the mark of a secret on its value.
func MarksSecret(e Expr) bool {
	_, isSecret := e.(*Secret)
	call, isCall := e.(*Call)
	return isSecret || isCall && call.Function == model.SecretValue
}

func readsSecretOutput(in term.Term) (reads bool) {
	term.Walk(in, func(t term.Term) {
		output, isOutput := t.(*term.Output)
		field, isField := t.(*term.Field)
		reads = reads || isOutput && output.Property.Secret || isField && field.Property.Secret
	})
	return reads
}

// Reveals reports whether the call takes the mark of a secret off its result. Terraform unmarks only a value itself, and not the items inside it.
func (c *Call) Reveals() bool {
	_, isList := withoutLocal(c.Argument).(*List)
	_, isMap := withoutLocal(c.Argument).(*Map)
	return c.Function == model.Unsecret && !isList && !isMap
}
