package translate

import (
	"slices"

	"formwork/internal/codegen/term"
	"formwork/internal/hclfile"
	"formwork/internal/model"
)

// cast gives a term another type, with as few conversions as will do. isSafe says that the value is known to have that type.
func cast(of term.Term, to *term.Type, isSafe bool) term.Term {
	if of.Type().Equal(to) {
		return of
	} else if to.Deferred {
		return &term.Convert{Typed: term.Typed{Is: to}, Of: cast(of, to.Now(), isSafe)}
	}
	if simpler := withoutConversion(of, to, isSafe); simpler != nil {
		return simpler
	}
	from := of.Type()
	changesKind := from.Kind != to.Kind && from.Kind != term.DynamicKind && to.Kind != term.DynamicKind
	switch {
	case changesKind && from.Nullable && !to.Nullable:
		return cast(cast(of, from.WithNull(false), isSafe), to, isSafe)
	case changesKind && !from.Nullable && to.Nullable:
		return cast(cast(of, to.WithNull(false), isSafe), to, isSafe)
	}
	narrows := from.Kind == term.DynamicKind && to.Kind != term.DynamicKind || !changesKind && from.Nullable && !to.MayBeNull()
	return &term.Convert{Typed: term.Typed{Is: to}, Of: of, IsSafe: isSafe && narrows}
}

// withoutConversion returns a term of the other type that needs no new conversion, or nil. A literal is simply retyped, and an earlier widening is undone.
func withoutConversion(of term.Term, to *term.Type, isSafe bool) term.Term {
	if _, isNull := of.(*term.Null); isNull && to.MayBeNull() {
		return &term.Null{Typed: term.Typed{Is: to}}
	} else if number, isNumber := of.(*term.Numeral); isNumber && to.Equal(term.Number) {
		return &term.Numeral{Typed: term.Typed{Is: to}, Text: number.Text}
	}
	widened, isConvert := of.(*term.Convert)
	if !isConvert || widened.MayFail() || widened.IsSafe {
		return nil
	}
	if before := widened.Of.Type(); before.Equal(to) || before.IsPrimitive() && before.Kind == to.Kind && !before.Nullable {
		return cast(widened.Of, to, isSafe)
	}
	return nil
}

// open gives the value's term the kind that its shape has, without looking inside a collection, and puts a set in order.
func (t *Translator) open(v Value) Value {
	v = t.unboxed(v)
	if !v.shape.isUnsorted {
		return v
	}
	sorted := v.shape.with(func(s *Shape) { s.isUnsorted, s.hasOwnOrder = false, setOf(s.element).hasOwnOrder })
	return t.unlessNull(v, sorted, func(v Value) term.Term {
		list := t.convert(v, v.shape.with(func(s *Shape) { s.element = s.element.asComparable() }))
		sorted.element = list.shape.element
		return term.NewCall(list.term.Type(), "toset", list.term)
	})
}

// asComparable returns a shape in which equal values are also held alike, so that code can compare and sort them.
func (s *Shape) asComparable() *Shape {
	if s.needsRewriting() {
		return s.asData()
	}
	return s
}

// unboxed casts the term to the kind that the value's shape promises. It is open without the sorting of a set.
func (t *Translator) unboxed(v Value) Value {
	held := v.term.Type()
	if v.shape.isNamed() && (held.Kind == term.DynamicKind || held.Kind == term.MapKind) && !held.Deferred {
		v.shape = v.shape.asData()
	}
	if v.shape.isUnknown() {
		return v
	}
	want := held.WithNull(v.shape.nullable)
	switch {
	case v.shape.isPrimitive():
		want = v.shape.natural()
	case held.Kind == term.DynamicKind && v.shape.kind == listKind:
		want = term.ListOf(term.Dynamic).WithNull(v.shape.nullable)
	case held.Kind == term.DynamicKind:
		want = term.MapOf(term.Dynamic).WithNull(v.shape.nullable)
	}
	v.term = cast(v.term, want, true)
	return v
}

// present opens a value, and makes the program fail where it is null.
func (t *Translator) present(v Value) Value {
	if v.shape.isNull() {
		return t.fails("The value is null.")
	}
	if v = t.open(v); v.shape.nullable && v.shape.kind != dynamicKind {
		v.term, v.shape = cast(v.term, v.term.Type().WithNull(false), false), v.shape.withNull(false)
	}
	return v
}

// unlessNull works on a value that is not null, and leaves null as it is.
func (t *Translator) unlessNull(v Value, result *Shape, work func(Value) term.Term) Value {
	if !v.shape.mayBeNull() {
		return Value{term: work(v), shape: result.withNull(false)}
	}
	var worked term.Term
	t.guarded(func() {
		worked = work(Value{term: cast(v.term, v.term.Type().WithNull(false), true), shape: v.shape.withNull(false)})
	})
	held := worked.Type().WithNull(true)
	null := &term.Null{Typed: term.Typed{Is: held}}
	return Value{term: conditional(isNull(v.term), null, cast(worked, held, true)), shape: result.withNull(true)}
}

