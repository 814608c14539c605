package java

import (
	"cmp"
	"slices"

	"formwork/internal/codegen/program"
	"formwork/internal/codegen/term"
	"formwork/internal/model"
)

// The JVM allows a method 65,535 bytes of code, and a class as many constants. Sizes here are in
// expressions, each of which takes at most about expressionBytes.
const (
	expressionBytes = 16
	// A term takes about stepBytes, and as much again to be put into a list's or a map's array.
	stepBytes, conversionBytes = 6, 3
	// methodBudget leaves room for the estimate to be wrong.
	methodBudget = 2500
	// methodLimit is more than fits even at the 7 bytes that the cheapest item takes.
	methodLimit = 65535 / 7
	// objectSize covers builder() and build(), and equally the creation of a class that stands in for them.
	objectSize = 2
)

// splitter picks the objects and locals to build in classes of their own, so that no method grows too large.
type splitter struct {
	apart       map[any]bool
	diagnostics []model.Diagnostic
}

// piece is an object or a local that could be moved, and the size that it has now.
type piece struct {
	node any
	size int
}

func split(p *program.Program) (map[any]bool, []model.Diagnostic) {
	s := &splitter{apart: map[any]bool{}}
	var values []program.Expr
	var locals []piece
	size := 0
	for _, variable := range p.Variables {
		if variable.Used && variable.Fallback != nil {
			size += termSize(variable.Fallback)
		}
	}
	for _, statement := range p.Statements {
		switch statement := statement.(type) {
		case *program.Resource:
			for _, argument := range statement.Arguments {
				size += termSize(argument.Value)
			}
			if statement.Inputs != nil {
				values = append(values, statement.Inputs)
			}
		case *program.Let:
			local := piece{statement, s.fit(termSize(statement.Value), nil, statement.Path)}
			size, locals = size+local.size, append(locals, local)
		case *program.Check:
			size += termSize(statement.Fails) + termSize(statement.Message)
		}
	}
	for _, output := range p.Outputs {
		values = append(values, output.Value)
	}
	valuesSize, objects := s.measure(values)
	s.fit(size+valuesSize, append(objects, locals...), nil)
	return s.apart, s.diagnostics
}

func termSize(t term.Term) int { return (termBytes(t) + expressionBytes - 1) / expressionBytes }

// termBytes leaves out the bodies of lambdas, which are methods of their own.
func termBytes(t term.Term) int {
	inside, size := term.Children(t), stepBytes
	switch t := t.(type) {
	case *term.Apply:
		inside = term.Outputs(t.Awaits)
	case *term.Loop:
		inside = t.Terms()
	case *term.Try, *term.Can:
		return len(inside) * expressionBytes
	case *term.Convert:
		size = conversionBytes
	case *term.List, *term.Map:
		size += len(inside) * stepBytes
	case *term.Null, *term.Bool, *term.Numeral, *term.String, *term.Pattern, *term.Construct, *term.Template, *term.Read, *term.Output,
		*term.StackOutput, *term.Export, *term.Field, *term.Member, *term.Index, *term.Operation, *term.Conditional, *term.Call, *term.All, *term.Secret, *term.Unsecret:
	}
	for _, child := range inside {
		size += termBytes(child)
	}
	return size
}

// fit moves out the largest pieces of a method until the rest suit it, and returns their size.
func (s *splitter) fit(size int, pieces []piece, path model.Path) int {
	slices.SortStableFunc(pieces, func(a, b piece) int { return cmp.Compare(b.size, a.size) })
	for _, largest := range pieces {
		if size <= methodBudget || largest.size <= objectSize {
			break
		}
		s.apart[largest.node] = true
		size -= largest.size - objectSize
	}
	switch {
	case size > methodLimit:
		s.diagnostics = append(s.diagnostics, model.Errorf(path, "This is more than one Java method can hold. Load the longest lists and maps from a file."))
	case size > methodBudget:
		s.diagnostics = append(s.diagnostics, model.Warningf(path, "This may be more than one Java method can hold. If javac says so, load the longest lists and maps from a file."))
	}
	return size
}

func (s *splitter) measure(values []program.Expr) (size int, pieces []piece) {
	for _, x := range values {
		innerSize, innerPieces := s.measure(children(x))
		if object, ok := x.(*program.Object); ok {
			whole := piece{object, objectSize + s.fit(innerSize, innerPieces, object.Path)}
			size, pieces = size+whole.size, append(pieces, whole)
		} else if computed, ok := x.(*program.Computed); ok {
			size += termSize(computed.Term)
		} else {
			size, pieces = size+1+innerSize, append(pieces, innerPieces...)
		}
	}
	return size, pieces
}

func children(x program.Expr) (all []program.Expr) {
	program.EachChild(x, func(child program.Expr) { all = append(all, child) })
	return all
}
