package java

import (
	"slices"
	"strconv"
	"strings"

	"formwork/internal/codegen/either"
	"formwork/internal/codegen/layout"
	"formwork/internal/codegen/pattern"
	"formwork/internal/codegen/term"
	"formwork/internal/model"
)

// value prints a term for a place that declares its type.
func (e *emitter) value(t term.Term) code {
	if name := e.plainSecret(t); name != "" {
		return call(e.library("Output")+".ofSecret", word(name, ".orElse(null)"))
	}
	c := e.term(t)
	isJSON := c.declared != nil && c.declared.Kind == model.JSONType
	if !c.optional && !isJSON {
		return c
	}
	return e.settled(t.Type(), c, func(known code) code {
		if isJSON {
			return call(e.helper("toData"), known)
		}
		return known
	})
}

// exact prints a term so that it has its type anywhere.
func (e *emitter) exact(t term.Term) code { return e.value(t).pinned() }

func (e *emitter) values(terms []term.Term) []code {
	all := make([]code, len(terms))
	for i, t := range terms {
		all[i] = e.value(t)
	}
	return all
}

// term prints a term as it comes, which may be in an Optional.
func (e *emitter) term(t term.Term) code {
	c := e.anyTerm(t)
	if is := t.Type(); c.optional && !is.MayBeNull() && !is.Deferred {
		return c.dot("orElseThrow")
	}
	return c
}

//nolint:gocyclo // It has one case for each kind of term.
func (e *emitter) anyTerm(t term.Term) code {
	switch t := t.(type) {
	case *term.Null:
		return code{doc: layout.Text("null"), pin: func() code { return cast(e.typeOf(t.Is), word("null")) }}
	case *term.Bool:
		return word(strconv.FormatBool(t.Value)).asUnboxed()
	case *term.Numeral:
		return e.numeral(t.Text, t.Is.Kind == term.IntegerKind, e.path)
	case *term.String:
		return code{doc: literal(t.Text)}
	case *term.Pattern:
		return call(e.library("Pattern")+".compile", word(quote(pattern.Spell(t.Syntax, pattern.Java))))
	case *term.List:
		return e.listOf(t.Is.Element, t.Items)
	case *term.Map:
		return e.mapOf(t)
	case *term.Construct:
		return call("new "+e.recordClass(t.Is.Record), e.values(t.Values)...)
	case *term.Template:
		return e.interpolation(t)
	case *term.Read:
		return e.bound[t.Binding]
	case *term.Output:
		c := e.value(t.Of).dot(outputGetter(t.Property))
		c.optional, c.declared = !t.Property.Required, t.Property.Type
		return c
	case *term.StackOutput:
		return e.value(t.Of).dot("output", word(quote(t.Name)))
	case *term.Export:
		return e.value(t.Of).dot(e.members[t.Output])
	case *term.Field:
		return e.getter(t)
	case *term.Member:
		return e.value(t.Of).dot(e.members[t.Field])
	case *term.Index:
		return e.index(t)
	case *term.Operation:
		return e.operation(t)
	case *term.Conditional:
		return e.conditional(t)
	case *term.Loop:
		return e.loop(t)
	case *term.Call:
		return e.function(t)
	case *term.Convert:
		return e.convert(t)
	case *term.Try:
		return e.attempt(t)
	case *term.Can:
		return call(e.helper("can"), lambda("()", e.value(t.Of))).asUnboxed()
	case *term.Apply:
		return e.apply(t, func() code { return e.value(t.Body) })
	case *term.All:
		return e.all(t)
	case *term.Secret:
		if t.Of.Type().Deferred {
			return e.value(t.Of).dot("asSecret")
		}
		return e.generic(e.library("Output")+".ofSecret", t.Is.Now(), e.value(t.Of))
	case *term.Unsecret:
		return e.value(t.Of).dot("asPlaintext")
	}
	panic("a term is missing")
}

func (e *emitter) numeral(text string, isInteger bool, path model.Path) code {
	if !isInteger {
		text = double(text)
	} else if !either.FitsInteger(text) {
		e.errorf(path, "The Java SDK holds this in 32 bits, so it must be between -2147483648 and 2147483647.")
	}
	c := word(text).asUnboxed()
	if strings.HasPrefix(text, "-") {
		c.binds = unary
	}
	return c
}

// generic calls a static method whose type argument is t, which javac infers unless an argument needs pinning.
func (e *emitter) generic(method string, t *term.Type, arguments ...code) code {
	c := call(method, arguments...)
	if len(arguments) == 0 || slices.ContainsFunc(arguments, needsPin) {
		c.pin = func() code { return call(withTypes(method, e.typeOf(t)), arguments...) }
	}
	return c
}

func needsPin(c code) bool { return c.pin != nil }

// withTypes spells List.of as List.<String>of.
func withTypes(method, types string) string {
	name := strings.LastIndexByte(method, '.') + 1
	return method[:name] + "<" + types + ">" + method[name:]
}

// List.of("a", "b"), or Arrays.asList("a", null)
func (e *emitter) listOf(element *term.Type, items []term.Term) code {
	arguments := e.values(items)
	if len(items) == 1 && isNullTerm(items[0]) {
		// A lone null would be taken for the array of items.
		arguments[0] = arguments[0].pinned()
	}
	method := e.listFactory(slices.ContainsFunc(items, canGiveNull))
	if len(items) > mapOfLimit {
		method = withTypes(method, e.typeOf(element))
		if element.IsPrimitive() && !slices.ContainsFunc(docs(arguments), layout.CanBreak) {
			filled := layout.Fill(layout.Concat(layout.Text(","), layout.Line), docs(arguments))
			return code{doc: layout.Group(around(method, layout.Indent(layout.SoftLine, filled)))}
		}
		return call(method, arguments...)
	}
	return e.generic(method, element, arguments...)
}

