package csharp

import (
	"strings"

	"formwork/internal/codegen/term"
	"formwork/internal/naming"
)

// helperNames lists the functions that are always a helper of ours, with the arguments in Terraform's order.
var helperNames = byLowerCase(`Add Subtract Multiply Divide Modulo Log Pow Signum ParseInt Sum
	Lower Upper Title Trim TrimPrefix TrimSuffix Indent StrLen StrRev Substr Split Replace BaseName DirName FirstMatch AllMatches RegexReplace
	Base64Encode Base64Decode UrlEncode UrlDecode JsonEncode JsonDecode CsvDecode Digest FileDigest UuidV5 Timestamp TimeAdd TimeCmp FormatDate
	FileBase64 FileExists FileSet AbsPath PathExpand TemplateFile CidrHost CidrNetmask CidrSubnet CidrSubnets CidrContains
	Equal Length Get Entries Items Splat Find At Keys Values ZipMap ChunkList Compact Contains Distinct Element Flatten Range Slice Sort ToSet Transpose`,
	map[string]string{"file": "ReadFile", "jsondocument": "JsonEncode", "index": "IndexOf"})

func byLowerCase(names string, others map[string]string) map[string]string {
	for _, name := range strings.Fields(names) {
		others[strings.ToLower(name)] = name
	}
	return others
}

func (e *emitter) function(t *term.Call) code {
	for _, idiom := range []func(*term.Call) (code, bool){e.numberIdiom, e.textIdiom, e.listIdiom, e.mapIdiom} {
		if c, found := idiom(t); found {
			return c
		}
	}
	name, found := helperNames[t.Function]
	if !found {
		panic("there is no C# for " + t.Function)
	}
	return e.helper(name, e.arguments(t.Arguments)...)
}

// arguments prints terms for parameters whose types are stated, or are inferred from the collections among them.
func (e *emitter) arguments(terms []term.Term) []code {
	codes := make([]code, len(terms))
	for i, t := range terms {
		if t.Type().Element != nil {
			codes[i] = e.readable(t)
		} else {
			codes[i] = e.own(t, targeted)
		}
	}
	return codes
}

func (e *emitter) linq(of term.Term, method string, arguments ...code) code {
	c := e.sequence(of)
	e.use(linqNamespace)
	return c.method(method, arguments...)
}

func (e *emitter) numberIdiom(t *term.Call) (code, bool) {
	switch t.Function {
	case "abs", "floor", "ceil":
		e.use(systemNamespace)
		return call("Math."+map[string]string{"abs": "Abs", "floor": "Floor", "ceil": "Ceiling"}[t.Function], e.own(t.Arguments[0], exactly)), true
	case "max", "min":
		numbers := e.alike(t.Arguments)
		if len(numbers) == 2 {
			e.use(systemNamespace)
			return call("Math."+naming.Pascal(t.Function), numbers...), true
		}
		e.use(linqNamespace)
		return inBraces("new[]", docsOf(numbers), false).method(naming.Pascal(t.Function)), true
	case "maxof", "minof":
		return e.linq(t.Arguments[0], naming.Pascal(strings.TrimSuffix(t.Function, "of"))), true
	case "range":
		if t.Type().Element.Kind == term.NumberKind {
			return e.helper("NumberRange", e.arguments(t.Arguments)...), true
		}
	}
	return code{}, false
}

func (e *emitter) textIdiom(t *term.Call) (code, bool) {
	at := func(i int) code { return e.own(t.Arguments[i], exactly) }
	switch t.Function {
	case "trimspace":
		return at(0).method("Trim"), true
	case "chomp":
		return at(0).method("TrimEnd", text(`'\r'`), text(`'\n'`)), true
	case "startswith", "endswith":
		e.use(systemNamespace)
		return at(0).method(naming.Pascal(strings.TrimSuffix(t.Function, "with"))+"With", at(1), text("StringComparison.Ordinal")), true
	case "strcontains":
		return at(0).method("Contains", at(1)), true
	case "join":
		return call("string.Join", at(0), e.sequence(t.Arguments[1])), true
	case "matches":
		e.use(regexNamespace)
		return call("Regex.IsMatch", at(1), at(0)), true
	case "uuid":
		e.use(systemNamespace)
		return text("Guid.NewGuid().ToString()"), true
	case "format", "formatlist":
		return e.format(t), true
	case "split":
		if isSomeText(t.Arguments[0]) {
			return at(1).method("Split", at(0)), true
		}
	case "replace":
		if isSomeText(t.Arguments[1]) {
			return at(0).method("Replace", at(1), at(2)), true
		}
	}
	return code{}, false
}

// isSomeText reports whether t is a literal that is not empty.
func isSomeText(t term.Term) bool {
	written, isText := t.(*term.String)
	return isText && written.Text != ""
}

