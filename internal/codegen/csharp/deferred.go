package csharp

import (
	"slices"
	"strings"

	"formwork/internal/codegen/layout"
	"formwork/internal/codegen/term"
	"formwork/internal/model"
	"formwork/internal/naming"
)

// tupleLimit is the most outputs that Output.Tuple takes.
const tupleLimit = 8

func (e *emitter) apply(t *term.Apply) code {
	if t.IsPath {
		return e.finished(e.read(t, true)).whole()
	}
	return e.awaiting(t.Awaits, func() code { return e.term(t.Body, exactly) })
}

// vpc.CidrBlock.Apply(cidrBlock => …), or Output.Tuple(a, b).Apply(values => { var (a, b) = values; return …; })
func (e *emitter) awaiting(awaits []term.Await, body func() code) code {
	outputs, names := make([]code, len(awaits)), make([]string, len(awaits))
	for i, await := range awaits {
		outputs[i] = e.term(await.Output, exactly)
	}
	var applied, result code
	e.inBlock(func() {
		for i, await := range awaits {
			names[i] = e.nameOfKnown(await, awaits)
			e.bound[await.Binding] = outputs[i].known(names[i])
		}
		whole := ""
		if len(awaits) > 1 {
			whole = e.locals.Declare("values", "")
		}
		result = body()
		for i, await := range awaits {
			if !e.wasRead[await.Binding] {
				names[i] = "_"
			}
		}
		read := slices.IndexFunc(names, func(name string) bool { return name != "_" })
		if len(awaits) == 1 {
			applied = outputs[0].method("Apply", lambda(names[0], result))
			return
		}
		tuple, parts := tupleOf(outputs, names)
		if read < 0 {
			applied = tuple.method("Apply", lambda("_", result))
			return
		}
		statements := layout.Indent(layout.Line, layout.Text("var ", parts, " = ", whole, ";"), layout.Line, line("return ", result, ";"))
		block := layout.BrokenGroup(layout.Text(whole, " =>"), layout.Line, layout.Text("{"), statements, layout.Line, layout.Text("}"))
		applied = tuple.method("Apply", code{head: block, hugs: true})
	})
	applied.sdk, applied.optional = result.sdk, result.optional
	return applied
}

// nameOfKnown keeps the value of an output apart from the output, which often has the same name, and from others like it.
func (e *emitter) nameOfKnown(await term.Await, all []term.Await) string {
	name := await.Binding.Name
	isShared := slices.ContainsFunc(all, func(other term.Await) bool { return other != await && other.Binding.Name == name })
	output, isOutput := await.Output.(*term.Output)
	switch {
	case isShared && isOutput:
		return e.locals.Declare(e.oneLine(output.Of).flat()+" "+name, "")
	case await.Binding.Type.Kind != term.SDKKind:
		return e.locals.Declare(name, "value")
	case len(all) == 1 && e.locals.Has(naming.Camel(name)):
		return e.locals.Declare("result", name)
	}
	return e.locals.Declare(name, "result")
}

// tupleOf joins outputs in one, and returns the pattern that takes its value apart.
func tupleOf(outputs []code, names []string) (code, string) {
	if len(outputs) > tupleLimit {
		rest, parts := tupleOf(outputs[tupleLimit-1:], names[tupleLimit-1:])
		outputs, names = append(slices.Clone(outputs[:tupleLimit-1]), rest), append(slices.Clone(names[:tupleLimit-1]), parts)
	}
	return call("Output.Tuple", outputs...), "(" + strings.Join(names, ", ") + ")"
}

func (e *emitter) all(t *term.All) code {
	if t.Type().Kind == term.MapKind {
		return e.helper("All", e.own(t.Of, exactly))
	}
	immutable := &model.Type{Kind: model.ListType}
	if list, ok := t.Of.(*term.List); ok && len(list.Items) > 0 {
		return call("Output.All", e.owned(list.Items, exactly)...).as(immutable)
	}
	return call("Output.All", e.sequence(t.Of)).as(immutable)
}
