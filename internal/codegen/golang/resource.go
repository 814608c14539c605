package golang

import (
	"strconv"
	"strings"

	"formwork/internal/codegen/program"
	"formwork/internal/codegen/term"
	"formwork/internal/model"
	"formwork/internal/naming"
)

func (p *printer) resource(resource *program.Resource) {
	p.sdk = p.sdkOf(resource.Schema)
	if resource.Schema.Overlay {
		p.refuse(resource.Path,
			"The Go SDK has hand-written code for this resource, which its schema only approximates. Adapt the code to that, or use another resource.")
	}
	p.comment(resource.Comment)
	if resource.Schema.Lookup {
		p.lookup(resource)
	} else {
		p.instance(resource)
	}
}

// group, err := resources.NewResourceGroup(ctx, "group", &resources.ResourceGroupArgs{…})
// logs, err := s3.GetBucket(ctx, "logs", pulumi.ID("logs-1234"), nil)
func (p *printer) instance(resource *program.Resource) {
	if resource.Used {
		p.Write(p.names[resource.Binding], ", err := ")
		p.errDeclared = true
	} else {
		p.assignError("_, ")
	}
	name := quote(resource.InstanceName.(*term.String).Text)
	switch id := resource.Options.ExistingID; {
	case id != nil:
		p.Write(p.sdk.function("Get"), "(ctx, ", name, ", ")
		p.Span(id.Info().Path, func() { p.id(id) })
		p.Write(", nil")
	case len(resource.Inputs.Fields) == 0:
		p.Write(p.sdk.function("New"), "(ctx, ", name, ", nil")
	default:
		p.Write(p.sdk.function("New"), "(ctx, ", name, ", ")
		p.object(resource.Inputs, place{defaulted: true})
	}
	if options := p.options(&resource.Options); len(options) > 0 {
		p.Block(",", "", func() {
			for _, option := range options {
				p.Span(resource.Options.Path.Key(option.key), func() { p.Line(option.code, ",") })
			}
		})
	}
	p.Line(")")
	p.returnError("if err != nil {")
}

// assignError starts a statement that keeps only the error of its results.
func (p *printer) assignError(others string) {
	if p.errDeclared {
		p.Write(others, "err = ")
	} else {
		p.Write(others, "err := ")
	}
	p.errDeclared = true
}

// pulumi.ID("logs-1234"), bucket.ID() or name.ApplyT(asID).(pulumi.IDOutput)
func (p *printer) id(e program.Expr) {
	reference, isReference := e.(*program.Reference)
	switch {
	case !program.IsDeferred(e):
		p.Write("pulumi.ID(")
		p.value(e, place{bare: true})
		p.Write(")")
	case isReference && reads(reference.Read, model.IDOutput):
		p.Write(p.read(reference.Read).code)
	default:
		p.textOutput(e)
		p.Write(".ApplyT(", p.need(idHelper), ").(pulumi.IDOutput)")
	}
}

type option struct{ key, code string }

func (p *printer) options(set *program.Options) []option {
	var options []option
	add := func(key, function, argument string) {
		options = append(options, option{key, call("pulumi."+function, argument)})
	}
	var dependencies, ignored []string
	for _, resource := range set.DependsOn {
		dependencies = append(dependencies, p.names[resource.Binding])
	}
	for _, input := range set.IgnoreChanges {
		ignored = append(ignored, quote(input.Text))
	}
	if len(dependencies) > 0 {
		add(model.DependsOn, "DependsOn", "[]pulumi.Resource{"+strings.Join(dependencies, ", ")+"}")
	}
	if set.Protect != nil {
		add(model.Protect, "Protect", strconv.FormatBool(set.Protect.Value))
	}
	if len(ignored) > 0 {
		add(model.IgnoreChanges, "IgnoreChanges", "[]string{"+strings.Join(ignored, ", ")+"}")
	}
	if set.CreateBeforeDestroy != nil {
		add(model.CreateBeforeDestroy, "DeleteBeforeReplace", strconv.FormatBool(!set.CreateBeforeDestroy.Value))
	}
	if set.ImportID != nil {
		add(model.ImportID, "Import", call("pulumi.ID", quote(set.ImportID.Text)))
	}
	if set.Provider != nil {
		add(model.Provider, "Provider", p.names[set.Provider.Binding])
	}
	if set.Parent != nil {
		add(model.Parent, "Parent", p.names[set.Parent.Binding])
	}
	var timeouts, aliases []string
	for _, timeout := range set.Timeouts {
		timeouts = append(timeouts, naming.UpperFirst(timeout.Operation)+": "+quote(timeout.Text))
	}
	for _, name := range set.Aliases {
		aliases = append(aliases, "{Name: "+call("pulumi.String", quote(name.Text))+"}")
	}
	if len(timeouts) > 0 {
		add(model.Timeouts, "Timeouts", "&pulumi.CustomTimeouts{"+strings.Join(timeouts, ", ")+"}")
	}
	if set.RetainOnDelete != nil {
		add(model.RetainOnDelete, "RetainOnDelete", strconv.FormatBool(set.RetainOnDelete.Value))
	}
	if len(aliases) > 0 {
		add(model.Aliases, "Aliases", "[]pulumi.Alias{"+strings.Join(aliases, ", ")+"}")
	}
	if set.PluginVersion != nil {
		add(model.PluginVersion, "Version", quote(set.PluginVersion.Text))
	}
	return options
}

// lookup calls a function. A program ends without waiting for an Output that nothing reads, so a
// lookup that nothing reads is called in the form that blocks, or else awaited.
func (p *printer) lookup(resource *program.Resource) {
	function := p.sdk.function("")
	switch {
	case resource.Used:
		// vpc := ec2.LookupVpcOutput(ctx, ec2.LookupVpcOutputArgs{…})
		p.Write(p.names[resource.Binding], " := ")
		p.invoke(function+"Output", function+"OutputArgs", resource, place{defaulted: true})
		p.Line()
		return
	case holdsInputs(resource.Inputs):
		// err = waitFor(ctx, ec2.LookupVpcOutput(ctx, …))
		p.assignError("")
		p.Write(p.need(waitHelper), "(ctx, ")
		p.invoke(function+"Output", function+"OutputArgs", resource, place{defaulted: true})
		p.Write(")")
	default:
		// _, err = ec2.LookupVpc(ctx, &ec2.LookupVpcArgs{…})
		p.assignError("_, ")
		p.invoke(function, "&"+function+"Args", resource, place{defaulted: true, bare: true})
	}
	p.Line()
	p.returnError("if err != nil {")
}

// holdsInputs reports whether any part of e has no form as a plain Go value.
func holdsInputs(e program.Expr) bool {
	holds := program.IsDeferred(e)
	program.Walk(e, func(inner program.Expr) { holds = holds || program.MayBeUnset(inner) })
	return holds
}

func (p *printer) invoke(function, argumentsType string, lookup *program.Resource, at place) {
	p.Write(function, "(ctx")
	if p.sdk.schema.SDKNames[argumentsKey] != "" || len(lookup.Inputs.Fields) > 0 {
		p.Write(", ")
		p.fields(argumentsType, lookup.Inputs, at)
	}
	for _, option := range p.options(&lookup.Options) {
		p.Span(lookup.Options.Path.Key(option.key), func() { p.Write(", ", option.code) })
	}
	p.Write(")")
}
