package golang

import (
	"cmp"
	"slices"
	"strings"

	"formwork/internal/codegen/term"
)

// callee is a Go function that means exactly what one of term.Functions does.
type callee struct {
	// name is a helper's, or a standard function's with its package's import path.
	name string
	// swapped means that it takes its two arguments the other way round.
	swapped bool
	// spreads means that the one argument is a list of its arguments.
	spreads bool
	// takesAnything means that it looks through pointers and structs by itself.
	takesAnything bool
}

var callees = map[string]callee{
	"add": {name: "add"}, "subtract": {name: "subtract"}, "multiply": {name: "multiply"}, "divide": {name: "divide"}, "modulo": {name: "modulo"},
	"abs": {name: "abs"}, "ceil": {name: "math.Ceil"}, "floor": {name: "math.Floor"}, "log": {name: "logarithm"}, "pow": {name: "pow"},
	"signum": {name: "signum"}, "parseint": {name: "parseInt"}, "maxof": {name: "slices.Max"}, "minof": {name: "slices.Min"}, "sum": {name: "sum"},

	"lower": {name: "strings.ToLower"}, "upper": {name: "strings.ToUpper"}, "title": {name: "titleCase"}, "trim": {name: "strings.Trim"},
	"trimprefix": {name: "strings.TrimPrefix"}, "trimsuffix": {name: "strings.TrimSuffix"}, "trimspace": {name: "strings.TrimSpace"},
	"indent": {name: "indent"}, "strlen": {name: "textLength"}, "strrev": {name: "reverseText"}, "substr": {name: "substring"},
	"split": {name: "strings.Split", swapped: true}, "join": {name: "strings.Join", swapped: true}, "replace": {name: "strings.ReplaceAll"},
	"startswith": {name: "strings.HasPrefix"}, "endswith": {name: "strings.HasSuffix"}, "strcontains": {name: "strings.Contains"},
	"format": {name: "formatText", takesAnything: true}, "formatlist": {name: "formatList", takesAnything: true},
	"basename": {name: "path.Base"}, "dirname": {name: "path.Dir"}, "firstmatch": {name: "firstMatch"}, "allmatches": {name: "allMatches"},

	"base64encode": {name: "base64Encode"}, "base64decode": {name: "base64Decode"}, "urlencode": {name: "net/url.QueryEscape"}, "urldecode": {name: "urlDecode"},
	"jsonencode": {name: "jsonEncode", takesAnything: true}, "jsondocument": {name: "toJSON"}, "jsondecode": {name: "jsonDecode"}, "csvdecode": {name: "csvDecode"},
	"uuid": {name: "randomUUID"}, "uuidv5": {name: "uuidV5"},
	"timestamp": {name: "timestamp"}, "timeadd": {name: "timeAdd"}, "timecmp": {name: "timeCompare"}, "formatdate": {name: "formatDate"},

	"file": {name: "readFile"}, "fileexists": {name: "fileExists"}, "fileset": {name: "fileSet"}, "abspath": {name: "absolutePath"},
	"pathexpand": {name: "expandHome"}, "templatefile": {name: "templateFile"},

	"cidrhost": {name: "cidrHost"}, "cidrnetmask": {name: "cidrNetmask"}, "cidrsubnet": {name: "cidrSubnet"},
	"cidrsubnets": {name: "cidrSubnets"}, "cidrcontains": {name: "cidrContains"},

	"equal": {name: "equal", takesAnything: true}, "length": {name: "lengthOf", takesAnything: true}, "get": {name: "get", takesAnything: true},
	"entries": {name: "entriesOf", takesAnything: true}, "items": {name: "itemsOf", takesAnything: true}, "splat": {name: "splat", takesAnything: true},
	"has": {name: "hasKey"}, "lookup": {name: "lookup"}, "keys": {name: "keysOf"}, "values": {name: "valuesOf"},
	"merge": {name: "merge"}, "mergeall": {name: "merge", spreads: true}, "zipmap": {name: "zipMap"},

	"chunklist": {name: "chunkList"}, "coalescelist": {name: "coalesceList"}, "compact": {name: "compact"},
	"concat": {name: "concat"}, "concatall": {name: "concat", spreads: true}, "contains": {name: "hasItem"}, "distinct": {name: "distinct"},
	"element": {name: "element"}, "flatten": {name: "flatten"}, "index": {name: "indexOf"}, "range": {name: "numberRange"},
	"reverse": {name: "reversed"}, "slice": {name: "sublist"}, "sort": {name: "sorted"}, "toset": {name: "toSet"}, "transpose": {name: "transpose"},
}

func (p *printer) functionCall(t *term.Call) code {
	p.mayFail = p.mayFail || term.Functions[t.Function].MayFail
	if c, isWritten := p.idiom(t); isWritten {
		return c
	}
	f, isKnown := callees[t.Function]
	if !isKnown {
		panic("there is no Go for the function " + t.Function)
	}
	f.name = cmp.Or(forPrimitives(t), f.name)
	arguments := make([]string, len(t.Arguments))
	for i, argument := range t.Arguments {
		boxed, isBoxed := argument.(*term.Convert)
		switch {
		case f.takesAnything && isBoxed && boxed.Type().Kind == term.DynamicKind:
			arguments[i] = p.untyped(boxed.Of).text
		case !strings.ContainsAny(term.Functions[t.Function].Signature, "TN"):
			arguments[i] = p.term(argument).text
		case i == 0 || t.Function == "merge" || t.Function == "concat":
			arguments[i] = p.exact(nilAsEmpty(argument)).text
		default:
			arguments[i] = p.likeFirst(argument)
		}
	}
	if f.swapped {
		slices.Reverse(arguments)
	} else if f.spreads {
		arguments[0] += "..."
	}
	if importPath, name, isStandard := strings.Cut(f.name, "."); isStandard {
		return called(p.standard(importPath)+"."+name, arguments...)
	}
	return called(p.need(f.name), arguments...)
}

