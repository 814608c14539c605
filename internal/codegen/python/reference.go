package python

import (
	"slices"
	"strings"

	"formwork/internal/codegen/program"
	"formwork/internal/codegen/python/syntax"
	"formwork/internal/codegen/term"
	"formwork/internal/model"
)

// outputMembers are the names that an Output answers itself, instead of reading them from its value.
var outputMembers = strings.Fields(`
	all apply concat format from_input future get is_known is_secret json_dumps json_loads resources secret unsecret`)

// term reads through an Output, as in `api.configuration.ingress.fqdn`.
func (p *printer) term(t term.Term) syntax.Expr {
	switch t := t.(type) {
	case *term.Read:
		return syntax.Name(p.names[t.Binding])
	case *term.Numeral:
		return syntax.Number(t.Text)
	case *term.String:
		return syntax.String(t.Text)
	case *term.Output:
		return p.term(t.Of).Dot(fieldName(t.Property.Name))
	case *term.StackOutput:
		return p.term(t.Of).Dot("get_output").Call(syntax.String(t.Name))
	case *term.Index:
		return p.term(t.Of).Index(p.term(t.Key))
	}
	apply := t.(*term.Apply)
	return p.path(p.term(apply.Awaits[0].Output), apply.Body)
}

// path takes its steps on the Output itself, which hands them on to its value.
func (p *printer) path(output syntax.Expr, steps term.Term) syntax.Expr {
	if index, isIndex := steps.(*term.Index); isIndex {
		return p.path(output, index.Of).Index(p.term(index.Key))
	}
	field, isField := steps.(*term.Field)
	if !isField {
		return output
	}
	name := fieldName(field.Property.Name)
	if slices.Contains(outputMembers, name) || strings.HasPrefix(name, "_") {
		return applied(p.path(output, field.Of), p.use("attrgetter").Call(syntax.String(name)))
	}
	return p.path(output, field.Of).Dot(name)
}

// input is a reference that stands alone, with the cast that the type of its place asks for.
func (p *printer) input(reference *program.Reference, needsAny bool) syntax.Expr {
	code := p.term(reference.Read)
	if reference.Type.IsUntyped() {
		p.checkFieldNames(reference.Path, reference.Read.Type())
		if !needsAny {
			return code
		}
	}
	// Reading through an Output gives Output[Any], which fits everywhere.
	switch output, isOutput := reference.Read.(*term.Output); {
	case needsAny:
	case !isOutput:
		return code
	case differsAsOutput(output.Property.Type):
	case output.Property.Required:
		return code
	case output.Property.Type.IsPrimitive():
		return p.use("cast").Call(p.pulumi("Output").Index(syntax.Name(primitiveNames[output.Property.Type.Kind])), code)
	}
	return p.untyped(code)
}

// differsAsOutput reports whether SDKs give t one type as an output and another as an input.
func differsAsOutput(t *model.Type) bool {
	return t.Kind == model.ObjectType || t.Kind == model.UnionType || t.Element != nil && differsAsOutput(t.Element)
}

// checkFieldNames warns when an object goes where no type tells the runtime to restore its fields' names.
func (p *printer) checkFieldNames(path model.Path, t *term.Type) {
	for t.Element != nil {
		t = t.Element
	}
	if t.Kind != term.SDKKind {
		return
	}
	if name := renamedField(t.Schema, t.Declared, map[string]bool{}); name != "" {
		p.warn(path, "Python passes this object on with its own names for the fields, such as %s for %s. Refer to each field to keep them.",
			fieldName(name), name)
	}
}

func renamedField(schema *model.Schema, t *model.Type, seen map[string]bool) string {
	if t.Element != nil {
		return renamedField(schema, t.Element, seen)
	}
	if t.Kind != model.ObjectType || seen[t.Token] {
		return ""
	}
	seen[t.Token] = true
	for _, property := range schema.Definitions[t.Token].Properties {
		if fieldName(property.Name) != property.Name {
			return property.Name
		}
		if name := renamedField(schema, property.Type, seen); name != "" {
			return name
		}
	}
	return ""
}

// f"checkout-{suffix}"
// pulumi.Output.format("https://{}", api.name)
func (p *printer) template(template *program.Template) syntax.Expr {
	if only, ok := template.Parts[0].(*program.Reference); ok && len(template.Parts) == 1 {
		if only.Read.Type().Kind == term.IntegerKind {
			return p.converted(only.Read, p.use("str"))
		}
		return p.text(only.Read)
	}
	texts, values := []string{""}, []syntax.Expr{}
	for _, part := range template.Parts {
		switch part := part.(type) {
		case *program.String:
			texts[len(values)] += part.Text
		case *program.Reference:
			texts, values = append(texts, ""), append(values, p.text(part.Read))
		case *program.Local:
			panic(program.Unexpected(part))
		}
	}
	if !template.Deferred {
		return syntax.FString(texts, values)
	}
	for i, text := range texts {
		texts[i] = syntax.Braces.Replace(text)
	}
	return p.pulumi("Output.format").Call(slices.Insert(values, 0, syntax.String(strings.Join(texts, "{}")))...)
}

// text is a value that formats as it would in any other language.
func (p *printer) text(t term.Term) syntax.Expr {
	switch from := t.Type(); {
	case from.Kind == term.TextKind, from.Kind == term.IntegerKind:
		return p.term(t)
	case from.Kind == term.SDKKind && from.Declared.Kind == model.EnumType && from.Schema.Definitions[from.Declared.Token].Underlying == model.StringType:
		return p.term(t).Dot("value")
	}
	return p.converted(t, p.use("as_text"))
}

func (p *printer) converted(t term.Term, function syntax.Expr) syntax.Expr {
	if t.Type().Deferred {
		return applied(p.term(t), function)
	}
	return function.Call(p.term(t))
}

// api.port.apply(str)
func applied(output, function syntax.Expr) syntax.Expr { return output.Dot("apply").Call(function) }
