package translate

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"formwork/internal/codegen/term"
	"formwork/internal/mapping"
	"formwork/internal/model"
)

// Slot is a place among a resource's inputs, with Pulumi's type.
type Slot struct {
	Schema *model.Schema
	Type   *model.Type
	// Field says how Terraform holds it, where it is all of a field.
	Field model.TerraformField
	// IsOptional means that null leaves it unset.
	IsOptional bool
	// InDocument means that it ends up in the text of a JSON document.
	InDocument bool
}

// Input is what fills a slot that holds an SDK's objects. A nil one leaves the slot unset.
type Input struct {
	Type *model.Type
	// Term is set where the type holds no objects. Otherwise an object has Fields, and a list Items.
	Term   term.Term
	Fields []InputField
	Items  []*Input
	// Each repeats an item of a list, and If makes a field optional.
	Each *term.Each
	If   term.Term
}

// InputField is a field of an object that is set.
type InputField struct {
	Property *model.Property
	Value    *Input
}

// Terms returns the outermost terms of the input and of all that is inside it.
func (in *Input) Terms() (terms []term.Term) {
	if in == nil {
		return nil
	}
	if in.Each != nil {
		terms = in.Each.Terms()
	}
	terms = slices.DeleteFunc(append(terms, in.Term, in.If), func(of term.Term) bool { return of == nil })
	for _, field := range in.Fields {
		terms = append(terms, field.Value.Terms()...)
	}
	for _, inner := range in.Items {
		terms = append(terms, inner.Terms()...)
	}
	return terms
}

// noRoot is the root where the value being translated is not one single expression.
var noRoot = &hclsyntax.AnonSymbolExpr{}

// slotShape returns nil for a type that no expression can fill.
func slotShape(slot *model.Type) *Shape {
	switch {
	case slot.IsUntyped():
		return dynamicShape
	case slot.IsPrimitive():
		return primitiveShapes[slot.Kind]
	case slot.Element == nil || slotShape(slot.Element) == nil:
		return nil
	case slot.Kind == model.ListType:
		return listOf(slotShape(slot.Element))
	}
	return mapOf(slotShape(slot.Element))
}

// Fill translates a value for a slot that holds no objects. It returns the member of the slot's type that it took.
// The term is nil where the slot stays unset.
func (t *Translator) Fill(v *model.Value, slot Slot) (filled term.Term, member *model.Type) {
	fitted := t.whole(func() (fitted Value) {
		fitted, member = t.fit(t.evaluated(v), slot)
		return fitted
	})
	if _, isNull := fitted.term.(*term.Null); isNull && slot.IsOptional {
		return nil, member
	}
	return t.leaving(fitted), member
}

// fit converts a value for a slot that holds no objects, and returns the member of the slot's type that it took.
func (t *Translator) fit(v Value, slot Slot) (Value, *model.Type) {
	member := memberFor(slot.Type, v.shape)
	if text := slot.asText(slot.Type); member == nil && text != nil {
		enum := slot.Type
		slot.Type = text
		fitted, _ := t.fit(v, slot)
		return t.unlessNull(fitted, fitted.shape, func(present Value) term.Term { return asEnum(present.term, term.OfSDK(slot.Schema, enum)) }), enum
	} else if member == nil {
		return t.refuse("Formwork cannot work out a value of the type %s in a program. Choose it in the form.", slot.Type), model.Any
	}
	to := slotShape(member)
	if to.kind == dynamicKind {
		if slot.InDocument {
			t.noteDigits(v)
		}
		if v = t.data(v); v.shape.isPrimitive() {
			return t.open(v), member
		}
		if v.shape.holds(func(s *Shape) bool { return s.kind == recordKind || s.hasOwnOrder }) {
			v = Value{term: t.shown(v), shape: dynamicShape}
		}
		return t.open(v), member
	}
	if to.isPrimitive() && (v.shape.kind == listKind || v.shape.isUnknown() && mapping.HoldsOne(slot.Field, member)) {
		v = t.onlyItem(v)
	}
	if mapping.IsSet(slot.Field) && to.kind == listKind {
		// The provider makes a set of it.
		to = to.with(func(s *Shape) { s.form, s.isUnsorted = setForm, true })
	}
	if v = t.withoutNulls(v, to); v.shape.nullable && !slot.IsOptional && !v.shape.isNull() {
		// The provider refuses null here, as Terraform would.
		v.shape = v.shape.withNull(false)
	}
	return t.convert(v, to.withNull(slot.IsOptional && v.shape.mayBeNull())), member
}

// asText returns a type with text in the place of an enum of texts, or nil if it has none.
func (s Slot) asText(t *model.Type) *model.Type {
	if t.Kind == model.EnumType && s.Schema.Definitions[t.Token].Underlying == model.StringType {
		return &model.Type{Kind: model.StringType}
	} else if t.Kind == model.ListType && s.asText(t.Element) != nil {
		return &model.Type{Kind: model.ListType, Element: s.asText(t.Element)}
	}
	return nil
}

func asEnum(of term.Term, to *term.Type) term.Term {
	if to.Element != nil {
		return each(of, "name", func(item term.Term) term.Term { return asEnum(item, to.Element) })
	}
	return cast(of, to, false)
}

// memberFor picks the alternative of a union that is most like the value.
func memberFor(slot *model.Type, shape *Shape) (best *model.Type) {
	for _, member := range slot.Alternatives() {
		if to := slotShape(member); to != nil && (best == nil || to.kind == shape.kind) {
			best = member
		}
	}
	return best
}

