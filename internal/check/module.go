package check

import (
	"strings"

	"github.com/zclconf/go-cty/cty"

	"formwork/internal/blueprint"
	"formwork/internal/expr"
	"formwork/internal/expr/funcs"
	"formwork/internal/model"
)

// What each item and each value of a module costs in each of its calls.
const (
	itemSteps  = 100
	valueSteps = 20
)

// call returns what is known inside one instance of a module's call, or nil when its files are not at hand.
func (p *pass) call(resource *model.Resource, f *frame) *Info {
	if p.modules == nil || p.mode == literally {
		return nil
	}
	module, err := p.modules(resource)
	if err != nil {
		p.passOver(f, expr.Gap("it cannot be read ("+err.Error()+")"))
	}
	if module == nil {
		return nil
	}
	if p.reachedOut = true; module.static == nil {
		module.static = p.info(module.Scope, module.Modules)
		module.static.Module = module
	}
	if p.mode == typesOnly {
		return module.static
	}
	project := module.Scope.Project
	items := len(project.Variables) + len(project.Locals) + len(project.Resources) + len(project.Outputs)
	if !p.budget.Spend(itemSteps*(1+items) + valueSteps*module.Weight) {
		p.passOver(f, expr.TooCostly)
		return nil
	}
	// The pass for types does not depend on the inputs, so all calls of a module share it.
	module.static.Secrets()
	called := *module.static
	called.values = called.newPass(withValues)
	called.values.isUncertain = f.isUncertain
	called.values.given = func(variable string) (result, bool) {
		if blueprint.External(p.Scope, resource, variable).IsSet() {
			return unknown(cty.DynamicPseudoType, fromElsewhere), true
		}
		input := resource.Inputs.Field(variable)
		given := p.value(input, f).usable()
		origins := []origin{{input: variable}}
		for _, o := range given.origins[:min(len(given.origins), maxOrigins-1)] {
			origins = append(origins, origin{words: o.words})
		}
		if !hasExpression(input) {
			origins[0].words = "the input " + variable + " of " + p.Scope.Address(f.item).String()
		}
		given.origins = origins
		return given, input.IsSet()
	}
	return &called
}

// passOver warns that nothing inside a called module is checked, so that nobody takes its rules to have passed.
func (p *pass) passOver(f *frame, because expr.Gap) {
	skipped := model.Warningf(model.ValuePath(f.item), "What is inside the module is not checked, because %s.", because)
	skipped.Gap, p.reachedOut = model.UndecidedRuleGap, true
	f.find(skipped, result{})
}

// outputs returns the object that a reference to one instance of a call gives.
func (p *pass) outputs(schema *model.Schema, called *Info) cty.Value {
	attributes := make(map[string]cty.Value, len(schema.Outputs))
	for _, output := range schema.Outputs {
		attributes[output.Name] = cty.DynamicVal
	}
	if called != nil {
		inner := called.types
		if p.mode == withValues {
			inner = called.values
		}
		for i, output := range called.Scope.Project.Outputs {
			attributes[output.Name] = inner.record(model.ItemPath(model.OutputsKey, i)).Value
		}
	}
	for _, output := range schema.Outputs {
		if output.Secret {
			attributes[output.Name] = attributes[output.Name].Mark(funcs.Sensitive)
		}
	}
	return cty.ObjectVal(attributes)
}

// WithoutInstances returns the Info for a call that has no instances. It has types, but no values.
func (i *Info) WithoutInstances() *Info {
	uncalled := *i
	uncalled.values = uncalled.newPass(withValues)
	uncalled.values.isUncalled = true
	return &uncalled
}

// ReachedOut reports whether anything that has been worked out needed the project's Surroundings.
func (i *Info) ReachedOut() bool { return i.reachedOut }

func (p *pass) noteCalls(expression *expr.Expression) {
	for _, call := range expression.Calls {
		_, isLarge := p.Functions[call.Name]
		p.reachedOut = p.reachedOut || isLarge || p.Files != nil && strings.Contains(call.Name, "file")
	}
}
