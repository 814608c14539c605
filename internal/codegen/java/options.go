package java

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"formwork/internal/codegen/either"
	"formwork/internal/codegen/layout"
	"formwork/internal/codegen/program"
	"formwork/internal/model"
)

// options returns nil where there are none.
//
//	CustomResourceOptions.builder().protect(true).build()
func (e *emitter) options(o *program.Options, class string) doc {
	setters := e.setters(o)
	switch {
	case len(setters) == 0:
		return nil
	case len(setters) == 1 && isWithin(setters[0], width/3):
		return layout.Concat(layout.Text(e.library(class), ".builder()"), setters[0], layout.Text(".build()"))
	}
	return chained(e.library(class)+".builder()", append(setters, layout.Text(".build()")))
}

// InvokeOptions.builder().provider(east).build()
func (e *emitter) invokeOptions(o *program.Options) doc {
	var setters []doc
	if o.InComponent {
		setters = append(setters, layout.Text(".parent(this)"))
	}
	if o.Provider != nil {
		setters = append(setters, layout.Span(o.Path.Key(model.Provider), layout.Text(".provider(", e.nameOf(o.Provider.Binding), ")")))
	}
	if len(setters) == 0 {
		return nil
	}
	return layout.Concat(layout.Text(e.library("InvokeOptions"), ".builder()"), layout.Concat(setters...), layout.Text(".build()"))
}

func (e *emitter) setters(o *program.Options) (setters []doc) {
	add := func(option, method string, arguments ...string) {
		if len(arguments) > 0 {
			setters = append(setters, layout.Span(o.Path.Key(option), layout.Text(".", method, "(", strings.Join(arguments, ", "), ")")))
		}
	}
	var ignored, aliases []string
	for _, input := range o.IgnoreChanges {
		ignored = append(ignored, quote(input.Text))
	}
	add(model.DependsOn, "dependsOn", e.dependencies(o.DependsOn)...)
	if o.Protect != nil {
		add(model.Protect, "protect", strconv.FormatBool(o.Protect.Value))
	}
	add(model.IgnoreChanges, "ignoreChanges", ignored...)
	if o.CreateBeforeDestroy != nil {
		add(model.CreateBeforeDestroy, "deleteBeforeReplace", strconv.FormatBool(!o.CreateBeforeDestroy.Value))
	}
	if o.ImportID != nil {
		add(model.ImportID, "importId", e.optionText(o.ImportID))
	}
	if o.Provider != nil {
		add(model.Provider, "provider", e.nameOf(o.Provider.Binding))
	}
	add(model.Provider, "providers", e.namesOf(o.Providers)...)
	if o.Parent != nil {
		add(model.Parent, "parent", e.nameOf(o.Parent.Binding))
	} else if o.InComponent {
		add(model.Parent, "parent", "this")
	}
	if len(o.Timeouts) > 0 {
		setters = append(setters, layout.Span(o.Path.Key(model.Timeouts), around(".customTimeouts", e.timeouts(o.Timeouts))))
	}
	if o.RetainOnDelete != nil {
		add(model.RetainOnDelete, "retainOnDelete", strconv.FormatBool(o.RetainOnDelete.Value))
	}
	for _, name := range o.Aliases {
		aliases = append(aliases, e.library("Alias")+".builder().name("+e.optionText(name)+").build()")
	}
	add(model.Aliases, "aliases", aliases...)
	if o.PluginVersion != nil {
		add(model.PluginVersion, "version", quote(o.PluginVersion.Text))
	}
	return setters
}

// optionText keeps an option's text on one line.
func (e *emitter) optionText(text program.Expr) string {
	if literal, isLiteral := text.(*program.String); isLiteral {
		return quote(literal.Text)
	}
	return layout.Flat(e.value(program.AsTerm(text)).doc)
}

func (e *emitter) namesOf(resources []*program.Resource) (names []string) {
	for _, resource := range resources {
		names = append(names, e.nameOf(resource.Binding))
	}
	return names
}

// dependencies returns the arguments of dependsOn. A list is copied, since a List<Subnet> is no List<Resource>.
//
//	vpc, gateway   or   Fn.concat(List.of(vpc), List.copyOf(subnets))
func (e *emitter) dependencies(resources []*program.Resource) []string {
	singles := e.namesOf(slices.DeleteFunc(slices.Clone(resources), func(other *program.Resource) bool { return other.Each != nil }))
	if len(singles) == len(resources) {
		return singles
	}
	var lists []string
	if len(singles) > 0 {
		lists = append(lists, "List.of("+strings.Join(singles, ", ")+")")
	}
	for _, other := range resources {
		if name := e.nameOf(other.Binding); other.Key != nil {
			lists = append(lists, e.library("List")+".copyOf("+name+".values())")
		} else if other.Each != nil {
			lists = append(lists, e.library("List")+".copyOf("+name+")")
		}
	}
	if len(lists) == 1 {
		return lists
	}
	return []string{e.helper("concat") + "(" + strings.Join(lists, ", ") + ")"}
}

var timeUnits = map[time.Duration]string{time.Hour: "Hours", time.Minute: "Minutes", time.Second: "Seconds", time.Millisecond: "Millis"}

// CustomTimeouts.builder().create(Duration.ofMinutes(45)).build()
func (e *emitter) timeouts(timeouts []program.Timeout) doc {
	var steps []doc
	for _, timeout := range timeouts {
		steps = append(steps, call("."+timeout.Operation, e.duration(timeout)).doc)
	}
	steps = append(steps, layout.Text(".build()"))
	return layout.Group(layout.Text(e.library("CustomTimeouts"), ".builder()"), layout.Indent(layout.SoftLine, layout.Join(layout.SoftLine, steps)))
}

func (e *emitter) duration(timeout program.Timeout) code {
	if timeout.Computed != nil {
		return call(e.helper("toDuration"), e.value(timeout.Computed))
	}
	count, unit := timeout.InWholeUnits()
	digits := strconv.FormatInt(count, 10)
	if !either.FitsInteger(digits) {
		digits += "L"
	}
	return word(e.library("Duration"), ".of", timeUnits[unit], "(", digits, ")")
}
