package python

import (
	"cmp"
	"slices"

	"formwork/internal/codegen/python/syntax"
	"formwork/internal/codegen/term"
)

// The functions whose arguments go as they are to one of Python's, to a method of the first, or to a helper.
var (
	builtInFor = map[string]string{"abs": "abs", "size": "len", "keys": "sorted", "sort": "sorted", "urlencode": "quote_plus"}
	// consumerFor holds those that take a generator.
	consumerFor = map[string]string{"alltrue": "all", "anytrue": "any", "maxof": "max", "minof": "min"}
	methodFor   = map[string]string{
		"trim": "strip", "trimprefix": "removeprefix", "trimsuffix": "removesuffix", "replace": "replace",
		"startswith": "startswith", "endswith": "endswith", "lookup": "get", "find": "get",
	}
	// helperFor holds those whose helper has another name than the function.
	helperFor = map[string]string{
		"sum": "total", "parseint": "parse_int", "trimspace": "trim_space", "strlen": "text_length", "strrev": "reverse_text",
		"format": "format_text", "formatlist": "format_list", "firstmatch": "first_match", "allmatches": "all_matches",
		"regexreplace": "regex_replace", "base64encode": "base64_encode", "base64decode": "base64_decode", "urldecode": "url_decode",
		"jsonencode": "json_encode", "jsondocument": "json_encode", "jsondecode": "json_decode", "csvdecode": "csv_decode",
		"filedigest": "file_digest", "uuidv5": "uuid_v5", "timeadd": "time_add", "timecmp": "time_compare", "formatdate": "format_date",
		"file": "read_file", "filebase64": "file_base64", "fileexists": "file_exists", "fileset": "file_set", "abspath": "absolute_path",
		"pathexpand": "expand_path", "templatefile": "template_file", "cidrhost": "cidr_host", "cidrnetmask": "cidr_netmask",
		"cidrsubnet": "cidr_subnet", "cidrsubnets": "cidr_subnets", "cidrcontains": "cidr_contains", "items": "items_of", "at": "item_or_none",
		"mergeall": "merge_all", "concatall": "concat_all", "chunklist": "chunk_list", "coalescelist": "coalesce_list", "index": "index_of",
		"range": "number_range", "slice": "sublist", "toset": "to_set",
	}
)

func (p *printer) call(t *term.Call) syntax.Expr {
	arguments := printEach(t.Arguments, p.term)
	switch {
	case builtInFor[t.Function] != "":
		return p.use(builtInFor[t.Function]).Call(arguments...)
	case consumerFor[t.Function] != "" && term.MayFail(t.Arguments[0]): // all and any would stop before an item that fails
		return p.use(consumerFor[t.Function]).Call(arguments[0])
	case consumerFor[t.Function] != "":
		return p.use(consumerFor[t.Function]).Consume(arguments[0])
	case methodFor[t.Function] != "":
		return arguments[0].Dot(methodFor[t.Function]).Call(arguments[1:]...)
	}
	for _, idiom := range []func(*term.Call, []syntax.Expr) syntax.Expr{p.numberIdiom, p.textIdiom, p.collectionIdiom, p.comparingIdiom} {
		if code := idiom(t, arguments); code != nil {
			return code
		}
	}
	return p.helper(cmp.Or(helperFor[t.Function], t.Function)).Call(arguments...)
}

func (p *printer) numberIdiom(t *term.Call, arguments []syntax.Expr) syntax.Expr {
	switch t.Function {
	case "ceil", "floor", "pow":
		return p.use("math").Dot(t.Function).Call(arguments...)
	case "max", "min":
		if len(arguments) == 1 {
			return arguments[0]
		}
		return p.use(t.Function).Call(arguments...)
	case "range":
		if t.Type().Element.Kind == term.IntegerKind {
			return p.helper("int_range").Call(arguments...)
		}
	}
	return nil
}

func (p *printer) textIdiom(t *term.Call, arguments []syntax.Expr) syntax.Expr {
	switch t.Function {
	case "chomp":
		return arguments[0].Dot("rstrip").Call(syntax.String("\r\n"))
	case "join":
		return arguments[0].AsLabel().Dot("join").Consume(arguments[1])
	case "split":
		if separator, isLiteral := t.Arguments[0].(*term.String); isLiteral && separator.Text != "" {
			return arguments[1].Dot("split").Call(arguments[0])
		}
	case "strcontains":
		return syntax.Binary(arguments[1], "in", arguments[0])
	case "matches":
		return syntax.Binary(p.use("re").Dot("search").Call(arguments...), "is not", syntax.None)
	case "jsondocument":
		if !mayHoldFloat(t.Arguments[0]) {
			return p.use("json").Dot("dumps").Call(arguments...)
		}
	case "digest":
		if t.Arguments[1].(*term.String).Text == "hex" {
			return p.use("hashlib").Dot(t.Arguments[0].(*term.String).Text).Call(arguments[2].Dot("encode").Call()).Dot("hexdigest").Call()
		}
	case "uuid":
		return p.use("str").Call(p.use("uuid").Dot("uuid4").Call())
	}
	return nil
}

// mayHoldFloat reports whether json.dumps might write 80.0, which a provider would not take for an integer.
func mayHoldFloat(t term.Term) bool {
	t = unwidened(t)
	_, isList := t.(*term.List)
	_, isMap := t.(*term.Map)
	if isList || isMap || isLiteral(t) {
		return slices.ContainsFunc(term.Children(t), mayHoldFloat)
	}
	return t.Type().Holds(term.NumberKind) || t.Type().Holds(term.DynamicKind)
}

func (p *printer) collectionIdiom(t *term.Call, arguments []syntax.Expr) syntax.Expr {
	switch t.Function {
	case "has":
		return syntax.Binary(arguments[1], "in", arguments[0])
	case "merge":
		return syntax.Merge(arguments...)
	case "concat":
		return syntax.Concat(arguments...)
	case "zipmap":
		return p.use("dict").Call(p.use("zip").CallWith(append(syntax.Plain(arguments...), syntax.Keyword("strict", syntax.Bool(true)))...))
	case "compact":
		return p.use("list").Call(p.use("filter").Call(syntax.None, arguments[0]))
	case "reverse":
		return p.use("list").Call(p.use("reversed").Call(arguments[0]))
	}
	return nil
}

// comparingIdiom uses Python's own equality, except where a truth value may meet a number, since True == 1.
func (p *printer) comparingIdiom(t *term.Call, arguments []syntax.Expr) syntax.Expr {
	if len(arguments) == 0 {
		return nil
	}
	first := unwidened(t.Arguments[0]).Type()
	if first.Holds(term.DynamicKind) {
		return nil
	}
	isHashable := first.Element != nil && first.Element.IsPrimitive()
	switch {
	case t.Function == "equal" && first.WithNull(false).Equal(unwidened(t.Arguments[1]).Type().WithNull(false)):
		return syntax.Binary(arguments[0], "==", arguments[1])
	case t.Function == "contains":
		return syntax.Binary(arguments[1], "in", arguments[0])
	case t.Function == "index" && isHashable && !first.Element.Nullable:
		return arguments[0].Dot("index").Call(arguments[1])
	case t.Function == "distinct" && isHashable:
		return p.use("list").Call(p.use("dict").Dot("fromkeys").Consume(arguments[0]))
	case t.Function == "toset" && isHashable && !first.Element.Nullable:
		return p.use("sorted").Call(p.use("set").Call(arguments[0]))
	}
	return nil
}
