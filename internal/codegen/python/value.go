package python

import (
	"strings"

	"formwork/internal/codegen/layout"
	"formwork/internal/codegen/program"
	"formwork/internal/model"
	"formwork/internal/naming"
)

func (p *printer) value(e program.Expr) layout.Code {
	if node := e.Info(); node.Type.Kind == model.ListType && node.Slot.Kind == model.UnionType && isSent(e) {
		p.refuse(node.Path,
			"Pulumi's Python runtime fails on a list where other types are also allowed. Use one of those, or another language.")
	}
	code := p.expression(e)
	code.Path = e.Info().Path
	return code
}

// member prints a value inside a list, a map or an object. Below a lookup's own arguments the SDKs'
// types leave Outputs out, although the runtime waits for them at any depth.
func (p *printer) member(e program.Expr) layout.Code {
	code := p.value(e)
	switch e.(type) {
	case *program.List, *program.Map, *program.Object:
		return code
	case *program.Null, *program.Bool, *program.Number, *program.String, *program.Enum, *program.Reference, *program.Template,
		*program.Call, *program.JSON, *program.FileText, *program.Secret, *program.Join, *program.Local, *program.Source:
	}
	isCast := code.Head == "cast(" && code.Items[0].Head == "Any"
	if !program.IsDeferred(e) || e.Info().Slot.IsUntyped() || isCast || !p.schema.Lookup {
		return code
	}
	if reference, isReference := e.(*program.Reference); isReference {
		code = p.reference(reference)
	}
	code.Path = nil
	code = p.untyped(code)
	code.Path = e.Info().Path
	return code
}

func isSent(e program.Expr) bool {
	_, isNull := e.(*program.Null)
	return !isNull
}

func (p *printer) expression(e program.Expr) layout.Code {
	switch e := e.(type) {
	case *program.Null:
		if e.Slot.IsUntyped() {
			return layout.Plain("None")
		}
		// The SDKs' types leave None out of lists and maps, but the runtime sends it.
		return p.untyped(layout.Plain("None"))
	case *program.Bool:
		return boolean(e.Value)
	case *program.Number:
		return layout.Plain(strings.ToLower(strings.ReplaceAll(e.Text, "+", "")))
	case *program.String:
		return layout.Plain(literal(e.Text))
	case *program.Enum:
		return p.enum(e)
	case *program.List:
		return p.list(e)
	case *program.Map:
		return p.entries(e)
	case *program.Object:
		code := layout.Call(p.module(e.Definition)+argsClassName(p.schema, e.Definition), p.arguments(e, fieldName)...)
		code.Tall = true
		return code
	case *program.Reference:
		return p.input(e)
	case *program.Template:
		return p.template(e)
	case *program.Call:
		if e.IsLateFile() {
			return applied(p.value(e.Argument), p.pulumi(naming.UpperFirst(e.Function)))
		}
		return layout.Call(p.pulumi(naming.UpperFirst(e.Function)), p.value(e.Argument))
	case *program.JSON:
		return p.json(e)
	case *program.FileText:
		return layout.Call(p.use("read_file"), p.value(e.File))
	case *program.Secret:
		return layout.Call(p.pulumi("Output.secret"), p.value(e.Text))
	case *program.Join:
		return p.join(e)
	case *program.Source:
		return layout.Plain(e.Text)
	case *program.Local: // this target declares none
	}
	panic(program.Unexpected(e))
}

func boolean(value bool) layout.Code {
	if value {
		return layout.Plain("True")
	}
	return layout.Plain("False")
}

func (p *printer) untyped(code layout.Code) layout.Code {
	return layout.Call(p.use("cast"), layout.Plain(p.use("Any")), code)
}

// azure_native.app.ActiveRevisionsMode.MULTIPLE
func (p *printer) enum(e *program.Enum) layout.Code {
	member := enumMemberName(e.Definition, e.Member)
	// The runtime also takes the member's value, for when the member cannot be named.
	switch nameless := member == "" || e.Definition.Shadowed; {
	case nameless && e.Definition.Underlying == model.StringType:
		return p.untyped(layout.Plain(quote(e.Member.Value.Text)))
	case nameless:
		return p.untyped(layout.Plain(e.Member.Value.Text))
	}
	return layout.Plain(p.module(e.Definition), className(e.Definition), ".", member)
}

func (p *printer) list(list *program.List) layout.Code {
	code := layout.Code{Head: "[", Tail: "]"}
	for _, item := range list.Items {
		code.Items = append(code.Items, p.member(item))
	}
	return code
}

func (p *printer) entries(m *program.Map) layout.Code {
	code := layout.Code{Head: "{", Tail: "}", Tall: true}
	for _, entry := range m.Entries {
		item := p.member(entry.Value)
		item.Label = quote(entry.Key) + ": "
		code.Items = append(code.Items, item)
	}
	return code
}

// arguments prints an object's fields as keyword arguments.
func (p *printer) arguments(object *program.Object, spell func(string) string) []layout.Code {
	var arguments []layout.Code
	seen := map[string]bool{}
	for _, field := range object.Fields {
		keyword := spell(field.Property.Name)
		// Only a misspelt field repeats a keyword, and that must not make a syntax error.
		for seen[keyword] {
			keyword += "_"
		}
		seen[keyword] = true
		argument := p.argument(field, object.Definition == &p.schema.Definition)
		argument.Label = keyword + "="
		arguments = append(arguments, argument)
	}
	return arguments
}

func (p *printer) argument(field program.Field, isInput bool) layout.Code {
	null, isNull := field.Value.(*program.Null)
	switch {
	case !isNull && isInput:
		return p.value(field.Value)
	case !isNull:
		return p.member(field.Value)
	}
	// A function applies no defaults to its own arguments.
	if fallback := field.Property.Default; fallback.IsScalar() && (!isInput || !p.schema.Lookup) {
		p.warn(null.Path, "The Python SDK takes None for unset, so the provider receives the default, %s.", fallback.Text)
	}
	return layout.Code{Head: "None", Path: null.Path}
}
