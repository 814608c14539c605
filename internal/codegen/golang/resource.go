package golang

import (
	"slices"
	"strconv"
	"strings"

	"formwork/internal/codegen/program"
	"formwork/internal/codegen/term"
	"formwork/internal/model"
	"formwork/internal/naming"
)

func (p *printer) resource(resource *program.Resource) {
	if resource.Component == nil {
		p.sdk = p.sdkOf(resource.Schema)
		if resource.Schema.Overlay {
			p.refuse(resource.Path,
				"The Go SDK has hand-written code for this resource, which its schema only approximates. Adapt the code to that, or use another resource.")
		}
	}
	p.comment(resource.Comment)
	if resource.Each == nil {
		p.instance(resource, p.names[resource.Binding])
	} else {
		p.hinted(resource.Name, func() { p.instances(resource) })
	}
}

// kindOf is a word for what a resource is, from which to make names.
func (p *printer) kindOf(resource *program.Resource) string {
	if resource.Component != nil {
		return p.names[resource.Component.Binding]
	}
	return resource.Schema.Name()
}

// instances writes this:
//
//	var private []*ec2.Subnet
//	for i := range 3 {
//		subnet, err := ec2.NewSubnet(…)
//		private = append(private, subnet)
//	}
func (p *printer) instances(resource *program.Resource) {
	all := p.names[resource.Binding]
	start := func() {
		if all != "" && resource.Key == nil {
			p.Line("var ", all, " ", p.goType(resource.Binding.Type))
		} else if all != "" {
			p.Line(all, " := ", p.goType(resource.Binding.Type), "{}")
		}
	}
	p.each(resource.Each, true, start, func() {
		if all == "" {
			p.instance(resource, "")
			return
		}
		one := p.declare(strings.TrimPrefix(p.kindOf(resource), "get"), "instance")
		if p.instance(resource, one); resource.Component == nil && resource.IsCalledAtOnce() {
			one = "*" + one
		}
		if resource.Key == nil {
			p.Line(all, " = append(", all, ", ", one, ")")
		} else {
			p.Line(all, "[", p.term(resource.Key).text, "] = ", one)
		}
	})
}

// instance declares a variable for what it makes, unless the name is empty.
func (p *printer) instance(resource *program.Resource, name string) {
	p.owner = strings.TrimPrefix(p.kindOf(resource), "get")
	defer func() { p.owner = "" }()
	p.statement(func() {
		if resource.Component == nil && resource.Schema.Lookup {
			p.lookup(resource, name)
		} else {
			p.construction(resource, name)
		}
	})
}

