package java

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"formwork/internal/codegen/either"
	"formwork/internal/codegen/program"
	"formwork/internal/codegen/scaffold"
	"formwork/internal/codegen/term"
	"formwork/internal/model"
)

func (e *emitter) resource(resource *program.Resource) {
	e.schema = resource.Schema
	e.checkClass(resource.Path)
	e.comment(resource.Comment)
	if resource.Used {
		e.Write("var ", e.names[resource.Binding], " = ")
	}
	switch {
	case e.schema.Lookup:
		e.lookup(resource)
	case resource.Options.ExistingID != nil:
		e.existing(resource)
	default:
		e.creation(resource)
	}
	e.Line(");")
}

// new ResourceGroup("group", ResourceGroupArgs.builder()….build()
func (e *emitter) creation(resource *program.Resource) {
	e.diagnostics = append(e.diagnostics, scaffold.UnsentInputs(resource.Inputs.Fields, "Java")...)
	class, options := resourceClass(e.schema), e.setters(&resource.Options)
	e.Write("new ", e.class(class), "(", quote(resource.InstanceName.(*term.String).Text))
	switch {
	case len(options) == 0 && !takesArgs(resource):
	case len(options) == 0:
		e.Write(", ")
		e.object(e.class(class+"Args"), resource.Inputs)
	case !takesArgs(resource):
		e.Write(", ", e.class(class+"Args"), ".Empty, ")
		e.options(options)
	default:
		e.Line(",")
		e.Indented(func() {
			e.object(e.class(class+"Args"), resource.Inputs)
			e.Line(",")
			e.options(options)
		})
	}
}

// Vpc.get("main", Output.of("vpc-1"), null, null
func (e *emitter) existing(resource *program.Resource) {
	id := resource.Options.ExistingID
	e.Write(e.class(resourceClass(e.schema)), ".get(", quote(resource.InstanceName.(*term.String).Text), ", ")
	e.Span(id.Info().Path, func() { e.lifted(asText(id)) })
	e.Write(", ")
	if e.schema.GetTakesState {
		e.Write("null, ")
	}
	if options := e.setters(&resource.Options); len(options) > 0 {
		e.options(options)
	} else {
		e.Write("null")
	}
}

// Ec2Functions.getAmi(GetAmiArgs.builder()….build()
func (e *emitter) lookup(resource *program.Resource) {
	e.Write(e.class(functionsClass(e.schema)), ".", functionName(e.schema), "(")
	provider := resource.Options.Provider
	switch {
	case takesArgs(resource), provider != nil && e.schema.TakesArguments():
		e.object(e.class(argsClass(e.schema.Package, &e.schema.Definition)), resource.Inputs)
	case provider != nil:
		e.Write(e.library("InvokeArgs"), ".Empty")
	}
	if provider != nil {
		e.Span(resource.Options.Path.Key(model.Provider), func() {
			e.Write(", ", e.library("InvokeOptions"), ".builder().provider(", e.names[provider.Binding], ").build()")
		})
	}
}

func takesArgs(resource *program.Resource) bool {
	return len(resource.Inputs.Fields) > 0 || slices.ContainsFunc(resource.Schema.Properties, isRequired)
}

// setter is the call of a builder that sets one option.
type setter struct {
	path model.Path
	code string
}

func (e *emitter) setters(o *program.Options) []setter {
	var setters []setter
	add := func(option, method string, arguments ...string) {
		if len(arguments) > 0 {
			setters = append(setters, setter{o.Path.Key(option), "." + method + "(" + strings.Join(arguments, ", ") + ")"})
		}
	}
	var others, ignored []string
	for _, other := range o.DependsOn {
		others = append(others, e.names[other.Binding])
	}
	for _, input := range o.IgnoreChanges {
		ignored = append(ignored, quote(input.Text))
	}
	add(model.DependsOn, "dependsOn", others...)
	if o.Protect != nil {
		add(model.Protect, "protect", strconv.FormatBool(o.Protect.Value))
	}
	add(model.IgnoreChanges, "ignoreChanges", ignored...)
	if o.CreateBeforeDestroy != nil {
		add(model.CreateBeforeDestroy, "deleteBeforeReplace", strconv.FormatBool(!o.CreateBeforeDestroy.Value))
	}
	if o.ImportID != nil {
		add(model.ImportID, "importId", quote(o.ImportID.Text))
	}
	if o.Provider != nil {
		add(model.Provider, "provider", e.names[o.Provider.Binding])
	}
	if o.Parent != nil {
		add(model.Parent, "parent", e.names[o.Parent.Binding])
	}
	if len(o.Timeouts) > 0 {
		add(model.Timeouts, "customTimeouts", e.timeouts(o.Timeouts))
	}
	if o.RetainOnDelete != nil {
		add(model.RetainOnDelete, "retainOnDelete", strconv.FormatBool(o.RetainOnDelete.Value))
	}
	var aliases []string
	for _, name := range o.Aliases {
		aliases = append(aliases, e.library("Alias")+".builder().name("+quote(name.Text)+").build()")
	}
	add(model.Aliases, "aliases", aliases...)
	if o.PluginVersion != nil {
		add(model.PluginVersion, "version", quote(o.PluginVersion.Text))
	}
	return setters
}

var timeUnits = map[time.Duration]string{time.Hour: "Hours", time.Minute: "Minutes", time.Second: "Seconds", time.Millisecond: "Millis"}

// CustomTimeouts.builder().create(Duration.ofMinutes(45)).build()
func (e *emitter) timeouts(timeouts []program.Timeout) string {
	code := e.library("CustomTimeouts") + ".builder()"
	for _, timeout := range timeouts {
		count, unit := timeout.InWholeUnits()
		digits := strconv.FormatInt(count, 10)
		if !fitsInteger(digits) {
			digits += "L"
		}
		code += "." + timeout.Operation + "(" + e.library("Duration") + ".of" + timeUnits[unit] + "(" + digits + "))"
	}
	return code + ".build()"
}

// CustomResourceOptions.builder().protect(true).build()
func (e *emitter) options(setters []setter) {
	class := "CustomResourceOptions"
	if e.schema.Component {
		class = "ComponentResourceOptions"
	}
	e.Line(e.library(class), ".builder()")
	e.Indented(func() {
		for _, option := range setters {
			e.Span(option.path, func() { e.Line(option.code) })
		}
		e.Write(".build()")
	})
}

// checkClass reports what keeps the SDK's class for the current resource from working, whatever its inputs.
func (e *emitter) checkClass(path model.Path) {
	if e.schema.Overlay {
		e.errorf(path, "SDKs write %s by hand, so Java's may lack it or take other inputs. Compare the code with the SDK's documentation.", e.schema.Type)
	}
	isIntegerEnum := func(t *model.Type) bool {
		return t.Kind == model.EnumType && either.Underlying(e.schema, t).Kind == model.IntegerType
	}
	seen := map[string]bool{}
	for _, output := range e.schema.Outputs {
		if outputReaches(e.schema, output.Type, seen, isIntegerEnum) {
			e.errorf(path, "The Java SDK fails when it reads the output %q, which has an enum of integers. Use another language for it.", output.Name)
			return
		}
	}
}

func isRequired(property *model.Property) bool { return property.Required }
