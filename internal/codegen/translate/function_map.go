package translate

import (
	"slices"

	"formwork/internal/codegen/term"
)

func mapFunctions() map[string]function {
	return map[string]function{
		"keys": {1, 1, func(t *Translator, a []Value) Value {
			if a[0].keys != nil && t.readsInside(a[0].term) && !t.mustEvaluate(a[0]) {
				return called(textsShape.withForm(a[0].shape.form), "sort", a[0].keys)
			}
			object := t.mapping(a[0])
			return called(textsShape.withForm(object.shape.form), "keys", object.term)
		}},
		"values": {1, 1, func(t *Translator, a []Value) Value {
			object := t.mapping(a[0])
			list := term.NewCall(term.ListOf(object.term.Type().Element), "values", object.term)
			return Value{term: list, shape: listOf(object.shape.element).withForm(object.shape.form)}
		}},
		"zipmap": {2, 2, func(t *Translator, a []Value) Value {
			keys, values := t.convert(a[0], textsShape), t.loose(t.positional(a[1]))
			v := called(mapOf(values.shape.element).withForm(values.shape.form), "zipmap", keys.term, values.term)
			v.keys = term.NewCall(keys.term.Type(), "distinct", keys.term)
			return v
		}},
		"transpose": direct("transpose", mapOf(textsShape), mapOf(textsShape)),
		"lookup":    {2, 3, (*Translator).lookup},
		"merge":     {0, -1, (*Translator).merge},
	}
}

func (t *Translator) lookup(arguments []Value) Value {
	object, key := t.present(arguments[0]), t.convert(arguments[1], textShape)
	if len(arguments) == 2 {
		return t.index(object, key)
	}
	fallback, shape := arguments[2], object.shape.asObject()
	if name, isLiteral := key.term.(*term.String); isLiteral && shape.kind == mapKind && shape.hasParts && !term.MayFail(fallback.term) {
		if p, isKnown := shape.part(name.Text); isKnown && !p.isOptional {
			return t.index(object, key)
		} else if !isKnown && !term.MayFail(object.term) {
			return fallback
		}
	}
	if object = t.mapping(object); fallback.shape.isNull() {
		return t.find(object, key)
	}
	// A map converts the default to the type of its values, and an object takes it as it is.
	element := object.shape.element
	if object.shape.form == uniformForm && element.isPrimitive() && (!element.isNumeric() || !fallback.shape.isNumeric()) {
		fallback = t.convert(fallback, element.with(func(s *Shape) { s.nullable = fallback.shape.mayBeNull() }))
	}
	element = join(element, fallback.shape)
	v := called(element, "lookup", t.convert(object, mapOf(element)).term, key.term, t.convert(fallback, element).term)
	if name, isLiteral := key.term.(*term.String); isLiteral {
		v.shape = join(object.shape.at(-1, name.Text), fallback.shape)
	}
	return v
}

// merged returns an argument of merge as a map, which is empty for null.
func (t *Translator) merged(v Value) Value {
	shape := v.shape.asObject()
	if shape.isUnknown() {
		shape = &Shape{kind: mapKind, element: dynamicFrom(shape), nullable: true}
	}
	if shape.kind != mapKind || !shape.nullable {
		return t.mapping(v)
	}
	present := shape.with(func(s *Shape) {
		s.nullable, s.parts = false, slices.Clone(s.parts)
		for i := range s.parts {
			s.parts[i].isOptional = true
		}
	})
	return orElse(t.convert(v, shape), Value{term: &term.Map{Typed: term.Typed{Is: present.natural()}}, shape: present})
}

func (t *Translator) merge(arguments []Value) Value {
	var objects []Value
	for _, v := range arguments {
		if !v.shape.isNull() {
			objects = append(objects, t.merged(v))
		}
	}
	if !slices.ContainsFunc(objects, func(v Value) bool { return !v.isWritten }) {
		var items []item
		for _, object := range objects {
			for _, entry := range object.items {
				items = withEntry(items, entry)
			}
		}
		return t.written(mapKind, items)
	}
	shape := mergedShape(shapesOf(objects))
	v := called(shape, "merge", termsOf(t.convertAll(objects, mapOf(shape.element)))...)
	if len(objects) == 1 {
		v.term = objects[0].term
	}
	return v
}

func mergedShape(objects []*Shape) *Shape {
	all := &Shape{kind: mapKind, form: objects[0].form, element: nothingShape, hasParts: true}
	for _, object := range objects {
		if object.form == structuralForm || all.form == uniformForm {
			all.form = object.form
		}
		all.element, all.hasParts = join(all.element, object.element), all.hasParts && object.hasParts
		for _, p := range object.parts {
			switch i := slices.IndexFunc(all.parts, func(other part) bool { return other.name == p.name }); {
			case i < 0:
				all.parts = append(all.parts, p)
			case p.isOptional:
				all.parts[i].shape = join(all.parts[i].shape, p.shape)
			default:
				all.parts[i] = p
			}
		}
	}
	if !all.hasParts {
		all.parts = nil
	}
	return all
}

// mergeAll merges the maps in a list.
func (t *Translator) mergeAll(list Value) Value {
	var shape *Shape
	maps := t.mapped(list, func(item Value) term.Term {
		object := t.merged(item)
		shape = mapOf(object.shape.element).withForm(eitherForm)
		return t.convert(object, shape).term
	})
	return called(shape, "mergeall", maps)
}
