package golang

import (
	"slices"
	"strings"

	"formwork/internal/codegen/program"
	"formwork/internal/codegen/term"
	"formwork/internal/model"
)

// pulumi.Sprintf("https://%s:%d", web.Name, port)
func (p *printer) template(e *program.Template, to slot) string {
	var format strings.Builder
	arguments := []string{""}
	for _, part := range e.Parts {
		switch part := part.(type) {
		case *program.String:
			format.WriteString(strings.ReplaceAll(part.Text, "%", "%%"))
		case *program.Reference:
			verb, argument := p.formatted(part)
			format.WriteString(verb)
			arguments = append(arguments, argument)
		case *program.Local:
			panic(program.Unexpected(part))
		}
	}
	arguments[0] = quote(format.String())
	if to.plain && !e.Deferred {
		return primitive(call(p.standard("fmt")+".Sprintf", arguments...), model.StringType, to)
	}
	return call("pulumi.Sprintf", arguments...)
}

func (p *printer) formatted(e *program.Reference) (verb, argument string) {
	from := p.read(e.Read).present()
	switch from.sdk.underlying(from.Type) {
	case model.StringType:
		return "%s", from.code
	case model.IntegerType:
		return "%d", from.code
	case model.BooleanType:
		return "%t", from.code
	}
	switch {
	case !e.Read.Type().Deferred:
		return "%s", call(p.need("asText"), from.code)
	case from.Kind == model.EnumType:
		from.code += ".ToFloat64Output()"
	}
	return "%s", from.code + ".ApplyT(" + p.need("asText") + ")"
}

// longestJoin is the most parts that read better joined with + than in a format.
const longestJoin = 3

// name + "-logs", fmt.Sprintf("web-%d", i) or pulumi.Sprintf("https://%s", web.Host)
func (p *printer) interpolation(t *term.Template) code {
	switch {
	case t.Type().Deferred:
		return called("pulumi.Sprintf", p.formatArguments(t)...)
	case len(t.Parts) == 0:
		return text("")
	case needsFormat(t):
		return called(p.standard("fmt")+".Sprintf", p.formatArguments(t)...)
	}
	joined := p.term(t.Parts[0])
	for _, part := range t.Parts[1:] {
		joined = p.binary(joined, "+", p.term(part), sum)
	}
	return joined
}

func needsFormat(t term.Term) bool {
	template, isTemplate := t.(*term.Template)
	return isTemplate && (len(template.Parts) > longestJoin || slices.ContainsFunc(template.Parts, func(part term.Term) bool {
		verb, _ := verbFor(part)
		return verb != "%s"
	}))
}

func (p *printer) formatArguments(t *term.Template) []string {
	var format strings.Builder
	arguments := []string{""}
	for _, part := range t.Parts {
		if written, isWritten := part.(*term.String); isWritten {
			format.WriteString(strings.ReplaceAll(written.Text, "%", "%%"))
			continue
		}
		verb, value := verbFor(part)
		if format.WriteString(verb); value.Type().Deferred {
			arguments = append(arguments, p.someOutputOrID(value))
		} else {
			arguments = append(arguments, p.term(value).text)
		}
	}
	arguments[0] = quote(format.String())
	return arguments
}

// verbFor lets a format turn an integer or a truth value into text.
func verbFor(part term.Term) (verb string, value term.Term) {
	if convert, isConvert := part.(*term.Convert); isConvert && !convert.Of.Type().Nullable {
		if verb, exists := map[term.Kind]string{term.IntegerKind: "%d", term.BooleanKind: "%t"}[convert.Of.Type().Kind]; exists {
			return verb, convert.Of
		}
	}
	return "%s", part
}
