package typescript

import (
	"slices"
	"strings"

	"formwork/internal/codegen/term"
	"formwork/internal/codegen/typescript/js"
)

// input prints a term for a place that takes a value or an Output alike, at any depth.
func (p *printer) input(t term.Term) *js.Expr {
	t = undeferred(t)
	if over, _, to := passesOn(t); over != nil && to.Kind == term.DynamicKind {
		return p.input(over)
	} else if loop, isLoop := t.(*term.Loop); isLoop && loop.ItemKey == nil && loop.Item.Type().Deferred && p.isPlain(loop.Item) {
		return p.loopOf(loop, nil, p.input)
	} else if all, isAll := t.(*term.All); isAll {
		return p.input(all.Of)
	} else if read, isRead := t.(*term.Read); isRead {
		return js.Name(p.names[read.Binding])
	} else if choice, isChoice := t.(*term.Conditional); isChoice {
		return p.conditional(choice, p.input)
	} else if list, isList := t.(*term.List); isList {
		return js.Array(each(list.Items, p.input)...)
	} else if m, isMap := t.(*term.Map); isMap {
		return js.Object(p.entriesOf(m, p.input)...)
	} else if convert, isConvert := t.(*term.Convert); isConvert && isSilent(convert) && !convert.IsSafe {
		return p.input(convert.Of)
	}
	return p.term(t)
}

// all prints a collection of Outputs as one.
func (p *printer) all(all *term.All) *js.Expr {
	_, isLoop := all.Of.(*term.Loop)
	if t := all.Type(); isLoop && t.Kind == term.ListKind && t.Element.IsPrimitive() && !t.Element.Nullable {
		return p.pulumi("all").Call(p.exact(all.Of))
	}
	return p.pulumi("output").Call(p.exact(all.Of))
}

// wrapped calls pulumi.output or pulumi.secret, which give an Output of type t.
func (p *printer) wrapped(function string, t *term.Type, value *js.Expr, isExact bool) *js.Expr {
	if isExact {
		return p.pulumi(function).Call(value)
	}
	return p.pulumi(function).CallOf(p.typeOf(t.Now()), value)
}

func (p *printer) secret(secret *term.Secret) *js.Expr {
	of := undeferred(secret.Of)
	if of.Type().Deferred {
		return p.pulumi("secret").Call(p.exact(of))
	}
	return p.wrapped("secret", secret.Type(), p.term(of), p.isExact(of) && of.Type().Equal(secret.Type().Now()))
}

// vpc.cidrBlock.apply((cidrBlock) => …)
func (p *printer) apply(apply *term.Apply, mustBeExact bool) *js.Expr {
	if apply.IsPath {
		return p.path(apply, false)
	}
	return p.await(apply.Awaits, func(parameters []*js.Expr) *js.Expr {
		return js.Arrow(parameters, p.resultOf(apply.Body, mustBeExact), p.term(apply.Body))
	})
}

// longestTuple is how many outputs pulumi.all keeps the types of.
const longestTuple = 8

// pulumi.all([a, b]).apply(([a, b]) => …)
func (p *printer) await(awaits []term.Await, callback func(parameters []*js.Expr) *js.Expr) *js.Expr {
	// What nothing reads comes last, where it needs no parameter.
	isRead := func(await term.Await) bool { return p.read[await.Binding] }
	awaits = slices.Concat(slices.DeleteFunc(slices.Clone(awaits), func(await term.Await) bool { return !isRead(await) }), slices.DeleteFunc(slices.Clone(awaits), isRead))
	outputs := each(term.Outputs(awaits), func(output term.Term) *js.Expr {
		if all, isAll := output.(*term.All); isAll && len(awaits) > 1 { // they are waited for at any depth
			return p.exact(all.Of)
		}
		return p.exact(output)
	})
	awaited := outputs[0]
	if len(outputs) > longestTuple {
		awaited = p.pulumi("output").Call(js.Array(outputs...).As(js.Named("const")))
	} else if len(outputs) > 1 {
		awaited = p.pulumi("all").Call(js.Array(outputs...))
	}
	p.inFunction(func() {
		var parameters []*js.Expr
		for _, await := range awaits {
			if isRead(await) {
				parameters = append(parameters, p.declareAwaited(await))
			}
		}
		if len(awaits) > 1 && len(parameters) > 0 {
			parameters = []*js.Expr{js.Array(parameters...)}
		}
		awaited = awaited.Method("apply", callback(parameters))
	})
	return awaited
}

