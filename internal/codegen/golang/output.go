package golang

import (
	"cmp"
	"slices"
	"strconv"

	"formwork/internal/codegen/term"
	"formwork/internal/model"
)

// asserted gives an expression of type pulumi.Output the type for its value.
func (p *printer) asserted(output string, t *term.Type) code {
	if !hasOutputType(t) {
		return code{text: output}
	}
	return code{text: output + ".(" + p.outputType(t) + ")", unasserted: output}
}

// someOutput prints a deferred term for a place that takes an output of any type.
func (p *printer) someOutput(t term.Term) string {
	c := p.term(t)
	return cmp.Or(c.unasserted, c.text)
}

// someOutputOrID is someOutput where an ID or a URN does as well as text.
func (p *printer) someOutputOrID(t term.Term) string {
	if isIdentity(t) {
		return p.read(t).code
	}
	return p.someOutput(t)
}

func isIdentity(t term.Term) bool { return reads(t, model.IDOutput) || reads(t, model.URNOutput) }

// asOutput wraps a value that is known.
func (p *printer) asOutput(t term.Term) code {
	stem, isBuiltIn := builtInStem(t.Type())
	switch {
	case t.Type().Kind == term.DynamicKind:
		return called("pulumi.Any", p.term(t).text)
	case isBuiltIn && !t.Type().Nullable:
		return code{text: p.input(t) + ".To" + stem + "Output()"}
	}
	return called(p.need("asOutput")+"["+p.outputType(t.Type())+"]", p.exact(t).text)
}

// fromSDK prints a resource's output or a path into one, with a pointer exactly where the term's type has null.
func (p *printer) fromSDK(t term.Term) code {
	o, result := p.read(t), t.Type()
	stem, isBuiltIn := builtInStem(result)
	switch {
	case o.pointer && !result.Nullable:
		o = o.present()
	case isBuiltIn && (isIdentity(t) || !o.pointer && p.isPointer(result)):
		o.code += ".To" + stem + "Output()"
	case !o.pointer && p.isPointer(result):
		o.code += ".ApplyT(" + p.need("pointerTo") + "[" + p.goType(result.Now().WithNull(false)) + "])"
	}
	return code{text: o.code, isLoose: !hasOutputType(result)}
}

// knowsElement reports whether a deferred term's Go type says what it holds, and so has the SDK's methods.
func (p *printer) knowsElement(t term.Term) bool {
	if read, isRead := t.(*term.Read); isRead && p.keepsSDKType[read.Binding] {
		return true
	} else if path, isApply := t.(*term.Apply); isApply && p.canFollow(path) {
		// Only after a field does the SDK have a pointer wherever the path may give null.
		if _, endsInField := path.Body.(*term.Field); endsInField || !p.isPointer(t.Type()) {
			return true
		}
	}
	_, isOutput := t.(*term.Output)
	return isOutput || hasOutputType(t.Type())
}

func (p *printer) canFollow(t *term.Apply) bool {
	return t.IsPath && p.knowsElement(t.Awaits[0].Output) && !slices.ContainsFunc(stepsOf(t.Body), func(step term.Term) bool {
		return p.operandOf("", term.Children(step)[0].Type(), false).IsUntyped()
	})
}

func (p *printer) apply(t *term.Apply) code {
	if p.canFollow(t) {
		return p.fromSDK(t)
	} else if convert := onlyConversion(t); convert != nil && convert.Type().Kind == term.DynamicKind && !isData(convert.Of.Type()) {
		return p.asserted(p.someOutput(t.Awaits[0].Output)+".ApplyT("+p.need("toData")+")", t.Type())
	} else if output := widenedOutput(t); output != nil {
		stem, _ := builtInStem(t.Type())
		if stem == "" {
			return called("pulumi.Any", p.someOutput(output))
		}
		return code{text: p.input(output) + ".To" + stem + "Output()"}
	}
	return p.asserted(p.whenKnown(t.Awaits, func() string {
		p.give(t.Body)
		return p.goType(t.Type().Now())
	}).String(), t.Type())
}

