package golang

import (
	"slices"
	"strconv"

	"formwork/internal/codegen/program"
	"formwork/internal/model"
)

// valueStyle says how a value has to be written where it stands, which its Slot alone does not.
type valueStyle struct {
	// mayBePlain is true where the SDK honours Slot.Plain: in a field, and inside a plain list or map.
	mayBePlain bool
	// bare asks for an ordinary Go value, whatever Slot.Plain says.
	bare bool
	// untyped is true inside a pulumi.Array or pulumi.Map, which take any input.
	untyped bool
	// implied is true inside a plain list or map, whose type spares plain elements their own.
	implied  bool
	optional bool
	// defaulted is true for the objects whose defaults the SDK fills in before it sends them.
	defaulted bool
}

// slot is the Go type that a value must have.
type slot struct {
	*model.Type
	// plain means an ordinary Go value instead of an input.
	plain bool
	// pointer means that the value is optional, and so a pointer or a PtrInput.
	pointer bool
}

func (p *printer) slotOf(e program.Expr, at valueStyle) slot {
	declared := e.Info().Slot
	erased := p.sdk.erased(declared)
	if at.untyped || erased.IsUntyped() {
		return slot{Type: model.Any}
	}
	return slot{Type: erased, plain: at.bare || at.mayBePlain && declared.Plain, pointer: at.optional && p.sdk.hasPointer(erased)}
}

func (p *printer) value(e program.Expr, at valueStyle) { p.valueIn(e, p.slotOf(e, at), at) }

func (p *printer) valueIn(e program.Expr, to slot, at valueStyle) {
	p.checkUnionMember(e, to)
	switch e := e.(type) {
	case *program.Null:
		if to.plain && !to.pointer && p.sdk.hasPointer(to.Type) {
			p.refuse(e.Path, "The Go SDK has no way to write null here. Enter a value or remove it.")
		}
		p.Write("nil")
	case *program.Bool:
		p.Write(primitive(strconv.FormatBool(e.Value), model.BooleanType, to))
	case *program.Number:
		p.number(e, to)
	case *program.String:
		p.Write(primitive(quote(e.Text), model.StringType, to))
	case *program.Enum:
		p.Write(p.enum(e, to))
	case *program.List:
		p.list(e, at)
	case *program.Map:
		p.entries(e, at)
	case *program.Object:
		p.object(e, at)
	case *program.Reference:
		p.Write(p.reference(e, to, at))
	case *program.Template:
		p.Write(p.template(e, to))
	case *program.Call:
		p.assetOrArchive(e, to)
	case *program.JSON, *program.FileText, *program.Secret, *program.Join:
		p.text(e, to)
	case *program.Computed:
		p.Write(p.computed(e, to, at))
	case *program.When:
		p.Write(p.when(e, to, at))
	case *program.Awaited:
		p.awaited(e, to, at)
	case *program.Local, *program.Repeated:
		panic(program.Unexpected(e))
	case *program.Source:
		p.Write(e.Text)
	}
}

// checkUnionMember reports a member that was lost when its union became an enum's primitive.
func (p *printer) checkUnionMember(e program.Expr, to slot) {
	node := e.Info()
	if _, isNull := e.(*program.Null); isNull || node.Slot.Kind != model.UnionType || to.IsUntyped() {
		return
	}
	kind := p.sdk.underlying(node.Type)
	isMember := slices.ContainsFunc(node.Slot.Members, func(member *model.Type) bool { return member.Kind == node.Type.Kind })
	if isMember && kind != to.Kind && (kind != model.IntegerType || to.Kind != model.NumberType) {
		p.refuse(node.Path, "The Go SDK takes only %s values here, although the provider also takes %s.", to.Kind, node.Type)
	}
}

// pulumi.String("a"), pulumi.StringRef("a") or "a"
func primitive(code string, kind model.TypeKind, to slot) string {
	if conversion := primitiveConversion(kind, to); conversion != "" {
		return call(conversion, code)
	}
	return code
}

func primitiveConversion(kind model.TypeKind, to slot) string {
	switch {
	case !to.plain:
		return "pulumi." + primitives[kind].input
	case to.pointer:
		return "pulumi." + primitives[kind].input + "Ref"
	}
	return ""
}

func (p *printer) number(e *program.Number, to slot) {
	kind := e.Type.Kind
	if to.Kind == model.NumberType {
		kind = model.NumberType
	}
	if _, err := strconv.ParseInt(e.Text, 10, 64); kind == model.IntegerType && err != nil {
		if to.IsUntyped() {
			kind = model.NumberType
		} else {
			p.refuse(e.Path, "The Go SDK holds this in a 64-bit integer, and the number does not fit.")
		}
	}
	p.Write(primitive(numberLiteral(e.Text), kind, to))
}

// app.ProtocolTcp, or pulumi.String(app.ProtocolTcp) where other text would do too.
func (p *printer) enum(e *program.Enum, to slot) string {
	constant := p.sdk.qualified(e.Definition, memberName(e.Definition, e.Member))
	kind := e.Definition.Underlying
	if to.Kind == model.NumberType {
		kind = model.NumberType
	}
	switch {
	case to.Kind == model.EnumType && to.plain && to.pointer:
		return call(p.need("pointerTo"), constant)
	case to.Kind == model.EnumType:
		return constant
	case to.plain:
		constant = call(primitives[kind].plain, constant)
	}
	return primitive(constant, kind, to)
}
