package csharp

import (
	"formwork/internal/codegen/layout"
	"formwork/internal/codegen/program"
	"formwork/internal/codegen/term"
)

// declareStatements comes before any block, since C# lets no block reuse a name that is declared after it.
func (e *emitter) declareStatements(statements []program.Statement) {
	for binding, hint := range program.Declarations(statements, "component", "local") {
		e.declare(binding, hint)
	}
}

// statements gives each a paragraph, except that short locals share one.
func (e *emitter) statements(statements []program.Statement) layout.Doc {
	var lines []layout.Doc
	afterShortLocal := false
	for _, statement := range statements {
		var printed layout.Doc
		isShortLocal := false
		switch s := statement.(type) {
		case *program.Resource:
			printed = layout.Span(s.Path, layout.Concat(layout.Comment("//", s.Comment), e.resource(s)))
		case *program.Let:
			printed = layout.Span(s.Path, layout.Concat(layout.Comment("//", s.Comment), e.let(s)))
			isShortLocal = !layout.WillBreak(printed)
		case *program.Check:
			printed = layout.Span(s.Path, e.check(s))
		}
		if lines != nil && (!isShortLocal || !afterShortLocal) {
			lines = append(lines, nil)
		}
		lines, afterShortLocal = append(lines, printed), isShortLocal
	}
	return stacked(lines)
}

// var name = …; or, where that would take a cast, double ratio = 1;
func (e *emitter) let(s *program.Let) layout.Doc {
	name := e.name(s.Binding)
	if t := s.Binding.Type; isLoose(s.Value) && (t.Element == nil && t.Record == nil || t.Nullable || isEmpty(s.Value)) {
		return line(e.typeOf(t)+" "+name+" = ", e.own(s.Value, targeted), ";")
	}
	value := e.term(s.Value, exactly)
	e.bound[s.Binding] = value.known(name)
	return line("var "+name+" = ", value, ";")
}

// if (…) { throw new RunException("…"); }
func (e *emitter) check(s *program.Check) layout.Doc {
	failure := func() code { return prefixed("throw ", call("new RunException", e.own(s.Message, targeted))) }
	if len(s.Awaits) == 0 {
		return e.foreach(&term.Each{If: s.Fails}, func() layout.Doc { return line("", failure(), ";") })
	}
	// Pulumi waits for every output, also for one that nothing reads.
	return line("", e.awaiting(s.Awaits, func() code {
		return ternary(e.term(s.Fails, exactly), e.given(s.Fails, true, failure), text("true"))
	}), ";")
}
