package check

import (
	"errors"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"formwork/internal/expr"
	"formwork/internal/model"
)

// OfInputs evaluates an expression that reads the inputs of a module's call as `var.NAME`. An input that is not set has
// its default, or else null. The value is nil while it is not known, as when a required input is blank, or when it is secret.
func (i *Info) OfInputs(call model.Path, expression string) (*model.Value, error) {
	parsed, resource, p := i.Cache.parse(expression), i.Scope.ResourceAt(call), i.values
	schema := i.Scope.Schemas.For(resource)
	if parsed.expression == nil {
		return nil, errors.New("this is not one expression")
	} else if schema == nil {
		return nil, nil
	}
	// In a repeated call, an input that reads count or each is unknown here.
	f, inputs := &frame{item: call, record: &record{}}, slot{schema: schema, of: schema.TypeAt(nil)}
	stranger := ""
	names := func(reference hcl.Traversal) (expr.Result, int) {
		address, steps := addressIn(reference)
		property := schema.Property(address.Label)
		if address.Prefix != model.VariableAddress || property == nil {
			stranger = address.String()
			return expr.Unknown(afterAnError), len(reference)
		}
		v := resource.Inputs.Field(property.Name)
		if !v.IsSet() && !property.Required {
			if v = property.Default; v == nil {
				v = model.NewNull()
			}
		}
		given := p.value(v, f).usable()
		converted := p.evaluator.Convert(given.Value, expr.Constraint{Type: p.shapes.of(inputs.property(property.Name), true).Type})
		converted.Gap, converted.Sensitive = converted.Gap.Or(given.Gap), given.Sensitive || property.Secret
		return converted, steps
	}
	var r expr.Result
	p.budget.Lend(stepsPerValue, func() { r = p.evaluator.Evaluate(parsed.expression, names) })
	switch {
	case stranger != "":
		return nil, errors.New(stranger + " is no input of the module")
	case r.Err != nil:
		return nil, errors.New(describeError(r.Err))
	case !r.Value.IsWhollyKnown() || r.Sensitive && r.Value.Type() != cty.Bool:
		return nil, nil
	}
	return asEntered(r.Value, anywhere), nil
}
