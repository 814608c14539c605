package python

import (
	"slices"

	"formwork/internal/codegen/python/syntax"
	"formwork/internal/codegen/term"
	"formwork/internal/naming"
)

// input prints a term where the runtime waits for Outputs at any depth, and takes plain values as well.
func (p *printer) input(t term.Term) syntax.Expr { return p.inputWith(t, p.plainOrOutput) }

// inputWith prints the parts that are not lists, maps or choices with leaf.
func (p *printer) inputWith(t term.Term, leaf func(term.Term) syntax.Expr) syntax.Expr {
	t = withoutIdleApply(t)
	recurse := func(t term.Term) syntax.Expr { return p.inputWith(t, leaf) }
	if all, isAll := t.(*term.All); isAll {
		return recurse(all.Of)
	} else if convert, isConvert := t.(*term.Convert); isConvert && widens(convert) {
		return recurse(convert.Of)
	} else if code := p.composite(t, recurse); code != nil {
		return code
	}
	return leaf(t)
}

func (p *printer) plainOrOutput(t term.Term) syntax.Expr {
	t = withoutIdleApply(t)
	if read, isRead := t.(*term.Read); isRead {
		return p.name(read.Binding)
	}
	return p.term(t)
}

// choice makes one Output of a conditional that has a plain value in some branch.
func (p *printer) choice(t *term.Conditional) syntax.Expr {
	if t.Type().Deferred && p.hasPlainBranch(t) {
		return p.asOutput(p.wholeInput(t), t.Type())
	}
	return p.conditional(t, p.term)
}

func (p *printer) hasPlainBranch(t term.Term) bool {
	if choice, isChoice := t.(*term.Conditional); isChoice {
		return p.hasPlainBranch(choice.Then) || p.hasPlainBranch(choice.Else)
	} else if read, isRead := t.(*term.Read); isRead {
		return p.bound[read.Binding].isInput
	}
	convert, isConvert := t.(*term.Convert)
	return isConvert && !convert.Of.Type().Deferred
}

// wholeInput is a plain value or an Output, and never a collection of Outputs.
func (p *printer) wholeInput(t term.Term) syntax.Expr {
	if convert, isConvert := t.(*term.Convert); isConvert && widens(convert) {
		return p.wholeInput(convert.Of)
	} else if choice, isChoice := t.(*term.Conditional); isChoice {
		return p.conditional(choice, p.wholeInput)
	}
	return p.plainOrOutput(t)
}

func (p *printer) asOutput(input syntax.Expr, t *term.Type) syntax.Expr {
	if isLostInAll(t) {
		return p.helper("as_output").Call(input)
	}
	return p.pulumi("Output.from_input").Call(input)
}

func (p *printer) secret(t *term.Secret) syntax.Expr {
	if isLostInAll(t.Type()) {
		return p.helper("as_secret").Call(p.wholeInput(t.Of))
	}
	return p.pulumi("Output.secret").Call(p.input(t.Of))
}

// api.port.apply(str)
func applied(output, function syntax.Expr) syntax.Expr { return output.Dot("apply").Call(function) }

func (p *printer) apply(t *term.Apply) syntax.Expr {
	if steps, isPath := pathOf(t); isPath {
		return p.follow(p.term(t.Awaits[0].Output), steps)
	}
	output, function := p.await(t.Awaits, []term.Term{t.Body}, func() syntax.Expr { return p.term(t.Body) })
	// A checker may not infer the result of an overloaded or generic function that is only named.
	if call, isCall := t.Body.(*term.Call); isCall && !isGeneric(call) && call.Type().Kind == term.TextKind || isPlainConversion(t.Body) {
		function = function.Shortened()
	}
	return applied(output, function)
}

func isPlainConversion(t term.Term) bool {
	convert, isConvert := t.(*term.Convert)
	return isConvert && !convert.Type().MayBeNull()
}

// await returns one Output for all the awaits, and the lambda to apply to it. Its body is made of the given terms.
func (p *printer) await(awaits []term.Await, terms []term.Term, body func() syntax.Expr) (output, function syntax.Expr) {
	p.inBlock(func() {
		var parameter string
		if only := awaits[0]; len(awaits) == 1 {
			output = p.term(only.Output)
			parameter = p.bindAwaited(only)
		} else {
			output, parameter = p.awaitAll(awaits)
		}
		// The lambda runs after the loops around it have ended, so it keeps the values that their variables have now.
		parameters := []string{parameter}
		for _, variable := range p.loopVariables {
			if slices.ContainsFunc(terms, func(t term.Term) bool { return term.Reads(t, variable) }) {
				parameters = append(parameters, p.bound[variable].name+"="+p.bound[variable].name)
			}
		}
		p.narrowed = nil
		function = syntax.Lambda(body(), parameters...)
	})
	return output, function
}

// bindAwaited gives a value the name of its Output, if that has one, since nothing in the lambda can use the Output.
func (p *printer) bindAwaited(await term.Await) string {
	read, isRead := await.Output.(*term.Read)
	if !isRead || slices.Contains(p.loopVariables, read.Binding) {
		return p.bindTo(await.Binding, await.Output, "value")
	}
	p.bound[await.Binding] = bound{name: p.bound[read.Binding].name, isAny: p.isAny(read)}
	return p.bound[await.Binding].name
}

// pulumi.Output.all(name=bucket.name, arn=role.arn)
func (p *printer) awaitAll(awaits []term.Await) (output syntax.Expr, parameter string) {
	keys, outputs := naming.NewScope(naming.Snake, keywords...), printEach(term.Outputs(awaits), p.plainOrOutput)
	parameter = p.declare("args", "known")
	var arguments, entries []syntax.Item
	for i, await := range awaits {
		key := keys.Declare(await.Binding.Name, "")
		p.bound[await.Binding] = bound{name: parameter, key: key, isAny: true}
		arguments, entries = append(arguments, syntax.Keyword(key, outputs[i])), append(entries, syntax.Pair(syntax.String(key), outputs[i]))
	}
	if slices.ContainsFunc(awaits, func(await term.Await) bool { return isLostInAll(await.Binding.Type) }) {
		return p.helper("gather_map").Call(syntax.Dict(entries...)), parameter
	}
	return p.pulumi("Output.all").CallWith(arguments...), parameter
}

// isLostInAll reports whether a type holds one of the SDK's nested objects, of which Output.all and Output.from_input make a dict with no attributes.
func isLostInAll(t *term.Type) bool {
	if t.Element != nil {
		return isLostInAll(t.Element)
	}
	return t.Kind == term.SDKKind && (!t.Schema.Lookup || t.Declared.Token != t.Schema.Token)
}

// pulumi.Output.all(*[subnet.id for subnet in subnets])
func (p *printer) all(t *term.All) syntax.Expr {
	switch {
	case t.Type().Kind == term.MapKind:
		return p.helper("gather_map").Call(p.term(t.Of))
	case isLostInAll(t.Type()):
		return p.helper("gather").Call(p.term(t.Of))
	}
	return p.pulumi("Output.all").CallWith(p.input(t.Of).Spread()...)
}
