package typescript

import (
	"slices"
	"strings"

	"formwork/internal/codegen/term"
	"formwork/internal/codegen/typescript/js"
	"formwork/internal/model"
	"formwork/internal/naming"
)

var anyType = js.Named("any")

// typeOf spells a type. Null is undefined, as in the SDKs, but a value may also be null when the program runs.
func (p *printer) typeOf(t *term.Type) *js.Type {
	switch {
	case t.Deferred:
		return js.Named(p.use("pulumi")+".Output", p.typeOf(t.Now()))
	case t.Nullable:
		return js.Union(p.typeOf(t.WithNull(false)), js.Named("undefined"))
	}
	switch t.Kind {
	case term.DynamicKind:
	case term.TextKind:
		return js.Named("string")
	case term.IntegerKind, term.NumberKind:
		return js.Named("number")
	case term.BooleanKind:
		return js.Named("boolean")
	case term.ListKind:
		return js.ArrayOf(p.typeOf(t.Element))
	case term.MapKind:
		return js.Named("Record", js.Named("string"), p.typeOf(t.Element))
	case term.RecordKind:
		return js.Named(p.use(p.recordNames[t.Record]))
	case term.SDKKind:
		return p.sdkType(t.Schema, t.Declared)
	case term.ResourceKind:
		return js.TypeNamed(p.sdkName(t.Schema, &t.Schema.Definition))
	case term.ComponentKind:
		return js.Named(p.use(p.classes[t.Component].name))
	}
	return anyType
}

// sdkType spells the type of an output. What has no name that all SDKs agree on is left open.
func (p *printer) sdkType(schema *model.Schema, declared *model.Type) *js.Type {
	definition := schema.Defined(declared.Token)
	switch {
	case schema.Lookup && declared.Token == schema.Token:
		return js.TypeNamed(p.sdk(schema.Package, &schema.Definition).Dot(naming.UpperFirstRune(functionName(schema.Name())) + "Result"))
	case declared.Kind == model.EnumType && definition != nil && !definition.Shadowed:
		return js.TypeNamed(p.sdkName(schema, definition))
	case declared.Kind == model.ObjectType && definition != nil:
		return js.TypeNamed(p.sdk(schema.Package, definition, "types", "output").Dot(naming.UpperFirstRune(definition.Name())))
	}
	return anyType
}

// records declares the file's object types. The main file has only those that it mentions, as it can export none.
func (p *printer) records() (statements []js.Statement) {
	for _, record := range slices.Backward(p.program.Records) {
		if p.file == mainFile && !p.uses[p.recordNames[record]] {
			continue
		}
		var fields []js.Statement
		for _, field := range record.Fields {
			if field.Optional {
				fields = append(fields, js.Field(js.Key(field.Name)+"?", p.typeOf(field.Type.WithNull(false))))
			} else {
				fields = append(fields, js.Field(js.Key(field.Name), p.typeOf(field.Type)))
			}
		}
		declaration := js.Interface(p.recordNames[record], fields...)
		if p.file != mainFile {
			declaration = declaration.Exported()
		}
		statements = append([]js.Statement{declaration, js.Gap}, statements...)
	}
	return statements
}

// inherited are the keys that every object seems to have.
var inherited = strings.Fields(`constructor hasOwnProperty isPrototypeOf propertyIsEnumerable toLocaleString toString valueOf`)

// ownKey returns a literal key that an object has only if it was put there.
func ownKey(key term.Term) (string, bool) {
	literal, isLiteral := key.(*term.String)
	if !isLiteral {
		return "", false
	}
	return literal.Text, !slices.Contains(inherited, literal.Text) && !strings.HasPrefix(literal.Text, "__")
}
