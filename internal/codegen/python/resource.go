package python

import (
	"formwork/internal/codegen/layout"
	"formwork/internal/codegen/program"
	"formwork/internal/model"
)

func (p *printer) resource(resource *program.Resource) {
	p.schema = resource.Schema
	if resource.Schema.Overlay {
		p.refuse(resource.Path,
			"The Python SDK has a hand-written class for this resource, which its schema only approximates. Adapt the code to that class, or use another resource.")
	}
	var code layout.Code
	if definition := &resource.Schema.Definition; resource.Schema.Lookup {
		// aws.ec2.get_vpc_output(default=True)
		code = layout.Call(p.module(definition)+functionName(definition), p.arguments(resource.Inputs, fieldName)...)
		if options := p.options(&resource.Options); len(options) > 0 {
			opts := layout.Call(p.pulumi("InvokeOptions"), options...)
			opts.Label = "opts="
			code.Items = append(code.Items, opts)
		}
		code.Tall = true
	} else {
		code = p.instance(resource)
	}
	if resource.Used {
		code.Label = p.names.resources[resource] + " = "
	}
	p.page.Gap()
	p.page.Span(resource.Path, func() {
		p.page.Comment("#", resource.Comment)
		p.statement(code)
	})
}

// azure_native.resources.ResourceGroup("group", location=location)
// aws.s3.Bucket.get("logs", id="logs-1234")
func (p *printer) instance(resource *program.Resource) layout.Code {
	function := p.module(&p.schema.Definition) + className(&p.schema.Definition)
	keyword := func(name string) string {
		return PropertyName(p.schema, &p.schema.Definition, &model.Property{Name: name})
	}
	arguments := append([]layout.Code{layout.Plain(quote(resource.LogicalName))}, p.arguments(resource.Inputs, keyword)...)
	if existing := resource.Options.ExistingID; existing != nil {
		id := p.value(existing)
		if program.IsSecret(existing) { // the runtime fails on an ID that is secret
			id = layout.Call(p.pulumi("Output.unsecret"), id)
		}
		id.Label = "id="
		function, arguments = function+".get", append(arguments, id)
	}
	if options := p.options(&resource.Options); len(options) > 0 {
		opts := layout.Call(p.pulumi("ResourceOptions"), options...)
		opts.Label, opts.Tall = "opts=", len(options) > 1
		arguments = append(arguments, opts)
	}
	code := layout.Call(function, arguments...)
	code.Tall = len(arguments) > 1
	return code
}

// depends_on=[group], protect=True
func (p *printer) options(options *program.Options) []layout.Code {
	var arguments []layout.Code
	add := func(option, keyword string, value layout.Code) {
		value.Label, value.Path = keyword+"=", options.Path.Key(option)
		arguments = append(arguments, value)
	}
	dependencies, ignored := layout.Code{Head: "[", Tail: "]"}, layout.Code{Head: "[", Tail: "]"}
	for _, resource := range options.DependsOn {
		dependencies.Items = append(dependencies.Items, layout.Plain(p.names.resources[resource]))
	}
	for _, input := range options.IgnoreChanges {
		ignored.Items = append(ignored.Items, p.value(input))
	}
	if len(dependencies.Items) > 0 {
		add(model.DependsOn, "depends_on", dependencies)
	}
	if options.Protect != nil {
		add(model.Protect, "protect", boolean(options.Protect.Value))
	}
	if len(ignored.Items) > 0 {
		add(model.IgnoreChanges, "ignore_changes", ignored)
	}
	if options.CreateBeforeDestroy != nil {
		add(model.CreateBeforeDestroy, "delete_before_replace", boolean(!options.CreateBeforeDestroy.Value))
	}
	if options.ImportID != nil {
		add(model.ImportID, "import_", p.value(options.ImportID))
	}
	if options.Provider != nil {
		add(model.Provider, "provider", layout.Plain(p.names.resources[options.Provider]))
	}
	if options.Parent != nil {
		add(model.Parent, "parent", layout.Plain(p.names.resources[options.Parent]))
	}
	var timeouts []layout.Code
	for _, timeout := range options.Timeouts {
		timeouts = append(timeouts, layout.Code{Label: timeout.Operation + "=", Head: quote(timeout.Text), Path: timeout.Path})
	}
	if len(timeouts) > 0 {
		code := layout.Call(p.pulumi("CustomTimeouts"), timeouts...)
		code.Tall = len(timeouts) > 1
		add(model.Timeouts, "custom_timeouts", code)
	}
	if options.RetainOnDelete != nil {
		add(model.RetainOnDelete, "retain_on_delete", boolean(options.RetainOnDelete.Value))
	}
	aliases := layout.Code{Head: "[", Tail: "]"}
	for _, name := range options.Aliases {
		aliases.Items = append(aliases.Items, layout.Call(p.pulumi("Alias"), layout.Code{Label: "name=", Head: quote(name.Text), Path: name.Path}))
	}
	if len(aliases.Items) > 0 {
		add(model.Aliases, "aliases", aliases)
	}
	if options.PluginVersion != nil {
		add(model.PluginVersion, "version", p.value(options.PluginVersion))
	}
	return arguments
}