// widenedOutput returns the output that an Apply only lets be null or dynamic, for which the SDK needs no function. Otherwise it returns nil.
func widenedOutput(t *term.Apply) term.Term {
	if convert := onlyConversion(t); convert != nil && widens(convert) && isData(convert.Of.Type()) && hasOutputType(convert.Of.Type()) {
		return t.Awaits[0].Output
	}
	return nil
}

// onlyConversion returns the body of an Apply that does nothing but convert its one output, or nil.
func onlyConversion(t *term.Apply) *term.Convert {
	if convert, isConvert := t.Body.(*term.Convert); isConvert && len(t.Awaits) == 1 {
		if read, isRead := convert.Of.(*term.Read); isRead && read.Binding == t.Awaits[0].Binding {
			return convert
		}
	}
	return nil
}

// whenKnown calls ApplyT with a function whose statements body writes. That returns the type of its result.
//
//	pulumi.All(web.Name, web.Port).ApplyT(func(args []any) string {
//		name, port := args[0].(string), args[1].(int)
func (p *printer) whenKnown(awaits []term.Await, body func() (result string)) literal {
	var outputs []string
	for _, await := range awaits {
		p.hinted("all "+await.Binding.Name, func() {
			if len(awaits) == 1 {
				outputs = append(outputs, p.someOutputOrID(await.Output))
			} else {
				outputs = append(outputs, p.someOutput(await.Output))
			}
		})
	}
	receiver := outputs[0]
	if len(awaits) > 1 {
		receiver = call("pulumi.All", outputs...)
	}
	f := p.function(func() string { return "func(" + p.parameter(awaits) + ") " + body() })
	if f.mayFail {
		f.opening, f.closing = p.need("checked")+"("+f.opening, f.closing+")"
	}
	f.opening, f.closing = receiver+".ApplyT("+f.opening, f.closing+")"
	return f
}

// parameter declares that of an ApplyT's function, and writes the statements that unpack it.
func (p *printer) parameter(awaits []term.Await) string {
	if only := awaits[0]; len(awaits) == 1 && !p.isRead[only.Binding] {
		return "any"
	} else if len(awaits) == 1 && p.knowsElement(only.Output) {
		return p.bind(only.Binding, "value") + " " + p.goType(only.Binding.Type)
	}
	name, goType := "known", "any"
	if len(awaits) > 1 {
		name, goType = "values", "[]any"
	}
	name = p.declare(name, "now")
	for i, await := range awaits {
		if !p.isRead[await.Binding] {
			continue
		}
		value := name
		if len(awaits) > 1 {
			value += "[" + strconv.Itoa(i) + "]"
		}
		if held := p.goType(await.Binding.Type); held != "any" {
			value += ".(" + held + ")"
		}
		p.Line(p.bind(await.Binding, "value"), " := ", value)
	}
	return name + " " + goType
}

// isGathered reports whether the outputs of an All can be put straight into a pulumi.StringArray or its like.
func isGathered(t *term.All) bool {
	_, isBuiltIn := builtInStem(t.Type())
	loop, isLoop := t.Of.(*term.Loop)
	return isBuiltIn && (isWrittenOut(t.Of) || isLoop && !loop.Groups)
}

func (p *printer) all(t *term.All) code {
	if stem, _ := builtInStem(t.Type()); isGathered(t) {
		return code{text: p.input(t) + ".To" + stem + "Output()"}
	}
	helper := map[term.Kind]string{term.ListKind: "awaitList", term.MapKind: "awaitMap"}[t.Type().Kind]
	return p.asserted(call(p.need(helper)+"["+p.goType(t.Type().Element)+"]", p.exact(t.Of).text), t.Type())
}

// pulumi.ToSecret(password).(pulumi.StringOutput)
func (p *printer) secret(t *term.Secret) code {
	if held := t.Of.Type(); !held.Deferred && held.Kind != term.DynamicKind && isData(held) {
		return p.asserted(call("pulumi.ToSecret", p.exact(t.Of).text), t.Type())
	}
	return p.asserted(call("pulumi.ToSecret", p.someOutput(converted(t.Of, t.Type()))), t.Type())
}
