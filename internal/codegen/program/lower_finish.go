package program

import (
	"slices"

	"formwork/internal/codegen/term"
)

// finishTerms gives each reference its way to the value, and drops what nothing reads.
func (l *lowerer) finishTerms(p *Program) {
	if l.translator == nil {
		return
	}
	p.Walk(func(e Expr) {
		if reference, isReference := e.(*Reference); isReference {
			reference.Read = read(reference)
		}
	})
	isRead, isHeld := map[*term.Binding]bool{}, map[*term.Record]bool{}
	note := func(terms []term.Term) {
		for _, t := range terms {
			term.Walk(t, func(inner term.Term) {
				if read, reads := inner.(*term.Read); reads {
					isRead[read.Binding] = true
				}
				for held := inner.Type(); held != nil; held = held.Element {
					isHeld[held.Record] = true
				}
			})
		}
	}
	for _, output := range p.Outputs {
		note(TermsIn(output.Value))
	}
	for i, statement := range slices.Backward(p.Statements) {
		if let, isLet := statement.(*Let); isLet && !isRead[let.Binding] {
			p.Statements = slices.Delete(p.Statements, i, i+1)
			continue
		} else if resource, isResource := statement.(*Resource); isResource {
			if resource.Used = resource.Used || isRead[resource.Binding]; resource.Each != nil {
				resource.Each.DropUnread(TermsOf(resource)...)
			}
		}
		note(TermsOf(statement))
	}
	for _, variable := range slices.Concat(p.BuiltIns, p.Variables) {
		if variable.Used = variable.Used || isRead[variable.Binding]; variable.Used || l.component != nil {
			p.Records = appendRecords(p.Records, variable.Binding.Type)
			continue
		}
		// A value may have the type of a variable that it does not read, as `false ? var.servers : []` has.
		for _, record := range appendRecords(nil, variable.Binding.Type) {
			if isHeld[record] {
				p.Records = appendRecords(p.Records, &term.Type{Record: record})
			}
		}
	}
	for _, d := range l.failedLocals {
		if l.translator.Missed[d.Path.Item().String()] {
			l.diagnostics = append(l.diagnostics, d)
		}
	}
}

func appendRecords(records []*term.Record, t *term.Type) []*term.Record {
	if t.Element != nil {
		return appendRecords(records, t.Element)
	} else if t.Record == nil || slices.Contains(records, t.Record) {
		return records
	}
	for _, field := range t.Record.Fields {
		records = appendRecords(records, field.Type)
	}
	return append(records, t.Record)
}
