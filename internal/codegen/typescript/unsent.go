package typescript

import (
	"slices"

	"formwork/internal/codegen/layout"
	"formwork/internal/codegen/program"
	"formwork/internal/codegen/scaffold"
)

// A resource's children run its transforms too, so this one goes by the name.
const sendInputsDefinition = `// The runtime drops inputs called id or urn, so this has the engine put them back.
function sendInputs(to: string, inputs: object): pulumi.ResourceTransform {
  // Under the Automation API, secrets stay secret only in the program's own context.
  const serialize = AsyncResource.bind(pulumi.runtime.serializeProperties);
  return async ({ name, props, opts }) =>
    name === to
      ? { props: await serialize(name, { ...props, ...inputs }), opts }
      : undefined;
}`

// inputsAndOptions prints a constructor's arguments. The inputs that the runtime would drop go in an option:
//
//	transforms: [sendInputs("rule", { id: "r-1" })]
func (p *printer) inputsAndOptions(resource *program.Resource) (inputs, options layout.Code) {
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
	// The engine sees a transform's values, but not where they came from.
	program.Walk(&unsent, func(e program.Expr) {
		if r, isReference := e.(*program.Reference); isReference && r.Resource != nil && !r.Resource.Schema.Lookup && !slices.Contains(set.DependsOn, r.Resource) {
			set.DependsOn = append(slices.Clip(set.DependsOn), r.Resource)
		}
	})
	inputs, options = p.object(&sent, p.input), p.options(&set)
	if len(unsent.Fields) > 0 {
		p.sendsInputs, p.usesPulumi = true, true
		transform := call("sendInputs", layout.Plain(quote(resource.LogicalName)), p.object(&unsent, p.input))
		transform.Hang = false
		options.Items = append(options.Items, p.property("transforms", layout.Code{Head: "[", Tail: "]", Items: []layout.Code{transform}}))
	}
	return inputs, options
}
