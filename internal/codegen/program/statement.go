package program

import (
	"formwork/internal/codegen/term"
	"formwork/internal/model"
)

// Statement is a step of a program in a programming language.
//
//sumtype:decl
type Statement interface{ isStatement() }

func (*Resource) isStatement() {}
func (*Let) isStatement()      {}
func (*Check) isStatement()    {}

// Let names a value, which something later reads. Value has the Binding's type.
type Let struct {
	Path    model.Path
	Comment string
	Binding *term.Binding
	Value   term.Term
}

// Check stops the program with a message where Fails is true. Both terms may read what it Awaits.
type Check struct {
	Path           model.Path
	Awaits         []term.Await
	Fails, Message term.Term
}

// Component is a module, as a class in a file of its own.
type Component struct {
	// Binding gives the class its name.
	Binding *term.Binding
	// Token is its type in the deployment's state, and Comment describes it.
	Token, Comment string
	// Name is the text that each call gives as its logical name.
	Name *term.Binding
	// Body has the arguments as its Variables, of which all belong to the class's interface, used or not. One that has
	// a Fallback or is nullable may be left out. No call gives null to one that has a Fallback.
	Body *Program
}

// Argument is what a call gives a variable of a component. Value has the type of the variable's Binding.
type Argument struct {
	Path     model.Path
	Variable *Variable
	Value    term.Term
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
