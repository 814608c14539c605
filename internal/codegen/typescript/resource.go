package typescript

import (
	"formwork/internal/codegen/program"
	"formwork/internal/codegen/term"
	"formwork/internal/codegen/typescript/js"
)

// const subnets: aws.ec2.Subnet[] = [];
// for (let index = 0; index < 3; index++) { subnets.push(…); }
func (p *printer) resource(resource *program.Resource) js.Statement {
	p.schema = resource.Schema
	name := p.names[resource.Binding]
	switch {
	case resource.Each == nil && resource.Used:
		return js.Const(name, nil, p.instance(resource))
	case resource.Each == nil:
		return js.Do(p.instance(resource))
	case !resource.Used:
		return p.repeat(resource.Each, func() js.Statement { return js.Do(p.instance(resource)) })
	case resource.Key == nil:
		return js.Sequence(js.Const(name, p.typeOf(resource.Binding.Type), js.Array()),
			p.repeat(resource.Each, func() js.Statement { return js.Do(js.Name(name).Method("push", p.instance(resource))) }))
	}
	return js.Sequence(js.Const(name, p.typeOf(resource.Binding.Type), js.Object()),
		p.repeat(resource.Each, func() js.Statement { return js.Assign(js.Name(name).Index(p.term(resource.Key)), p.instance(resource)) }))
}

func (p *printer) instance(resource *program.Resource) *js.Expr {
	if resource.Component != nil {
		return p.called(resource)
	}
	if resource.Schema.Overlay {
		p.errorf(resource.Path,
			"The TypeScript SDK has a hand-written class for this resource, which its schema only approximates. Adapt the code to that class, or use another resource.")
	}
	switch {
	case resource.Schema.Lookup:
		return p.lookup(resource)
	case resource.Options.ExistingID != nil:
		return p.existing(resource)
	}
	return p.constructed(resource)
}

func (p *printer) logicalName(resource *program.Resource) *js.Expr {
	if name, isLiteral := resource.InstanceName.(*term.String); isLiteral {
		return js.String(name.Text)
	}
	return p.term(resource.InstanceName)
}

func withOptions(arguments []*js.Expr, options *js.Expr) []*js.Expr {
	if options == nil {
		return arguments
	}
	return append(arguments, options)
}

// new azureNative.resources.ResourceGroup("group", { … })
func (p *printer) constructed(resource *program.Resource) *js.Expr {
	arguments := []*js.Expr{p.logicalName(resource)}
	inputs, options := p.inputsAndOptions(resource)
	if resource.WholeInputs != nil {
		inputs = js.Name(p.names[resource.WholeInputs.Binding])
	}
	if options != nil || resource.NeedsInputs() || resource.WholeInputs != nil {
		arguments = append(arguments, inputs)
	}
	return p.sdkName(p.schema, &p.schema.Definition).New(withOptions(arguments, options)...)
}

// aws.s3.Bucket.get("logs", "logs-1234")
func (p *printer) existing(resource *program.Resource) *js.Expr {
	id := p.value(resource.Options.ExistingID)
	if program.IsSecret(resource.Options.ExistingID) { // the runtime fails on an ID that is secret
		id = p.pulumi("unsecret").Call(id)
	}
	arguments, options := []*js.Expr{p.logicalName(resource), id}, p.options(&resource.Options)
	if options != nil && p.schema.GetTakesState {
		arguments = append(arguments, js.Undefined)
	}
	return p.sdkName(p.schema, &p.schema.Definition).Method("get", withOptions(arguments, options)...)
}

// aws.ec2.getVpcOutput({ … })
func (p *printer) lookup(resource *program.Resource) *js.Expr {
	var arguments []*js.Expr
	options := p.options(&resource.Options)
	// The options of a function that declares no inputs come first.
	if resource.NeedsInputs() || options != nil && p.schema.TakesArguments() {
		arguments = append(arguments, p.object(resource.Inputs, p.argument))
	}
	module, function := p.sdk(p.schema.Package, &p.schema.Definition), functionName(p.schema.Name())
	if isAwaited(resource) {
		return js.Await(module.Method(function, withOptions(arguments, options)...))
	}
	return module.Method(function+"Output", withOptions(arguments, options)...)
}

func isAwaited(resource *program.Resource) bool {
	return resource.Component == nil && resource.IsCalledAtOnce()
}
