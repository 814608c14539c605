package translate

import (
	"slices"

	"formwork/internal/codegen/term"
)

// frame gathers the outputs that one Apply waits for.
type frame struct {
	awaits []awaited
	// inside holds the bindings that exist only in the Apply's body.
	inside []*term.Binding
	// guards counts the conditions and loops around the current place, which may keep it from being evaluated.
	guards   int
	isSecret bool
	// sparesSecret means that a Value with sparesSecret was read.
	sparesSecret bool
	// isShared means that several inputs are built in this one Apply.
	isShared bool
	// tests, when set, gets a test for each instance that is picked, which says whether it exists. The code that picks it may then rely on that.
	tests *[]term.Term
}

type awaited struct {
	term.Await
	// of and name identify the output, so that reading it again does not wait for it twice.
	of   term.Term
	name string
	// isKept is for an output that is waited for although nothing reads it.
	isKept bool
}

func (t *Translator) inFrame(f *frame, work func()) {
	outer := t.frame
	t.frame = f
	work()
	t.frame = outer
}

// guarded runs work for code that a condition or a loop may keep from being evaluated.
func (t *Translator) guarded(work func()) {
	t.frame.guards++
	work()
	t.frame.guards--
}

// bind makes a binding for a loop.
func (t *Translator) bind(name string, held *term.Type) *term.Binding {
	binding := &term.Binding{Name: name, Type: held}
	t.frame.inside = append(t.frame.inside, binding)
	return binding
}

// isOutside reports whether a term can be evaluated before the Apply, with the same outcome.
func (t *Translator) isOutside(of term.Term) bool {
	return !t.readsInside(of) && (t.frame.guards == 0 || !term.MayFail(of))
}

// readsInside reports whether a term reads a binding that exists only inside the Apply.
func (t *Translator) readsInside(of term.Term) bool {
	read, own := map[*term.Binding]bool{}, map[*term.Binding]bool{}
	term.Walk(of, func(inner term.Term) {
		if reading, isRead := inner.(*term.Read); isRead {
			read[reading.Binding] = true
		} else if loop, isLoop := inner.(*term.Loop); isLoop {
			own[loop.Key], own[loop.Value] = true, true
		}
	})
	return slices.ContainsFunc(t.frame.inside, func(binding *term.Binding) bool { return read[binding] && !own[binding] })
}

// await makes the current frame wait for an output, and returns the term that reads its value.
// The output is the attribute called name of the term of.
func (t *Translator) await(of term.Term, name string, output term.Term) term.Term {
	if !output.Type().Deferred {
		return output
	}
	for _, earlier := range t.frame.awaits {
		if earlier.name == name && isSamePlace(earlier.of, of) {
			return term.NewRead(earlier.Binding)
		}
	}
	binding := t.bind(name, output.Type().Now())
	t.frame.awaits = append(t.frame.awaits, awaited{Await: term.Await{Output: output, Binding: binding}, of: of, name: name})
	return term.NewRead(binding)
}

// isSamePlace reports whether two terms are known to read the same thing.
func isSamePlace(a, b term.Term) bool {
	first, firstIsRead := a.(*term.Read)
	second, secondIsRead := b.(*term.Read)
	if firstIsRead && secondIsRead {
		return first.Binding == second.Binding
	}
	p, isIndex := a.(*term.Index)
	if q, otherIsIndex := b.(*term.Index); isIndex && otherIsIndex {
		return isSamePlace(p.Of, q.Of) && isSamePlace(p.Key, q.Key)
	}
	return a == b || writtenAs(a) != nil && writtenAs(b) != nil && writtenAs(a).SameScalar(writtenAs(b))
}

// closed runs build in a frame of its own, and puts an Apply around the result if that read any output.
func (t *Translator) closed(build func() Value) Value {
	var v Value
	f := &frame{}
	t.inFrame(f, func() {
		// An output can hold data and the SDKs' objects, and no resource.
		if v = build(); len(f.read(v.term)) > 0 && v.shape.holds(func(s *Shape) bool { return s.kind == instanceKind }) {
			v = t.data(v)
		}
		if v = t.bounded(v); len(f.awaits) > 0 && !v.shape.isUnknown() {
			v.size, v.keys = t.outline(v)
		}
	})
	return Value{term: f.close(v.term), shape: v.shape, size: v.size, keys: v.keys, sparesSecret: t.spares(f, v.term)}
}

