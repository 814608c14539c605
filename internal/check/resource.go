package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"formwork/internal/expr"
	"formwork/internal/expr/funcs"
	"formwork/internal/hclfile"
	"formwork/internal/model"
)

// Instance is one of those that a resource or a module's call has.
type Instance struct {
	// Inputs are the resource's inputs, with each expression replaced by its value and each dynamic block written out.
	// When there are no expressions, this is the same pointer as in the project.
	Inputs *model.Value
	// Called is what is known inside the module, or nil.
	Called *Info

	repetition
	traces map[string]trace
}

// Key tells the instance from the others, as in `[0]` or `["a"]`. It is empty for the only one, and for one that stands for all.
func (in *Instance) Key() string { return in.key }

// KeyText returns the instance's count.index or each.key. It is not known for one that stands for all.
func (in *Instance) KeyText() (text string, isKnown bool) {
	if in.key == "" {
		return "", false
	}
	index, _ := in.index.Unmark()
	if !index.IsKnown() || index.IsNull() || !index.Type().IsPrimitiveType() {
		return "", false
	}
	return hclfile.Primitive(index).Literal(), true
}

func (p *pass) instances(f *frame) (all []*Instance) {
	resource := p.Scope.ResourceAt(f.item)
	schema := cmp.Or(p.Scope.Schemas.For(resource), noSchema)
	inputs, size := anywhere, 0
	if schema != noSchema {
		inputs = slot{schema: schema, of: &model.Type{Kind: model.ObjectType, Token: schema.Token}}
	}
	repetitions := p.repetitions(resource, f)
	if len(repetitions) > 1 {
		size = instanceValues
		resource.Inputs.Walk(func(*model.Value) { size++ })
	}
	isTooCostly := !p.budget.Spend(instanceSteps*size*len(repetitions)) && len(repetitions) > 1
	if isTooCostly || p == p.supposing && len(repetitions) == 0 {
		repetitions, _ = p.repeated(model.RepeatOptions[resource.RepeatedBy()], unknown(cty.DynamicPseudoType, expr.TooCostly), f)
	}
	for _, each := range repetitions {
		r := &resolver{pass: p}
		instance := &Instance{Inputs: resource.Inputs, repetition: each}
		if p.mode == withValues {
			r.traces = map[string]trace{}
		}
		if hasExpression(resource.Inputs) {
			// Unlike other values of no known type, a resource's inputs go by key.
			inputs.of = &model.Type{Kind: model.ObjectType, Token: schema.Token}
			instance.Inputs, instance.traces = r.entries(resource.Inputs, inputs, model.ValuePath(f.item), nil, each.frame), r.traces
		}
		if resource.IsModule() {
			instance.Called = p.call(resource, each.frame)
		}
		all = append(all, instance)
	}
	return all
}

// resource returns what a reference to a whole resource or call gives.
func (p *pass) resource(item model.Path) result {
	declared := p.Scope.ResourceAt(item)
	schema := p.Scope.Schemas.For(declared)
	if p.mode == literally || schema == nil || !(slot{schema: schema}).isTerraforms() {
		return unknown(cty.DynamicPseudoType, p.later(item))
	}
	r := p.record(item)
	if r.Gap == inACircle || r.Gap == expr.TooCostly {
		return p.together(declared, []*Instance{{repetition: repetition{index: cty.DynamicVal}}}, item)
	}
	if r.Value == cty.NilVal {
		// Modules may read each other's outputs, and then this one is asked for again before it is done.
		r.Gap = inACircle
		r.result = p.together(declared, r.instances, item)
	}
	return r.result
}

func (p *pass) later(item model.Path) expr.Gap {
	return expr.Gap("it refers to " + p.Scope.Address(item).String() + ", which is known only at deployment")
}

// together returns the instances as Terraform holds them: alone, in a list or in a map.
func (p *pass) together(declared *model.Resource, instances []*Instance, item model.Path) result {
	all := result{Result: expr.Result{Gap: p.later(item)}, doubt: p.Doubt(item)}
	if p.mode == withValues {
		all.origins = []origin{{words: p.Scope.Address(item).String(), isResource: true}}
	}
	objects := make([]cty.Value, len(instances))
	for i, instance := range instances {
		objects[i] = p.object(declared, instance)
	}
	switch option := declared.RepeatedBy(); {
	case option == "":
		all.Value = objects[0]
	case len(instances) == 1 && instances[0].standsForAll() && option == model.CountOption:
		all.Value = cty.UnknownVal(cty.List(objects[0].Type()))
	case len(instances) == 1 && instances[0].standsForAll():
		all.Value = cty.UnknownVal(cty.Map(objects[0].Type()))
	case option == model.CountOption:
		all.Value = cty.TupleVal(objects)
	default:
		byKey := map[string]cty.Value{}
		for i, instance := range instances {
			key, _ := instance.index.Unmark()
			if !key.IsKnown() {
				return unknown(cty.DynamicPseudoType, all.Gap)
			}
			byKey[key.AsString()] = objects[i]
		}
		all.Value = cty.ObjectVal(byKey)
	}
	return all
}