// declareAwaited lets a value go by the name of its Output, which the callback has no use for.
func (p *printer) declareAwaited(await term.Await) *js.Expr {
	if read, isRead := await.Output.(*term.Read); isRead {
		p.names[await.Binding] = p.names[read.Binding]
		return js.Name(p.names[await.Binding])
	}
	return p.declareInner(await.Binding, "known")
}

// definite prints an input that may turn out null, which leaves it unset although the SDKs' types forbid that.
func (p *printer) definite(t term.Term) *js.Expr {
	t = undeferred(t)
	if choice, isChoice := t.(*term.Conditional); isChoice {
		return p.conditional(choice, p.definite)
	}
	if !t.Type().Deferred || !t.Type().Nullable {
		return p.input(t)
	}
	apply, isApply := t.(*term.Apply)
	switch {
	case isApply && apply.IsPath:
		return p.path(apply, true)
	case isApply:
		return p.await(apply.Awaits, func(parameters []*js.Expr) *js.Expr {
			if !p.isPlain(apply.Body) {
				return js.Arrow(parameters, p.typeOf(apply.Body.Type().WithNull(false)), p.present(apply.Body))
			}
			return js.Arrow(parameters, nil, p.present(apply.Body))
		})
	case p.isUnwrapped(t):
		return p.input(t)
	}
	return p.exact(t).Method("apply", js.Arrow([]*js.Expr{known}, nil, known.NonNull()))
}

func (p *printer) isUnwrapped(t term.Term) bool {
	read, isRead := t.(*term.Read)
	return isRead && p.unwrapped[read.Binding]
}

// present tells the compiler that a value is not null.
func (p *printer) present(t term.Term) *js.Expr {
	if choice, isChoice := t.(*term.Conditional); isChoice {
		return p.conditional(choice, p.present)
	}
	if p.seemsPresent(unconverted(t)) {
		return p.term(t)
	}
	return p.term(t).NonNull()
}

// seemsPresent reports whether the type that the compiler has for a term leaves out undefined.
func (p *printer) seemsPresent(t term.Term) bool {
	if call, isCall := t.(*term.Call); isCall && (call.Function == "find" || call.Function == "at") {
		_, isOwn := ownKey(call.Arguments[1])
		return (isOwn || call.Function == "at") && !call.Arguments[0].Type().Element.Nullable
	}
	return !t.Type().Nullable || p.knows(t, isPresent)
}

// known is the parameter of a callback that reads nothing else.
var known = js.Name("v")

// outputMembers are the names that an Output answers itself, instead of reading them from its value.
var outputMembers = strings.Fields(`
	allResources apply constructor deploymentOnlyModule doNotCapture get hasOwnProperty isKnown
	isPrototypeOf isSecret promise propertyIsEnumerable resources then toJSON toLocaleString toString valueOf`)

// path reads as far as it can through the Output itself, and the rest in a callback:
//
//	group.name
//	api.configuration.apply((v) => v?.ingress?.fqdn)
//
// With definite, the result's type leaves out undefined, which typed inputs refuse.
func (p *printer) path(apply *term.Apply, definite bool) *js.Expr {
	output, last, steps := p.lifted(apply)
	if definite = definite && apply.Type().Nullable; len(steps) == 0 && !definite {
		return output
	}
	body := follow(known, last, steps)
	if definite {
		body = body.NonNull()
	}
	return output.Method("apply", js.Arrow([]*js.Expr{known}, nil, body))
}

// lifted returns the start of a path that needs no callback, with its last step and those that remain.
func (p *printer) lifted(apply *term.Apply) (output *js.Expr, last term.Term, steps []term.Term) {
	last = apply.Awaits[0].Output
	_, steps = stepsOf(apply.Body)
	for output = p.exact(last); len(steps) > 0 && lifts(last, steps[0]); last, steps = steps[0], steps[1:] {
		output = step(output, steps[0])
	}
	return output, last, steps
}

// lifts reports whether an Output of what from yields has next as a typed member.
func lifts(from, next term.Term) bool {
	key := keyOf(next)
	return !isOptional(from) && !isOptional(next) && from.Type().Kind != term.DynamicKind &&
		!slices.Contains(outputMembers, key) && !strings.HasPrefix(key, "__")
}
