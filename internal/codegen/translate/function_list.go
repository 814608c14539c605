package translate

import (
	"slices"

	"formwork/internal/codegen/term"
)

func listFunctions() map[string]function {
	return map[string]function{
		"alltrue": {1, 1, func(t *Translator, a []Value) Value { return called(booleanShape, "alltrue", t.truths(a[0])) }},
		"anytrue": {1, 1, func(t *Translator, a []Value) Value { return called(booleanShape, "anytrue", t.truths(a[0])) }},
		"sort":    direct("sort", textsShape, textsShape),
		"compact": {1, 1, func(t *Translator, a []Value) Value {
			list := t.ordered(a[0])
			return called(textsShape, "compact", t.convert(list, listOf(textShape.withNull(list.shape.element.mayBeNull()))).term)
		}},
		"chunklist": {2, 2, func(t *Translator, a []Value) Value {
			list := t.uniform(a[0])
			return called(listOf(list.shape), "chunklist", list.term, t.convert(a[1], integerShape).term)
		}},
		"distinct": {1, 1, func(t *Translator, a []Value) Value {
			list := t.data(t.uniform(a[0]))
			return called(list.shape, "distinct", list.term)
		}},
		"reverse": {1, 1, func(t *Translator, a []Value) Value {
			list := t.loose(a[0])
			return called(list.shape, "reverse", list.term)
		}},
		"slice": {3, 3, func(t *Translator, a []Value) Value {
			list := t.loose(t.positional(a[0]))
			return called(list.shape, "slice", list.term, t.convert(a[1], integerShape).term, t.convert(a[2], integerShape).term)
		}},
		"one": {1, 1, func(t *Translator, a []Value) Value {
			if a[0].only != nil {
				return *a[0].only
			} else if a[0].isWritten && a[0].shape.kind == listKind && len(a[0].items) == 1 {
				return a[0].items[0].value
			}
			list := t.sequence(a[0])
			return Value{term: term.NewCall(list.term.Type().Element.WithNull(true), "one", list.term), shape: list.shape.element.withNull(true)}
		}},
		"contains": {2, 2, func(t *Translator, a []Value) Value { return t.search("contains", booleanShape, a[0], a[1]) }},
		"index": {2, 2, func(t *Translator, a []Value) Value {
			return t.search("index", integerShape, t.positional(a[0]), a[1])
		}},
		"length":          {1, 1, (*Translator).length},
		"element":         {2, 2, (*Translator).element},
		"coalesce":        {1, -1, (*Translator).coalesce},
		"coalescelist":    {1, -1, (*Translator).coalesceList},
		"concat":          {1, -1, (*Translator).concat},
		"flatten":         {1, 1, func(t *Translator, a []Value) Value { return t.flatten(t.ordered(a[0])) }},
		"matchkeys":       {3, 3, (*Translator).matchKeys},
		"setproduct":      {2, -1, (*Translator).setProduct},
		"setunion":        {1, -1, (*Translator).setUnion},
		"setintersection": {1, -1, func(t *Translator, a []Value) Value { return t.setFiltered(a, true) }},
		"setsubtract":     {2, 2, func(t *Translator, a []Value) Value { return t.setFiltered(a, false) }},
	}
}

// truths takes null for false, as alltrue and anytrue do.
func (t *Translator) truths(v Value) term.Term {
	list := t.sequence(v)
	if list.isWritten {
		list = t.convert(list, listOf(booleanShape.withNull(slices.ContainsFunc(list.items, func(i item) bool { return i.value.shape.mayBeNull() }))))
	}
	return t.mapped(list, func(item Value) term.Term {
		if !item.shape.mayBeNull() {
			return t.convert(item, booleanShape).term
		}
		return orElse(t.convert(item, booleanShape.withNull(true)), truth(term.NewBool(false))).term
	})
}

// uniform converts a tuple's items to one type, as a function that takes a list does.
func (t *Translator) uniform(v Value) Value {
	list := t.ordered(v)
	return t.convert(list, listOf(list.shape.common()))
}

// loose forgets what a tuple has at each position. A set becomes a list.
func (t *Translator) loose(v Value) Value {
	list := t.ordered(v)
	shape := listOf(list.shape.element)
	if list.shape.form != setForm {
		shape.form = list.shape.form
	}
	return t.convert(list, shape)
}

// positional fails for a set.
func (t *Translator) positional(v Value) Value {
	if v.shape.form == setForm {
		return t.fails("The items of a set have no positions.")
	}
	return v
}

