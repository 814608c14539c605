package java

import (
	"slices"
	"strings"

	"formwork/internal/codegen/term"
)

// helperNames holds the helpers that are not named exactly as their functions are.
var helperNames = map[string]string{
	"parseint": "parseInt", "trimprefix": "trimPrefix", "trimsuffix": "trimSuffix", "trimspace": "trimSpace", "formatlist": "formatList",
	"firstmatch": "firstMatch", "allmatches": "allMatches", "regexreplace": "regexReplace",
	"base64encode": "base64Encode", "base64decode": "base64Decode", "urlencode": "urlEncode", "urldecode": "urlDecode",
	"jsonencode": "jsonEncode", "jsondocument": "jsonEncode", "jsondecode": "jsonDecode", "csvdecode": "csvDecode",
	"filedigest": "fileDigest", "uuidv5": "uuidV5", "timeadd": "timeAdd", "timecmp": "timeCompare", "formatdate": "formatDate",
	"file": "readFile", "filebase64": "fileBase64", "fileexists": "fileExists", "fileset": "fileSet", "abspath": "absPath",
	"pathexpand": "pathExpand", "templatefile": "templateFile",
	"cidrhost": "cidrHost", "cidrnetmask": "cidrNetmask", "cidrsubnet": "cidrSubnet", "cidrsubnets": "cidrSubnets", "cidrcontains": "cidrContains",
	"entries": "pairs", "mergeall": "mergeAll", "chunklist": "chunkList", "coalescelist": "coalesceList", "concatall": "concatAll",
	"index": "indexOf", "toset": "toSet",
}

// methods holds the functions that are a method of their first argument.
var methods = map[string]string{
	"startswith": "startsWith", "endswith": "endsWith", "strcontains": "contains",
	"size": "size", "has": "containsKey", "lookup": "getOrDefault", "find": "get", "slice": "subList",
}

// statics holds the functions that are a static method of the JDK.
var statics = map[string]string{
	"abs": "Math.abs", "ceil": "Math.ceil", "floor": "Math.floor", "join": "String.join",
}

// boxing holds the functions whose Java gives a box for a number or a truth value.
var boxing = strings.Fields("maxof minof lookup find at coalesce element one")

func (e *emitter) function(t *term.Call) code {
	arguments := e.values(t.Arguments)
	c, isIdiom := e.idiom(t, arguments)
	if !isIdiom {
		c = e.helperCall(t, arguments)
	}
	c.unboxed = isBoxed(t.Is) && !slices.Contains(boxing, t.Function) && (c.unboxed || t.Function != "max" && t.Function != "min")
	return c
}

// idiom returns the JDK's own way to write a call, where that means exactly the same.
func (e *emitter) idiom(t *term.Call, arguments []code) (code, bool) {
	if method := methods[t.Function]; method != "" {
		return arguments[0].dot(method, arguments[1:]...), true
	}
	if method := statics[t.Function]; method != "" {
		return call(method, pinned(arguments)...), true
	}
	switch t.Function {
	case "max", "min":
		c := arguments[0]
		for _, next := range arguments[1:] {
			c = call(e.library("Math")+"."+t.Function, c, next).asUnboxed()
		}
		return c, true
	case "maxof", "minof":
		return call(e.sdkClass("java.util.Collections")+"."+strings.TrimSuffix(t.Function, "of"), arguments[0].pinned()), true
	case "uuid":
		return word(e.library("UUID"), ".randomUUID().toString()"), true
	case "matches":
		return arguments[0].dot("matcher", arguments[1]).dot("find"), true
	case "alltrue":
		return prefixed("!", arguments[0].dot("contains", word("false"))), true
	case "anytrue":
		return arguments[0].dot("contains", word("true")), true
	case "replace":
		search, isLiteral := t.Arguments[1].(*term.String)
		return arguments[0].dot("replace", arguments[1:]...), isLiteral && search.Text != ""
	case "contains":
		// An immutable list refuses to look for null, and Double.equals tells 0.0 from -0.0.
		is := t.Arguments[1].Type()
		return arguments[0].dot("contains", arguments[1]), is.IsPrimitive() && is.Kind != term.NumberKind && !is.Nullable
	}
	return code{}, false
}

func (e *emitter) helperCall(t *term.Call, arguments []code) code {
	name := t.Function
	if other := helperNames[name]; other != "" {
		name = other
	} else if name == "range" && t.Is.Element.Kind == term.NumberKind {
		name = "rangeOfNumbers"
	}
	method := e.helper(name)
	switch signature := term.Functions[t.Function].Signature; {
	case name == "coalesce" && slices.ContainsFunc(arguments, needsPin) && len(arguments) > 1:
		method = withTypes(method, e.typeOf(t.Is))
	case strings.HasPrefix(signature, "(text) "), strings.HasPrefix(signature, "(any) "):
		return passedTo(method, arguments[0])
	case name == "contains", name == "indexOf":
	case strings.Contains(signature, "T"):
		arguments = pinned(arguments)
	case strings.Contains(signature, "any...") && len(arguments) == 2 && isNullTerm(t.Arguments[1]):
		arguments[1] = arguments[1].pinned() // a lone null would be taken for the array
	}
	return call(method, arguments...)
}

func pinned(codes []code) []code {
	all := make([]code, len(codes))
	for i, c := range codes {
		all[i] = c.pinned()
	}
	return all
}
