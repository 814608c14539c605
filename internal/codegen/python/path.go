package python

import (
	"slices"
	"strings"

	"formwork/internal/codegen/python/syntax"
	"formwork/internal/codegen/term"
)

// pathOf returns the steps of an Apply that only reads a part of one Output's value, if it is one.
func pathOf(t *term.Apply) (steps []term.Term, isPath bool) {
	if len(t.Awaits) > 1 {
		return nil, false
	}
	awaited := t.Awaits[0].Binding
	for step := unwidened(t.Body); ; step = term.Children(step)[0] {
		_, isField := step.(*term.Field)
		member, isMember := step.(*term.Member)
		index, isIndex := step.(*term.Index)
		convert, isConvert := step.(*term.Convert)
		switch read, isRead := step.(*term.Read); {
		case isRead:
			slices.Reverse(steps)
			return steps, read.Binding == awaited
		case isField, isMember && !member.Field.Optional, isIndex && !term.MayFail(index.Key) && !term.Reads(index.Key, awaited) && !mayCountFromEnd(index):
			steps = append(steps, step)
		case isConvert && len(steps) > 0 && convert.Type().Kind == convert.Of.Type().Kind: // the next step fails on None by itself
		default:
			return nil, false
		}
	}
}

// withoutIdleApply returns the Output of an Apply that does nothing to it in Python.
func withoutIdleApply(t term.Term) term.Term {
	if apply, isApply := t.(*term.Apply); isApply {
		if steps, isPath := pathOf(apply); isPath && len(steps) == 0 {
			return apply.Awaits[0].Output
		}
	}
	return t
}

// outputMembers are the names that an Output answers itself, instead of reading them from its value.
var outputMembers = strings.Fields(`
	all apply concat format from_input future get is_known is_secret json_dumps json_loads resources secret unsecret`)

// follow takes the steps on the Output itself, which hands them on to its value, as in `api.configuration.ingress.fqdn`.
func (p *printer) follow(output syntax.Expr, steps []term.Term) syntax.Expr {
	for _, step := range steps {
		if index, isIndex := step.(*term.Index); isIndex {
			output = output.Index(p.term(index.Key).AsLabel())
		} else if member, isMember := step.(*term.Member); isMember {
			output = output.Index(syntax.String(member.Field.Name).AsLabel())
		} else if name := fieldName(step.(*term.Field).Property.Name); slices.Contains(outputMembers, name) || strings.HasPrefix(name, "_") {
			output = applied(output, p.use("attrgetter").Call(syntax.String(name)))
		} else {
			output = output.Dot(name)
		}
	}
	return output
}
