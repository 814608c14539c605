package program

import (
	"iter"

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
	// Body has the class's arguments as its Variables, whether it uses them or not. A call may leave out one that has
	// a Fallback or is nullable. No call gives null to one that has a Fallback.
	Body *Program
}

// Argument is what a call gives a variable of a component. Value has the type of the variable's Binding.
type Argument struct {
	Path     model.Path
	Variable *Variable
	Value    term.Term
}

// Declarations yields each binding that the statements declare and something reads. With it comes a word to add where its name is taken:
// a resource's type, or else the one that is given for a component's call or for a local.
func Declarations(statements []Statement, forCall, forLocal string) iter.Seq2[*term.Binding, string] {
	return func(yield func(*term.Binding, string) bool) {
		goesOn := true
		for i := 0; goesOn && i < len(statements); i++ {
			switch s := statements[i].(type) {
			case *Resource:
				if s.Used && s.Component != nil {
					goesOn = yield(s.Binding, forCall)
				} else if s.Used {
					goesOn = yield(s.Binding, s.Schema.Name())
				}
			case *Let:
				goesOn = yield(s.Binding, forLocal)
			case *Check:
			}
		}
	}
}
