package python

import (
	"slices"
	"strconv"
	"strings"

	"formwork/internal/codegen/layout"
	"formwork/internal/codegen/program"
	"formwork/internal/model"
)

// outputMembers are the names that an Output answers itself, instead of reading them from its value.
var outputMembers = strings.Fields(`
	all apply concat format from_input future get is_known is_secret json_dumps json_loads resources secret unsecret`)

// reference reads through the Output, as in `api.configuration.ingress.fqdn`.
func (p *printer) reference(reference *program.Reference) layout.Code {
	code, steps := layout.Plain(p.names.variables[reference.Variable]), reference.Steps
	switch {
	case reference.Resource == nil:
	case reference.Resource.Schema.Lookup:
		code = layout.Plain(p.names.resources[reference.Resource])
	case reference.OfStack:
		code, steps = layout.Call(p.names.resources[reference.Resource]+".get_output", layout.Plain(quote(steps[0].Key))), steps[1:]
		if len(steps) > 0 {
			code = layout.Plain(code.Flat())
		}
	default:
		code, steps = layout.Plain(p.names.resources[reference.Resource], ".", fieldName(steps[0].Key)), steps[1:]
	}
	for _, step := range steps {
		switch name := fieldName(step.Key); {
		case step.IsIndex:
			code.Subscripts = append(code.Subscripts, layout.Subscript{Key: strconv.Itoa(step.Index)})
		case step.Property == nil:
			code.Subscripts = append(code.Subscripts, layout.Subscript{Key: quote(step.Key)})
		case slices.Contains(outputMembers, name), strings.HasPrefix(name, "_"):
			code = code.Then(".apply(" + p.use("attrgetter") + "(" + quote(name) + "))")
		default:
			code = code.Then("." + name)
		}
	}
	return code
}

// input is a reference that stands alone, with the cast that the type of its place asks for.
func (p *printer) input(reference *program.Reference) layout.Code {
	code := p.reference(reference)
	if reference.Resource == nil {
		return code
	}
	if reference.Type.IsUntyped() {
		p.checkFieldNames(reference)
		return code
	}
	// Reading through an Output gives Output[Any], which fits everywhere.
	if len(reference.Steps) > 1 || reference.Resource.Schema.Lookup {
		return code
	}
	switch {
	case differsAsOutput(reference.From):
		return p.untyped(code)
	case reference.Steps[0].Property.Required:
		return code
	case reference.From.IsPrimitive():
		return layout.Call(p.use("cast"), layout.Plain(p.pulumi("Output"), "[", primitiveNames[reference.From.Kind], "]"), code)
	}
	return p.untyped(code)
}

// differsAsOutput reports whether SDKs give t one type as an output and another as an input.
func differsAsOutput(t *model.Type) bool {
	return t.Kind == model.ObjectType || t.Kind == model.UnionType || t.Element != nil && differsAsOutput(t.Element)
}

// checkFieldNames warns when an object goes where no type tells the runtime to restore its fields' names.
func (p *printer) checkFieldNames(reference *program.Reference) {
	if name := renamedField(reference.Resource.Schema, reference.From, map[string]bool{}); name != "" {
		p.warn(reference.Path, "Python passes this object on with its own names for the fields, such as %s for %s. Refer to each field to keep them.",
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

var braces = strings.NewReplacer("{", "{{", "}", "}}")

// f"checkout-{suffix}"
// pulumi.Output.format("https://{}", api.name)
func (p *printer) template(template *program.Template) layout.Code {
	if only, ok := template.Parts[0].(*program.Reference); ok && len(template.Parts) == 1 {
		if only.From.Kind == model.IntegerType {
			return converted(only, p.reference(only), "str")
		}
		return p.text(only)
	}
	var pattern strings.Builder
	var arguments []layout.Code
	for _, part := range template.Parts {
		switch part := part.(type) {
		case *program.String:
			pattern.WriteString(braces.Replace(part.Text))
		case *program.Reference:
			if template.Deferred {
				pattern.WriteString("{}")
				arguments = append(arguments, p.text(part))
			} else {
				// A plain variable is read without quotation marks, so escaping leaves it alone.
				pattern.WriteString("{" + p.text(part).Flat() + "}")
			}
		case *program.Local:
			panic(program.Unexpected(part))
		}
	}
	if !template.Deferred {
		return layout.Plain("f", literal(pattern.String()))
	}
	return layout.Call(p.pulumi("Output.format"), slices.Insert(arguments, 0, layout.Plain(literal(pattern.String())))...)
}

// text is a reference that formats as it would in any other language.
func (p *printer) text(reference *program.Reference) layout.Code {
	code, from := p.reference(reference), reference.From
	switch {
	case from.Kind == model.StringType, from.Kind == model.IntegerType:
		return code
	case from.Kind == model.EnumType && reference.Resource.Schema.Definitions[from.Token].Underlying == model.StringType:
		return code.Then(".value")
	}
	return converted(reference, code, p.use("as_text"))
}

func converted(reference *program.Reference, code layout.Code, function string) layout.Code {
	if reference.Deferred {
		return applied(code, function)
	}
	return layout.Call(function, code)
}

// api.port.apply(str)
func applied(output layout.Code, function string) layout.Code {
	method := layout.Call(".apply", layout.Plain(function))
	switch {
	case len(output.Subscripts) > 0:
		return output.Then(method.Flat())
	case len(output.Items) > 0:
		output.Method = &method
		return output
	}
	method.Head = output.Flat() + method.Head
	return method
}