// group, err := resources.NewResourceGroup(ctx, "group", &resources.ResourceGroupArgs{…})
// logs, err := s3.GetBucket(ctx, "logs", pulumi.ID("logs-1234"), nil)
func (p *printer) construction(resource *program.Resource, variable string) {
	if variable != "" {
		p.Write(variable, ", err := ")
		p.errDeclared = true
	} else {
		p.assignError("_, ")
	}
	name := p.term(resource.InstanceName).text
	switch id := resource.Options.ExistingID; {
	case resource.Component != nil:
		p.Write("New", p.names[resource.Component.Binding], "(ctx, ", name, ", ")
		p.componentArguments(resource)
	case id != nil:
		p.Write(p.sdk.function("Get"), "(ctx, ", name, ", ")
		p.Span(id.Info().Path, func() { p.id(id) })
		p.Write(", nil")
	case len(resource.Inputs.Fields) == 0:
		p.Write(p.sdk.function("New"), "(ctx, ", name, ", nil")
	default:
		p.Write(p.sdk.function("New"), "(ctx, ", name, ", ")
		p.object(resource.Inputs, valueStyle{defaulted: true})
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

// pulumi.ID("logs-1234"), bucket.ID() or name.ApplyT(asID).(pulumi.IDOutput)
func (p *printer) id(e program.Expr) {
	reference, isReference := e.(*program.Reference)
	switch {
	case !program.IsDeferred(e):
		p.Write("pulumi.ID(")
		p.value(e, valueStyle{bare: true})
		p.Write(")")
	case isReference && reads(reference.Read, model.IDOutput):
		p.Write(p.read(reference.Read).code)
	default:
		p.textOutput(e)
		p.Write(".ApplyT(", p.need("asID"), ").(pulumi.IDOutput)")
	}
}

type option struct{ key, code string }

func (p *printer) options(set *program.Options) []option {
	var options []option
	add := func(key, function, argument string) {
		options = append(options, option{key, call("pulumi."+function, argument)})
	}
	var providers, ignored []string
	for _, resource := range set.Providers {
		providers = append(providers, p.names[resource.Binding])
	}
	for _, input := range set.IgnoreChanges {
		ignored = append(ignored, quote(input.Text))
	}
	if len(set.DependsOn) > 0 {
		add(model.DependsOn, "DependsOn", p.dependencies(set.DependsOn))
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
		add(model.ImportID, "Import", call("pulumi.ID", p.term(program.AsTerm(set.ImportID)).text))
	}
	if set.Provider != nil {
		add(model.Provider, "Provider", p.names[set.Provider.Binding])
	}
	if len(providers) > 0 {
		add(model.Provider, "Providers", strings.Join(providers, ", "))
	}
	if set.Parent != nil {
		add(model.Parent, "Parent", p.names[set.Parent.Binding])
	} else if set.InComponent {
		add(model.Parent, "Parent", "component")
	}
	var timeouts, aliases []string
	for _, timeout := range set.Timeouts {
		timeouts = append(timeouts, naming.UpperFirst(timeout.Operation)+": "+p.timeout(timeout))
	}
	for _, name := range set.Aliases {
		aliases = append(aliases, "{Name: "+call("pulumi.String", p.term(program.AsTerm(name)).text)+"}")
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

// timeout gives empty text for one that is unset.
func (p *printer) timeout(timeout program.Timeout) string {
	switch length := timeout.Computed; {
	case length == nil:
		return quote(timeout.Text)
	case length.Type().Nullable:
		return p.term(term.NewOperation(term.Text, term.OrElse, length, term.NewString(""))).text
	}
	return p.term(timeout.Computed).text
}

// []pulumi.Resource{vpc} or slices.Concat([]pulumi.Resource{vpc}, asResources(subnets))
func (p *printer) dependencies(resources []*program.Resource) string {
	var single, lists []string
	for _, resource := range resources {
		switch name := p.names[resource.Binding]; {
		case resource.Each == nil:
			single = append(single, name)
		case resource.Key == nil:
			lists = append(lists, call(p.need("asResources"), name))
		default:
			lists = append(lists, call(p.need("asResources"), call(p.need("valuesOf"), name)))
		}
	}
	if len(single) > 0 {
		lists = slices.Insert(lists, 0, "[]pulumi.Resource{"+strings.Join(single, ", ")+"}")
	}
	if len(lists) == 1 {
		return lists[0]
	}
	return call(p.standard("slices")+".Concat", lists...)
}

// lookup calls a function. A program ends without waiting for an Output that nothing reads, so a
// lookup that nothing reads is called in the form that blocks, or else awaited.
func (p *printer) lookup(resource *program.Resource, variable string) {
	function := p.sdk.function("")
	switch {
	case variable != "" && resource.IsCalledAtOnce():
		// zones, err := aws.GetAvailabilityZones(ctx, &aws.GetAvailabilityZonesArgs{…})
		p.Write(variable, ", err := ")
		p.errDeclared, p.isPointedAt[resource.Binding] = true, resource.Each == nil
		if givesSecrets(resource.Schema) {
			p.Write(p.need("resultOf"), "[", function, "Result](ctx, ")
			p.invoke(function+"Output", function+"OutputArgs", resource, valueStyle{defaulted: true})
			p.Write(")")
		} else {
			p.invoke(function, "&"+function+"Args", resource, valueStyle{defaulted: true, bare: true})
		}
	case variable != "":
		// vpc := ec2.LookupVpcOutput(ctx, ec2.LookupVpcOutputArgs{…})
		p.Write(variable, " := ")
		p.invoke(function+"Output", function+"OutputArgs", resource, valueStyle{defaulted: true})
		p.Line()
		return
	case holdsInputs(resource.Inputs) || givesSecrets(resource.Schema):
		// err = waitFor(ctx, ec2.LookupVpcOutput(ctx, …))
		p.assignError("")
		p.Write(p.need("waitFor"), "(ctx, ")
		p.invoke(function+"Output", function+"OutputArgs", resource, valueStyle{defaulted: true})
		p.Write(")")
	default:
		// _, err = ec2.LookupVpc(ctx, &ec2.LookupVpcArgs{…})
		p.assignError("_, ")
		p.invoke(function, "&"+function+"Args", resource, valueStyle{defaulted: true, bare: true})
	}
	p.Line()
	p.returnError("if err != nil {")
}

// givesSecrets matters because the form of a lookup that blocks fails when its result holds a secret.
func givesSecrets(lookup *model.Schema) bool {
	properties := slices.Clone(lookup.Outputs)
	for _, definition := range lookup.Definitions {
		properties = append(properties, definition.Properties...)
	}
	return slices.ContainsFunc(properties, func(property *model.Property) bool { return property.Secret })
}

// holdsInputs reports whether any part of e has no form as a plain Go value.
func holdsInputs(e program.Expr) bool {
	holds := program.IsDeferred(e)
	program.Walk(e, func(inner program.Expr) { holds = holds || program.MayBeUnset(inner) })
	return holds
}

func (p *printer) invoke(function, argumentsType string, lookup *program.Resource, at valueStyle) {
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
