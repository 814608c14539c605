package term

import "slices"

// Children returns the terms directly inside t, in the order in which they are evaluated.
func Children(t Term) []Term {
	var children []Term
	switch t := t.(type) {
	case *Null, *Bool, *Numeral, *String, *Pattern, *Read:
	case *List:
		return t.Items
	case *Map:
		for _, entry := range t.Entries {
			children = append(children, entry.Key, entry.Value)
		}
	case *Construct:
		return t.Values
	case *Template:
		return t.Parts
	case *Index:
		return []Term{t.Of, t.Key}
	case *Operation:
		return t.Operands
	case *Conditional:
		return []Term{t.If, t.Then, t.Else}
	case *Loop:
		return append(t.Terms(), present(t.ItemKey, t.Item)...)
	case *Call:
		return t.Arguments
	case *Try:
		return t.Attempts
	case *Apply:
		return append(Outputs(t.Awaits), t.Body)
	case *Output, *StackOutput, *Export, *Field, *Member, *Convert, *Can, *All, *Secret, *Unsecret:
		return []Term{t.(wrapper).inner()}
	}
	return children
}

// wrapper is a term around exactly one other.
type wrapper interface{ inner() Term }

func (t *Output) inner() Term      { return t.Of }
func (t *StackOutput) inner() Term { return t.Of }
func (t *Export) inner() Term      { return t.Of }
func (t *Field) inner() Term       { return t.Of }
func (t *Member) inner() Term      { return t.Of }
func (t *Convert) inner() Term     { return t.Of }
func (t *Can) inner() Term         { return t.Of }
func (t *All) inner() Term         { return t.Of }
func (t *Secret) inner() Term      { return t.Of }
func (t *Unsecret) inner() Term    { return t.Of }

// Terms returns the terms that say what the loop goes over.
func (e *Each) Terms() []Term { return present(e.Count, e.Over, e.If) }

// IsOneRound reports whether only If decides between one round and none.
func (e *Each) IsOneRound() bool { return e.Count == nil && e.Over == nil }

// Outputs returns the deferred terms that the awaits wait for.
func Outputs(awaits []Await) []Term {
	outputs := make([]Term, len(awaits))
	for i, await := range awaits {
		outputs[i] = await.Output
	}
	return outputs
}

func present(terms ...Term) []Term {
	return slices.DeleteFunc(terms, func(t Term) bool { return t == nil })
}

// Walk calls visit on t and on every term inside it, parents first.
func Walk(t Term, visit func(Term)) {
	visit(t)
	for _, child := range Children(t) {
		Walk(child, visit)
	}
}

// Reads reports whether t reads the binding anywhere.
func Reads(t Term, binding *Binding) bool {
	if read, isRead := t.(*Read); isRead {
		return read.Binding == binding
	}
	return slices.ContainsFunc(Children(t), func(child Term) bool { return Reads(child, binding) })
}

// MayFail reports whether evaluating t may fail. It errs on the side of yes.
func MayFail(t Term) bool {
	fails := false
	switch t := t.(type) {
	case *Index:
		fails = !t.Exists
	case *Call:
		fails = Functions[t.Function].MayFail
	case *Convert:
		fails = t.MayFail()
	case *Loop:
		fails = t.ItemKey != nil && !t.Groups && !t.KeysDiffer
	case *Try:
		return MayFail(t.Attempts[len(t.Attempts)-1])
	case *Can:
		return false
	case *Apply:
		return slices.ContainsFunc(Outputs(t.Awaits), MayFail) || !t.IsPath && MayFail(t.Body)
	case *Null, *Bool, *Numeral, *String, *Pattern, *List, *Map, *Construct, *Template, *Read, *Output, *StackOutput, *Export,
		*Field, *Member, *Operation, *Conditional, *All, *Secret, *Unsecret:
	}
	return fails || slices.ContainsFunc(Children(t), MayFail)
}

// MayFail reports whether the conversion itself may.
func (t *Convert) MayFail() bool {
	from, to := t.Of.Type(), t.Type()
	switch {
	case t.IsSafe, to.Kind == DynamicKind:
		return false
	case from.Kind == DynamicKind, from.Nullable && !to.Nullable:
		return true
	}
	return from.Kind != to.Kind && to.Kind != TextKind && from.Kind != IntegerKind
}

// DropUnread forgets the bindings that neither the loop's condition nor any of the terms reads. A term may be nil.
func (e *Each) DropUnread(terms ...Term) {
	terms = present(append(slices.Clone(terms), e.If)...)
	for _, binding := range []**Binding{&e.Key, &e.Value} {
		if !slices.ContainsFunc(terms, func(t Term) bool { return Reads(t, *binding) }) {
			*binding = nil
		}
	}
}
