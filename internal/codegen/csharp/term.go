package csharp

import (
	"fmt"
	"slices"
	"strconv"

	"formwork/internal/codegen/layout"
	"formwork/internal/codegen/pattern"
	"formwork/internal/codegen/term"
	"formwork/internal/model"
)

// want says how much the place of a term tells the compiler about its type.
type want int

const (
	// exactly is for a place that takes its type from the code, such as `var x =` or the body of a lambda.
	exactly want = iota
	// targeted is for a place of just the term's type, where `[]`, `new()`, `null` and 1 for 1.0 will do.
	targeted
	// boxed is for a place that takes any object.
	boxed
)

// term prints t, and leaves a value that comes from an SDK with the SDK's type.
func (e *emitter) term(t term.Term, w want) code {
	switch t := t.(type) {
	case *term.Null, *term.Bool, *term.Numeral, *term.String, *term.Pattern:
		return e.constant(t, w)
	case *term.List:
		return e.listTerm(t, w)
	case *term.Map:
		return e.mapTerm(t, w)
	case *term.Construct:
		return e.construct(t, w)
	case *term.Template:
		return e.interpolation(t)
	case *term.Read:
		e.wasRead[t.Binding] = true
		return e.bound[t.Binding]
	case *term.Output:
		return property(e.receiver(t.Of), t.Of.Type().Schema, t.Property)
	case *term.StackOutput:
		c := e.term(t.Of, exactly).then(call(".GetOutput", text(quote(t.Name))).doc()).as(model.Any)
		c.optional = true // the stack may lack the output
		return c
	case *term.Export:
		return e.receiver(t.Of).member(e.members[t.Output])
	case *term.Member:
		return e.receiver(t.Of).member(e.members[t.Field])
	case *term.Field, *term.Index:
		return e.path(t)
	case *term.Operation:
		return e.operation(t, w)
	case *term.Conditional:
		return e.choice(t, w)
	case *term.Loop:
		return e.loop(t)
	case *term.Call:
		return e.function(t)
	case *term.Convert:
		return e.convert(t, w)
	case *term.Try:
		return e.try(t)
	case *term.Can:
		return e.helper("Can", lambda("()", e.term(t.Of, boxed)))
	case *term.Apply:
		return e.apply(t)
	case *term.All:
		return e.all(t)
	case *term.Secret:
		return wrapped("Output.CreateSecret", e.term(t.Of, exactly))
	case *term.Unsecret:
		return wrapped("Output.Unsecret", e.term(t.Of, exactly))
	}
	panic(fmt.Errorf("unexpected %T", t))
}

// wrapped calls a function whose result holds the value as it is.
func wrapped(function string, value code) code {
	c := call(function, value)
	c.sdk, c.optional = value.sdk, value.optional
	return c
}

func (e *emitter) constant(t term.Term, w want) code {
	if truth, ok := t.(*term.Bool); ok {
		return text(strconv.FormatBool(truth.Value))
	} else if number, ok := t.(*term.Numeral); ok {
		return numeral(number.Text, w != exactly || t.Type().Kind == term.IntegerKind)
	} else if written, ok := t.(*term.String); ok {
		return e.stringOf([]piece{{text: written.Text}})
	} else if expression, ok := t.(*term.Pattern); ok {
		return text(verbatim(pattern.Spell(expression.Syntax, pattern.DotNet)))
	} else if w == exactly {
		return e.nullOf(t.Type())
	}
	return text("null")
}

func (e *emitter) nullOf(t *term.Type) code { return cast(e.typeOf(t), text("null")) }

// isLoose reports whether a term is shorter where its place has a type.
func isLoose(t term.Term) bool {
	switch t := t.(type) {
	case *term.Null, *term.List, *term.Map, *term.Construct:
		return true
	case *term.Numeral:
		return t.Type().Kind == term.NumberKind
	case *term.Convert:
		return widens(t)
	case *term.Conditional:
		return isLoose(t.Then) && isLoose(t.Else)
	case *term.Bool, *term.String, *term.Pattern, *term.Template, *term.Read, *term.Output, *term.StackOutput, *term.Export, *term.Field, *term.Member,
		*term.Index, *term.Operation, *term.Loop, *term.Call, *term.Try, *term.Can, *term.Apply, *term.All, *term.Secret, *term.Unsecret:
	}
	return false
}

// wantOf says whether term i must spell out its type. C# infers the type that they share from one of them, so only one does.
func wantOf(alike []term.Term, i int) want {
	teller := slices.IndexFunc(alike, func(t term.Term) bool { return !isLoose(t) })
	if teller < 0 {
		teller = max(slices.IndexFunc(alike, func(t term.Term) bool { return !isEmpty(t) }), 0)
	}
	if i == teller {
		return exactly
	}
	return targeted
}

