package python

import (
	"formwork/internal/codegen/program"
	"formwork/internal/codegen/python/syntax"
	"formwork/internal/codegen/term"
	"formwork/internal/model"
)

// computed prints a term as an input, with the casts that the type of its place asks for.
func (p *printer) computed(node *program.Node, t term.Term, needsAny bool) syntax.Expr {
	switch {
	case node.Type.IsUntyped():
		p.checkFieldNames(node.Path, t.Type())
		if !needsAny {
			return p.input(t)
		}
		fallthrough
	case needsAny:
		return p.untyped(p.input(t))
	case p.schema.Lookup: // its arguments are typed as Outputs of collections, and not as collections of Outputs
		return p.fitted(t)
	}
	return p.inputWith(t, p.fitted)
}

// fitted casts an Output that the SDK's inputs are not typed to take. Older SDKs leave None out of those.
func (p *printer) fitted(t term.Term) syntax.Expr {
	t = withoutIdleApply(t)
	code, held := p.wholeInput(t), t.Type()
	output, isOutput := t.(*term.Output)
	switch {
	case isOutput && (differsAsOutput(output.Property.Type) || isOptional(t)):
	case !p.mayResolveToNone(t):
		return code
	case held.IsPrimitive():
		return p.use("cast").Call(p.annotation(held.WithNull(false), readOnly), code)
	}
	return p.untyped(code)
}

// mayResolveToNone reports whether a checker finds None inside an Output.
func (p *printer) mayResolveToNone(t term.Term) bool {
	if t = withoutIdleApply(t); !t.Type().Deferred || !t.Type().Nullable {
		return false
	}
	if apply, isApply := t.(*term.Apply); isApply {
		// Reading through an Output gives Output[Any], which fits everywhere.
		_, isPath := pathOf(apply)
		return !isPath && unwidened(apply.Body).Type().Nullable
	} else if convert, isConvert := t.(*term.Convert); isConvert {
		return p.mayResolveToNone(convert.Of)
	}
	read, isRead := t.(*term.Read)
	return !isRead || !p.bound[read.Binding].isInput || p.module != ""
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