func (e *emitter) format(t *term.Call) code {
	arguments := e.arguments(t.Arguments)
	if len(arguments) == 2 && isLoose(t.Arguments[1]) {
		// C# would take a lone array or null for all of the values.
		if converted, ok := t.Arguments[1].(*term.Convert); !ok || !converted.Of.Type().IsPrimitive() {
			arguments[1] = brackets([]code{arguments[1]})
		}
	}
	return e.helper(map[string]string{"format": "Format", "formatlist": "FormatList"}[t.Function], arguments...)
}

func (e *emitter) listIdiom(t *term.Call) (code, bool) {
	if len(t.Arguments) == 0 {
		return code{}, false
	}
	first := t.Arguments[0]
	switch element := first.Type().Element; t.Function {
	case "size":
		return e.receiver(first).member(map[term.Kind]string{term.ListKind: "Length", term.MapKind: "Count"}[first.Type().Kind]), true
	case "alltrue", "anytrue":
		return e.quantified(naming.Pascal(strings.TrimSuffix(t.Function, "true")), first), true
	case "concat":
		return e.concatenated(t).method("ToArray"), true
	case "concatall":
		return e.linq(first, "SelectMany", text("list => list")).method("ToArray"), true
	case "reverse":
		return e.linq(first, "Reverse").method("ToArray"), true
	case "coalescelist":
		return e.helper("CoalesceList", e.alike(t.Arguments)...), true
	case "coalesce":
		return e.coalesce(t), true
	case "one":
		if isValueType(element) && !element.Nullable {
			return e.linq(first, "Cast<"+e.typeOf(t.Type())+">").method("SingleOrDefault"), true
		}
		return e.linq(first, "SingleOrDefault"), true
	case "at":
		if !isValueType(element) || element.Nullable {
			e.use(linqNamespace)
			return e.readable(first).method("ElementAtOrDefault", e.own(t.Arguments[1], targeted)), true
		}
	case "distinct":
		if element.IsPrimitive() {
			return e.linq(first, "Distinct").method("ToArray"), true
		}
	case "contains":
		if element.IsPrimitive() {
			return e.contains(first, t.Arguments[1]), true
		}
	}
	return code{}, false
}

// zones.Concat(others).Append("last")
func (e *emitter) concatenated(t *term.Call) code {
	e.use(linqNamespace)
	c := e.sequence(t.Arguments[0])
	for _, list := range t.Arguments[1:] {
		if written, ok := list.(*term.List); ok && len(written.Items) == 1 {
			c = c.method("Append", e.own(written.Items[0], targeted))
		} else {
			c = c.method("Concat", e.sequence(list))
		}
	}
	return c
}

// ports.All(port => port > 0), which stops early, and so serves only where no item can fail
func (e *emitter) quantified(method string, list term.Term) code {
	if loop, ok := list.(*term.Loop); ok && !loop.IsOneRound() && !term.MayFail(loop) {
		return e.rounds(&loop.Each, inAnyOrder, method, func() code { return e.term(loop.Item, exactly) })
	}
	e.use(linqNamespace)
	return e.readable(list).method(method, text("holds => holds"))
}

func (e *emitter) contains(list, item term.Term) code {
	c := e.readable(list)
	if !c.isImmutableArray() {
		e.use(linqNamespace)
	}
	return c.method("Contains", e.own(item, targeted))
}

func (e *emitter) coalesce(t *term.Call) code {
	name := "Coalesce"
	if isValueType(t.Type()) {
		name = "FirstNotNull"
	}
	values := t.Arguments
	if t.Type().Kind == term.TextKind {
		// Text tells its type by itself, whether or not it may be null.
		values = make([]term.Term, len(values))
		for i, value := range t.Arguments {
			values[i] = withoutNull(value)
		}
	}
	return e.helper(name, e.alike(values)...)
}

func (e *emitter) mapIdiom(t *term.Call) (code, bool) {
	switch t.Function {
	case "has":
		return e.receiver(t.Arguments[0]).method("ContainsKey", e.own(t.Arguments[1], targeted)), true
	case "merge":
		return e.helper("Merge", e.alike(t.Arguments)...), true
	case "mergeall":
		return e.helper("Merge", e.own(t.Arguments[0], exactly)), true
	case "find", "lookup":
		if element := t.Arguments[0].Type().Element; t.Function == "find" && isValueType(element) && !element.Nullable {
			break
		}
		c := e.readable(t.Arguments[0])
		e.use(map[bool]string{true: genericNamespace, false: immutableNamespace}[c.sdk == nil])
		return c.method("GetValueOrDefault", e.owned(t.Arguments[1:], targeted)...), true
	}
	return code{}, false
}
