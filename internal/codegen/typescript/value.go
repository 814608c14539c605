package typescript

import (
	"slices"
	"strconv"

	"formwork/internal/codegen/program"
	"formwork/internal/codegen/term"
	"formwork/internal/codegen/typescript/js"
	"formwork/internal/model"
)

func (p *printer) value(e program.Expr) *js.Expr {
	code := p.expression(e)
	if _, isNull := e.(*program.Null); e.Info().Slot.Namesake && !isNull {
		code = code.As(anyType)
	}
	return code.At(e.Info().Path)
}

func (p *printer) expression(e program.Expr) *js.Expr {
	switch e := e.(type) {
	case *program.Null:
		if e.Slot.IsUntyped() {
			return js.Null
		}
		// The SDKs' types leave null out of lists and maps, but the runtime sends it.
		return js.Null.As(anyType)
	case *program.Bool:
		return js.Bool(e.Value)
	case *program.Number:
		return js.Number(e.Text)
	case *program.String:
		return js.Text(e.Text)
	case *program.Enum:
		return p.enum(e)
	case *program.List:
		return p.list(e)
	case *program.Map:
		return js.TallObject(each(e.Entries, func(entry program.Entry) *js.Expr { return p.property(entry.Key, entry.Value, p.value(entry.Value)) })...)
	case *program.Object:
		return p.object(e, p.field)
	case *program.Reference:
		return p.reference(e, !e.Type.IsUntyped() && !e.From.IsUntyped())
	case *program.Template:
		return p.template(e)
	case *program.Call:
		return p.asset(e)
	case *program.JSON:
		return p.json(e)
	case *program.FileText:
		return p.fileText(e)
	case *program.Secret:
		return p.pulumi("secret").Call(p.value(e.Text))
	case *program.Join:
		return p.join(e)
	case *program.Source:
		return js.Name(e.Text)
	case *program.Computed:
		return p.computed(e)
	case *program.Repeated:
		return js.Spread(p.repeated(e))
	case *program.When:
		return p.when(e, js.Undefined)
	case *program.Awaited:
		return p.awaited(e)
	case *program.Local: // this target declares none
	}
	panic(program.Unexpected(e))
}

func (p *printer) reference(reference *program.Reference, definite bool) *js.Expr {
	if read := reference.Read; p.isUnwrapped(read) {
		return p.input(read)
	} else if read.Type().Deferred {
		return p.path(asPath(read), definite)
	}
	start, steps := stepsOf(reference.Read)
	return follow(p.term(start), start, steps)
}

// asPath takes a reference that is deferred.
func asPath(output term.Term) *term.Apply {
	if apply, isApply := output.(*term.Apply); isApply {
		return apply
	}
	return pathTo(output)
}

// pathTo is the path of no steps from an Output.
func pathTo(output term.Term) *term.Apply {
	value := &term.Binding{Type: output.Type().Now()}
	return &term.Apply{Typed: term.Typed{Is: output.Type()}, Awaits: []term.Await{{Output: output, Binding: value}}, Body: term.NewRead(value), IsPath: true}
}

func (p *printer) computed(e *program.Computed) *js.Expr {
	switch {
	case e.Slot.IsUntyped():
		return p.input(e.Term)
	case p.inCallback && !e.Term.Type().Deferred && !p.isPlain(e.Term):
		return p.exact(e.Term)
	}
	return p.definite(e.Term)
}

// azureNative.app.ActiveRevisionsMode.Multiple
func (p *printer) enum(e *program.Enum) *js.Expr {
	member := enumMemberName(e.Definition, e.Member)
	// The SDK's type also takes the member's value, for when the member cannot be named.
	switch nameless := member == "" || e.Definition.Shadowed; {
	case nameless && e.Definition.Underlying == model.StringType:
		return js.Text(e.Member.Value.Text)
	case nameless:
		return js.Number(e.Member.Value.Text)
	}
	return p.sdkName(p.schema, e.Definition).Dot(member)
}

func (p *printer) list(list *program.List) *js.Expr {
	if len(list.Items) == 1 {
		if repeated, isRepeated := list.Items[0].(*program.Repeated); isRepeated {
			return p.repeated(repeated)
		}
	}
	return js.Array(each(list.Items, p.value)...)
}

// rules.map((rule) => ({ … }))
func (p *printer) repeated(e *program.Repeated) *js.Expr {
	return p.rounds(&e.Each, nil, func() *js.Expr { return p.value(e.Item) })
}

func (p *printer) when(e *program.When, unset *js.Expr) *js.Expr {
	var value *js.Expr
	p.given(e.If, true, func() { value = p.value(e.Value) })
	p.given(e.If, false, func() {
		if next, isWhen := e.Else.(*program.When); isWhen {
			unset = p.when(next, unset)
		} else if e.Else != nil {
			unset = p.value(e.Else)
		}
	})
	return js.Conditional(p.term(e.If), value, unset)
}

