package translate

import (
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"formwork/internal/codegen/term"
	"formwork/internal/model"
)

// each returns a list or a map with the items of another, changed.
func each(over term.Term, name string, change func(item term.Term) term.Term) term.Term {
	value := &term.Binding{Name: name, Type: over.Type().Element}
	item := change(term.NewRead(value))
	return sameKeys(term.Each{Over: over, Value: value}, item)
}

// sameKeys finishes a loop whose result has each item at the position or key that it had.
func sameKeys(rounds term.Each, item term.Term) term.Term {
	if read, isRead := item.(*term.Read); isRead && read.Binding == rounds.Value && rounds.If == nil {
		return rounds.Over
	}
	loop := &term.Loop{Typed: term.Typed{Is: term.ListOf(item.Type())}, Each: rounds, Item: item}
	if rounds.Over.Type().Kind == term.MapKind {
		if loop.Key == nil {
			loop.Key = &term.Binding{Name: "key", Type: term.Text}
		}
		loop.Is, loop.ItemKey, loop.KeysDiffer = term.MapOf(item.Type()), term.NewRead(loop.Key), true
	}
	loop.DropUnread(loop.ItemKey, loop.Item)
	return loop
}

// mapped is each for a change that may read outputs.
func (t *Translator) mapped(v Value, change func(item Value) term.Term) term.Term {
	r := t.round(v, "", itemName(v.term))
	var item term.Term
	t.guarded(func() { item = change(r.value) })
	return sameKeys(*r.Each, item)
}

// round is a loop that is being built, with what it binds.
type round struct {
	*term.Each
	key, value Value
	// over is the collection that the loop started with. pickInRound may put a collection of outputs in Each.Over.
	over term.Term
}

// round starts a loop over an open collection.
func (t *Translator) round(v Value, keyName, valueName string) round {
	rounds := &term.Each{Over: v.term, Value: t.bind(valueName, v.term.Type().Element)}
	key := Value{shape: textShape}
	if v.shape.kind == listKind {
		rounds.Key, key.shape = t.bind(orName(keyName, "index"), term.Integer), integerShape
		rounds.Key.IsPosition = true
	} else {
		rounds.Key = t.bind(orName(keyName, "key"), term.Text)
	}
	key.term = term.NewRead(rounds.Key)
	r := round{Each: rounds, key: key, value: Value{term: term.NewRead(rounds.Value), shape: v.shape.element}, over: v.term}
	if v.shape.element.kind == instanceKind {
		r.value.among = &among{v.term, func(all term.Term) term.Term { return t.pickInRound(r, all) }}
	}
	return r
}

func orName(name, fallback string) string {
	if name == "" || name == "_" {
		return fallback
	}
	return name
}

// pickInRound returns the current instance's item of all, which holds one output of each instance. The first time, it changes
// the loop to go over all in place of the instances. Later outputs are found by the round's key.
func (t *Translator) pickInRound(r round, all term.Term) term.Term {
	if held := r.over.Type().Element; r.Over == r.over && held.Kind != term.ComponentKind {
		r.Over, r.Value = all, t.bind(itemName(all), all.Type().Element)
	}
	if isSamePlace(r.Over, all) {
		return term.NewRead(r.Value)
	}
	return &term.Index{Typed: term.Typed{Is: all.Type().Element}, Of: all, Key: r.key.term, Exists: true}
}

// iteration starts a loop as Terraform has it, in which the key of a set's item is that item.
func (t *Translator) iteration(v Value, keyName, valueName string) (r round, key func() Value) {
	if v = t.present(v); v.shape.isNamed() {
		v = t.mapping(v)
	}
	switch {
	case v.shape.isPrimitive():
		return t.iteration(t.misfit(v, "Only a collection can be looped over."), keyName, valueName)
	case v.shape.isUnknown() && keyName == "":
		items := listOf(dynamicFrom(v.shape))
		r = t.round(Value{term: term.NewCall(items.natural(), "items", v.term), shape: items}, "", valueName)
	case v.shape.isUnknown():
		pairs := listOf(structure(listKind, []part{{shape: dynamicShape}, {shape: dynamicFrom(v.shape)}}))
		r = t.round(Value{term: term.NewCall(pairs.natural(), "entries", v.term), shape: pairs}, "", "entry")
		r.key, r.value = t.index(r.value, t.literal(model.NewInteger(0))), t.index(r.value, t.literal(model.NewInteger(1)))
	default:
		if r = t.round(v, keyName, valueName); v.shape.form == setForm {
			r.key = r.value
		}
	}
	return r, func() Value {
		if v.shape.mayHoldSet {
			return t.refuse("Formwork cannot tell whether this goes over a set, whose keys are its items. Give the value a type.")
		}
		return r.key
	}
}

