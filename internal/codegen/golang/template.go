package golang

import (
	"strings"

	"formwork/internal/codegen/program"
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
		return primitive(call(p.imports.use("fmt")+".Sprintf", arguments...), model.StringType, to)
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
		return "%s", call(p.need(textHelper), from.code)
	case from.Kind == model.EnumType:
		from.code += ".ToFloat64Output()"
	}
	return "%s", from.code + ".ApplyT(" + p.need(textHelper) + ")"
}
