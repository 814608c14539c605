package python

import (
	"regexp"
	"slices"

	"formwork/internal/codegen/python/syntax"
	"formwork/internal/codegen/term"
)

// collections names the types of a list and a map.
type collections struct{ list, mapping string }

var (
	concrete = collections{"list", "dict"}
	// readOnly also takes the SDKs' values, and collections of narrower types.
	readOnly = collections{"Sequence", "Mapping"}
)

var primitiveNames = map[term.Kind]string{term.TextKind: "str", term.IntegerKind: "int", term.NumberKind: "float", term.BooleanKind: "bool"}

// pulumi.Output[Sequence[str] | None]
func (p *printer) annotation(t *term.Type, style collections) syntax.Expr {
	switch {
	case t.Deferred:
		return p.pulumi("Output").Index(p.annotation(t.Now(), style))
	case t.Nullable:
		return orNone(p.annotation(t.WithNull(false), style))
	case t.IsPrimitive():
		return p.use(primitiveNames[t.Kind])
	case t.Kind == term.ListKind:
		return p.use(style.list).Index(p.annotation(t.Element, style))
	case t.Kind == term.MapKind:
		return p.use(style.mapping).Index(p.use("str"), p.annotation(t.Element, style))
	case t.Kind == term.RecordKind:
		return p.class(p.records[t.Record])
	case t.Kind == term.ComponentKind:
		return p.class(p.classes[t.Component])
	}
	return p.use("Any")
}

func orNone(annotation syntax.Expr) syntax.Expr { return syntax.Binary(annotation, "|", syntax.None) }

var plainName = regexp.MustCompile(`^[a-z][A-Za-z0-9_]*$`)

// hasPlainNames reports whether each field can be a class's attribute, and hides no type there.
func hasPlainNames(record *term.Record) bool {
	return !slices.ContainsFunc(record.Fields, func(field *term.RecordField) bool {
		return !plainName.MatchString(field.Name) || slices.Contains(keywords, field.Name) || slices.Contains(builtInTypes, field.Name)
	})
}

// A record is a dict, so that it is read from the configuration, and becomes dynamic, as it stands.
//
//	class Rule(TypedDict):
//	    port: float
//	    note: NotRequired[str | None]
func (p *printer) record(record *term.Record) {
	name := p.records[record].name
	annotation := func(field *term.RecordField) syntax.Expr {
		if field.Optional {
			return p.use("NotRequired").Index(p.annotation(field.Type, readOnly))
		}
		return p.annotation(field.Type, readOnly)
	}
	if hasPlainNames(record) && len(record.Fields) > 0 {
		p.page.Class("", name, p.use("TypedDict"), func() {
			for _, field := range record.Fields {
				p.page.Declare(field.Name, annotation(field))
			}
		})
		return
	}
	var fields []syntax.Item
	for _, field := range record.Fields {
		fields = append(fields, syntax.Pair(syntax.String(field.Name), annotation(field)))
	}
	p.page.Gap()
	p.page.Assign(name, nil, p.use("TypedDict").Call(syntax.String(name), syntax.Dict(fields...).Tall(true)))
}

// Rule(port=80)
func (p *printer) construct(t *term.Construct) syntax.Expr {
	record := t.Type().Record
	var fields []syntax.Item
	for i, field := range record.Fields {
		switch {
		case field.Optional && isNull(t.Values[i]):
		case hasPlainNames(record):
			fields = append(fields, syntax.Keyword(field.Name, p.term(t.Values[i])))
		default:
			fields = append(fields, syntax.Pair(syntax.String(field.Name), p.term(t.Values[i])))
		}
	}
	if hasPlainNames(record) {
		return p.class(p.records[record]).CallWith(fields...)
	}
	return p.class(p.records[record]).Call(syntax.Dict(fields...))
}
