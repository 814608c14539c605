package csharp

import (
	"html"
	"slices"
	"strings"

	"formwork/internal/codegen/layout"
	"formwork/internal/codegen/program"
	"formwork/internal/codegen/source"
	"formwork/internal/codegen/term"
	"formwork/internal/naming"
)

// argsOf is the key of a component's class of arguments.
type argsOf struct{ component *term.Binding }

// nameClasses names the records and components of all files, which share one namespace, and their properties.
func (p *project) nameClasses(root *program.Program) {
	// Inside a class, a property would hide a package's alias.
	reserved := slices.Concat(importedNames, inheritedNames)
	for _, pkg := range root.Packages {
		reserved = append(reserved, unqualified(packageNamespace(pkg)))
	}
	// Some file systems take names that differ only in case for one.
	files := map[string]bool{"program": true, strings.ToLower(helperClass): true}
	records := slices.Clone(root.Records)
	for _, component := range root.Components {
		class := p.typeNames.Declare(naming.Pascal(component.Binding.Name), "Component")
		for files[strings.ToLower(class)] {
			class = p.typeNames.Declare(class, "Component")
		}
		files[strings.ToLower(class)] = true
		p.classes[component.Binding], p.classes[argsOf{component.Binding}] = class, p.typeNames.Declare(class+"Args", "")
		arguments, outputs := naming.NewScope(naming.Pascal, inheritedNames...), naming.NewScope(naming.Pascal, reserved...)
		arguments.Reserve(p.classes[argsOf{component.Binding}])
		outputs.Reserve(class)
		for _, variable := range component.Body.Variables {
			p.members[variable] = arguments.Declare(variable.Name, "value")
		}
		for _, output := range component.Body.Outputs {
			p.members[output.Binding] = outputs.Declare(output.Name, "value")
		}
		records = append(records, component.Body.Records...)
	}
	for _, record := range records {
		p.classes[record] = p.typeNames.Declare(naming.Pascal(record.Name), "Settings")
		fields := naming.NewScope(naming.Pascal, inheritedNames...)
		fields.Reserve(p.classes[record])
		for _, field := range record.Fields {
			p.members[field] = fields.Declare(field.Name, "value")
		}
	}
}

// public sealed record Server { [JsonPropertyName("port")] public required double Port { get; init; } }
func (e *emitter) records(records []*term.Record) layout.Doc {
	var declarations []layout.Doc
	for _, record := range records {
		var fields []layout.Doc
		for _, field := range record.Fields {
			e.use(serializationNamespace)
			fields = append(fields, layout.Concat(layout.Text("[JsonPropertyName(", quote(field.Name), ")]"), layout.HardLine,
				settable(e.typeOf(field.Type), e.members[field], !field.Optional)))
		}
		declarations = append(declarations, braces(layout.Text("public sealed record ", e.classes[record]), paragraphs(fields...)))
	}
	return stacked(paragraphs(declarations...))
}

func settable(typeName, name string, isRequired bool) layout.Doc {
	if isRequired {
		typeName = "required " + typeName
	}
	return layout.Text("public ", typeName, " ", name, " { get; init; }")
}

// summary is a comment that editors show, or nothing for no text.
func summary(about string) layout.Doc {
	escaped := strings.NewReplacer("&#34;", `"`, "&#39;", "'").Replace(html.EscapeString(about))
	switch {
	case about == "":
		return nil
	case strings.Contains(about, "\n"):
		return layout.Comment("///", "<summary>\n"+escaped+"\n</summary>")
	}
	return layout.Comment("///", "<summary>"+escaped+"</summary>")
}

// component prints the file with a component's class, and with the class of its arguments.
func (e *emitter) component(c *program.Component) source.File {
	class, args := e.classes[c.Binding], e.classes[argsOf{c.Binding}]
	members := []layout.Doc{e.constructor(c)}
	for _, output := range c.Body.Outputs {
		var attribute layout.Doc
		// Pulumi cannot store a record in the state.
		if !output.Binding.Type.Holds(term.RecordKind) {
			attribute = layout.Concat(layout.Text("[Output(", quote(output.Name), ")]"), layout.HardLine)
		}
		declaration := layout.Text("public ", e.typeOf(output.Binding.Type), " ", e.members[output.Binding], " { get; }")
		members = append(members, layout.Concat(summary(output.Comment), attribute, declaration))
	}
	var arguments []layout.Doc
	for _, variable := range c.Body.Variables {
		arguments = append(arguments, layout.Span(variable.Path, layout.Concat(summary(about(variable)), e.argumentProperty(variable))))
	}
	return e.file(class+".cs",
		layout.Concat(summary(c.Comment), braces(layout.Text("public sealed class ", class, " : ComponentResource"), paragraphs(members...))),
		braces(layout.Text("public sealed class ", args), paragraphs(arguments...)),
		e.records(c.Body.Records))
}

