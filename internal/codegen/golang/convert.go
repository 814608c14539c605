package golang

import (
	"strings"

	"formwork/internal/codegen/program"
	"formwork/internal/model"
)

func (p *printer) reference(e *program.Reference, to slot, at valueStyle) string {
	if program.MayBeUnset(e) {
		return p.input(e.Read)
	}
	from := p.read(e.Read)
	if !e.Read.Type().Deferred {
		return p.fromVariable(e, from, to, at)
	}
	if at.bare {
		p.refuse(e.Path, "The Go SDK takes only constants in a list or map of %s, and this is not known until deployment.", e.Slot)
	}
	return p.fromOutput(e.Path, from, to)
}

// pulumi.String(image), pulumi.ToStringArray(zones)
func (p *printer) fromVariable(e *program.Reference, from operand, to slot, at valueStyle) string {
	switch {
	case from.Kind == model.IntegerType && to.Kind == model.NumberType && to.plain:
		return primitive(call("float64", from.code), to.Kind, to)
	case from.Kind == model.IntegerType && to.Kind == model.NumberType:
		return primitive(from.code, to.Kind, to)
	case from.IsPrimitive():
		return primitive(from.code, from.Kind, to)
	}
	if to.Kind == model.ListType && !sameInGo(from, p.sdk, to.Type) {
		if to.plain {
			p.refuse(e.Path, "The Go SDK needs %s here, and cannot take a %s variable in its place. List the items instead.", e.Slot, from.Type)
		}
		return p.reshaped(e.Path, from, false, to)
	}
	if to.plain && to.Element != nil && (to.Element.Plain || at.bare) {
		return from.code
	}
	return call("pulumi.To"+primitives[from.Element.Kind].input+"Array", from.code)
}

func (p *printer) fromOutput(path model.Path, from operand, to slot) string {
	if to.IsUntyped() {
		return from.code
	}
	if !to.pointer {
		from = from.present()
	}
	switch kind := from.sdk.underlying(from.Type); {
	case kind == model.IntegerType && to.Kind == model.NumberType:
		return asFloat(from)
	case from.Kind == model.EnumType && to.IsPrimitive() && from.pointer:
		return from.code + ".To" + primitives[kind].input + "PtrOutput()"
	case from.Kind == model.EnumType && to.IsPrimitive():
		return from.code + ".To" + primitives[kind].input + "Output()"
	case sameInGo(from, p.sdk, to.Type):
		return from.code
	}
	return p.reshaped(path, from, true, to)
}

func sameInGo(from operand, target sdk, to *model.Type) bool {
	a, b := from.sdk.erased(from.Type), target.erased(to)
	from.Type = a.Element
	return a.Kind == b.Kind && a.Token == b.Token && (a.Element == nil || sameInGo(from, target, b.Element))
}

// pulumi.Any(zones).AsArrayOutput(), or settings.ApplyT(convertTo[[]int]).(pulumi.IntArrayOutput)
func (p *printer) reshaped(path model.Path, from operand, isDeferred bool, to slot) string {
	innermost := to.Type
	for innermost.Element != nil {
		innermost = p.sdk.erased(innermost.Element)
	}
	outputType := p.sdk.outputType(to.Type, to.pointer)
	if innermost.IsUntyped() && !from.IsUntyped() {
		return call("pulumi.Any", from.code) + ".As" + strings.TrimPrefix(outputType, "pulumi.") + "()"
	}
	if lost := p.lostInJSON(innermost, map[string]bool{}); lost != "" {
		p.refuse(path, "Go cannot read %q from an untyped value. Set the fields one by one instead.", lost)
	}
	if !isDeferred {
		from.code = call("pulumi.Any", from.code)
	}
	return from.code + ".ApplyT(" + p.need("convertTo") + "[" + p.sdk.valueType(to.Type, to.pointer) + "]).(" + outputType + ")"
}

// lostInJSON returns a property within t that encoding/json cannot match with its field.
func (p *printer) lostInJSON(t *model.Type, seen map[string]bool) string {
	if t.Element != nil {
		return p.lostInJSON(t.Element, seen)
	}
	if t.Kind != model.ObjectType || seen[t.Token] {
		return ""
	}
	seen[t.Token] = true
	for _, property := range p.sdk.schema.Definitions[t.Token].Properties {
		if !strings.EqualFold(property.Name, fieldName(property, "")) {
			return property.Name
		}
		if lost := p.lostInJSON(property.Type, seen); lost != "" {
			return lost
		}
	}
	return ""
}

func asFloat(from operand) string {
	if !from.pointer {
		return from.code + ".ApplyT(func(v int) float64 { return float64(v) }).(pulumi.Float64Output)"
	}
	if from.Kind == model.EnumType {
		from.code += ".ToIntPtrOutput()"
	}
	return from.code + `.ApplyT(func(v *int) *float64 {
if v == nil {
return nil
}
return pulumi.Float64Ref(float64(*v))
}).(pulumi.Float64PtrOutput)`
}