// onlyItem returns the one item of a list, or null where the list is null or empty.
func (t *Translator) onlyItem(list Value) Value {
	if list.isWritten && len(list.items) == 1 {
		return list.items[0].value
	} else if list.isWritten && len(list.items) == 0 || list.shape.isNull() {
		return t.literal(model.NewNull())
	}
	var only Value
	found := t.unlessNull(t.open(list), dynamicShape, func(present Value) term.Term {
		only = t.call("one", present)
		return only.term
	})
	return Value{term: found.term, shape: only.shape}
}

// withoutNulls drops the null items of a collection of primitives. A provider takes those for absent, and the SDKs' types do not allow them.
func (t *Translator) withoutNulls(v Value, to *Shape) Value {
	if !to.isCollection() || !to.element.isPrimitive() {
		return v
	}
	if v.shape.isNamed() {
		v = t.convert(v, v.shape.asObject())
	}
	if v.shape.kind != dynamicKind && (!v.shape.isCollection() || !v.shape.element.mayBeNull()) || to.kind == listKind && v.shape.kind == dynamicKind {
		return v
	}
	return t.unlessNull(t.open(v), to, func(present Value) term.Term {
		if present.shape.isUnknown() {
			present = t.asCollection(present, to.kind)
		}
		r := t.round(present, "", "value")
		r.If = term.Negated(isNull(r.value.term))
		var item term.Term
		t.guarded(func() {
			item = t.convert(Value{term: r.value.term, shape: r.value.shape.withNull(false)}, to.element).term
		})
		if !r.value.term.Type().MayBeNull() {
			r.If = nil
		}
		return sameKeys(*r.Each, item)
	})
}

// Objects translates a value for a slot that holds an SDK's objects. Call it inside Together.
func (t *Translator) Objects(v *model.Value, slot Slot) (in *Input) {
	t.whole(func() Value {
		value := t.entered(v)
		in = t.input(value, slot)
		return value
	})
	return in
}

func (t *Translator) input(v Value, slot Slot) *Input {
	switch {
	case t.Failed() || v.shape.isNull() && slot.IsOptional:
		return nil
	case !slot.Type.Contains(model.ObjectType):
		fitted, member := t.fit(v, slot)
		return &Input{Type: member, Term: t.bounded(fitted).term}
	case slot.Type.Kind == model.ObjectType && (v.shape.kind == listKind || v.shape.isUnknown() && mapping.HoldsOne(slot.Field, slot.Type)):
		slot.Field = model.TerraformField{}
		return t.input(t.onlyItem(v), slot)
	}
	var in *Input
	if v = t.open(v); !slot.IsOptional || !v.shape.mayBeNull() {
		return t.objectsOf(t.present(v), slot)
	}
	t.guarded(func() { in = t.objectsOf(t.open(Value{term: v.term, shape: v.shape.withNull(false)}), slot) })
	in.If = term.Negated(isNull(v.term))
	return in
}

func (t *Translator) objectsOf(v Value, slot Slot) *Input {
	in := &Input{Type: slot.Type}
	if slot.Type.Kind == model.ObjectType {
		in.Fields = t.fieldsOf(v, slot)
		return in
	} else if slot.Type.Kind != model.ListType || slot.Schema.Terraform == nil {
		t.refuse("Formwork cannot work out a value of the type %s in a program. Write it out field by field.", slot.Type)
		return in
	}
	inner := Slot{Schema: slot.Schema, Type: slot.Type.Element}
	if v.shape.kind == mapKind || v.shape.isNamed() {
		v = t.tuple(v)
	}
	if v = t.sequence(v); v.isWritten {
		for _, entry := range v.items {
			in.Items = append(in.Items, t.input(entry.value, inner))
		}
		return in
	} else if v.shape.hasOwnOrder && !mapping.IsSet(slot.Field) {
		t.refuse(ownOrder)
	}
	r := t.round(v, "", itemName(v.term))
	t.guarded(func() {
		if repeated := t.input(r.value, inner); repeated != nil {
			r.DropUnread(repeated.Terms()...)
			repeated.Each, in.Items = r.Each, []*Input{repeated}
		}
	})
	return in
}

func (t *Translator) fieldsOf(v Value, slot Slot) (fields []InputField) {
	names := slot.Schema.Terraform
	if names == nil {
		t.refuse("Formwork knows no Terraform names for the fields of %s. Write them out one by one.", slot.Type)
		return nil
	}
	definition := slot.Schema.Definitions[slot.Type.Token]
	for _, p := range v.shape.asObject().parts {
		if names.Property(definition, p.name) == nil && !p.shape.isNull() && v.shape.kind == mapKind && v.isWritten {
			t.refuse("Formwork knows no field %q in %s.", p.name, mapping.Release(slot.Schema))
		}
	}
	for _, property := range definition.Properties {
		mapped, exists := names.Field(definition.Token, property.Name)
		if !exists || len(mapped.At) != 1 {
			continue
		}
		value := t.attributeOrNull(v, mapped.Name())
		if value.shape.isNull() && mapped.Default != nil {
			value = t.literal(mapped.Default)
		}
		if in := t.input(value, Slot{Schema: slot.Schema, Type: property.Type, Field: mapped, IsOptional: !property.Required}); in != nil {
			fields = append(fields, InputField{property, in})
		}
	}
	return fields
}

// MayBeNull reports whether a value may be null. It is false for one that has no translation.
func (t *Translator) MayBeNull(v *model.Value) (may bool) {
	if t.Failed() {
		return false
	}
	reads := len(t.Reads)
	t.inFrame(&frame{inside: slices.Clone(t.frame.inside)}, func() {
		t.root = noRoot
		may = t.entered(v).shape.mayBeNull()
	})
	t.Reads = t.Reads[:reads]
	return t.TakeProblem() == nil && may
}
