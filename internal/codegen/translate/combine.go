package translate

import "slices"

// join returns a shape that the values of both have, without converting any.
func join(a, b *Shape) *Shape { return combine(a, b, false) }

// unify returns the shape that Terraform converts both to, as it does with the results of a condition.
func unify(a, b *Shape) *Shape { return combine(a, b, true) }

func joinAll(shapes []*Shape, by func(a, b *Shape) *Shape) *Shape {
	all := nothingShape
	for _, s := range shapes {
		all = by(all, s)
	}
	return all
}

func combine(a, b *Shape, converts bool) *Shape {
	if a == b {
		return a
	}
	nullable := a.mayBeNull() || b.mayBeNull()
	switch {
	case a.kind == nothingKind:
		return b.withNull(a.nullable || b.nullable)
	case b.kind == nothingKind:
		return a.withNull(a.nullable || b.nullable)
	case a.isNumeric() && b.isNumeric():
		return &Shape{kind: max(a.kind, b.kind), isWhole: a.isWhole && b.isWhole, isRounded: a.isRounded || b.isRounded, nullable: nullable}
	case a.isPrimitive() && a.kind == b.kind, a.isNamed() && a.kind == b.kind && a.record == b.record && a.source.equals(b.source):
		return a.withNull(nullable)
	case converts && (becomesText(a, b) || becomesText(b, a)):
		return textShape.withNull(nullable)
	}
	if converts {
		a, b = a.asTextsBeside(b), b.asTextsBeside(a)
	}
	if a, b := a.asObjectBeside(b), b.asObjectBeside(a); a.isCollection() && a.kind == b.kind {
		return combineCollections(a, b, converts).withNull(nullable)
	}
	return dynamicFrom(a, b)
}

// conflict reports whether no value of one shape has a type in common with any of the other.
func conflict(a, b *Shape) bool {
	switch {
	case a.isUnknown() || b.isUnknown():
		return false
	case a.isPrimitive() && b.isPrimitive():
		return unify(a, b).isUnknown()
	}
	return a.isPrimitive() != b.isPrimitive() || (a.kind == listKind) != (b.kind == listKind)
}

func hasConflict(parts []part) bool {
	return slices.ContainsFunc(parts, func(p part) bool {
		return slices.ContainsFunc(parts, func(q part) bool { return p.shape.isPrimitive() != q.shape.isPrimitive() && conflict(p.shape, q.shape) })
	})
}

// itemsConflict reports whether two collections may have items with no type in common.
func itemsConflict(a, b *Shape) bool {
	if a.isNamed() && b.isNamed() {
		return false
	} else if a, b = a.asObject(), b.asObject(); !a.isCollection() || a.kind != b.kind {
		return false
	}
	return conflict(a.element, b.element) || itemsConflict(a.element, b.element)
}

// becomesText reports whether Terraform converts the other value to text beside this one. A dynamic value counts, since Terraform would refuse any but a primitive there.
func becomesText(text, other *Shape) bool {
	return text.kind == textKind && (other.isPrimitive() || other.kind == dynamicKind)
}

// asTextsBeside takes a dynamic value for a collection if the other shape is a collection of texts, since Terraform converts its items to text then.
func (s *Shape) asTextsBeside(other *Shape) *Shape {
	if s.kind != dynamicKind || !other.hasItemType() || other.element.kind != textKind || other.form == structuralForm && other.kind == mapKind {
		return s
	}
	return &Shape{kind: other.kind, element: dynamicShape, nullable: true}
}

// hasItemType reports whether Terraform knows the type of a collection's items, whatever its value is. An empty tuple has no such type.
func (s *Shape) hasItemType() bool {
	return s.isCollection() && (s.form == uniformForm || s.form == setForm || s.hasFixedParts() && len(s.parts) > 0)
}

// asObjectBeside is asObject, but only if the other shape is an object too. Listing an SDK's fields is costly, and otherwise of no use.
func (s *Shape) asObjectBeside(other *Shape) *Shape {
	if other.isNamed() || other.kind == mapKind {
		return s.asObject()
	}
	return s
}