func (p *printer) awaited(e *program.Awaited) *js.Expr {
	return p.await(e.Awaits, func(parameters []*js.Expr) *js.Expr {
		if when, isWhen := e.Value.(*program.When); isWhen {
			return js.Arrow(parameters, nil, p.when(when, js.Undefined.NonNull()))
		}
		return js.Arrow(parameters, nil, p.value(e.Value))
	})
}

func (p *printer) object(object *program.Object, value func(program.Field) *js.Expr) *js.Expr {
	return js.TallObject(each(object.Fields, func(field program.Field) *js.Expr { return p.property(field.Property.Name, field.Value, value(field)) })...)
}

func (p *printer) property(name string, value program.Expr, code *js.Expr) *js.Expr {
	if name == "__proto__" {
		p.errorf(value.Info().Path, "Pulumi's Node.js runtime drops the key __proto__. Rename it, or use another language.")
	}
	return js.Property(name, code)
}

func (p *printer) field(field program.Field) *js.Expr {
	if null, isNull := field.Value.(*program.Null); isNull && field.Property.Default.IsScalar() {
		p.diagnostics = append(p.diagnostics, model.Warningf(null.Path,
			"The TypeScript SDK takes null for unset, so the provider receives the default, %s.", field.Property.Default.Text))
	}
	return p.argument(field)
}

// argument is a field that gets no default from the SDK, as is so for those of a lookup.
func (p *printer) argument(field program.Field) *js.Expr {
	if null, isNull := field.Value.(*program.Null); isNull && !field.Property.Required && !null.Slot.IsUntyped() {
		return js.Undefined.At(null.Path)
	}
	return p.value(field.Value)
}

// resourceInput is a field of a resource. Constructors drop a secret input that is falsy, such as "" or 0,
// so one that may be is made a secret here.
func (p *printer) resourceInput(field program.Field) *js.Expr {
	code, path := p.field(field), field.Value.Info().Path
	if !field.Property.Secret || field.Property.Type.Plain || !mayBeFalsy(field.Value) {
		return code
	}
	computed, isComputed := field.Value.(*program.Computed)
	switch {
	case isComputed && computed.Term.Type().Deferred: // an Output is never falsy
		return p.path(pathTo(computed.Term), true).At(path)
	case isComputed && computed.Term.Type().MayBeNull():
		return p.helper("secretIfSet").Call(code.At(nil)).At(path)
	}
	return p.pulumi("secret").Call(code.At(nil)).At(path)
}

// mayComeFalsy reports whether input may print a term as a plain primitive.
func mayComeFalsy(t term.Term) bool {
	t = undeferred(t)
	if choice, isChoice := t.(*term.Conditional); isChoice {
		return mayComeFalsy(choice.Then) || mayComeFalsy(choice.Else)
	}
	_, isNull := t.(*term.Null)
	return !isNull && !t.Type().Deferred && (t.Type().IsPrimitive() || t.Type().Kind == term.DynamicKind)
}

func mayBeFalsy(e program.Expr) bool {
	switch e := e.(type) {
	case *program.Bool:
		return !e.Value
	case *program.Number:
		return isFalsy(model.NewNumber(e.Text))
	case *program.String:
		return e.Text == ""
	case *program.Enum:
		return isFalsy(e.Member.Value)
	case *program.Reference:
		return !e.Read.Type().Deferred && e.From.IsPrimitive() && !program.MayBeUnset(e)
	case *program.Computed:
		return mayComeFalsy(e.Term)
	case *program.FileText, *program.Join:
		return !program.IsDeferred(e)
	case *program.Template:
		return !e.Deferred && !slices.ContainsFunc(e.Parts, func(part program.Part) bool { return !mayBeFalsy(part) })
	case *program.Null, *program.List, *program.Map, *program.Object, *program.Call, *program.JSON, *program.Secret,
		*program.Local, *program.Source, *program.Repeated, *program.When, *program.Awaited:
	}
	return false
}

func isFalsy(v *model.Value) bool {
	if number, err := strconv.ParseFloat(v.Text, 64); v.Is(model.Number) && err == nil {
		return number == 0
	}
	return v.Text == "" || v.SameScalar(model.NewBool(false))
}

// pulumi.interpolate`https://${api.name}`
func (p *printer) template(template *program.Template) *js.Expr {
	texts, parts := []string{""}, []*js.Expr(nil)
	for _, part := range template.Parts {
		switch part := part.(type) {
		case *program.String:
			texts[len(texts)-1] += part.Text
		case *program.Reference:
			texts, parts = append(texts, ""), append(parts, p.reference(part, false))
		case *program.Local:
			panic(program.Unexpected(part))
		}
	}
	return js.Template(p.tag(template.Deferred), texts, parts)
}
