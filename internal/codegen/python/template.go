package python

import (
	"slices"
	"strings"

	"formwork/internal/codegen/program"
	"formwork/internal/codegen/python/syntax"
	"formwork/internal/codegen/term"
	"formwork/internal/model"
)

// interpolation is texts with a value between each two.
type interpolation struct {
	texts  []string
	values []syntax.Expr
}

func newInterpolation() *interpolation { return &interpolation{texts: []string{""}} }

func (i *interpolation) addText(text string) { i.texts[len(i.values)] += text }

func (i *interpolation) addValue(value syntax.Expr) {
	i.texts, i.values = append(i.texts, ""), append(i.values, value)
}

// f"checkout-{suffix}"
// "{}-{}".format(…), for values that are too much for an f-string
// pulumi.Output.format("https://{}", api.name)
func (p *printer) interpolate(i *interpolation, isDeferred bool) syntax.Expr {
	if !isDeferred && !slices.ContainsFunc(i.values, func(value syntax.Expr) bool { return !value.CanInterpolate() }) {
		return syntax.FString(i.texts, i.values)
	}
	escaped := make([]string, len(i.texts))
	for n, text := range i.texts {
		escaped[n] = syntax.Braces.Replace(text)
	}
	spec := syntax.String(strings.Join(escaped, "{}"))
	if isDeferred {
		return p.pulumi("Output.format").Call(slices.Concat([]syntax.Expr{spec}, i.values)...)
	}
	return spec.Dot("format").Call(i.values...)
}

func (p *printer) template(t *term.Template) syntax.Expr {
	if len(t.Parts) == 1 {
		return p.term(t.Parts[0])
	}
	whole := newInterpolation()
	p.addParts(whole, t.Parts)
	return p.interpolate(whole, t.Type().Deferred)
}

func (p *printer) addParts(to *interpolation, parts []term.Term) {
	for _, part := range parts {
		if text, isText := part.(*term.String); isText {
			to.addText(text.Text)
		} else if inner, isTemplate := part.(*term.Template); isTemplate {
			p.addParts(to, inner.Parts)
		} else if convert, isConvert := part.(*term.Convert); isConvert && convert.Of.Type().Equal(term.Integer) {
			to.addValue(p.term(convert.Of))
		} else {
			to.addValue(p.plainOrOutput(part))
		}
	}
}

func (p *printer) templateOfReferences(template *program.Template) syntax.Expr {
	if only, ok := template.Parts[0].(*program.Reference); ok && len(template.Parts) == 1 {
		if only.Read.Type().Kind == term.IntegerKind {
			return p.converted(only.Read, p.use("str"))
		}
		return p.formattable(only.Read)
	}
	whole := newInterpolation()
	for _, part := range template.Parts {
		switch part := part.(type) {
		case *program.String:
			whole.addText(part.Text)
		case *program.Reference:
			whole.addValue(p.formattable(part.Read))
		case *program.Local:
			panic(program.Unexpected(part))
		}
	}
	return p.interpolate(whole, template.Deferred)
}

// formattable is a value that formats as it would in any other language.
func (p *printer) formattable(t term.Term) syntax.Expr {
	switch from := t.Type(); {
	case from.Kind == term.TextKind, from.Kind == term.IntegerKind:
		return p.plainOrOutput(t)
	case from.Kind == term.SDKKind && from.Declared.Kind == model.EnumType && from.Schema.Definitions[from.Declared.Token].Underlying == model.StringType:
		return p.term(t).Dot("value")
	}
	return p.converted(t, p.helper("as_text"))
}

func (p *printer) converted(t term.Term, function syntax.Expr) syntax.Expr {
	if t.Type().Deferred {
		return applied(p.term(t), function)
	}
	return function.Call(p.term(t))
}
