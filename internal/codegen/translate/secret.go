package translate

import (
	"slices"

	"formwork/internal/codegen/term"
)

// isSecret reports whether a closed term is known to be made of a secret.
func (t *Translator) isSecret(of term.Term) bool {
	_, isMarked := of.(*term.Secret)
	_, isUnmarked := of.(*term.Unsecret)
	read, isRead := of.(*term.Read)
	output, isOutput := of.(*term.Output)
	return isMarked || isRead && t.secrets[read.Binding] || isOutput && output.Property.Secret ||
		!isUnmarked && slices.ContainsFunc(term.Children(of), t.isSecret)
}

// spares reports whether the frame's result came about without a secret that the source reads, as `var.password == null` does.
// Terraform calls such a value sensitive. A program may count with it, and marks it where it becomes an input or an output.
func (t *Translator) spares(f *frame, result term.Term) bool {
	return f.sparesSecret || slices.ContainsFunc(f.awaits, func(a awaited) bool { return !term.Reads(result, a.Binding) && t.isSecret(a.Output) })
}

// leaving returns the term of a closed value that is handed to the deployment.
func (t *Translator) leaving(v Value) term.Term {
	if !v.sparesSecret || t.isSecret(v.term) {
		return v.term
	}
	return secret(v.term)
}

func secret(of term.Term) term.Term {
	return &term.Secret{Typed: term.Typed{Is: of.Type().Later()}, Of: of}
}

// nonsensitive leaves a secret marked where its value is only worked out inside the Apply, which errs on the safe side.
func (t *Translator) nonsensitive(value func() Value) Value {
	if t.frame.guards > 0 {
		return value()
	}
	v := t.closed(value)
	if v.sparesSecret = false; v.term.Type().Deferred {
		v.term = &term.Unsecret{Typed: term.Typed{Is: v.term.Type()}, Of: v.term}
	}
	return t.resumed(v, nameOf(v.term))
}