func (t *Translator) length(arguments []Value) Value {
	v := arguments[0]
	switch {
	case t.mustEvaluate(v) && (v.size == nil || !term.MayFail(v.size)):
	case v.size != nil:
		return Value{term: v.size, shape: integerShape}
	case v.keys != nil && t.readsInside(v.term):
		return called(integerShape, "size", v.keys)
	}
	switch v = t.present(v); {
	case v.shape.isUnknown():
		return called(integerShape, "length", v.term)
	case v.shape.kind == textKind:
		return called(integerShape, "strlen", v.term)
	case v.shape.isNamed():
		return Value{term: term.NewInteger(len(v.shape.asObject().parts)), shape: integerShape}
	case v.shape.isPrimitive():
		return t.fails("Only text and collections have a length.")
	}
	return called(integerShape, "size", v.term)
}

func (t *Translator) element(arguments []Value) Value {
	list, position := t.ordered(t.positional(arguments[0])), t.convert(arguments[1], integerShape).term
	pick := func(all term.Term) term.Term { return term.NewCall(all.Type().Element, "element", all, position) }
	return Value{term: pick(list.term), shape: list.shape.element, among: &among{list.term, pick}}
}

// search compares as == does, with no conversion.
func (t *Translator) search(name string, result *Shape, list, wanted Value) Value {
	if list = t.sequence(list); compareForms(list.shape.element, wanted.shape) != formsAgree {
		return t.refuse("In Terraform a list never equals a tuple or a set, nor a map an object, and a program cannot tell those apart here.")
	}
	element := join(list.shape.element, wanted.shape).asComparable()
	if element.isCollection() {
		element = dynamicShape // a language may have several types for one collection
	}
	list.shape = list.shape.with(func(s *Shape) { s.hasOwnOrder = false })
	return called(result, name, t.convert(list, listOf(element)).term, t.convert(wanted, element).term)
}

func (t *Translator) coalesce(arguments []Value) Value {
	arguments = slices.DeleteFunc(slices.Clone(arguments), func(v Value) bool { return v.shape.isNull() })
	if len(arguments) == 0 {
		return t.fails("Every argument of coalesce is null.")
	}
	t.requireOneType(arguments...)
	common, last := joinAll(shapesOf(arguments), unify).withNull(false), arguments[len(arguments)-1]
	// Only text can be empty, so for anything else the first that is not null will do.
	if len(arguments) == 2 && !last.shape.mayBeNull() && !term.MayFail(last.term) && arguments[0].shape.nullable && common.kind != textKind && !common.isUnknown() {
		return orElse(t.convert(arguments[0], common.withNull(true)), t.convert(last, common))
	}
	return called(common, "coalesce", termsOf(t.convertAll(arguments, common.withNull(true)))...)
}

// coalesceAll is coalesce(list...).
func (t *Translator) coalesceAll(list Value) Value {
	element := list.shape.element
	if element.kind == textKind {
		return t.picked(t.call("compact", list), term.NewInteger(0), textShape, false)
	} else if element.isUnknown() {
		return t.refuse("Formwork cannot spread a list of values with no type over the arguments of coalesce().")
	}
	r := t.round(list, "", itemName(list.term))
	if element.nullable {
		r.If = term.Negated(isNull(r.value.term))
	}
	return t.picked(Value{term: sameKeys(*r.Each, r.value.term)}, term.NewInteger(0), element.withNull(false), false)
}

// lists converts the arguments to lists of one type. Terraform converts their items only if none is a tuple.
func (t *Translator) lists(arguments []Value, converts bool) []Value {
	lists, shape := make([]Value, len(arguments)), listOf(nothingShape)
	for i, argument := range arguments {
		if lists[i] = t.ordered(t.positional(argument)); shape.form != structuralForm && lists[i].shape.form != uniformForm {
			shape.form = lists[i].shape.form
		}
	}
	for _, list := range lists {
		shape.element = combine(shape.element, list.shape.element, converts && shape.form == uniformForm)
	}
	return t.convertAll(lists, shape)
}

func (t *Translator) concat(arguments []Value) Value {
	if !slices.ContainsFunc(arguments, func(v Value) bool { return !v.isWritten || v.shape.kind != listKind }) {
		var items []item
		for _, list := range arguments {
			items = append(items, list.items...)
		}
		return t.written(listKind, items)
	}
	lists := t.lists(arguments, true)
	v, sizes := called(lists[0].shape, "concat", termsOf(lists)...), make([]term.Term, len(arguments))
	for i, list := range arguments {
		if sizes[i] = t.plainSize(list); sizes[i] == nil {
			return v
		}
	}
	if t.readsInside(v.term) {
		v.size = sizes[0]
		for _, size := range sizes[1:] {
			v.size = term.NewOperation(term.Integer, term.Plus, v.size, size)
		}
	}
	return v
}

func (t *Translator) coalesceList(arguments []Value) Value {
	present := make([]Value, len(arguments))
	for i, v := range arguments {
		if present[i] = v; v.shape.nullable && v.shape.kind == listKind {
			present[i] = orElse(t.convert(v, v.shape), t.convert(t.tuple(), v.shape.withNull(false)))
		}
	}
	lists := t.lists(present, false)
	return called(lists[0].shape.withForm(eitherForm), "coalescelist", termsOf(lists)...)
}

