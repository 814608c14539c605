package typescript

import (
	"slices"

	"formwork/internal/codegen/program"
	"formwork/internal/codegen/scaffold"
	"formwork/internal/codegen/term"
	"formwork/internal/codegen/typescript/js"
)

// inputsAndOptions prints a constructor's arguments. The inputs that the runtime would drop go in an option:
//
//	transforms: [tf.sendInputs("rule", { id: "r-1" })]
func (p *printer) inputsAndOptions(resource *program.Resource) (inputs, options *js.Expr) {
	sent, unsent, set := *resource.Inputs, *resource.Inputs, resource.Options
	sent.Fields, unsent.Fields = nil, nil
	for _, field := range resource.Inputs.Fields {
		if scaffold.IsUnsent(field) {
			unsent.Fields = append(unsent.Fields, field)
		}
		// The constructor insists on a required input, although it does not send it.
		if !scaffold.IsUnsent(field) || field.Property.Required {
			sent.Fields = append(sent.Fields, field)
		}
	}
	if inputs = p.object(&sent, p.resourceInput); len(unsent.Fields) == 0 {
		return inputs, p.options(&set)
	}
	// The engine sees a transform's values, but not where they came from.
	for _, t := range program.TermsIn(&unsent) {
		term.Walk(t, func(inner term.Term) {
			read, isRead := inner.(*term.Read)
			if !isRead {
				return
			}
			if r := p.resources[read.Binding]; r != nil && (r.Component != nil || !r.Schema.Lookup) && !slices.Contains(set.DependsOn, r) {
				set.DependsOn = append(slices.Clip(set.DependsOn), r)
			}
		})
	}
	transform := p.helper("sendInputs").Call(p.logicalName(resource), p.object(&unsent, p.resourceInput))
	return inputs, p.options(&set, js.Property("transforms", js.Array(transform)))
}
