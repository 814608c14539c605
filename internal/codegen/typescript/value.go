package typescript

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"formwork/internal/codegen/layout"
	"formwork/internal/codegen/program"
	"formwork/internal/model"
)

func (p *printer) value(e program.Expr) layout.Code {
	code := p.expression(e)
	if _, isNull := e.(*program.Null); e.Info().Slot.Namesake && !isNull {
		code = layout.Code{Head: code.Flat() + " as any", Hang: true}
	}
	code.Path = e.Info().Path
	return code
}

func (p *printer) expression(e program.Expr) layout.Code {
	switch e := e.(type) {
	case *program.Null:
		if e.Slot.IsUntyped() {
			return layout.Plain("null")
		}
		// The SDKs' types leave null out of lists and maps, but the runtime sends it.
		return layout.Plain("null as any")
	case *program.Bool:
		return layout.Plain(strconv.FormatBool(e.Value))
	case *program.Number:
		return layout.Plain(number(e.Text))
	case *program.String:
		return text(e.Text)
	case *program.Enum:
		return p.enum(e)
	case *program.List:
		return p.list(e)
	case *program.Map:
		return p.entries(e)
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
		return call(p.pulumi("secret"), p.value(e.Text))
	case *program.Join:
		return p.join(e)
	case *program.Source:
		return layout.Plain(e.Text)
	case *program.Local: // this target declares none
	}
	panic(program.Unexpected(e))
}

var (
	exponentPadding = regexp.MustCompile(`e\+?(-?)0*([0-9])`)
	fractionPadding = regexp.MustCompile(`(?:(\.[0-9]*[1-9])0+|\.0+)(e|$)`)
	zeroExponent    = regexp.MustCompile(`e-?0$`)
)

// number keeps every digit that matters, and drops the padding as Prettier does.
func number(text string) string {
	text = exponentPadding.ReplaceAllString(strings.ToLower(text), "e$1$2")
	return zeroExponent.ReplaceAllString(fractionPadding.ReplaceAllString(text, "$1$2"), "")
}

func text(value string) layout.Code {
	if layout.ReadsAsLines(value) {
		return layout.Plain("`", escape(value, '`', true), "`")
	}
	return layout.Code{Head: quote(value), Hang: true}
}

// azureNative.app.ActiveRevisionsMode.Multiple
func (p *printer) enum(e *program.Enum) layout.Code {
	member := enumMemberName(e.Definition, e.Member)
	// The SDK's type also takes the member's value, for when the member cannot be named.
	switch nameless := member == "" || e.Definition.Shadowed; {
	case nameless && e.Definition.Underlying == model.StringType:
		return text(e.Member.Value.Text)
	case nameless:
		return layout.Plain(number(e.Member.Value.Text))
	}
	return layout.Code{Head: p.sdkName(e.Definition) + "." + member, Hang: true, Chain: true}
}

func (p *printer) list(list *program.List) layout.Code {
	code := layout.Code{Head: "[", Tail: "]", Fill: true}
	table := len(list.Items) > 1
	for _, item := range list.Items {
		printed := p.value(item)
		printed.Hang = false
		code.Items = append(code.Items, printed)
		_, isNumber := item.(*program.Number)
		_, isList := item.(*program.List)
		code.Fill = code.Fill && isNumber
		table = table && isList && len(printed.Items) > 1
	}
	code.Tall = table
	return code
}

func (p *printer) entries(m *program.Map) layout.Code {
	code := layout.Code{Head: "{", Tail: "}", Tall: true}
	for _, entry := range m.Entries {
		code.Items = append(code.Items, p.property(entry.Key, p.value(entry.Value)))
	}
	return code
}

func (p *printer) object(object *program.Object, value func(program.Field) layout.Code) layout.Code {
	code := layout.Code{Head: "{", Tail: "}", Tall: true, Items: make([]layout.Code, len(object.Fields))}
	for i, field := range object.Fields {
		code.Items[i] = p.property(field.Property.Name, value(field))
	}
	return code
}

func (p *printer) field(field program.Field) layout.Code {
	if null, isNull := field.Value.(*program.Null); isNull && field.Property.Default.IsScalar() {
		p.diagnostics = append(p.diagnostics, model.Warningf(null.Path,
			"The TypeScript SDK takes null for unset, so the provider receives the default, %s.", field.Property.Default.Text))
	}
	return p.argument(field)
}

// argument is a field that gets no default from the SDK, as is so for those of a lookup.
func (p *printer) argument(field program.Field) layout.Code {
	if null, isNull := field.Value.(*program.Null); isNull && !field.Property.Required && !null.Slot.IsUntyped() {
		return layout.Code{Head: "undefined", Path: null.Path}
	}
	return p.value(field.Value)
}

// input is a field of a resource. Constructors drop a secret input that is falsy, such as "" or 0,
// so one that may be is made a secret here.
func (p *printer) input(field program.Field) layout.Code {
	code := p.field(field)
	if !field.Property.Secret || field.Property.Type.Plain || !mayBeFalsy(field.Value) {
		return code
	}
	secret := call(p.pulumi("secret"), code)
	secret.Path, secret.Items[0].Path = code.Path, nil
	return secret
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
		return !e.Deferred && e.From.IsPrimitive() && !program.MayBeUnset(e)
	case *program.FileText, *program.Join:
		return !program.IsDeferred(e)
	case *program.Template:
		return !e.Deferred && !slices.ContainsFunc(e.Parts, func(part program.Part) bool { return !mayBeFalsy(part) })
	case *program.Null, *program.List, *program.Map, *program.Object, *program.Call, *program.JSON, *program.Secret,
		*program.Local, *program.Source:
	}
	return false
}

func isFalsy(v *model.Value) bool {
	if number, err := strconv.ParseFloat(v.Text, 64); v.Is(model.Number) && err == nil {
		return number == 0
	}
	return v.Text == "" || v.SameScalar(model.NewBool(false))
}

// shortKey is the longest key that Prettier keeps on its value's line whatever the length.
const shortKey = 4

func (p *printer) property(name string, value layout.Code) layout.Code {
	if name == "__proto__" {
		p.diagnostics = append(p.diagnostics, model.Errorf(value.Path,
			"Pulumi's Node.js runtime drops the key __proto__. Rename it, or use another language."))
	}
	key := propertyKey(name)
	if value.Flat() == key && !slices.Contains(reserved, key) && plainIdentifier().MatchString(key) {
		return value
	}
	value.Label = key + ": "
	value.Hang = value.Hang && len(key) > shortKey
	return value
}

// pulumi.interpolate`https://${api.name}`
func (p *printer) template(template *program.Template) layout.Code {
	var shape strings.Builder
	for _, part := range template.Parts {
		if literal, ok := part.(*program.String); ok {
			shape.WriteString(literal.Text)
		} else {
			shape.WriteString("${}")
		}
	}
	lines := layout.ReadsAsLines(shape.String())
	var code strings.Builder
	if template.Deferred {
		code.WriteString(p.pulumi("interpolate"))
	}
	code.WriteString("`")
	for _, part := range template.Parts {
		switch part := part.(type) {
		case *program.String:
			code.WriteString(escape(part.Text, '`', lines))
		case *program.Reference:
			code.WriteString("${" + p.reference(part, false).Flat() + "}")
		case *program.Local:
			panic(program.Unexpected(part))
		}
	}
	return layout.Plain(code.String(), "`")
}
