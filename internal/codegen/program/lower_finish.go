package program

import (
	"slices"

	"formwork/internal/codegen/term"
)

// finishTerms completes the program of a programming language, once all its statements are there.
func (l *lowerer) finishTerms(p *Program) {
	if l.translator == nil {
		return
	}
	p.Walk(func(e Expr) {
		if reference, isReference := e.(*Reference); isReference {
			reference.Read = read(reference)
		}
	})
	used := dropUnused(p)
	l.declareRecords(p, used)
	for _, d := range l.failedLocals {
		if l.translator.Missed[d.Path.Item().String()] {
			l.diagnostics = append(l.diagnostics, d)
		}
	}
}

// usage holds the bindings that some terms read, and the records that they have among their types.
type usage struct {
	bindings map[*term.Binding]bool
	records  map[*term.Record]bool
}

func (u usage) add(terms []term.Term) {
	for _, t := range terms {
		term.Walk(t, func(inner term.Term) {
			if read, isRead := inner.(*term.Read); isRead {
				u.bindings[read.Binding] = true
			}
			for held := inner.Type(); held != nil; held = held.Element {
				u.records[held.Record] = true
			}
		})
	}
}

// dropUnused removes the locals that nothing reads, and marks the resources and variables that something does.
// It goes backwards, so that a local which only such locals read is removed too.
func dropUnused(p *Program) usage {
	used := usage{bindings: map[*term.Binding]bool{}, records: map[*term.Record]bool{}}
	for _, output := range p.Outputs {
		used.add(TermsIn(output.Value))
	}
	var left []Statement
	for _, statement := range slices.Backward(p.Statements) {
		if let, isLet := statement.(*Let); isLet && !used.bindings[let.Binding] {
			continue
		}
		terms := TermsOf(statement)
		if resource, isResource := statement.(*Resource); isResource {
			resource.Used = resource.Used || used.bindings[resource.Binding]
			if resource.Each != nil {
				resource.Each.DropUnread(terms...)
			}
		}
		used.add(terms)
		left = append(left, statement)
	}
	slices.Reverse(left)
	p.Statements = left
	for _, variable := range slices.Concat(p.BuiltIns, p.Variables) {
		variable.Used = variable.Used || used.bindings[variable.Binding]
	}
	return used
}

// declareRecords lists the object types that the program needs. A component needs those of all its arguments.
func (l *lowerer) declareRecords(p *Program, used usage) {
	for _, variable := range slices.Concat(p.BuiltIns, p.Variables) {
		if variable.Used || l.component != nil {
			p.Records = appendRecords(p.Records, variable.Binding.Type)
			continue
		}
		// A value may have the type of a variable that it does not read, as `false ? var.servers : []` has.
		for _, record := range appendRecords(nil, variable.Binding.Type) {
			if used.records[record] {
				p.Records = appendRecords(p.Records, &term.Type{Record: record})
			}
		}
	}
}

// appendRecords adds the records in a type that are not listed yet, each after those that it holds.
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