func isNull(of term.Term) term.Term { return term.NewOperation(term.Boolean, term.IsNull, of) }

func conditional(test, then, otherwise term.Term) term.Term {
	return &term.Conditional{Typed: term.Typed{Is: then.Type()}, If: test, Then: then, Else: otherwise}
}

// data returns the value as lists, maps and primitives, with Terraform's names and order.
func (t *Translator) data(v Value) Value {
	if v.term.Type().Kind == term.DynamicKind || !v.shape.needsRewriting() {
		return v
	}
	return t.convert(v, v.shape.asData())
}

// boxed returns the value as a dynamic term.
func (t *Translator) boxed(v Value) term.Term {
	if v.shape.isPrimitive() {
		v = t.open(v)
	}
	return cast(t.data(v).term, term.Dynamic, true)
}

// convert does what Terraform does to give a value a type. The result's term has the shape's natural type.
func (t *Translator) convert(v Value, to *Shape) Value {
	want := to.natural()
	switch held := v.term.Type(); {
	case t.Failed():
		return Value{term: &term.Null{Typed: term.Typed{Is: want}}, shape: to}
	case to.isUnknown():
		return Value{term: t.boxed(v), shape: dynamicFrom(v.shape, to)}
	case v.shape.isNull() && to.nullable:
		return Value{term: &term.Null{Typed: term.Typed{Is: want}}, shape: to}
	case v.shape.isNull():
		t.fails("The value is null.")
		return t.convert(v, to)
	case v.shape.hasOwnOrder && to.kind == listKind && to.form != setForm && !to.hasOwnOrder:
		t.refuse(ownOrder)
		return t.convert(v, to)
	case held.WithNull(false).Equal(want.WithNull(false)) && (fits(v.shape, to) || to.isPrimitive()):
		v.term, v.shape, v.presence = cast(v.term, want, !v.shape.nullable), to, nil
		return v
	case to.isPrimitive():
		return t.convertPrimitive(v, to)
	}
	if v = t.unboxed(v); !to.nullable && v.shape.kind != dynamicKind {
		v.term, v.shape = cast(v.term, v.term.Type().WithNull(false), false), v.shape.withNull(false)
	}
	rebuild := func(v Value) term.Term { return t.rebuilt(v, to.withNull(false)) }
	if to.nullable && v.shape.mayBeNull() {
		return t.unlessNull(v, to, rebuild)
	}
	return Value{term: cast(rebuild(v), want, true), shape: to, size: v.size, keys: v.keys}
}

const ownOrder = "This depends on the order in which Terraform keeps a set of objects or lists, which other languages cannot follow. Use a list."

var modelKinds = map[kind]model.TypeKind{textKind: model.StringType, integerKind: model.NumberType, numberKind: model.NumberType, booleanKind: model.BooleanType}

func (t *Translator) convertPrimitive(v Value, to *Shape) Value {
	if written := writtenAs(v.term); written != nil {
		converted := hclfile.Convert(modelKinds[to.kind], written)
		v = t.literal(converted)
		if v.shape.kind != to.kind && (v.shape.kind != integerKind || to.kind != numberKind) {
			t.fails("The value is not %s.", to.inWords())
			return t.convert(v, to)
		}
	}
	if v = t.unboxed(v); to.kind == textKind {
		t.noteDigits(v)
	}
	isText := v.shape.kind == textKind || to.kind == textKind
	if !v.shape.isUnknown() && (!v.shape.isPrimitive() || !isText && v.shape.isNumeric() != to.isNumeric()) {
		t.fails("The value is not %s.", to.inWords())
		return t.convert(v, to)
	}
	return Value{term: cast(v.term, to.natural(), false), shape: to}
}

func (s *Shape) inWords() string {
	words := map[kind]string{textKind: "text", integerKind: "a whole number that fits in 32 bits", numberKind: "a number", booleanKind: "true or false", listKind: "a list"}
	if found, isListed := words[s.kind]; isListed {
		return found
	}
	return "a map or an object"
}

// writtenAs returns the value of a term that is literal text, a literal number, true or false. It is nil for any other term.
func writtenAs(of term.Term) *model.Value {
	if text, isText := of.(*term.String); isText {
		return model.NewString(text.Text)
	} else if number, isNumber := of.(*term.Numeral); isNumber {
		return model.NewNumber(number.Text)
	} else if truth, isTruth := of.(*term.Bool); isTruth {
		return model.NewBool(truth.Value)
	}
	return nil
}

// rebuilt converts what is inside a collection or an object. Neither the value nor the shape is null.
func (t *Translator) rebuilt(v Value, to *Shape) term.Term {
	if to.kind == recordKind {
		return t.constructed(v, to)
	}
	if v.shape.isNamed() {
		v = t.spelledOut(v)
	}
	if v.shape.isUnknown() {
		v = t.asCollection(v, to.kind)
	}
	if v.shape.kind != to.kind {
		t.misfit(v, "The value is not "+to.inWords()+".")
		return t.convert(v, to).term
	}
	if to.form != setForm {
		v = t.open(v)
	}
	items := t.convertedItems(v, to)
	keepsOrder := v.shape.form == setForm && !v.shape.isUnsorted && v.shape.element.kind == to.element.kind
	if to.form == setForm && !to.isUnsorted && !keepsOrder && !isSortedText(items) {
		return term.NewCall(items.Type(), "toset", items)
	}
	return items
}

