package check

import (
	"cmp"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"formwork/internal/blueprint"
	"formwork/internal/expr"
	"formwork/internal/expr/funcs"
	"formwork/internal/hclfile"
	"formwork/internal/model"
	"formwork/internal/tfconfig"
)

type constraint struct {
	expr.Constraint
	isReadable bool
}

func (p *pass) constraint(v *model.Variable) constraint {
	text := tfconfig.ConstraintOf(v)
	switch {
	case v.Untyped:
		return constraint{expr.Constraint{Type: cty.DynamicPseudoType}, true}
	case text == "":
		return constraint{expr.Constraint{Type: p.shapes.of(anywhere.with(v.ValueType()), true).Type}, true}
	}
	found, isKnown := p.constraints[text]
	if !isKnown {
		if parsed, err := hclfile.ExpressionIn(text); err == nil {
			p.budget.Lend(stepsPerValue, func() { found.Constraint, found.isReadable = p.evaluator.Constraint(parsed) })
		}
		p.constraints[text] = found
	}
	return found
}

// Variable returns a variable's value in force, and the type that Terraform gives each of its values.
func (i *Info) Variable(item model.Path) (expr.Result, expr.Constraint) {
	to := i.values.constraint(i.Scope.Project.VariableAt(item))
	if !to.isReadable {
		to.Constraint = expr.Constraint{Type: cty.DynamicPseudoType}
	}
	return i.values.record(item).Result, to.Constraint
}

func (p *pass) variable(f *frame) result {
	v := p.Scope.Project.VariableAt(f.item)
	to := p.constraint(v)
	if !to.isReadable {
		return unknown(cty.DynamicPseudoType, expr.Gap("Formwork cannot read the declaration of var."+v.Name))
	}
	r := unknown(to.Type.WithoutOptionalAttributesDeep(), atDeployment)
	if p.mode == withValues && !v.IsBuiltIn() {
		r = p.inForce(v, to, f)
	} else if v.Default.IsSet() {
		p.inspectConstant(v.Default, model.ValuePath(f.item), f)
		p.converted(p.value(v.Default, f), to, model.ValuePath(f.item), f)
	}
	if v.Secret {
		r.Value = r.Value.Mark(funcs.Sensitive)
	}
	r.Sensitive = r.Sensitive || v.Secret || tfconfig.IsEphemeral(v)
	return r
}

// inForce returns the value that a deployment of the project, as it stands, gives the variable.
func (p *pass) inForce(v *model.Variable, to constraint, f *frame) result {
	address, takesNull := p.Scope.Address(f.item).String(), !tfconfig.RefusesNull(v)
	given, isGiven := p.givenTo(v, to, f)
	if bare, _ := given.Value.Unmark(); isGiven && (takesNull || !bare.IsNull()) {
		return given
	}
	if v.Default.IsSet() {
		fallback := p.converted(p.value(v.Default, f), to, model.ValuePath(f.item), f)
		fallback.origins = []origin{{words: "the default of " + address}}
		return fallback
	}
	if p.given != nil {
		return unknown(to.Type.WithoutOptionalAttributesDeep(), expr.NotEntered)
	}
	return unknown(to.Type.WithoutOptionalAttributesDeep(), expr.Gap(address+" has no value yet"))
}

func (p *pass) givenTo(v *model.Variable, to constraint, f *frame) (r result, isGiven bool) {
	address := p.Scope.Address(f.item).String()
	_, deployment := blueprint.Deployment(p.Scope)
	switch row := deployment.Field(blueprint.InputValues).Field(v.Name); {
	case p.given != nil:
		if r, isGiven = p.given(v.Name); isGiven {
			// The caller reports a value of the wrong type, at its own field.
			r = p.converted(r, to, nil, f)
		}
		return r, isGiven
	case deployment.Field(blueprint.ExternalValues).Field(v.Name).IsSet():
		return unknown(to.Type.WithoutOptionalAttributesDeep(), fromElsewhere), true
	case row.IsSet():
		r = p.converted(p.value(row, f), to, nil, f)
		r.origins = []origin{{words: "the deployment's value for " + address}}
	case v.Value.IsSet():
		r = p.converted(p.value(v.Value, f), to, f.item.Key(model.ValueKey), f)
		r.origins = []origin{{words: "the value of " + address + p.inFile(f.item)}}
	default:
		return known(cty.DynamicVal), false
	}
	return r, true
}

// inFile returns " in FILE" for the file that gives a variable its value, or "".
func (p *pass) inFile(variable model.Path) string {
	if file := p.Scope.Project.ValuesFileOf(variable); file != "" {
		return " in " + file
	}
	return ""
}

// converted gives a value the variable's type. It reports a failure at path, unless that is nil.
func (p *pass) converted(r result, to constraint, path model.Path, f *frame) result {
	problem := ""
	if r.Err != nil {
		problem = describeFailure(r.Result)
	}
	r = r.usable()
	var converted expr.Result
	p.budget.Lend(stepsPerValue, func() { converted = p.evaluator.Convert(r.Value, to.Constraint) })
	if converted.Gap == expr.WrongType {
		problem = "This does not fit the variable's type" + whyNot(r.Value, to.Type) + "."
	}
	if problem != "" && path != nil {
		f.find(model.Errorf(path, "%s", problem), result{})
	}
	if converted.Value.Type() == cty.DynamicPseudoType && !converted.Value.IsKnown() && converted.Gap != "" {
		converted.Value = cty.UnknownVal(to.Type.WithoutOptionalAttributesDeep())
	}
	r.Value, r.Gap = converted.Value, cmp.Or(converted.Gap, r.Gap)
	return r
}

// whyNot returns ": REASON" when cty refuses a conversion, and otherwise "". The reason never quotes the value.
func whyNot(v cty.Value, to cty.Type) (reason string) {
	// cty panics on some collections of `any` whose items differ in type.
	defer func() { _ = recover() }()
	if _, err := convert.Convert(v, to); err != nil {
		return ": " + err.Error()
	}
	return ""
}
