package typescript

import (
	"slices"
	"strconv"

	"formwork/internal/codegen/layout"
	"formwork/internal/codegen/program"
	"formwork/internal/model"
)

func (p *printer) resource(resource *program.Resource) {
	p.schema = resource.Schema
	if resource.Schema.Overlay {
		p.diagnostics = append(p.diagnostics, model.Errorf(resource.Path,
			"The TypeScript SDK has a hand-written class for this resource, which its schema only approximates. Adapt the code to that class, or use another resource."))
	}
	var code layout.Code
	switch {
	case resource.Schema.Lookup:
		code = p.lookup(resource)
	case resource.Options.ExistingID != nil:
		code = p.existing(resource)
	default:
		code = p.constructed(resource)
	}
	if resource.Used {
		code.Label = "const " + p.names.resources[resource] + " = "
	}
	code.Hang = code.Hang && resource.Used
	p.page.Gap()
	p.page.Span(resource.Path, func() {
		p.comment(resource.Comment)
		p.page.Print(code, ";")
	})
}

// new azureNative.resources.ResourceGroup("group", { … })
func (p *printer) constructed(resource *program.Resource) layout.Code {
	arguments := []layout.Code{layout.Text(quote(resource.LogicalName))}
	inputs, options := p.object(resource.Inputs, p.input), p.options(&resource.Options)
	if len(options.Items) > 0 {
		arguments = append(arguments, inputs, options)
	} else if p.needsInputs(resource) {
		arguments = append(arguments, inputs)
	}
	return call("new "+p.sdkName(&resource.Schema.Definition), arguments...)
}

func (p *printer) needsInputs(resource *program.Resource) bool {
	isRequired := func(property *model.Property) bool { return property.Required }
	return len(resource.Inputs.Fields) > 0 || slices.ContainsFunc(p.schema.Properties, isRequired)
}

// aws.s3.Bucket.get("logs", "logs-1234")
func (p *printer) existing(resource *program.Resource) layout.Code {
	id := p.value(resource.Options.ExistingID)
	if program.IsSecret(resource.Options.ExistingID) { // the runtime fails on an ID that is secret
		id = call(p.pulumi("unsecret"), id)
	}
	arguments := []layout.Code{layout.Text(quote(resource.LogicalName)), id}
	if options := p.options(&resource.Options); len(options.Items) > 0 {
		if p.schema.GetTakesState {
			arguments = append(arguments, layout.Text("undefined"))
		}
		arguments = append(arguments, options)
	}
	return call(p.sdkName(&resource.Schema.Definition)+".get", arguments...)
}

// aws.ec2.getVpcOutput({ … })
func (p *printer) lookup(resource *program.Resource) layout.Code {
	function := p.names.packages[p.schema.Package.Name] + functionPath(p.schema.Package, &p.schema.Definition)
	if !p.needsInputs(resource) {
		return call(function)
	}
	return call(function, p.object(resource.Inputs, p.argument))
}

// { dependsOn: [group], protect: true }
func (p *printer) options(options *program.Options) layout.Code {
	code := layout.Code{Head: "{", Tail: "}", Tall: true}
	add := func(option, key string, value layout.Code) {
		value.Path = options.Path.Key(option)
		code.Items = append(code.Items, p.property(key, value))
	}
	dependencies, ignored := layout.Code{Head: "[", Tail: "]"}, layout.Code{Head: "[", Tail: "]"}
	for _, resource := range options.DependsOn {
		dependencies.Items = append(dependencies.Items, layout.Text(p.names.resources[resource]))
	}
	for _, input := range options.IgnoreChanges {
		ignored.Items = append(ignored.Items, layout.Code{Head: quote(input.Text), Path: input.Path})
	}
	if len(dependencies.Items) > 0 {
		add(model.DependsOn, "dependsOn", dependencies)
	}
	if options.Protect != nil {
		add(model.Protect, "protect", p.value(options.Protect))
	}
	if len(ignored.Items) > 0 {
		add(model.IgnoreChanges, "ignoreChanges", ignored)
	}
	if options.CreateBeforeDestroy != nil {
		add(model.CreateBeforeDestroy, "deleteBeforeReplace", layout.Text(strconv.FormatBool(!options.CreateBeforeDestroy.Value)))
	}
	if options.ImportID != nil {
		add(model.ImportID, "import", p.value(options.ImportID))
	}
	return code
}