func combineCollections(a, b *Shape, converts bool) *Shape {
	sameParts := a.hasParts && b.hasParts && slices.EqualFunc(a.parts, b.parts, func(p, q part) bool { return p.name == q.name })
	switch {
	case sameParts && a.kind == listKind:
		parts := make([]part, len(a.parts))
		for i := range parts {
			parts[i].shape = combine(a.parts[i].shape, b.parts[i].shape, converts)
		}
		return structure(listKind, parts)
	case a.kind == mapKind && a.hasParts && b.hasParts && (!converts || haveSameKeys(a, b)):
		return structure(mapKind, combineKeys(a, b, converts))
	case converts:
		element := unify(a.common(), b.common())
		if a.form == setForm && b.form != uniformForm || b.form == setForm && a.form != uniformForm {
			return setOf(element)
		}
		// Tuples stay tuples if they turn out to be equally long, and objects if they have the same keys.
		all := &Shape{kind: a.kind, element: element}
		if a.form == uniformForm || b.form == uniformForm || a.hasFixedParts() && b.hasFixedParts() {
			all.form = uniformForm
		}
		return all
	}
	return joinCollections(a, b)
}

// joinCollections is join for two collections whose parts do not match.
func joinCollections(a, b *Shape) *Shape {
	all := &Shape{kind: a.kind, element: join(a.element, b.element), hasOwnOrder: a.hasOwnOrder || b.hasOwnOrder}
	switch {
	case a.form == b.form, b.isEmpty() && a.form == setForm:
		all.form = a.form
	case a.isEmpty() && b.form == setForm:
		all.form = setForm
	default:
		all.mayHoldSet = a.form == setForm || b.form == setForm
	}
	all.mayHoldSet = all.mayHoldSet || a.mayHoldSet || b.mayHoldSet
	return all
}

func (s *Shape) isEmpty() bool { return s.hasParts && len(s.parts) == 0 }

// common returns the shape that Terraform converts all of a collection's items to.
func (s *Shape) common() *Shape {
	if !s.hasParts {
		return s.element
	}
	all := nothingShape
	for _, p := range s.parts {
		all = unify(all, p.shape)
	}
	return all
}

func haveSameKeys(a, b *Shape) bool {
	return len(a.parts) == len(b.parts) && !slices.ContainsFunc(a.parts, func(p part) bool {
		_, found := b.part(p.name)
		return !found
	})
}

func combineKeys(a, b *Shape, converts bool) []part {
	parts := slices.Clone(a.parts)
	for i, p := range parts {
		if other, found := b.part(p.name); found {
			parts[i].shape, parts[i].isOptional = combine(p.shape, other.shape, converts), p.isOptional || other.isOptional
		} else {
			parts[i].isOptional = true
		}
	}
	for _, p := range b.parts {
		if _, found := a.part(p.name); !found {
			parts = append(parts, part{name: p.name, shape: p.shape, isOptional: true})
		}
	}
	return parts
}

// fits reports whether a value of one shape is also of the other, with no conversion. It does not ask whether the value itself may be null.
func fits(from, to *Shape) bool {
	switch {
	case from == to, from.kind == nothingKind:
		return true
	case to.kind == dynamicKind:
		return !from.needsRewriting()
	case from.kind != to.kind:
		return false
	case from.isNamed():
		return from.record == to.record && from.source.equals(to.source)
	case !from.isCollection():
		return true
	case from.isUnsorted && !to.isUnsorted, to.form == setForm && !to.isUnsorted && from.form != setForm:
		return false
	}
	if !from.hasParts {
		return fitsInside(from.element, to.element)
	}
	for i, p := range from.parts {
		if !fitsInside(p.shape, to.at(i, p.name)) {
			return false
		}
	}
	return true
}

func fitsInside(from, to *Shape) bool { return fits(from, to) && (to.mayBeNull() || !from.nullable) }

// at returns the shape of a collection's item with that position or key.
func (s *Shape) at(position int, key string) *Shape {
	if s.kind == listKind && position >= 0 && position < len(s.parts) {
		return s.parts[position].shape
	} else if p, found := s.part(key); found && s.kind == mapKind {
		return p.shape
	}
	return s.element
}
