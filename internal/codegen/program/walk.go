package program

import "formwork/internal/codegen/term"

// EachChild calls visit on the expressions directly inside e.
func EachChild(e Expr, visit func(Expr)) {
	switch e := e.(type) {
	case *List:
		for _, item := range e.Items {
			visit(item)
		}
	case *Map:
		for _, entry := range e.Entries {
			visit(entry.Value)
		}
	case *Object:
		if e.Repeat != nil {
			visit(e.Repeat.Over)
		}
		for _, field := range e.Fields {
			visit(field.Value)
		}
	case *Template:
		for _, part := range e.Parts {
			visit(part)
		}
	case *Call:
		visit(e.Argument)
	case *JSON:
		visit(e.Document)
	case *FileText:
		visit(e.File)
	case *Secret:
		visit(e.Text)
	case *Join:
		visit(e.Items)
	case *Local:
		visit(e.Value)
	case *Repeated:
		visit(e.Item)
	case *When:
		visit(e.Value)
		if e.Else != nil {
			visit(e.Else)
		}
	case *Awaited:
		visit(e.Value)
	case *Null, *Bool, *Number, *String, *Enum, *Reference, *Source, *Computed:
	}
}

// Walk calls visit on e and on every expression inside it, parents first.
func Walk(e Expr, visit func(Expr)) {
	visit(e)
	EachChild(e, func(child Expr) { Walk(child, visit) })
}

// IsDeferred reports whether e holds a secret or a resource's output, so that SDKs make an Output of it.
func IsDeferred(e Expr) bool {
	deferred := false
	Walk(e, func(inner Expr) {
		reference, isReference := inner.(*Reference)
		_, isSecret := inner.(*Secret)
		_, isAwaited := inner.(*Awaited)
		computed, isComputed := inner.(*Computed)
		deferred = deferred || isSecret || isAwaited || isReference && reference.Deferred || isComputed && computed.Term.Type().Deferred
	})
	return deferred
}

// Walk calls visit on every expression in the program.
func (p *Program) Walk(visit func(Expr)) {
	for _, variable := range p.Variables {
		if variable.Default != nil {
			Walk(variable.Default, visit)
		}
	}
	for _, resource := range p.Resources {
		Walk(resource.Inputs, visit)
		if id := resource.Options.ExistingID; id != nil {
			Walk(id, visit)
		}
		if repeat := resource.Options.Repeat; repeat != nil {
			Walk(repeat.Over, visit)
		}
	}
	for _, output := range p.Outputs {
		Walk(output.Value, visit)
	}
}

// WalkTerms calls visit on every term in the program, but not on those of its components.
func (p *Program) WalkTerms(visit func(term.Term)) {
	walk := func(terms ...term.Term) {
		for _, t := range terms {
			if t != nil {
				term.Walk(t, visit)
			}
		}
	}
	for _, variable := range p.Variables {
		walk(variable.Fallback)
	}
	for _, statement := range p.Statements {
		walk(TermsOf(statement)...)
	}
	for _, output := range p.Outputs {
		walk(TermsIn(output.Value)...)
	}
}

// TermsOf returns the outermost terms of a statement.
func TermsOf(statement Statement) (terms []term.Term) {
	switch s := statement.(type) {
	case *Let:
		return []term.Term{s.Value}
	case *Check:
		return append(term.Outputs(s.Awaits), s.Fails, s.Message)
	case *Resource:
		if s.Each != nil {
			terms = s.Each.Terms()
		}
		for _, t := range []term.Term{s.Key, s.InstanceName} {
			if t != nil {
				terms = append(terms, t)
			}
		}
		for _, argument := range s.Arguments {
			terms = append(terms, argument.Value)
		}
		for _, timeout := range s.Options.Timeouts {
			if timeout.Computed != nil {
				terms = append(terms, timeout.Computed)
			}
		}
		for _, option := range append([]Expr{s.Options.ExistingID, s.Options.ImportID}, s.Options.Aliases...) {
			if option != nil {
				terms = append(terms, TermsIn(option)...)
			}
		}
		terms = append(terms, TermsIn(s.Inputs)...)
	}
	return terms
}

// TermsIn returns the outermost terms of an expression.
func TermsIn(e Expr) (terms []term.Term) {
	Walk(e, func(inner Expr) {
		if holder, holds := inner.(interface{ terms() []term.Term }); holds {
			terms = append(terms, holder.terms()...)
		}
	})
	return terms
}

func (e *Computed) terms() []term.Term { return []term.Term{e.Term} }
func (e *Repeated) terms() []term.Term { return e.Each.Terms() }
func (e *When) terms() []term.Term     { return []term.Term{e.If} }
func (e *Awaited) terms() []term.Term  { return term.Outputs(e.Awaits) }

func (e *Reference) terms() []term.Term {
	if e.Read == nil {
		return nil
	}
	return []term.Term{e.Read}
}
