package typescript

import (
	"slices"
	"strconv"
	"strings"

	"formwork/internal/codegen/layout"
	"formwork/internal/codegen/program"
	"formwork/internal/model"
)

// outputMembers are the names that an Output answers itself, instead of reading them from its value.
var outputMembers = strings.Fields(`
	allResources apply constructor deploymentOnlyModule doNotCapture get hasOwnProperty isKnown
	isPrototypeOf isSecret promise propertyIsEnumerable resources then toJSON toLocaleString toString valueOf`)

// reference reads as far as it can through the Output itself, and the rest in a callback:
//
//	group.name
//	api.configuration.apply((v) => v?.ingress?.fqdn)
//
// With definite, the result's type leaves out undefined, which typed inputs refuse.
func (p *printer) reference(reference *program.Reference, definite bool) layout.Code {
	code, last, steps := p.lifted(reference)
	body, absent := "v", isOptional(last)
	for _, next := range steps {
		if isOptional(last) {
			body += "?." + strings.TrimPrefix(step(next), ".")
		} else {
			body += step(next)
		}
		last, absent = next, absent || isOptional(next)
	}
	if absent && definite {
		body += "!"
	}
	if body == "v" && reference.OfStack {
		return call(p.names.resources[reference.Resource]+".getOutput", layout.Plain(quote(reference.Steps[0].Key)))
	}
	if body == "v" {
		return layout.Code{Head: code, Hang: true, Chain: !strings.Contains(code, "[")}
	}
	return call(code+".apply", layout.Plain(arrow, body))
}

// arrow starts the callback of an apply.
const arrow = "(v) => "

// method calls a method of the value that a reference yields, which must be there:
//
//	zones.join(", ")
//	api.zones.apply((v) => v!.join(", "))
func (p *printer) method(reference *program.Reference, name string, argument layout.Code) layout.Code {
	code, last, steps := p.lifted(reference)
	if !reference.Deferred {
		return call(code+"."+name, argument)
	}
	body := "v"
	for _, next := range append(slices.Clip(steps), model.Access{Step: model.Step{Key: name}}) {
		if isOptional(last) {
			body += "!"
		}
		body, last = body+step(next), next
	}
	return call(code+".apply", layout.Code{Head: arrow, Items: []layout.Code{layout.Call(body, argument)}})
}

// lifted returns the start of a reference that needs no callback, with its last step and those that remain.
func (p *printer) lifted(reference *program.Reference) (code string, last model.Access, steps []model.Access) {
	switch steps = reference.Steps; {
	case reference.Variable != nil:
		code, last.Type = p.names.variables[reference.Variable], reference.Variable.Type
	case reference.Resource.Schema.Lookup:
		code, last.Type = p.names.resources[reference.Resource], &model.Type{Kind: model.ObjectType}
	case reference.OfStack:
		last, steps = steps[0], steps[1:]
		code = p.names.resources[reference.Resource] + ".getOutput(" + quote(last.Key) + ")"
	default:
		last, steps = steps[0], steps[1:]
		code = p.names.resources[reference.Resource] + access(last.Key)
	}
	for len(steps) > 0 && (!reference.Deferred || lifts(last, steps[0])) {
		last, steps = steps[0], steps[1:]
		code += step(last)
	}
	return code, last, steps
}

// lifts reports whether an Output of what from yields has next as a typed member.
func lifts(from, next model.Access) bool {
	return !isOptional(from) && !isOptional(next) && !from.Type.IsUntyped() &&
		!slices.Contains(outputMembers, next.Key) && !strings.HasPrefix(next.Key, "__")
}

func isOptional(a model.Access) bool { return a.Property != nil && !a.Property.Required }

func step(a model.Access) string {
	if a.IsIndex {
		return "[" + strconv.Itoa(a.Index) + "]"
	}
	return access(a.Key)
}
