package python

import (
	"formwork/internal/codegen/program"
	"formwork/internal/codegen/python/syntax"
	"formwork/internal/model"
	"formwork/internal/naming"
)

func (p *printer) value(e program.Expr) syntax.Expr {
	if node := e.Info(); node.Type.Kind == model.ListType && node.Slot.Kind == model.UnionType && isSent(e) {
		p.refuse(node.Path,
			"Pulumi's Python runtime fails on a list where other types are also allowed. Use one of those, or another language.")
	}
	return p.expression(e).At(e.Info().Path)
}

// member prints a value inside a list, a map or an object. Below a lookup's own arguments the SDKs'
// types leave Outputs out, although the runtime waits for them at any depth.
func (p *printer) member(e program.Expr) syntax.Expr {
	if !p.schema.Lookup || e.Info().Slot.IsUntyped() || !program.IsDeferred(e) {
		return p.value(e)
	}
	switch e := e.(type) {
	case *program.List, *program.Map, *program.Object, *program.When, *program.Repeated:
		return p.value(e)
	case *program.Reference:
		return p.computed(&e.Node, e.Read, true).At(e.Path)
	case *program.Computed:
		return p.computed(&e.Node, e.Term, true).At(e.Path)
	case *program.Null, *program.Bool, *program.Number, *program.String, *program.Enum, *program.Template,
		*program.Call, *program.JSON, *program.FileText, *program.Secret, *program.Join, *program.Local, *program.Source, *program.Awaited:
	}
	return p.untyped(p.expression(e)).At(e.Info().Path)
}

func isSent(e program.Expr) bool {
	_, isNull := e.(*program.Null)
	return !isNull
}

func (p *printer) expression(e program.Expr) syntax.Expr {
	switch e := e.(type) {
	case *program.Null:
		if e.Slot.IsUntyped() {
			return syntax.None
		}
		// The SDKs' types leave None out of lists and maps, but the runtime sends it.
		return p.untyped(syntax.None)
	case *program.Bool:
		return syntax.Bool(e.Value)
	case *program.Number:
		return syntax.Number(e.Text)
	case *program.String:
		return syntax.String(e.Text)
	case *program.Enum:
		return p.enum(e)
	case *program.List:
		return p.list(e)
	case *program.Map:
		return p.entries(e)
	case *program.Object:
		return p.inSDK(e.Definition, argsClassName(p.schema, e.Definition)).CallWith(p.arguments(e, fieldName)...).Tall(true)
	case *program.Reference:
		return p.computed(&e.Node, e.Read, false)
	case *program.Computed:
		return p.computed(&e.Node, e.Term, false)
	case *program.When:
		return p.when(e)
	case *program.Awaited:
		return p.awaited(e)
	case *program.Template:
		return p.templateOfReferences(e)
	case *program.Call:
		if e.IsLateFile() {
			return applied(p.value(e.Argument), p.pulumi(naming.UpperFirst(e.Function)))
		}
		return p.pulumi(naming.UpperFirst(e.Function)).Call(p.value(e.Argument))
	case *program.JSON:
		return p.json(e)
	case *program.FileText:
		return p.helper("read_file").Call(p.value(e.File))
	case *program.Secret:
		return p.pulumi("Output.secret").Call(p.value(e.Text))
	case *program.Join:
		return p.join(e)
	case *program.Source:
		return syntax.Name(e.Text)
	case *program.Local, *program.Repeated: // this target declares no locals, and only a list has the other
	}
	panic(program.Unexpected(e))
}

func listOf(items ...syntax.Expr) syntax.Expr { return syntax.List(syntax.Plain(items...)...) }

func (p *printer) untyped(code syntax.Expr) syntax.Expr {
	return p.use("cast").Call(p.use("Any"), code)
}

// azure_native.app.ActiveRevisionsMode.MULTIPLE
func (p *printer) enum(e *program.Enum) syntax.Expr {
	member := enumMemberName(e.Definition, e.Member)
	// The runtime also takes the member's value, for when the member cannot be named.
	switch nameless := member == "" || e.Definition.Shadowed; {
	case nameless && e.Definition.Underlying == model.StringType:
		return p.untyped(syntax.String(e.Member.Value.Text))
	case nameless:
		return p.untyped(syntax.Number(e.Member.Value.Text))
	}
	return p.inSDK(e.Definition, className(e.Definition)).Dot(member)
}

func (p *printer) list(list *program.List) syntax.Expr {
	var parts []syntax.Expr
	for _, item := range list.Items {
		if repeated, isRepeated := item.(*program.Repeated); isRepeated {
			parts = append(parts, p.listOfRounds(&repeated.Each, func() syntax.Expr { return p.member(repeated.Item) }))
		} else {
			parts = append(parts, listOf(p.member(item)))
		}
	}
	if len(parts) == 1 {
		return parts[0]
	}
	return syntax.Concat(parts...)
}

// value if enabled else None
func (p *printer) when(e *program.When) syntax.Expr {
	test, otherwise := p.test(e.If), syntax.None
	if e.Else != nil {
		otherwise = p.knowing(e.If, false, func() syntax.Expr { return p.member(e.Else) })
	}
	return syntax.Conditional(p.knowing(e.If, true, func() syntax.Expr { return p.member(e.Value) }), test, otherwise)
}

// zones.apply(lambda zones: [RuleArgs(zone=zone) for zone in zones])
func (p *printer) awaited(e *program.Awaited) syntax.Expr {
	code := applied(p.await(e.Awaits, program.TermsIn(e.Value), func() syntax.Expr { return p.value(e.Value) }))
	if _, mayBeNone := e.Value.(*program.When); mayBeNone {
		return p.untyped(code)
	}
	return code
}

func (p *printer) entries(m *program.Map) syntax.Expr {
	var items []syntax.Item
	for _, entry := range m.Entries {
		items = append(items, syntax.Pair(syntax.String(entry.Key), p.member(entry.Value)))
	}
	return syntax.Dict(items...).Tall(true)
}

// arguments prints an object's fields as keyword arguments.
func (p *printer) arguments(object *program.Object, spell func(string) string) []syntax.Item {
	arguments, seen := make([]syntax.Item, 0, len(object.Fields)), make(map[string]bool, len(object.Fields))
	for _, field := range object.Fields {
		keyword := spell(field.Property.Name)
		// Only a misspelt field repeats a keyword, and that must not make a syntax error.
		for seen[keyword] {
			keyword += "_"
		}
		seen[keyword] = true
		arguments = append(arguments, syntax.Keyword(keyword, p.argument(field, object.Definition == &p.schema.Definition)))
	}
	return arguments
}

func (p *printer) argument(field program.Field, isInput bool) syntax.Expr {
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
	return syntax.None.At(null.Path)
}
