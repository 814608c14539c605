package golang

import (
	"formwork/internal/codegen/program"
	"formwork/internal/codegen/term"
)

// nameItems declares a function's own names first, so that no hoisted variable takes one of them.
func (p *printer) nameItems(variables []*program.Variable, statements []program.Statement) {
	for _, variable := range variables {
		p.bind(variable.Binding, "value")
	}
	for _, statement := range statements {
		switch s := statement.(type) {
		case *program.Resource:
			if p.isRead[s.Binding] {
				p.bind(s.Binding, p.kindOf(s))
			}
		case *program.Let:
			p.bind(s.Binding, "value")
		case *program.Check:
		}
	}
}

func (p *printer) statements(statements []program.Statement, paragraph func()) {
	followsShortLet := false
	for _, statement := range statements {
		let, isLet := statement.(*program.Let)
		if !isLet || !followsShortLet || let.Comment != "" {
			paragraph()
		}
		start := p.LineCount()
		switch s := statement.(type) {
		case *program.Resource:
			p.Span(s.Path, func() { p.resource(s) })
		case *program.Let:
			p.Span(s.Path, func() { p.hinted(s.Binding.Name, func() { p.let(s) }) })
		case *program.Check:
			p.Span(s.Path, func() { p.check(s) })
		}
		followsShortLet = isLet && p.LineCount() == start+1
	}
}

func (p *printer) let(s *program.Let) {
	p.comment(s.Comment)
	name, held := p.names[s.Binding], s.Binding.Type
	if held.Deferred && !hasOutputType(held) && p.knowsElement(s.Value) {
		p.keepsSDKType[s.Binding] = true
		p.Line(name, " := ", p.term(s.Value).text)
	} else {
		p.define(name, s.Value)
	}
}

// check waits for its outputs, so that no later resource is made where it fails. A preview does not wait for unknown ones.
func (p *printer) check(s *program.Check) {
	if len(s.Awaits) == 0 {
		p.under("if "+p.term(s.Fails).text, func() { p.Line(p.failure, p.errorOf(s.Message)) })
		return
	}
	verdict := p.whenKnown(s.Awaits, func() string {
		p.mayFail = true
		p.under("if "+p.term(s.Fails).text, func() { p.Line(call("panic", p.errorOf(s.Message))) })
		p.Line("return true")
		return "bool"
	})
	p.assignError("")
	p.Line(call(p.need("waitFor"), "ctx", verdict.String()))
	p.returnError("if err != nil {")
}

func (p *printer) errorOf(message term.Term) string {
	if template, isTemplate := message.(*term.Template); isTemplate {
		return call(p.standard("fmt")+".Errorf", p.formatArguments(template)...)
	}
	return call(p.standard("errors")+".New", p.term(message).text)
}

func (p *printer) returnError(condition string) {
	p.Block(condition, "}", func() { p.Line(p.failure, "err") })
	p.Line()
}

// assignError starts a statement that keeps only the error of its results.
func (p *printer) assignError(others string) {
	if p.errDeclared {
		p.Write(others, "err = ")
	} else {
		p.Write(others, "err := ")
	}
	p.errDeclared = true
}

func (p *printer) exporting(output *program.Output, write func()) {
	p.standingApart(func() { p.Span(output.Path, func() { p.hinted(output.Name, write) }) })
}

// ctx.Export("url", web.Url)
func (p *printer) output(output *program.Output) {
	p.Write("ctx.Export(", quote(output.Name), ", ")
	_, isNull := output.Value.(*program.Null)
	_, isMarked := output.Value.(*program.Secret)
	if computed, isComputed := output.Value.(*program.Computed); isComputed {
		_, isMarked = computed.Term.(*term.Secret)
	}
	switch {
	case isNull:
		p.Write("pulumi.Any(nil)")
	case output.Secret && !isMarked:
		p.Write("pulumi.ToSecret(")
		p.value(output.Value, valueStyle{})
		p.Write(")")
	default:
		p.value(output.Value, valueStyle{})
	}
	p.Line(")")
}
