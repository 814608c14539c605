package java

import (
	"formwork/internal/codegen/layout"
	"formwork/internal/codegen/program"
	"formwork/internal/codegen/term"
)

// declareStatements names all locals before any is printed, so that none has to give way to a parameter.
// A parameter may still have the name of a local that comes later.
func (e *emitter) declareStatements(p *program.Program) {
	defer e.enter()()
	for binding, hint := range program.Declarations(p.Statements, "component", "value") {
		e.declare(binding, hint)
	}
}

// statements returns paragraphs, of which locals that follow each other share one.
func (e *emitter) statements(p *program.Program) (all []doc) {
	followsLet := false
	for _, s := range p.Statements {
		switch s := s.(type) {
		case *program.Resource:
			e.path = s.Path
			e.locals.Reserve(e.nameOf(s.Binding))
			all = append(all, layout.Span(s.Path, e.resource(s)))
		case *program.Let:
			e.path = s.Path
			e.locals.Reserve(e.nameOf(s.Binding))
			if let := layout.Span(s.Path, e.let(s)); followsLet && s.Comment == "" {
				all[len(all)-1] = lines(all[len(all)-1], let)
			} else {
				all = append(all, let)
			}
		case *program.Check:
			e.path = s.Path
			all = append(all, layout.Span(s.Path, e.check(s)))
		}
		_, followsLet = s.(*program.Let)
	}
	return all
}

// var name = prefix + "-web";
func (e *emitter) let(s *program.Let) doc {
	value, class := e.value(s.Value), "var"
	if e.apart[s] {
		value = code{doc: e.builtApart(e.typeOf(s.Binding.Type), value.doc)}
	} else if value.pin != nil {
		class = e.typeOf(s.Binding.Type)
	}
	name := e.nameOf(s.Binding)
	e.bound[s.Binding] = code{doc: layout.Text(name), unboxed: value.unboxed && value.pin == nil}
	return layout.Concat(comment(s.Comment), statement(class+" "+name+" =", hanging(layout.Line, value.doc)))
}

// if (size < 1) { throw new IllegalArgumentException("Too small."); }
func (e *emitter) check(s *program.Check) doc {
	guard := func() doc {
		failure := call("new "+e.library("IllegalArgumentException"), e.value(s.Message))
		return block(around("if ", e.value(s.Fails).doc), statement("throw ", failure.doc))
	}
	if len(s.Awaits) == 0 {
		return guard()
	}
	output, parameter, names, leave := e.await(s.Awaits)
	defer leave()
	body := block(layout.Text(parameter, " ->"), append(names, guard(), layout.Text("return null;"))...)
	return statement("", output.then("applyValue", code{doc: body, isLambda: true}).doc)
}

// repeated runs a statement once in each round.
//
//	for (var zone : zones) { … }
func (e *emitter) repeated(each *term.Each, body func() doc) doc {
	picked := func() doc {
		if each.If == nil {
			return body()
		}
		return block(around("if ", e.value(each.If).doc), body())
	}
	if each.IsOneRound() {
		return picked()
	}
	list, round, leave := e.rounds(each)
	defer leave()
	var names []doc
	if each.Key != nil && each.Value != nil {
		for _, binding := range []*term.Binding{each.Key, each.Value} {
			getter := e.bound[binding].doc
			names = append(names, statement("var "+e.declare(binding, "")+" = ", getter))
		}
	}
	return block(around("for ", layout.Concat(layout.Text("var ", round, " : "), list.doc)), append(names, picked())...)
}