// object returns one instance's attributes. Those that repeat its inputs are known, as they are in a plan.
func (p *pass) object(declared *model.Resource, instance *Instance) cty.Value {
	schema := p.Scope.Schemas.For(declared)
	if schema.TerraformModule != nil {
		return p.outputs(schema, instance.Called)
	}
	attributes := make(map[string]cty.Value, len(schema.Outputs))
	for _, output := range schema.Outputs {
		attributes[output.Name] = p.attribute(declared, instance, outputSlot(schema, output))
	}
	p.budget.Spend(len(attributes))
	return cty.ObjectVal(attributes)
}

func outputSlot(schema *model.Schema, output *model.Property) slot {
	s := slot{schema: schema, of: output.Type, name: output.Name, isSecret: output.Secret}
	if schema.Terraform != nil {
		s.field, _ = schema.Terraform.Output(schema.Token, output.Name)
	}
	return s
}

// repeatsInputs reports whether a resource's attributes will equal the inputs of the same names.
// That is not so for a data source, whose inputs are filters, nor for a resource with ignore_changes.
func repeatsInputs(declared *model.Resource, schema *model.Schema) bool {
	return schema.TerraformKind != model.TerraformData && !declared.Options.Field(model.IgnoreChanges).IsSet() &&
		!slices.ContainsFunc(declared.Kept, func(kept model.Entry) bool { return strings.Contains(kept.Value.Text, "ignore_changes") })
}

func (p *pass) attribute(declared *model.Resource, instance *Instance, s slot) cty.Value {
	t := p.shapes.of(s, false).Type
	v := cty.UnknownVal(t)
	// An object's fields are partly the provider's to fill in.
	input := declared.Inputs.Field(s.name)
	isPlainInput := input.IsSet() && s.of.Innermost().IsPrimitive() && s.schema.Property(s.name) != nil
	if isPlainInput && p.mode == withValues && instance.frame != nil && repeatsInputs(declared, s.schema) {
		given := p.evaluator.Convert(p.value(input, instance.frame).usable().Value, expr.Constraint{Type: t})
		if bare, _ := given.Value.Unmark(); given.Gap == "" && !bare.IsNull() {
			v = given.Value
		}
	}
	if s.isSecret {
		return v.Mark(funcs.Sensitive)
	}
	return v
}

// output evaluates a model.Reference to a resource. If it leads nowhere, the validator reports that.
func (p *pass) output(item, reference model.Path) result {
	declared := p.Scope.ResourceAt(item)
	referent, _ := p.Scope.Resolve(reference)
	switch {
	case p.mode == literally || referent == nil || referent.Schema == nil || declared.RepeatedBy() != "":
		return unknown(cty.DynamicPseudoType, atDeployment)
	case declared.IsModule():
		return p.inside(p.resource(item), reference[1:])
	}
	s, r := outputSlot(referent.Schema, referent.Steps[0].Property), result{Result: expr.Result{Gap: atDeployment}, doubt: p.Doubt(item)}
	// Pulumi may add to a name that it is given, so only Terraform's types repeat their inputs.
	if p.mode == withValues && s.isTerraforms() && s.of.Innermost().IsPrimitive() && declared.Inputs.Field(s.name).IsSet() {
		if instances := p.record(item).instances; len(instances) == 1 {
			r.Value, r.origins = p.attribute(declared, instances[0], s), []origin{{words: p.Scope.Address(item).String() + "." + s.name}}
			r.Sensitive = isSensitive(r.Value)
			return p.inside(r, reference[2:])
		}
	}
	for _, access := range referent.Steps[1:] {
		if s.of.Kind == model.ObjectType {
			s = s.property(access.Key)
		} else {
			s = s.with(access.Type)
		}
	}
	// The reference ends at the one item, and not at Terraform's list of it.
	if s.holdsOne() {
		s = s.with(s.of)
	}
	if r.Value, r.Sensitive = cty.UnknownVal(p.shapes.of(s, false).Type), referent.Secret; referent.Secret {
		r.Value = r.Value.Mark(funcs.Sensitive)
	}
	return r
}
