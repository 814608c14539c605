package python

import (
	"formwork/internal/codegen/program"
	"formwork/internal/codegen/python/syntax"
)

// bindStatements comes before anything is printed, so that no variable of a loop has the name of a later statement.
func (p *printer) bindStatements(statements []program.Statement) {
	for binding, hint := range program.Declarations(statements, "module", "value") {
		p.bind(binding, hint)
	}
}

func (p *printer) statements(statements []program.Statement) {
	// Locals of one line each stand together.
	afterShortLet := false
	for _, statement := range statements {
		let, isLet := statement.(*program.Let)
		if !afterShortLet || !isLet || let.Comment != "" {
			p.page.Gap()
		}
		start := p.page.LineCount()
		switch s := statement.(type) {
		case *program.Resource:
			p.commented(s.Path, s.Comment, func() { p.resource(s) })
		case *program.Let:
			p.commented(s.Path, s.Comment, func() { p.let(s) })
		case *program.Check:
			p.page.Span(s.Path, func() { p.check(s) })
		}
		afterShortLet = isLet && p.page.LineCount() == start+1
	}
}

// tags: Mapping[str, Any] = {"team": "pay", "size": 3}
func (p *printer) let(let *program.Let) {
	value := p.term(let.Value)
	var annotation syntax.Expr
	if !p.isAny(let.Value) {
		annotation = p.annotation(let.Binding.Type, readOnly)
	}
	p.page.Assign(p.bound[let.Binding].name, annotation, value)
}

// if replicas < 1:
//
//	raise ValueError("There must be a replica.")
func (p *printer) check(check *program.Check) {
	message := func() syntax.Expr {
		return p.knowing(check.Fails, true, func() syntax.Expr { return p.term(check.Message) })
	}
	if len(check.Awaits) == 0 {
		p.page.If(p.test(check.Fails), func() { p.page.Raise(p.use("ValueError").Call(message())) })
		return
	}
	p.page.Do(applied(p.await(check.Awaits, nil, func() syntax.Expr {
		return syntax.Conditional(p.helper("fail").Call(message()), p.test(check.Fails), syntax.None)
	})))
}