// concatAll joins a list of lists.
func (t *Translator) concatAll(lists Value) Value {
	inner := listOf(dynamicFrom(lists.shape))
	if element := lists.shape.element; element.kind == listKind {
		inner = listOf(element.element)
	}
	return called(inner.withForm(eitherForm), "concatall", t.convert(lists, listOf(inner)).term)
}

func (t *Translator) flatten(list Value) Value {
	switch element := list.shape.element; {
	case list.isWritten && element.kind != nothingKind && slices.ContainsFunc(list.items, func(i item) bool { return i.value.shape.kind == listKind && !i.value.shape.nullable }):
		parts := make([]Value, len(list.items))
		for i, entry := range list.items {
			if parts[i] = t.tuple(entry.value); entry.value.shape.kind == listKind && !entry.value.shape.nullable {
				parts[i] = t.ordered(entry.value)
			}
			parts[i] = t.flatten(parts[i])
		}
		if len(parts) == 1 {
			return parts[0]
		}
		return t.concat(parts)
	case element.kind == dynamicKind, element.kind == listKind && element.nullable:
		return called(listOf(dynamicFrom(list.shape)).withForm(structuralForm), "flatten", t.shown(list))
	case element.kind == listKind:
		return t.flatten(t.concatAll(list))
	}
	return list.asTuple()
}

// sets converts the arguments to sets of one type.
func (t *Translator) sets(arguments []Value) []Value {
	lists, element := make([]Value, len(arguments)), nothingShape
	for i, argument := range arguments {
		lists[i] = t.sequence(argument)
		element = unify(element, lists[i].shape.common())
	}
	return t.convertAll(lists, setOf(element.asComparable()).with(func(s *Shape) { s.isUnsorted = true }))
}

func (t *Translator) setUnion(arguments []Value) Value {
	sets := t.sets(arguments)
	return t.open(called(sets[0].shape, "concat", termsOf(sets)...))
}

// setFiltered keeps the items of the first set that each of the others has, or that it lacks.
func (t *Translator) setFiltered(arguments []Value, keepsShared bool) Value {
	sets := t.sets(arguments)
	if len(sets) == 1 {
		return t.open(sets[0])
	}
	t.perRound(sets[1:]...)
	rounds := term.Each{Over: sets[0].term, Value: &term.Binding{Name: "item", Type: sets[0].term.Type().Element}}
	for _, other := range sets[1:] {
		test := term.Term(term.NewCall(term.Boolean, "contains", other.term, term.NewRead(rounds.Value)))
		if !keepsShared {
			test = term.Negated(test)
		}
		if rounds.If != nil {
			test = term.NewOperation(term.Boolean, term.And, rounds.If, test)
		}
		rounds.If = test
	}
	return t.open(Value{term: sameKeys(rounds, term.NewRead(rounds.Value)), shape: sets[0].shape})
}

func (t *Translator) setProduct(arguments []Value) Value {
	rounds, items, isSet := make([]round, len(arguments)), make([]Value, len(arguments)), false
	for i, argument := range arguments {
		list := t.sequence(argument)
		if list.shape.form == setForm || list.shape.mayHoldSet {
			isSet = true
		} else {
			list = t.uniform(list)
		}
		if i > 0 {
			t.perRound(list)
		}
		rounds[i] = t.round(list, "", itemName(list.term))
		items[i] = rounds[i].value
	}
	tuple := t.tuple(items...)
	product := sameKeys(*rounds[len(rounds)-1].Each, tuple.term)
	for _, r := range slices.Backward(rounds[:len(rounds)-1]) {
		product = term.NewCall(product.Type(), "concatall", sameKeys(*r.Each, product))
	}
	if isSet {
		return called(setOf(tuple.shape), "toset", product)
	}
	return Value{term: product, shape: listOf(tuple.shape)}
}

func (t *Translator) matchKeys(arguments []Value) Value {
	values, keys, wanted := t.uniform(arguments[0]), t.uniform(arguments[1]), t.uniform(arguments[2])
	common := listOf(unify(keys.shape.element, wanted.shape.element).asComparable())
	keys, wanted = t.convert(keys, common), t.convert(wanted, common)
	t.unchecked("whether matchkeys() gets as many keys as values")
	r := t.round(values, "", "value")
	// Terraform fails unless there are as many keys as values, and so does a slice that is cut to the other's length from both sides.
	size := func(list Value) term.Term { return term.NewCall(term.Integer, "size", list.term) }
	r.Over = term.NewCall(values.term.Type(), "slice", values.term, term.NewInteger(0), size(keys))
	keys.term = term.NewCall(keys.term.Type(), "slice", keys.term, term.NewInteger(0), size(values))
	r.If = term.NewCall(term.Boolean, "contains", wanted.term, t.picked(keys, r.key.term, common.element, true).term)
	return Value{term: sameKeys(*r.Each, r.value.term), shape: values.shape}
}
