package translate

import (
	"net/netip"
	"regexp"
	"slices"
	"strings"

	"formwork/internal/codegen/term"
)

// digests holds the algorithm and the notation of each function that hashes text. With `file` before its name it hashes a file.
var digests = map[string][2]string{
	"md5": {"md5", "hex"}, "sha1": {"sha1", "hex"}, "sha256": {"sha256", "hex"}, "sha512": {"sha512", "hex"},
	"base64sha256": {"sha256", "base64"}, "base64sha512": {"sha512", "base64"},
}

func textFunctions() map[string]function {
	table := map[string]function{
		"indent":       direct("indent", textShape, integerShape, textShape),
		"substr":       direct("substr", textShape, textShape, integerShape, integerShape),
		"split":        direct("split", textsShape, textShape, textShape),
		"jsonencode":   {1, 1, (*Translator).jsonEncode},
		"jsondecode":   direct("jsondecode", dynamicShape, textShape),
		"csvdecode":    direct("csvdecode", listOf(mapOf(textShape).withForm(structuralForm)), textShape),
		"uuid":         direct("uuid", textShape),
		"timestamp":    direct("timestamp", textShape),
		"timecmp":      direct("timecmp", integerShape, textShape, textShape),
		"cidrhost":     direct("cidrhost", textShape, textShape, numberShape),
		"cidrsubnet":   {3, 3, (*Translator).cidrSubnet},
		"cidrcontains": direct("cidrcontains", booleanShape, textShape, textShape),
		"cidrsubnets": {1, -1, func(t *Translator, arguments []Value) Value {
			prefix := t.convert(arguments[0], textShape).term
			return called(textsShape, "cidrsubnets", append([]term.Term{prefix}, termsOf(t.convertAll(arguments[1:], integerShape))...)...)
		}},
		"join":   {2, -1, (*Translator).join},
		"format": {1, -1, (*Translator).format},
		"formatlist": {1, -1, func(t *Translator, arguments []Value) Value {
			return called(textsShape, "formatlist", t.formatArguments(arguments)...)
		}},
	}
	for _, name := range strings.Fields("lower upper title trimspace chomp strrev basename dirname abspath pathexpand base64encode base64decode urlencode urldecode cidrnetmask") {
		table[name] = direct(name, textShape, textShape)
	}
	for _, name := range strings.Fields("trim trimprefix trimsuffix uuidv5 timeadd formatdate") {
		table[name] = direct(name, textShape, textShape, textShape)
	}
	for _, name := range strings.Fields("startswith endswith strcontains") {
		table[name] = direct(name, booleanShape, textShape, textShape)
	}
	for _, name := range strings.Fields("cidrhost cidrnetmask cidrsubnet cidrsubnets cidrcontains") {
		table[name] = withPlainAddresses(table[name])
	}
	for name, how := range digests {
		table[name] = function{1, 1, func(t *Translator, arguments []Value) Value {
			return called(textShape, "digest", term.NewString(how[0]), term.NewString(how[1]), t.convert(arguments[0], textShape).term)
		}}
	}
	return table
}

func (t *Translator) cidrSubnet(arguments []Value) Value {
	if slices.ContainsFunc(arguments[1:], func(v Value) bool { return strings.HasPrefix(writtenAs(v.term).Literal(), "-") }) {
		return t.refuse("A subnet's new bits and its number cannot be negative. Terraform then gives a range outside the network.")
	}
	return direct("cidrsubnet", textShape, textShape, integerShape, integerShape).translate(t, arguments)
}

// withPlainAddresses refuses a range such as ::ffff:10.0.0.0/112, in which Terraform's first host is 0:1::ffff:a00:0.
func withPlainAddresses(f function) function {
	return function{f.least, f.most, func(t *Translator, arguments []Value) Value {
		for _, argument := range arguments {
			text, _ := textOf(argument.term, t.definitions, t.likely)
			if prefix, err := netip.ParsePrefix(text); err == nil && prefix.Addr().Is4In6() {
				return t.refuse("Terraform takes %s partly for IPv4 and partly for IPv6. Write it as an IPv4 range.", text)
			}
		}
		return f.translate(t, arguments)
	}}
}

func (t *Translator) jsonEncode(arguments []Value) Value {
	t.noteDigits(arguments[0])
	return called(textShape, "jsonencode", t.shown(arguments[0]))
}

// shown returns a value as a dynamic term, for a use that shows all of it in order.
func (t *Translator) shown(v Value) term.Term {
	if v = t.data(v); v.shape.holds(func(s *Shape) bool { return s.hasOwnOrder }) {
		return t.refuse(ownOrder).term
	}
	return t.boxed(v)
}

func (t *Translator) join(arguments []Value) Value {
	separator, lists := t.convert(arguments[0], textShape), t.convertAll(arguments[1:], textsShape)
	if len(lists) > 1 {
		lists[0] = t.call("concat", lists...)
	}
	return called(textShape, "join", separator.term, lists[0].term)
}

func (t *Translator) formatArguments(arguments []Value) []term.Term {
	terms := []term.Term{t.convert(arguments[0], textShape).term}
	t.noteFormatted(terms[0], arguments[1:])
	for _, argument := range arguments[1:] {
		terms = append(terms, t.shown(argument))
	}
	return terms
}

var formatVerb = regexp.MustCompile(`(?s)%.?`)

// format writes a template where each verb only turns a primitive into text.
func (t *Translator) format(arguments []Value) Value {
	if pattern, isLiteral := arguments[0].term.(*term.String); isLiteral {
		if parts := t.formatted(pattern.Text, arguments[1:]); parts != nil {
			return t.concatenated(parts...)
		}
	}
	return called(textShape, "format", t.formatArguments(arguments)...)
}

// formatted returns the parts of the text, or nil where a verb does more than that.
func (t *Translator) formatted(pattern string, rest []Value) []Value {
	between := formatVerb.Split(pattern, -1)
	parts := []Value{t.text(between[0])}
	for i, verb := range formatVerb.FindAllString(pattern, -1) {
		switch {
		case verb == "%%":
			parts = append(parts, t.text("%"))
		case len(rest) == 0:
			return nil
		case verb == "%s" && (rest[0].shape.isPrimitive() || rest[0].shape.kind == dynamicKind), verb == "%d" && rest[0].shape.isWhole:
			parts, rest = append(parts, rest[0]), rest[1:]
		default:
			return nil
		}
		parts = append(parts, t.text(between[i+1]))
	}
	if len(rest) > 0 {
		return nil
	}
	return parts
}
