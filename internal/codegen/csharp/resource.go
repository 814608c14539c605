package csharp

import (
	"strconv"
	"strings"
	"time"

	"formwork/internal/codegen/layout"
	"formwork/internal/codegen/program"
	"formwork/internal/codegen/scaffold"
	"formwork/internal/codegen/source"
	"formwork/internal/model"
	"formwork/internal/naming"
)

func (e *emitter) resource(resource *program.Resource) layout.Doc {
	instance := func() code { return e.instance(resource) }
	await := map[bool]string{true: "await "}[resource.IsCalledAtOnce()]
	var c code
	switch each := resource.Each; {
	case !resource.Used && each == nil:
		return line(await, instance(), ";")
	case !resource.Used:
		return e.foreach(each, func() layout.Doc { return line(await, instance(), ";") })
	case each == nil:
		c = instance()
	case resource.Key == nil:
		c = e.array(each, instance)
	default:
		c = e.keyed(each, resource.Key, instance)
	}
	if await != "" && resource.Key != nil {
		c = e.helper("WhenAll", c)
	} else if await != "" && resource.Each != nil {
		e.use(tasksNamespace)
		c = call("Task.WhenAll", c)
	}
	return line("var "+e.name(resource.Binding)+" = "+await, c, ";")
}

// instance makes, reads or looks up one resource.
func (e *emitter) instance(resource *program.Resource) code {
	if resource.Component != nil {
		return e.componentCall(resource)
	}
	e.schema, e.takesNoOutputs = resource.Schema, resource.IsCalledAtOnce()
	defer func() { e.takesNoOutputs = false }()
	if e.schema.Overlay {
		e.errorf(resource.Path, "The .NET SDK writes %s by hand, so its inputs may differ from these. Compare the code with the SDK's documentation.", e.schema.Type)
	}
	class, id := e.qualified(e.schema, resourceClass(e.schema)), resource.Options.ExistingID
	var function string
	var arguments []code
	switch {
	case e.takesNoOutputs:
		function = class + ".InvokeAsync"
	case e.schema.Lookup:
		function = class + ".Invoke"
	case id != nil:
		function, arguments = class+".Get", []code{e.oneLine(resource.InstanceName), e.spanned(id, asItem)}
	default:
		e.diagnostics = append(e.diagnostics, scaffold.UnsentInputs(resource.Inputs.Fields, ".NET")...)
		function, arguments = "new "+class, []code{e.oneLine(resource.InstanceName)}
	}
	label := "options: "
	if id == nil && resource.NeedsInputs() {
		label, arguments = "", append(arguments, e.object("new()", resource.Inputs))
	}
	return construction(function, append(arguments, e.options(label+"new "+source.OptionsClass(e.schema), &resource.Options)...))
}

// construction keeps a resource's name on the line of its class, however long that is.
func construction(function string, arguments []code) code {
	return code{head: layout.Concat(layout.Text(function, "("), layout.Join(layout.Text(", "), docsOf(arguments)), layout.Text(")")), hugs: true}
}

// options returns `new CustomResourceOptions { … }`, unless none is set.
func (e *emitter) options(creation string, o *program.Options) []code {
	var rows []layout.Doc
	add := func(option, property, value string) {
		rows = append(rows, layout.Span(o.Path.Key(option), layout.Text(property, " = ", value, ",")))
	}
	if len(o.DependsOn) > 0 {
		add(model.DependsOn, "DependsOn", inline(o.DependsOn, e.instances))
	}
	if o.Protect != nil {
		add(model.Protect, "Protect", strconv.FormatBool(o.Protect.Value))
	}
	if len(o.IgnoreChanges) > 0 {
		add(model.IgnoreChanges, "IgnoreChanges", inline(o.IgnoreChanges, func(input *program.String) string { return quote(input.Text) }))
	}
	if o.CreateBeforeDestroy != nil {
		add(model.CreateBeforeDestroy, "DeleteBeforeReplace", strconv.FormatBool(!o.CreateBeforeDestroy.Value))
	}
	if o.ImportID != nil {
		add(model.ImportID, "ImportId", e.oneLine(program.AsTerm(o.ImportID)).flat())
	}
	if o.Provider != nil {
		add(model.Provider, "Provider", e.name(o.Provider.Binding))
	}
	if o.Parent != nil {
		add(model.Parent, "Parent", e.name(o.Parent.Binding))
	} else if o.InComponent {
		add(model.Parent, "Parent", "this")
	}
	if len(o.Providers) > 0 {
		add(model.Provider, "Providers", inline(o.Providers, e.instances))
	}
	if len(o.Timeouts) > 0 {
		add(model.Timeouts, "CustomTimeouts", "new CustomTimeouts "+inline(o.Timeouts, e.timeout))
	}
	if o.RetainOnDelete != nil {
		add(model.RetainOnDelete, "RetainOnDelete", strconv.FormatBool(o.RetainOnDelete.Value))
	}
	if len(o.Aliases) > 0 {
		add(model.Aliases, "Aliases", inline(o.Aliases, e.alias))
	}
	if o.PluginVersion != nil {
		add(model.PluginVersion, "Version", quote(o.PluginVersion.Text))
	}
	if len(rows) == 0 {
		return nil
	}
	if o.InComponent && o.Parent == nil && len(rows) == 1 {
		return []code{text(creation, " { Parent = this }")}
	}
	return []code{initializer(creation, rows)}
}

// new Alias { Name = "old" }
func (e *emitter) alias(name program.Expr) string {
	return "new Alias { Name = " + e.oneLine(program.AsTerm(name)).flat() + " }"
}

// instances names a resource, or an array of all that it stands for.
func (e *emitter) instances(resource *program.Resource) string {
	if resource.Key == nil {
		return e.name(resource.Binding)
	}
	e.use(linqNamespace)
	return e.name(resource.Binding) + ".Values.ToArray()"
}

var timeUnits = map[time.Duration]string{time.Hour: "Hours", time.Minute: "Minutes", time.Second: "Seconds", time.Millisecond: "Milliseconds"}

// Create = TimeSpan.FromMinutes(45)
func (e *emitter) timeout(timeout program.Timeout) string {
	if t := timeout.Computed; t != nil && t.Type().Nullable {
		return naming.UpperFirst(timeout.Operation) + " = " + e.helper("DurationOrNull", e.oneLine(t)).flat()
	} else if t != nil {
		return naming.UpperFirst(timeout.Operation) + " = " + e.helper("Duration", e.oneLine(t)).flat()
	}
	e.use(systemNamespace)
	count, unit := timeout.InWholeUnits()
	return naming.UpperFirst(timeout.Operation) + " = TimeSpan.From" + timeUnits[unit] + "(" + strconv.FormatInt(count, 10) + ")"
}

// { first, second }
func inline[T any](items []T, spell func(T) string) string {
	spelled := make([]string, len(items))
	for i, item := range items {
		spelled[i] = spell(item)
	}
	return "{ " + strings.Join(spelled, ", ") + " }"
}
