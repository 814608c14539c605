package translate

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"

	"formwork/internal/codegen/pattern"
	"formwork/internal/codegen/term"
)

func patternFunctions() map[string]function {
	return map[string]function{
		"regex": {2, 2, func(t *Translator, arguments []Value) Value {
			re := t.pattern(arguments[0])
			groups := called(matchShape, "firstmatch", re, t.convert(arguments[1], textShape).term)
			return t.captured(re.Syntax, groups)
		}},
		"regexall": {2, 2, func(t *Translator, arguments []Value) Value {
			re := t.pattern(arguments[0])
			all, shape := called(listOf(matchShape), "allmatches", re, t.convert(arguments[1], textShape).term), textShape
			all.size = term.NewCall(term.Integer, "size", all.term)
			all.term = each(all.term, "match", func(groups term.Term) term.Term {
				match := t.captured(re.Syntax, Value{term: groups, shape: matchShape})
				shape = match.shape
				return match.term
			})
			all.shape = listOf(shape)
			return all
		}},
		"replace": {3, 3, (*Translator).replace},
	}
}

var matchShape = listOf(textShape.withNull(true))

// pattern takes only text that is written out, as each language needs it in its own notation.
func (t *Translator) pattern(v Value) *term.Pattern {
	text, isConstant := t.constant(t.convert(v, textShape).term)
	if !isConstant {
		t.refuse("Formwork can translate a regular expression only where it is written out, since each language has its own notation.")
	}
	re, err := syntax.Parse(text, syntax.Perl)
	if err != nil {
		t.fails("This is not a regular expression.")
		re = &syntax.Regexp{Op: syntax.OpEmptyMatch}
	}
	return &term.Pattern{Typed: term.Typed{Is: term.Text}, Syntax: re}
}

func (t *Translator) requirePortable(re *syntax.Regexp) {
	if reason := pattern.Unportable(re); reason != "" {
		t.refuse("This regular expression would match other text in other languages: %s.", strings.TrimSuffix(reason, "."))
	}
}

// captured returns what regex() gives: the whole match, or a tuple or an object of the groups.
func (t *Translator) captured(re *syntax.Regexp, groups Value) Value {
	t.requirePortable(re)
	group := func(i int) Value { return t.picked(groups, term.NewInteger(i), groups.shape.element, true) }
	names := re.CapNames()[1:]
	if len(names) == 0 {
		whole := group(0)
		whole.shape = textShape
		return t.open(whole)
	}
	items, of := make([]item, len(names)), mapKind
	for i, name := range names {
		if items[i] = (item{name, group(i + 1)}); name == "" {
			of = listKind
		}
	}
	if of == listKind && slices.ContainsFunc(names, func(name string) bool { return name != "" }) {
		return t.fails("A regular expression cannot have both named and unnamed groups.")
	}
	return t.written(of, items)
}

// matchIn returns the search that a term only takes groups from, or nil.
func matchIn(of term.Term) (match *term.Call) {
	for {
		if call, isCall := of.(*term.Call); isCall && call.Function == "firstmatch" {
			return call
		}
		convert, isConvert := of.(*term.Convert)
		index, isIndex := of.(*term.Index)
		list, isList := of.(*term.List)
		switch {
		case isConvert && !convert.MayFail():
			of = convert.Of
		case isIndex && index.Exists:
			of = index.Of
		case isList && len(list.Items) > 0 && !slices.ContainsFunc(list.Items, func(group term.Term) bool { return matchIn(group) != matchIn(list.Items[0]) }):
			of = list.Items[0]
		default:
			return nil
		}
	}
}

func (t *Translator) replace(arguments []Value) Value {
	texts := t.convertAll(arguments, textShape)
	search, isConstant := t.constant(texts[1].term)
	switch {
	case !isConstant && !t.cannotBePattern(texts[1].term):
		return t.refuse("Terraform takes the text to replace for a regular expression if it has slashes around it, and Formwork cannot tell that here. Use join(replacement, split(search, text)).")
	case len(search) < 2 || search[0] != '/' || search[len(search)-1] != '/':
		return called(textShape, "replace", termsOf(texts)...)
	}
	re := t.pattern(t.text(search[1 : len(search)-1]))
	t.requirePortable(re.Syntax)
	replacement, isConstant := t.constant(texts[2].term)
	if !isConstant {
		return t.refuse("Formwork can translate the replacement for a regular expression only where it is written out, since a $ in it names a group.")
	}
	return called(textShape, "regexreplace", re, texts[0].term, term.NewString(numbered(re.Syntax, replacement)))
}

// cannotBePattern reports whether text starts or ends with something other than a slash.
func (t *Translator) cannotBePattern(of term.Term) bool {
	template, isTemplate := of.(*term.Template)
	if !isTemplate {
		return false
	}
	start, _ := t.constant(template.Parts[0])
	end, _ := t.constant(template.Parts[len(template.Parts)-1])
	return start != "" && start[0] != '/' || end != "" && end[len(end)-1] != '/'
}

var groupReference = regexp.MustCompile(`\$(\$|[\pL\p{Nd}_]+|\{[\pL\p{Nd}_]+\})?`)

// numbered rewrites Go's references to groups as ${1}, and drops those to groups that do not exist, as Go does.
func numbered(re *syntax.Regexp, replacement string) string {
	return groupReference.ReplaceAllStringFunc(replacement, func(reference string) string {
		name := strings.Trim(reference[1:], "{}")
		if name == "" || name == "$" {
			return "$$"
		}
		number, err := strconv.Atoi(name)
		if err != nil || strconv.Itoa(number) != name {
			number = slices.Index(re.CapNames(), name)
		}
		if number < 0 || number > re.MaxCap() {
			return ""
		}
		return "${" + strconv.Itoa(number) + "}"
	})
}
