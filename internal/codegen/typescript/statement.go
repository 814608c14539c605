package typescript

import (
	"formwork/internal/codegen/program"
	"formwork/internal/codegen/term"
	"formwork/internal/codegen/typescript/js"
)

// statements leaves a gap before each, except between locals that have no comment.
func (p *printer) statements() (statements []js.Statement) {
	followsLet := false
	for _, statement := range p.program.Statements {
		let, isLet := statement.(*program.Let)
		if !isLet || !followsLet || let.Comment != "" {
			statements = append(statements, js.Gap)
		}
		statements, followsLet = append(statements, p.statement(statement)), isLet
	}
	return statements
}

func (p *printer) statement(statement program.Statement) js.Statement {
	switch s := statement.(type) {
	case *program.Resource:
		return p.resource(s).Commented(s.Comment).At(s.Path)
	case *program.Let:
		return p.let(s).Commented(s.Comment).At(s.Path)
	case *program.Check:
		return p.check(s).At(s.Path)
	}
	panic("unknown statement")
}

// const tags: Record<string, string> = { team: "pay" };
func (p *printer) let(let *program.Let) js.Statement {
	name, t := p.names[let.Binding], let.Binding.Type
	_, isNull := unconverted(let.Value).(*term.Null)
	isLiteral := p.hasLiteralType(let.Value)
	// An annotation does not widen a union: the compiler narrows that to the value at once.
	widens := isLiteral && p.compared[let.Binding] && !t.Nullable && t.Kind != term.BooleanKind
	p.literals[let.Binding] = isLiteral && !widens && !isNull
	if widens || !p.isExact(let.Value) && !t.Deferred && (!isNull || !t.Nullable) {
		return js.Const(name, p.typeOf(t), p.term(let.Value))
	}
	return js.Const(name, nil, p.exact(let.Value))
}

// if (size > 9) { throw new Error("Too large."); }
func (p *printer) check(check *program.Check) js.Statement {
	stop := func() js.Statement {
		var message *js.Expr
		p.given(check.Fails, true, func() { message = p.term(check.Message) })
		return js.If(p.term(check.Fails), js.Throw(js.Name("Error").New(message)))
	}
	if len(check.Awaits) > 0 {
		return js.Do(p.await(check.Awaits, func(parameters []*js.Expr) *js.Expr { return js.Procedure(parameters, stop()) }))
	}
	defer func() { p.facts = append(p.facts, factsOf(check.Fails, false)...) }()
	return stop()
}

// export const url = …;
// export { myUrl as "my-url" };
func (p *printer) output(output *program.Output, identifier string) js.Statement {
	statement := js.Const(identifier, nil, p.exported(output))
	if identifier == output.Name {
		statement = statement.Exported()
	} else {
		statement = js.Sequence(statement, js.Line("export { ", identifier, " as ", js.Key(output.Name), " };"))
	}
	return statement.Commented(output.Comment).At(output.Path)
}

func (p *printer) exported(output *program.Output) *js.Expr {
	if output.Name == "__proto__" || output.Name == "__esModule" {
		p.errorf(output.Path, "Node.js keeps the name %s for itself, so this output is lost. Rename it.", output.Name)
	}
	return p.value(output.Value)
}