// isSortedText reports whether a list is written out, and is already sorted and free of repeats as a set of texts has to be.
func isSortedText(of term.Term) bool {
	list, isList := of.(*term.List)
	if !isList {
		return false
	}
	var texts []string
	for _, item := range list.Items {
		text, isText := item.(*term.String)
		if !isText {
			return len(list.Items) == 1
		}
		texts = append(texts, text.Text)
	}
	return slices.IsSorted(texts) && len(slices.Compact(texts)) == len(list.Items)
}

// asCollection takes a dynamic value for a list or a map, and fails where it is none.
func (t *Translator) asCollection(v Value, of kind) Value {
	shape := &Shape{kind: of, element: dynamicFrom(v.shape), mayHoldSet: of == listKind && v.shape.mayHoldSet}
	return Value{term: cast(v.term, shape.natural(), false), shape: shape}
}

// convertedItems converts each item of an opened collection.
func (t *Translator) convertedItems(v Value, to *Shape) term.Term {
	want := to.natural()
	stored := func(item Value, shape *Shape) term.Term {
		// An item that keeps its own type needs no detour through it.
		if !fitsInside(item.shape, shape) {
			item = t.convert(item, shape)
		}
		return t.convert(item, to.element).term
	}
	if parts, areKnown := t.partsOf(v, to); areKnown {
		terms := make([]term.Term, len(parts))
		for i, p := range parts {
			terms[i] = stored(p.value, to.at(i, p.key))
		}
		return collection(want, parts, terms)
	}
	if v.term.Type().Equal(want) && fitsInside(v.shape.element, to.element) {
		return v.term
	}
	if want.Element.Kind == term.DynamicKind && !v.shape.needsRewriting() {
		return cast(cast(v.term, term.Dynamic, true), want, true)
	}
	return t.mapped(v, func(item Value) term.Term { return stored(item, to.element) })
}

// partsOf lists a collection's items where it is written out, or where they have to be converted each in its own way.
func (t *Translator) partsOf(v Value, to *Shape) ([]item, bool) {
	if v.isWritten {
		return v.items, true
	}
	isUniform := !to.hasParts && (!v.shape.needsRewriting() || v.shape.element.kind != dynamicKind)
	if !v.shape.hasFixedParts() || isUniform || fits(v.shape, to) {
		return nil, false
	}
	return t.itemsOf(v), true
}

// itemsOf lists the items of a collection that has fixed parts.
func (t *Translator) itemsOf(v Value) []item {
	if v.isWritten {
		return v.items
	}
	items := make([]item, len(v.shape.parts))
	for i, p := range v.shape.parts {
		if items[i].key = p.name; v.shape.kind == listKind {
			items[i].value = t.index(v, t.literal(model.NewInteger(i)))
		} else {
			items[i].value = t.attribute(v, p.name)
		}
	}
	return items
}

func collection(held *term.Type, items []item, terms []term.Term) term.Term {
	if held.Kind == term.ListKind {
		return &term.List{Typed: term.Typed{Is: held}, Items: terms}
	}
	result := &term.Map{Typed: term.Typed{Is: held}}
	for i, entry := range items {
		result.Entries = append(result.Entries, term.Entry{Key: term.NewString(entry.key), Value: terms[i]})
	}
	return result
}

// written returns a tuple or an object of these items.
func (t *Translator) written(of kind, items []item) Value {
	parts, terms := make([]part, len(items)), make([]term.Term, len(items))
	for i, entry := range items {
		parts[i] = part{name: entry.key, shape: entry.value.shape}
	}
	shape := structure(of, parts)
	for i, entry := range items {
		terms[i] = t.convert(entry.value, shape.element).term
	}
	return Value{term: collection(shape.natural(), items, terms), shape: shape, isWritten: true, items: items}
}

// spelledOut returns a named object as a map of its fields.
func (t *Translator) spelledOut(v Value) Value {
	if v.shape.kind == instanceKind {
		return t.wholeInstance(v)
	}
	var items []item
	for _, p := range v.shape.asObject().parts {
		items = append(items, item{p.name, t.attribute(v, p.name)})
	}
	return t.written(mapKind, items)
}

// constructed builds a record from the attributes of an object.
func (t *Translator) constructed(v Value, to *Shape) term.Term {
	record := &term.Construct{Typed: term.Typed{Is: to.natural()}}
	for _, p := range to.parts {
		var field Value
		if p.isOptional {
			field = t.attributeOrNull(v, p.name)
		} else {
			field = t.attribute(v, p.name)
		}
		record.Values = append(record.Values, t.convert(field, p.shape).term)
	}
	return record
}
