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
	arguments := []layout.Code{layout.Plain(quote(resource.LogicalName))}
	inputs, options := p.inputsAndOptions(resource)
	if resource.WholeInputs != nil {
		inputs = layout.Plain(p.names.variables[resource.WholeInputs])
	}
	if len(options.Items) > 0 {
		arguments = append(arguments, inputs, options)
	} else if p.needsInputs(resource) || resource.WholeInputs != nil {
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
	arguments := []layout.Code{layout.Plain(quote(resource.LogicalName)), id}
	if options := p.options(&resource.Options); len(options.Items) > 0 {
		if p.schema.GetTakesState {
			arguments = append(arguments, layout.Plain("undefined"))
		}
		arguments = append(arguments, options)
	}
	return call(p.sdkName(&resource.Schema.Definition)+".get", arguments...)
}

// aws.ec2.getVpcOutput({ … })
func (p *printer) lookup(resource *program.Resource) layout.Code {
	function := p.names.packages[p.schema.Package.Name] + functionPath(p.schema.Package, &p.schema.Definition)
	if options := p.options(&resource.Options); len(options.Items) > 0 {
		return call(function, append(p.lookupArguments(resource), options)...)
	}
	if !p.needsInputs(resource) {
		return call(function)
	}
	return call(function, p.object(resource.Inputs, p.argument))
}

// lookupArguments is empty for a function that declares no inputs, whose options come first.
func (p *printer) lookupArguments(resource *program.Resource) []layout.Code {
	if !p.schema.TakesArguments() && len(resource.Inputs.Fields) == 0 {
		return nil
	}
	return []layout.Code{p.object(resource.Inputs, p.argument)}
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
		dependencies.Items = append(dependencies.Items, layout.Plain(p.names.resources[resource]))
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
		add(model.CreateBeforeDestroy, "deleteBeforeReplace", layout.Plain(strconv.FormatBool(!options.CreateBeforeDestroy.Value)))
	}
	if options.ImportID != nil {
		add(model.ImportID, "import", p.value(options.ImportID))
	}
	if options.Provider != nil {
		add(model.Provider, "provider", layout.Plain(p.names.resources[options.Provider]))
	}
	if options.Parent != nil {
		add(model.Parent, "parent", layout.Plain(p.names.resources[options.Parent]))
	}
	timeouts, aliases := layout.Code{Head: "{", Tail: "}", Tall: true}, layout.Code{Head: "[", Tail: "]"}
	for _, timeout := range options.Timeouts {
		timeouts.Items = append(timeouts.Items, p.property(timeout.Operation, layout.Code{Head: quote(timeout.Text), Path: timeout.Path}))
	}
	for _, name := range options.Aliases {
		aliases.Items = append(aliases.Items, layout.Code{Head: "{", Tail: "}", Tall: true, Items: []layout.Code{p.property("name", p.value(name))}})
	}
	if len(timeouts.Items) > 0 {
		add(model.Timeouts, "customTimeouts", timeouts)
	}
	if options.RetainOnDelete != nil {
		add(model.RetainOnDelete, "retainOnDelete", p.value(options.RetainOnDelete))
	}
	if len(aliases.Items) > 0 {
		add(model.Aliases, "aliases", aliases)
	}
	if options.PluginVersion != nil {
		add(model.PluginVersion, "version", p.value(options.PluginVersion))
	}
	return code
}
