package python

import (
	"formwork/internal/codegen/program"
	"formwork/internal/codegen/python/syntax"
	"formwork/internal/model"
)

func (p *printer) resource(resource *program.Resource) {
	p.schema = resource.Schema
	if resource.Schema.Overlay {
		p.refuse(resource.Path,
			"The Python SDK has a hand-written class for this resource, which its schema only approximates. Adapt the code to that class, or use another resource.")
	}
	code := p.instance(resource)
	p.page.Gap()
	p.page.Span(resource.Path, func() {
		p.page.Comment("#", resource.Comment)
		if resource.Used {
			p.page.Assign(p.names[resource.Binding], nil, code)
		} else {
			p.page.Do(code)
		}
	})
}

// azure_native.resources.ResourceGroup("group", location=location)
// aws.s3.Bucket.get("logs", id="logs-1234")
// aws.ec2.get_vpc_output(default=True)
func (p *printer) instance(resource *program.Resource) syntax.Expr {
	definition := &p.schema.Definition
	if p.schema.Lookup {
		arguments := append(p.arguments(resource.Inputs, fieldName), p.opts("InvokeOptions", &resource.Options)...)
		return p.declared(definition, functionName(definition)).CallWith(arguments...).Tall(true)
	}
	function := p.declared(definition, className(definition))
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