func (t *Translator) loop(e *hclsyntax.ForExpr) Value {
	over := t.present(t.expression(e.CollExpr))
	if over.shape.hasOwnOrder && (e.KeyExpr == nil || e.Group) {
		return t.refuse(ownOrder)
	}
	r, key := t.iteration(over, e.KeyVar, orName(e.ValVar, "value"))
	loop, shape := &term.Loop{Groups: e.Group}, &Shape{kind: listKind, form: structuralForm}
	t.withNames(t.names.with(e.KeyVar, key).with(e.ValVar, always(r.value)), func() {
		t.guarded(func() {
			if e.CondExpr != nil {
				r.If = t.convert(t.expression(e.CondExpr), booleanShape).term
				t.names = t.knowing(e.CondExpr, true)
			}
			if e.KeyExpr != nil {
				loop.ItemKey, shape.kind = t.convert(t.expression(e.KeyExpr), textShape).term, mapKind
			}
			item := t.expression(e.ValExpr)
			loop.Item, shape.element = t.convert(item, item.shape).term, item.shape
		})
	})
	if writtenAs(r.If).SameScalar(model.NewBool(false)) && !term.MayFail(over.term) && !over.shape.isUnknown() && !t.readsInside(over.term) && !over.sparesSecret {
		return t.written(shape.kind, nil)
	}
	if e.Group {
		shape.element = listOf(shape.element).withForm(structuralForm)
	}
	loop.Is, loop.Each = shape.natural(), *r.Each
	loop.KeysDiffer = loop.ItemKey != nil && isSamePlace(loop.ItemKey, r.key.term) && !over.shape.isUnknown()
	return t.finished(loop, r, over, shape)
}

// finished returns a loop's value. It adds the length or the keys, which may be known before the outputs that the items wait for.
func (t *Translator) finished(loop *term.Loop, r round, over Value, shape *Shape) Value {
	v := Value{term: loop, shape: shape}
	if instance, isRead := r.value.term.(*term.Read); isRead && instance.Binding != loop.Value && term.Reads(loop, instance.Binding) {
		return t.refuse("This loop uses resources both whole and for their outputs, which Formwork cannot translate. Take only their attributes.")
	}
	switch {
	case loop.ItemKey == nil && loop.If == nil && over.size != nil:
		v.size = over.size
	case loop.ItemKey == nil && loop.If == nil:
		v.size = term.NewCall(term.Integer, "size", r.over)
	case loop.ItemKey != nil && !loop.Groups:
		keys := &term.Loop{Typed: term.Typed{Is: term.ListOf(term.Text)}, Each: loop.Each, Item: loop.ItemKey}
		if keys.DropUnread(keys.Item); keys.Value == nil {
			keys.Over = r.over
		}
		v.keys = keys
	}
	keepsPlaces := loop.ItemKey == nil && loop.Over.Type().Kind == term.ListKind ||
		loop.KeysDiffer && !loop.Groups && loop.Over.Type().Kind == term.MapKind
	if keepsPlaces {
		v.term = sameKeys(loop.Each, loop.Item)
	}
	loop.DropUnread(loop.ItemKey, loop.Item)
	return v
}

// splatItem is the name of a splat's current item, which no expression can spell.
const splatItem = "*"

func (t *Translator) splat(e *hclsyntax.SplatExpr) Value {
	over := t.open(t.expression(e.Source))
	switch {
	case over.shape.isNull():
		return t.tuple()
	case over.shape.isUnknown():
		items := listOf(dynamicFrom(over.shape)).withForm(eitherForm)
		over = Value{term: term.NewCall(items.natural(), "splat", over.term), shape: items}
	case over.shape.kind != listKind && !over.shape.nullable:
		var only Value
		t.withNames(t.names.with(splatItem, always(over)), func() { only = t.expression(e.Each) })
		return t.tuple(only)
	case over.shape.kind != listKind:
		over = t.listOfPresent(over)
		over.shape = over.shape.withForm(structuralForm)
	}
	over = t.ordered(over)
	r, loop, shape := t.round(over, "", itemName(over.term)), &term.Loop{}, listOf(dynamicShape)
	t.withNames(t.names.with(splatItem, always(r.value)), func() {
		t.guarded(func() {
			item := t.expression(e.Each)
			loop.Item, shape.element = t.convert(item, item.shape).term, item.shape
		})
	})
	if over.shape.form != setForm {
		shape.form = over.shape.form
	}
	loop.Is, loop.Each = shape.natural(), *r.Each
	return t.finished(loop, r, over, shape)
}