// read returns the awaits that any of the terms needs.
func (f *frame) read(terms ...term.Term) (awaits []term.Await) {
	for _, a := range f.awaits {
		if a.isKept || slices.ContainsFunc(terms, func(of term.Term) bool { return term.Reads(of, a.Binding) }) {
			awaits = append(awaits, a.Await)
		}
	}
	return awaits
}

func (f *frame) close(body term.Term) term.Term {
	result := Applied(f.read(body), body)
	if f.isSecret {
		return secret(result)
	}
	return result
}

// Applied writes the shortest term that computes the body once the outputs are known.
func Applied(awaits []term.Await, body term.Term) term.Term {
	if len(awaits) == 0 {
		return body
	}
	typed := term.Typed{Is: body.Type().Later()}
	if output := outputIn(awaits, body); output != nil && len(awaits) == 1 {
		return output
	}
	if template, isTemplate := body.(*term.Template); isTemplate {
		if parts := interpolated(awaits, template.Parts); parts != nil {
			return &term.Template{Typed: typed, Parts: parts}
		}
	}
	// Alone, the name of a whole variable, local or lookup would only be repeated.
	if read, isRead := awaits[0].Output.(*term.Read); isRead && len(awaits) == 1 {
		if awaits[0].Binding.Name = "value"; read.Type().Kind == term.SDKKind {
			awaits[0].Binding.Name = "result"
		}
	}
	_, endsInField := body.(*term.Field)
	return &term.Apply{Typed: typed, Awaits: awaits, Body: body, IsPath: len(awaits) == 1 && endsInField && isPath(body, awaits[0].Binding)}
}

// outputIn returns the awaited output if the term is only a reading of its value, and else nil.
func outputIn(awaits []term.Await, of term.Term) term.Term {
	read, isRead := of.(*term.Read)
	if i := slices.IndexFunc(awaits, func(a term.Await) bool { return isRead && a.Binding == read.Binding }); i >= 0 {
		return awaits[i].Output
	}
	return nil
}

// interpolated returns a template's parts with the outputs in place of their values, for SDKs that can interpolate outputs.
// It returns nil unless each part is just an output's value, or reads none.
func interpolated(awaits []term.Await, parts []term.Term) []term.Term {
	isUnread := func(a term.Await) bool { return !term.Reads(&term.Template{Parts: parts}, a.Binding) }
	if slices.ContainsFunc(awaits, isUnread) {
		return nil
	}
	parts = slices.Clone(parts)
	for i, part := range parts {
		if output := outputIn(awaits, part); output != nil {
			parts[i] = output
		} else if slices.ContainsFunc(awaits, func(a term.Await) bool { return term.Reads(part, a.Binding) }) {
			return nil
		}
	}
	return parts
}

// isPath reports whether a term only follows fields and literal keys from a binding.
func isPath(of term.Term, start *term.Binding) bool {
	if field, isField := of.(*term.Field); isField {
		return isPath(field.Of, start)
	} else if index, isIndex := of.(*term.Index); isIndex {
		return writtenAs(index.Key) != nil && isPath(index.Of, start)
	}
	read, isRead := of.(*term.Read)
	return isRead && read.Binding == start
}

// outline returns a list's length or a map's keys, where a program can have them before the outputs that the items need.
func (t *Translator) outline(v Value) (size, keys term.Term) {
	switch {
	case v.shape.nullable:
		return nil, nil
	case v.shape.kind == listKind && v.shape.hasParts:
		return term.NewInteger(len(v.shape.parts)), nil
	case v.shape.kind == mapKind && v.shape.hasFixedParts():
		list := &term.List{Typed: term.Typed{Is: term.ListOf(term.Text)}}
		for _, p := range v.shape.parts {
			list.Items = append(list.Items, term.NewString(p.name))
		}
		return nil, list
	case v.size != nil && t.isOutside(v.size):
		return v.size, nil
	case v.keys != nil && t.isOutside(v.keys):
		return nil, v.keys
	}
	return nil, nil
}

// later returns a closed term as an output.
func later(of term.Term) term.Term {
	if of.Type().Deferred {
		return of
	}
	return cast(of, of.Type().Later(), true)
}

// resumed makes a closed value usable inside the current frame, which then waits for it if it is an output.
func (t *Translator) resumed(v Value, name string) Value {
	v.term, t.frame.sparesSecret = t.await(v.term, name, v.term), t.frame.sparesSecret || v.sparesSecret
	return v
}
