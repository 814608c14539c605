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
	code, steps := p.names.variables[reference.Variable], reference.Steps
	var last model.Access
	if reference.Resource != nil {
		last, steps = steps[0], steps[1:]
		code = p.names.resources[reference.Resource] + access(last.Key)
	} else {
		last.Type = reference.Variable.Type
	}
	for len(steps) > 0 && (!reference.Deferred || lifts(last, steps[0])) {
		last, steps = steps[0], steps[1:]
		code += step(last)
	}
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
	if body == "v" {
		return layout.Code{Head: code, Hang: true, Chain: !strings.Contains(code, "[")}
	}
	call := layout.Call(code+".apply", layout.Text("(v) => ", body))
	call.Hang = true
	return call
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
