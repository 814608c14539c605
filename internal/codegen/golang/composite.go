package golang

import (
	"cmp"
	"slices"
	"strconv"

	"formwork/internal/codegen/program"
	"formwork/internal/model"
)

// &app.IngressArgs{External: …}
func (p *printer) object(e *program.Object, at valueStyle) {
	goType := p.sdk.named(e.Definition)
	to := p.slotOf(e, at)
	if at.bare = at.bare && to.plain; !at.bare {
		goType += "Args"
	}
	switch {
	case !to.plain || to.pointer:
		goType = "&" + goType
	case at.implied:
		goType = ""
	}
	p.fields(goType, e, at)
}

func (p *printer) fields(goType string, e *program.Object, at valueStyle) {
	isResource := e.Definition == &p.sdk.schema.Definition && !p.sdk.schema.Lookup
	defaulted := at.defaulted && !p.sdk.schema.Package.Languages.Go.DisableObjectDefaults
	p.composite(goType, len(e.Fields), func(i int) element {
		field := e.Fields[i]
		// Only plain structs have zero values, and the SDK resolves an object to one for its defaults.
		if isResource && field.Property.Type.Plain || !isResource && defaulted {
			p.checkZeroValue(field)
		}
		return p.element(PropertyName(p.sdk.schema, e.Definition, field.Property), field.Value, valueStyle{
			mayBePlain: true,
			bare:       at.bare,
			optional:   !field.Property.Required,
			defaulted:  defaulted && field.Property.Type.Kind == model.ObjectType,
		})
	})
}

// checkZeroValue reports a required field's zero value, which the SDK takes for unset when the
// field has a default.
func (p *printer) checkZeroValue(field program.Field) {
	var typed *model.Value
	switch e := field.Value.(type) {
	case *program.Bool:
		typed = model.NewBool(e.Value)
	case *program.Number:
		typed = model.NewNumber(e.Text)
	case *program.String:
		typed = model.NewString(e.Text)
	case *program.Enum:
		typed = e.Member.Value
	case *program.Null, *program.List, *program.Map, *program.Object, *program.Reference, *program.Template, *program.Call,
		*program.JSON, *program.FileText, *program.Secret, *program.Join, *program.Local, *program.Source,
		*program.Computed, *program.Repeated, *program.When, *program.Awaited:
		return
	}
	isZero := typed.SameScalar(model.NewBool(false)) || typed.SameScalar(model.NewNumber("0")) || typed.SameScalar(model.NewString(""))
	if fallback := field.Property.Default; isZero && field.Property.Required && fallback != nil && !fallback.SameScalar(typed) {
		p.refuse(field.Value.Info().Path, "The Go SDK takes this value for unset, and sends the default %s instead.", fallback.Text)
	}
}

// pulumi.StringArray{…}
func (p *printer) list(e *program.List, at valueStyle) {
	if first := slices.IndexFunc(e.Items, program.IsRepeated); first >= 0 {
		p.Write(p.repeatedList(e, first, at))
		return
	}
	goType, inside := p.collection(e, at)
	p.composite(goType, len(e.Items), func(i int) element { return p.element("", e.Items[i], inside) })
}

// pulumi.StringMap{"team": …}
func (p *printer) entries(e *program.Map, at valueStyle) {
	goType, inside := p.collection(e, at)
	p.keyed(goType, e, inside)
}

func (p *printer) keyed(goType string, e *program.Map, inside valueStyle) {
	p.composite(goType, len(e.Entries), func(i int) element {
		entry := e.Entries[i]
		if null, isNull := entry.Value.(*program.Null); isNull {
			p.warn(null.Path, "The Go SDK leaves null entries out of a map, so the provider does not receive this key.")
		}
		return p.element(strconv.Quote(entry.Key), entry.Value, inside)
	})
}

// collection returns the Go type of a list or map, and the place that its elements stand in.
func (p *printer) collection(e program.Expr, at valueStyle) (string, valueStyle) {
	t, to := e.Info().Type, p.slotOf(e, at)
	switch {
	case to.Kind != t.Kind:
		return p.sdk.stem(&model.Type{Kind: t.Kind, Element: model.Any}), valueStyle{untyped: true}
	case to.plain && at.implied:
		return "", valueStyle{mayBePlain: true, implied: true, bare: at.bare}
	case at.bare:
		return p.sdk.valueType(t, false), valueStyle{bare: true, implied: true}
	case to.plain:
		return p.sdk.argumentType(t), valueStyle{mayBePlain: true, implied: true}
	}
	if taken := p.sdk.clash(t); taken != "" {
		p.refuse(e.Info().Path, "The Go SDK cannot take this %s, because it gives the name %s to another type.", t.Kind, taken)
	}
	// An enum's list and map hold constants instead of inputs.
	return p.sdk.stem(t), valueStyle{bare: t.Element.Kind == model.EnumType}
}

// element is one of a composite literal's. Its key is empty in a list.
type element struct {
	key   string
	path  model.Path
	value func()
}

func (p *printer) composite(goType string, count int, elementAt func(i int) element) {
	if count == 0 {
		p.Write(goType, "{}")
		return
	}
	var keys []keyLine
	p.Block(goType+"{", "}", func() {
		for i := range count {
			e, number := elementAt(i), p.LineCount()
			p.Span(e.path, func() {
				if e.key != "" {
					p.Write(e.key, ": ")
				}
				p.hinted(cmp.Or(e.key, p.hint), e.value)
				p.Line(",")
			})
			if e.key != "" && p.LineCount() == number+1 {
				keys = append(keys, keyLine{number: number, key: e.key})
			}
		}
	})
	p.align(keys)
}

func (p *printer) element(key string, e program.Expr, at valueStyle) element {
	return element{key, e.Info().Path, func() { p.value(e, at) }}
}
