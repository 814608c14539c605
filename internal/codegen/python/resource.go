package python

import (
	"strings"

	"formwork/internal/codegen/program"
	"formwork/internal/codegen/python/syntax"
	"formwork/internal/model"
)

func (p *printer) resource(resource *program.Resource) {
	instance := func() syntax.Expr { return p.instance(resource) }
	name := p.bound[resource.Binding].name
	switch {
	case resource.Each == nil && resource.Used:
		p.page.Assign(name, nil, instance())
	case resource.Each == nil:
		p.page.Do(instance())
	case !resource.Used:
		p.forEach(resource.Each, func() { p.page.Do(instance()) })
	case resource.Key != nil:
		p.page.Assign(name, nil, p.mapOfRounds(resource.Each, resource.Key, instance))
	default:
		p.page.Assign(name, nil, p.listOfRounds(resource.Each, instance))
	}
	p.schema = &model.Schema{}
}

// azure_native.resources.ResourceGroup("group", location=location)
// aws.s3.Bucket.get("logs", id="logs-1234")
// aws.ec2.get_vpc_output(default=True)
func (p *printer) instance(resource *program.Resource) syntax.Expr {
	if resource.Component != nil {
		return p.componentCall(resource)
	}
	if p.schema = resource.Schema; p.schema.Overlay {
		p.refuse(resource.Path,
			"The Python SDK has a hand-written class for this resource, which its schema only approximates. Adapt the code to that class, or use another resource.")
	}
	definition := &p.schema.Definition
	if p.schema.Lookup {
		arguments := append(p.arguments(resource.Inputs, fieldName), p.opts("InvokeOptions", &resource.Options)...)
		function := functionName(definition)
		if resource.IsCalledAtOnce() {
			function = strings.TrimSuffix(function, "_output")
		}
		return p.inSDK(definition, function).CallWith(arguments...).Tall(true)
	}
	function := p.inSDK(definition, className(definition))
	keyword := func(name string) string { return PropertyName(p.schema, definition, &model.Property{Name: name}) }
	arguments := append(syntax.Plain(p.term(resource.InstanceName).AsLabel()), p.arguments(resource.Inputs, keyword)...)
	if existing := resource.Options.ExistingID; existing != nil {
		id := p.value(existing)
		if program.IsSecret(existing) { // the runtime fails on an ID that is secret
			id = p.pulumi("Output.unsecret").Call(id)
		}
		function, arguments = function.Dot("get"), append(arguments, syntax.Keyword("id", id))
	}
	arguments = append(arguments, p.opts("ResourceOptions", &resource.Options)...)
	return function.CallWith(arguments...).Tall(len(arguments) > 1)
}