// isEmpty reports whether t is null, or a list or a map with nothing in it.
func isEmpty(t term.Term) bool {
	_, isNull := t.(*term.Null)
	return isNull || t.Type().Element != nil && isLoose(t) && len(term.Children(t)) == 0
}

func (e *emitter) alike(terms []term.Term) []code {
	codes := make([]code, len(terms))
	for i, t := range terms {
		codes[i] = e.own(t, wantOf(terms, i))
	}
	return codes
}

func (e *emitter) owned(terms []term.Term, w want) []code {
	codes := make([]code, len(terms))
	for i, t := range terms {
		codes[i] = e.own(t, w)
	}
	return codes
}

// ["a", "b"], or new[] { "a", "b" }
func (e *emitter) listTerm(t *term.List, w want) code {
	element := t.Type().Element
	switch {
	case w == targeted:
		return brackets(e.owned(t.Items, targeted))
	case len(t.Items) == 0:
		e.use(systemNamespace)
		return call("Array.Empty<" + e.typeOf(element) + ">")
	case element.MayBeNull() && !element.Deferred:
		return inBraces("new "+e.typeOf(t.Type()), docsOf(e.owned(t.Items, targeted)), false)
	}
	return inBraces("new[]", docsOf(e.alike(t.Items)), false)
}

// new Dictionary<string, string> { ["team"] = "web" }
func (e *emitter) mapTerm(t *term.Map, w want) code {
	rows := make([]layout.Doc, len(t.Entries))
	for i, entry := range t.Entries {
		rows[i] = line("["+e.oneLine(entry.Key).flat()+"] = ", e.own(entry.Value, targeted), "")
	}
	return inBraces(e.creation(t.Type(), w), rows, len(rows) > 1)
}

// new Server { Name = "web", Port = 80 }
func (e *emitter) construct(t *term.Construct, w want) code {
	var rows []layout.Doc
	for i, field := range t.Type().Record.Fields {
		if _, isNull := t.Values[i].(*term.Null); !isNull || !field.Optional {
			rows = append(rows, line(e.members[field]+" = ", e.own(t.Values[i], targeted), ""))
		}
	}
	return inBraces(e.creation(t.Type(), w), rows, len(rows) > 1)
}

func (e *emitter) creation(t *term.Type, w want) string {
	if w == targeted {
		return "new()"
	}
	return "new " + e.typeOf(t.WithNull(false))
}

// $"private-{index}", or Output.Format($"http://{web.DnsName}")
func (e *emitter) interpolation(t *term.Template) code {
	pieces := make([]piece, len(t.Parts))
	for i, part := range t.Parts {
		if written, isText := part.(*term.String); isText {
			pieces[i] = piece{text: written.Text}
			continue
		}
		if converted, ok := part.(*term.Convert); ok && isNatural(converted.Of) {
			part = converted.Of
		}
		pieces[i] = inHole(e.oneLine(part))
	}
	if t.Type().Deferred {
		return call("Output.Format", e.stringOf(pieces))
	}
	return e.stringOf(pieces)
}

// isNatural reports whether t is an integer with no sign, which every culture writes alike.
func isNatural(t term.Term) bool {
	if read, ok := t.(*term.Read); ok {
		return read.Binding.IsPosition
	} else if function, ok := t.(*term.Call); ok {
		return function.Function == "size" || function.Function == "strlen"
	} else if operation, ok := t.(*term.Operation); ok && slices.Contains([]term.Operator{term.Plus, term.Times, term.Rest}, operation.Operator) {
		return isNatural(operation.Operands[0]) && isNatural(operation.Operands[1])
	}
	_, isNumber := t.(*term.Numeral)
	return isNumber && t.Type().Kind == term.IntegerKind && !isNegative(t)
}

// oneLine prints a term that has no place to break.
func (e *emitter) oneLine(t term.Term) code {
	e.holes++
	c := e.term(t, exactly)
	e.holes--
	return text(c.flat()).ranked(c.rank)
}

func (e *emitter) stringOf(pieces []piece) code {
	if e.holes > 0 {
		return shortLiteral(pieces)
	}
	return literal(pieces)
}

// Fn.Try(() => settings["port"], () => 80)
func (e *emitter) try(t *term.Try) code {
	name, attempts := "Try", []code(nil)
	if t.Type().MayBeNull() || !slices.ContainsFunc(t.Attempts, func(attempt term.Term) bool { return !isLoose(attempt) }) {
		name, attempts = "Try<"+e.typeOf(t.Type())+">", e.owned(t.Attempts, targeted)
	} else {
		attempts = e.alike(t.Attempts)
	}
	for i, attempt := range attempts {
		attempts[i] = code{head: line("() => ", attempt, "")}
	}
	return e.helper(name, attempts...)
}