func (e *emitter) listFactory(holdsNull bool) string {
	if holdsNull {
		return e.library("Arrays") + ".asList"
	}
	return e.library("List") + ".of"
}

// Map.of("team", "web"), Fn.object("size", 1, "name", null), or Fn.mapOf(Fn.entry(key, "web"))
func (e *emitter) mapOf(t *term.Map) code {
	var pairs []code
	isPlain, isLoose := len(t.Entries) <= mapOfLimit, len(t.Entries) == 0
	for _, entry := range t.Entries {
		_, isLiteral := entry.Key.(*term.String)
		key, value := e.value(entry.Key), e.value(entry.Value)
		pairs = append(pairs, row(key, value))
		isPlain, isLoose = isPlain && (isLiteral || len(t.Entries) == 1) && !canGiveNull(entry.Value), isLoose || needsPin(value)
	}
	element := t.Is.Element
	switch {
	case element.Kind == term.DynamicKind && !element.Deferred && len(pairs) > 0:
		return table(e.helper("object"), pairs...)
	case isPlain:
		c := table(e.library("Map")+".of", pairs...)
		if isLoose {
			c.pin = func() code { return table(withTypes("Map.of", "String, "+e.typeOf(element)), pairs...) }
		}
		return c
	}
	for i, pair := range pairs {
		pairs[i] = code{doc: around(e.helper("entry"), pair.doc)}
	}
	method := e.helper("mapOf")
	if isLoose || len(pairs) > mapOfLimit {
		method = withTypes(method, e.typeOf(element))
	}
	return table(method, pairs...)
}

// unwidened returns the value under the conversions that leave it as it is.
func unwidened(t term.Term) term.Term {
	if c, isConvert := t.(*term.Convert); isConvert && c.Is.Deferred == c.Of.Type().Deferred &&
		(c.Is.Kind == term.DynamicKind || c.Is.Kind == term.SDKKind || c.Is.Nullable && c.Is.Kind == c.Of.Type().Kind) {
		return unwidened(c.Of)
	}
	return t
}

func canGiveNull(t term.Term) bool {
	is := unwidened(t).Type()
	return is.MayBeNull() && !is.Deferred
}

func isNullTerm(t term.Term) bool {
	_, isNull := unwidened(t).(*term.Null)
	return isNull
}

// "web-" + i, or Output.format("https://%s/", web.name())
func (e *emitter) interpolation(t *term.Template) code {
	if t.Is.Deferred && len(t.Parts) > 1 {
		return e.formatted(t.Parts)
	}
	if len(t.Parts) == 0 {
		return word(`""`)
	}
	if len(t.Parts) == 1 {
		return e.value(t.Parts[0])
	}
	length := 0
	for _, part := range t.Parts {
		if text, isLiteral := part.(*term.String); isLiteral {
			length += len(text.Text)
		}
	}
	if length > maxConstantBytes {
		return call("String.join", append([]code{word(`""`)}, e.values(t.Parts)...)...)
	}
	parts := make([]doc, len(t.Parts))
	for i, part := range t.Parts {
		// One of the first two must be text, for the plus to be no sum.
		if i > 0 || selfSpelling(t.Parts[1]) == t.Parts[1] {
			part = selfSpelling(part)
		}
		if parts[i] = e.value(part).within(product); i > 0 {
			parts[i] = layout.Concat(layout.Text("+ "), parts[i])
		}
	}
	return code{doc: layout.Concat(parts[0], layout.Indent(layout.Fill(layout.Line, append([]doc{nil}, parts[1:]...)))), binds: sum}
}

func (e *emitter) formatted(parts []term.Term) code {
	var format strings.Builder
	var arguments []code
	for _, part := range parts {
		if text, isLiteral := part.(*term.String); isLiteral {
			format.WriteString(strings.ReplaceAll(text.Text, "%", "%%"))
		} else {
			format.WriteString("%s")
			arguments = append(arguments, e.value(selfSpelling(part)))
		}
	}
	return formatCall(e.library("Output"), format.String(), arguments)
}

// selfSpelling drops the conversion to text of an integer or a truth value, which Java spells as Terraform does.
func selfSpelling(t term.Term) term.Term {
	if apply, isApply := t.(*term.Apply); isApply && len(apply.Awaits) == 1 {
		if read, isRead := selfSpelling(apply.Body).(*term.Read); isRead && read.Binding == apply.Awaits[0].Binding {
			return apply.Awaits[0].Output
		}
	}
	if c, isConvert := t.(*term.Convert); isConvert && !c.Is.Deferred {
		if from := c.Of.Type(); !from.Nullable && (from.Kind == term.IntegerKind || from.Kind == term.BooleanKind) {
			return c.Of
		}
	}
	return t
}

// Fn.attempt(() -> names.get(0), () -> "none")
func (e *emitter) attempt(t *term.Try) code {
	attempts := e.values(t.Attempts)
	method := e.helper("attempt")
	if slices.ContainsFunc(attempts, needsPin) {
		method = withTypes(method, e.typeOf(t.Is))
	}
	for i, attempt := range attempts {
		attempts[i] = lambda("()", attempt)
	}
	return table(method, attempts...)
}
