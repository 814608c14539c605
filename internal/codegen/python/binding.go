package python

import (
	"cmp"

	"formwork/internal/codegen/python/syntax"
	"formwork/internal/codegen/term"
)

// bound is how the code gets at a binding.
type bound struct {
	name string
	// key is set where name is a dict of several awaited values.
	key string
	// isInput is true for a deferred binding that may hold a plain value or None in place of an Output.
	isInput bool
	// isAny is true where a type checker takes all that is dynamic in it for Any.
	isAny bool
}

func (p *printer) declare(name, hint string) string {
	identifier := p.scope.Declare(name, hint)
	p.declared[identifier] = true
	return identifier
}

func (p *printer) bind(binding *term.Binding, hint string) {
	p.bound[binding] = bound{name: p.declare(binding.Name, hint), isAny: true}
}

// shortNames stand in for the usual names of variables where those are taken.
var shortNames = map[string]string{"key": "k", "value": "v", "index": "i", "item": "each"}

// bindTo binds a variable of a loop or a lambda to all or part of a term, which has been printed.
func (p *printer) bindTo(binding *term.Binding, from term.Term, hint string) string {
	name := binding.Name
	if p.scope.Has(name) {
		name = cmp.Or(shortNames[name], name)
	}
	name = p.declare(name, hint)
	p.bound[binding] = bound{name: name, isAny: from == nil || p.isAny(from)}
	return name
}

func (p *printer) name(binding *term.Binding) syntax.Expr {
	found, isBound := p.bound[binding]
	switch {
	case !isBound:
		panic("nothing has declared " + binding.Name)
	case found.key != "":
		return syntax.Name(found.name).Index(syntax.String(found.key))
	}
	return syntax.Name(found.name)
}

// read gives a value of just the binding's type.
func (p *printer) read(binding *term.Binding) syntax.Expr {
	if p.bound[binding].isInput {
		return p.pulumi("Output.from_input").Call(p.name(binding))
	}
	return p.name(binding)
}

// inBlock runs body with a scope of its own, and then forgets what it learned there.
func (p *printer) inBlock(body func()) {
	scope, loopVariables, narrowed := p.scope, p.loopVariables, p.narrowed
	p.scope = scope.Inner()
	body()
	p.scope, p.loopVariables, p.narrowed = scope, loopVariables, narrowed
}

// thunk is `lambda: t`, for a function that calls it at once.
func (p *printer) thunk(t term.Term, emit func(term.Term) syntax.Expr) (code syntax.Expr) {
	p.inBlock(func() {
		p.narrowed = nil
		code = syntax.Lambda(emit(t))
	})
	return code
}