// likeFirst prints a later argument of a generic function. A constant takes the type that an earlier one settled.
func (p *printer) likeFirst(t term.Term) string {
	c := p.term(t)
	if c.isConstant {
		return c.text
	}
	return p.tightened(c, t.Type()).text
}

// forPrimitives names a simpler function that serves the call's types.
func forPrimitives(t *term.Call) string {
	if len(t.Arguments) == 0 {
		return ""
	}
	first := t.Arguments[0].Type()
	switch item := first.Element; {
	case t.Function == "abs" && first.Kind == term.NumberKind:
		return "math.Abs"
	case item == nil || item.Nullable || !item.IsPrimitive():
	case t.Function == "contains":
		return "slices.Contains"
	case t.Function == "toset" && item.Kind != term.BooleanKind:
		return "sortedSet"
	}
	return ""
}

// idiom prints the calls that are more than a function with the same arguments.
func (p *printer) idiom(t *term.Call) (_ code, isWritten bool) {
	argument := func(i int) string { return p.term(t.Arguments[i]).text }
	switch t.Function {
	case "size":
		return called("len", p.exact(nilAsEmpty(counted(t.Arguments[0]))).text), true
	case "max", "min":
		return p.extreme(t), true
	case "chomp":
		return called(p.standard("strings")+".TrimRight", argument(0), `"\r\n"`), true
	case "matches":
		return called(argument(0)+".MatchString", argument(1)), true
	case "regexreplace":
		return called(argument(0)+".ReplaceAllString", argument(1), argument(2)), true
	case "filebase64":
		return called(p.need("base64Encode"), call(p.need("readBytes"), argument(0))), true
	case "digest":
		return p.digest(t, argument(2)), true
	case "filedigest":
		return p.digest(t, call(p.need("readBytes"), argument(2))), true
	case "alltrue":
		return code{text: "!" + call(p.standard("slices")+".Contains", argument(0), "false"), level: unary}, true
	case "anytrue":
		return called(p.standard("slices")+".Contains", argument(0), "true"), true
	case "compact":
		if t.Arguments[0].Type().Element.Nullable {
			return called(p.need("compact"), call(p.need("withoutNulls"), argument(0))), true
		}
	case "find", "at", "one":
		return p.itemOrNull(t), true
	case "coalesce":
		return p.coalesce(t), true
	}
	return code{}, false
}

// counted returns the map in place of its keys, since it is as long.
func counted(collection term.Term) term.Term {
	if keys, isCall := collection.(*term.Call); isCall && keys.Function == "keys" {
		return keys.Arguments[0]
	}
	return collection
}

func (p *printer) extreme(t *term.Call) code {
	result := code{isConstant: true, isLoose: true}
	var arguments []string
	for _, argument := range t.Arguments {
		c := p.term(argument)
		arguments = append(arguments, c.text)
		result.isConstant, result.isLoose = result.isConstant && c.isConstant, result.isLoose && c.isLoose
	}
	result.text = call(t.Function, arguments...)
	return result
}

// hexDigest(sha256.New(), script)
func (p *printer) digest(t *term.Call, content string) code {
	algorithm, encoding := t.Arguments[0].(*term.String).Text, t.Arguments[1].(*term.String).Text
	return called(p.need(encoding+"Digest"), p.standard("crypto/"+algorithm)+".New()", content)
}

// itemOrNull uses helpers that point at the item, which is one pointer too many for a type that has nil itself.
func (p *printer) itemOrNull(t *term.Call) code {
	item, arguments := t.Arguments[0].Type().Element, []string{p.exact(t.Arguments[0]).text}
	for _, key := range t.Arguments[1:] {
		arguments = append(arguments, p.term(key).text)
	}
	hasNil := item.Nullable || !p.needsPointer(item)
	if hasNil && t.Function == "find" {
		return code{text: arguments[0] + "[" + arguments[1] + "]"}
	}
	pointer := called(p.need(map[string]string{"find": "findValue", "at": "findItem", "one": "onlyItem"}[t.Function]), arguments...)
	if hasNil {
		return called(p.need("orElse"), pointer.text, "nil")
	}
	return pointer
}

// firstText(name, "web") or *coalesce(port, pulumi.IntRef(80))
func (p *printer) coalesce(t *term.Call) code {
	var arguments []string
	for _, argument := range t.Arguments {
		widened, isWidened := argument.(*term.Convert)
		switch {
		case t.Type().Kind != term.TextKind:
			arguments = append(arguments, p.exact(argument).text)
		case isWidened && widened.Of.Type().Equal(term.Text):
			arguments = append(arguments, p.term(widened.Of).text)
		case argument.Type().Nullable:
			arguments = append(arguments, call(p.need("orElse"), p.exact(argument).text, `""`))
		default:
			arguments = append(arguments, p.term(argument).text)
		}
	}
	if t.Type().Kind == term.TextKind {
		return p.withNullOf(called(p.need("firstText"), arguments...), term.Text, t.Type())
	}
	return p.withNullOf(called(p.need("coalesce"), arguments...), t.Arguments[0].Type(), t.Type())
}
