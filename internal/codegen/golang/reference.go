package golang

import (
	"strconv"
	"strings"

	"formwork/internal/codegen/term"
	"formwork/internal/model"
)

// operand is an expression with the type that the SDK gives it.
type operand struct {
	code string
	// sdk spells the type of the value, which is erased.
	sdk sdk
	*model.Type
	// pointer is true for a PtrOutput.
	pointer bool
}

// present turns a PtrOutput into an Output, which holds the zero value when the other holds nothing.
func (o operand) present() operand {
	if o.pointer {
		o.code, o.pointer = o.code+".Elem()", false
	}
	return o
}

var declaredKinds = map[term.Kind]model.TypeKind{
	term.TextKind: model.StringType, term.IntegerKind: model.IntegerType, term.NumberKind: model.NumberType,
	term.BooleanKind: model.BooleanType, term.ListKind: model.ListType, term.MapKind: model.MapType,
}

// schemaType returns a type as a schema would state it, with the SDK that spells it.
func (p *printer) schemaType(t *term.Type) (*model.Type, sdk) {
	kind, isKnown := declaredKinds[t.Kind]
	switch {
	case t.Kind == term.SDKKind:
		return t.Declared, p.sdkOf(t.Schema)
	case t.Element != nil:
		element, from := p.schemaType(t.Element)
		return &model.Type{Kind: kind, Element: element}, from
	case isKnown:
		return &model.Type{Kind: kind}, p.sdk
	}
	return model.Any, p.sdk
}

func (p *printer) operandOf(code string, t *term.Type, mayBeUnset bool) operand {
	declared, from := p.schemaType(t)
	return operand{code: code, sdk: from, Type: from.erased(declared), pointer: mayBeUnset && from.hasPointer(declared)}
}

// web.Configuration.Ingress().Traffic().Index(pulumi.Int(0)), or zones[0]
func (p *printer) read(t term.Term) operand {
	if output, isOutput := t.(*term.Output); isOutput {
		return p.operandOf(p.selected(output.Of)+"."+outputName(output), t.Type(), !output.Property.Required)
	} else if output, isOutput := t.(*term.StackOutput); isOutput {
		return p.operandOf(p.selected(output.Of)+".GetOutput("+call("pulumi.String", quote(output.Name))+")", t.Type(), false)
	} else if path, isApply := t.(*term.Apply); isApply && path.IsPath && p.knowsElement(path.Awaits[0].Output) {
		return p.follow(p.read(path.Awaits[0].Output), stepsOf(path.Body))
	}
	return p.operandOf(p.term(t).within(primary), t.Type(), t.Type().Deferred && t.Type().Nullable)
}

func outputName(output *term.Output) string {
	schema := output.Of.Type().Schema
	return spellOutput(schema, &schema.Definition, output.Property)
}

func spellOutput(schema *model.Schema, owner *model.Definition, property *model.Property) string {
	if property == model.IDOutput || property == model.URNOutput {
		return strings.ToUpper(property.Name) + "()"
	}
	return PropertyName(schema, owner, property)
}

// reads reports whether t is that output of a resource.
func reads(t term.Term, property *model.Property) bool {
	output, isOutput := t.(*term.Output)
	return isOutput && output.Property == property
}

// stepsOf lists the Fields and Indexes of a path, from the first to the last.
func stepsOf(path term.Term) []term.Term {
	if _, isStart := path.(*term.Read); isStart {
		return nil
	}
	return append(stepsOf(term.Children(path)[0]), path)
}

// follow takes the steps with the methods that the SDK gives its outputs.
func (p *printer) follow(o operand, steps []term.Term) operand {
	for i, step := range steps {
		field, isField := step.(*term.Field)
		switch {
		case o.IsUntyped():
			o.code += ".ApplyT(func(v any) any {\nreturn v" + untypedSteps(steps[i:]) + "\n})"
			return o
		case isField:
			o = p.operandOf(o.code+"."+accessorName(field.Property, o.pointer)+"()", step.Type(), o.pointer || !field.Property.Required)
		case isPosition(step):
			o = p.operandOf(o.code+".Index(pulumi.Int("+literalKey(step)+"))", step.Type(), false)
		default:
			o = p.operandOf(o.code+".MapIndex(pulumi.String("+literalKey(step)+"))", step.Type(), false)
		}
	}
	return o
}

// .(map[string]any)["ports"].([]any)[0]
func untypedSteps(steps []term.Term) string {
	var code strings.Builder
	for _, step := range steps {
		if isPosition(step) {
			code.WriteString(".([]any)[" + literalKey(step) + "]")
		} else {
			code.WriteString(".(map[string]any)[" + literalKey(step) + "]")
		}
	}
	return code.String()
}

func isPosition(step term.Term) bool {
	item, isItem := step.(*term.Index)
	return isItem && item.Key.Type().IsNumeric()
}

func literalKey(step term.Term) string {
	if field, isField := step.(*term.Field); isField {
		return strconv.Quote(field.Property.Name)
	}
	key := step.(*term.Index).Key
	if position, isNumeral := key.(*term.Numeral); isNumeral {
		return position.Text
	}
	return strconv.Quote(key.(*term.String).Text)
}