func (e *emitter) constructor(c *program.Component) layout.Doc {
	e.locals.Reserve("name", "options")
	e.bound[c.Name] = text("name")
	read := map[*term.Binding]bool{}
	c.Body.WalkTerms(func(t term.Term) {
		if reading, ok := t.(*term.Read); ok {
			read[reading.Binding] = true
		}
	})
	var inputs, outputs []layout.Doc
	for _, variable := range c.Body.BuiltIns {
		if read[variable.Binding] {
			inputs = append(inputs, layout.Text("var ", e.declare(variable.Binding, "value"), " = ", e.builtIn(variable.BuiltIn), ";"))
		}
	}
	for _, variable := range c.Body.Variables {
		argument := "args." + e.members[variable]
		if e.bound[variable.Binding] = text(argument); variable.Binding.Type.Deferred && read[variable.Binding] {
			inputs = append(inputs, layout.Text("var ", e.declare(variable.Binding, "input"), " = ", argument, ".ToOutput();"))
		}
	}
	e.declareStatements(c.Body.Statements)
	statements := e.statements(c.Body.Statements)
	for _, output := range c.Body.Outputs {
		outputs = append(outputs, layout.Span(output.Path, line(e.members[output.Binding]+" = ", e.own(program.TermsIn(output.Value)[0], targeted), ";")))
	}
	heading := layout.Concat(
		layout.Text("public ", e.classes[c.Binding], "(string name, ", e.classes[argsOf{c.Binding}], " args, ComponentResourceOptions? options = null)"),
		layout.Indent(layout.HardLine, layout.Text(": base(", quote(c.Token), ", name, options)")))
	return braces(heading, paragraphs(stacked(inputs), statements, stacked(append(outputs, layout.Text("RegisterOutputs();")))))
}

// public Input<string> Cidr { get; init; } = "10.0.0.0/16";
func (e *emitter) argumentProperty(variable *program.Variable) layout.Doc {
	t, name := variable.Binding.Type, e.members[variable]
	typeName := e.typeOf(t.Now())
	if t.Deferred {
		typeName = "Input<" + typeName + ">"
	}
	switch {
	case variable.Fallback != nil && t.Deferred:
		return layout.Concat(settable(typeName, name, false), line(" = ", e.inputOf(variable.Fallback), ";"))
	case variable.Fallback != nil:
		return layout.Concat(settable(typeName, name, false), line(" = ", e.own(variable.Fallback, targeted), ";"))
	case t.Deferred && t.MayBeNull():
		typeName += "?"
	}
	return settable(typeName, name, !t.MayBeNull())
}

// inputOf prints a term for an Input of its type.
func (e *emitter) inputOf(t term.Term) code {
	if converted, ok := t.(*term.Convert); ok && t.Type().Deferred {
		t = converted.Of
	}
	if plain := withoutNull(t); t.Type().Deferred || plain.Type().IsPrimitive() && !plain.Type().Nullable {
		return e.own(plain, exactly)
	} else if !t.Type().MayBeNull() {
		return e.own(t, exactly)
	}
	return call("Output.Create", e.own(t, exactly))
}

// new Network("main", new() { Cidr = … })
func (e *emitter) componentCall(resource *program.Resource) code {
	rows := make([]layout.Doc, len(resource.Arguments))
	for i, argument := range resource.Arguments {
		var value code
		if argument.Value.Type().Deferred {
			value = e.inputOf(argument.Value)
		} else {
			value = e.own(argument.Value, targeted)
		}
		rows[i] = layout.Span(argument.Path, line(e.members[argument.Variable]+" = ", value, ","))
	}
	arguments := []code{e.oneLine(resource.InstanceName), initializer("new()", rows)}
	return construction("new "+e.classes[resource.Component.Binding], append(arguments, e.options("new ComponentResourceOptions", &resource.Options)...))
}
