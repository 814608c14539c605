package java

import (
	"slices"
	"strconv"

	"formwork/internal/codegen/layout"
	"formwork/internal/codegen/term"
	"formwork/internal/naming"
)

// tupleLimit is the most outputs that Output.tuple takes.
const tupleLimit = 8

// longName is the length past which a parameter that repeats its output's name only crowds the line.
const longName = 20

// await starts the block of a lambda in which the awaits are known. It returns the one output to wait for, the
// lambda's parameter, and the statements that name the parts of that.
func (e *emitter) await(awaits []term.Await) (output code, parameter string, names []doc, leave func()) {
	outputs := make([]code, len(awaits))
	for i, await := range awaits {
		outputs[i] = e.term(await.Output).pinned()
	}
	bind := func(i int, name string) string {
		name = e.locals.Declare(name, "known")
		e.bound[awaits[i].Binding] = code{doc: layout.Text(name), optional: outputs[i].optional, declared: outputs[i].declared}
		return name
	}
	leave = e.enter()
	if len(awaits) == 1 {
		name := awaits[0].Binding.Name
		if name == "v" || (len(name) > longName || e.locals.Has(naming.Camel(name))) && !e.locals.Has("value") {
			name = "value"
		}
		return outputs[0], bind(0, name), nil, leave
	}
	parameter = e.locals.Declare("known", "")
	output, parts := e.tuple(outputs, parameter)
	for i, part := range parts {
		names = append(names, layout.Text("var ", bind(i, awaits[i].Binding.Name), " = ", part, ";"))
	}
	return output, parameter, names, leave
}

// tuple joins outputs into one, and says where each is in its value, which is called whole.
func (e *emitter) tuple(outputs []code, whole string) (output code, parts []string) {
	if len(outputs) == 1 {
		return outputs[0], []string{whole}
	}
	var members []code
	for chunk := range slices.Chunk(outputs, (len(outputs)+tupleLimit-1)/tupleLimit) {
		member, inner := e.tuple(chunk, whole+".t"+strconv.Itoa(len(members)+1))
		members, parts = append(members, member), append(parts, inner...)
	}
	return call(e.library("Output")+".tuple", members...), parts
}

// vpc.cidrBlock().applyValue(cidrBlock -> Fn.cidrSubnet(cidrBlock, 8, i))
func (e *emitter) apply(t *term.Apply, body func() code) code {
	output, parameter, names, leave := e.await(t.Awaits)
	defer leave()
	wasInPath := e.inPath
	e.inPath = t.IsPath
	result := body()
	e.inPath = wasInPath
	if result.doc == e.bound[t.Awaits[0].Binding].doc && len(names) == 0 && !needsPin(result) {
		return output
	}
	function := returning(parameter, names, result)
	c := output.then("applyValue", function)
	if needsPin(result) {
		c.pin = func() code { return output.then(withTypes("applyValue", e.typeOf(t.Is.Now())), function) }
	}
	return c
}

func returning(parameter string, statements []doc, result code) code {
	if len(statements) == 0 {
		return lambda(parameter, result)
	}
	return code{doc: block(layout.Text(parameter, " ->"), append(statements, statement("return ", result.doc))...), isLambda: true}
}

// outputOrValue prints an Output of a dynamic value without the steps that only give it that type.
func (e *emitter) outputOrValue(t term.Term) code {
	if apply, isApply := t.(*term.Apply); isApply && len(apply.Awaits) == 1 {
		await := apply.Awaits[0]
		read, isRead := unwidened(apply.Body).(*term.Read)
		if is := await.Binding.Type; isRead && read.Binding == await.Binding && !holdsObjects(is) && is.Kind != term.DynamicKind {
			return e.term(await.Output)
		}
	}
	if c, isConvert := t.(*term.Convert); isConvert && !c.Of.Type().Deferred && !holdsObjects(c.Of.Type()) {
		return e.value(c.Of)
	}
	return e.value(t)
}

// Output.all(a.id(), b.id())
func (e *emitter) all(t *term.All) code {
	if object, isLiteral := t.Of.(*term.Map); isLiteral && t.Is.Element.Kind == term.DynamicKind {
		rows := make([]code, len(object.Entries))
		for i, entry := range object.Entries {
			rows[i] = row(e.value(entry.Key), e.outputOrValue(entry.Value))
		}
		return table(e.helper("objectOutput"), rows...)
	}
	if t.Of.Type().Kind == term.MapKind {
		return call(e.helper("allValues"), e.exact(t.Of))
	}
	if list, isLiteral := t.Of.(*term.List); isLiteral {
		return e.generic(e.library("Output")+".all", t.Is.Element, e.values(list.Items)...)
	}
	return call(e.library("Output")+".all", e.exact(t.Of))
}
