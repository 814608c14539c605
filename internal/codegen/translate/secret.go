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

// spares reports whether the expression reads a secret that its translation does without, as `var.password == null` does.
// Terraform calls such a value sensitive. A program may use it in a count, and marks it as a secret only where it becomes an input or an output.
func (t *Translator) spares(f *frame, result term.Term) bool {
	return f.sparesSecret || slices.ContainsFunc(f.awaits, func(a awaited) bool { return !term.Reads(result, a.Binding) && t.isSecret(a.Output) })
}

// leaving returns the term of a closed value that becomes an input or an output. It is marked as a secret if Terraform would call it sensitive.
func (t *Translator) leaving(v Value) term.Term {
	if !v.sparesSecret || t.isSecret(v.term) {
		return v.term
	}
	return secret(v.term)
}

func secret(of term.Term) term.Term {
	return &term.Secret{Typed: term.Typed{Is: of.Type().Later()}, Of: of}
}

// nonsensitive takes the mark of a secret off a value. Under a condition or in a loop it cannot close the value, and the mark stays, which is the safe side.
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
