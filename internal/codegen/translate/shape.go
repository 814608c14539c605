package translate

import (
	"slices"

	"formwork/internal/codegen/term"
	"formwork/internal/model"
)

type kind uint8

const (
	dynamicKind kind = iota
	// nothingKind is that of a bare null, and of the items of an empty list.
	nothingKind
	textKind
	integerKind
	numberKind
	booleanKind
	listKind
	mapKind
	recordKind
	// blockKind is an object of a provider's SDK, and instanceKind a resource, a lookup or a component.
	blockKind
	instanceKind
)

// form tells apart the collections that a program holds alike, and Terraform does not.
type form uint8

const (
	// eitherForm means that the form is not known.
	eitherForm form = iota
	// uniformForm is a list or a map, whose items have one type.
	uniformForm
	// structuralForm is a tuple or an object.
	structuralForm
	setForm
)

// Shape is what is known of a value's type in Terraform. Its term may have a wider type. Shapes are never changed.
type Shape struct {
	kind     kind
	nullable bool
	// isWhole is for a number that may be too large for an integer, and has no fraction.
	isWhole bool
	// isRounded is for a number of which Terraform may know more digits than a double holds.
	isRounded bool
	form      form
	// isUnsorted marks a set as it came from outside, with its items in any order.
	isUnsorted bool
	// hasOwnOrder marks a set of objects or lists, which Terraform orders in a way that no program can follow.
	hasOwnOrder bool
	// mayHoldSet marks a dynamic value in which a set may look like a list.
	mayHoldSet bool
	// element is a shape that every item of a list or a map has.
	element *Shape
	// hasParts means that parts lists all the items of a tuple, or all the keys that an object can have. A record always has its fields there.
	hasParts bool
	parts    []part
	record   *term.Record
	source   *source
}

type part struct {
	name  string
	shape *Shape
	// isOptional is for an object's key that may be missing, or a record's field that may be left out.
	isOptional bool
	// fallback is the default of a record's optional field, which replaces null.
	fallback *model.Value
}

var (
	dynamicShape = &Shape{kind: dynamicKind}
	nothingShape = &Shape{kind: nothingKind}
	nullShape    = &Shape{kind: nothingKind, nullable: true}
	textShape    = &Shape{kind: textKind}
	integerShape = &Shape{kind: integerKind, isWhole: true}
	wholeShape   = &Shape{kind: numberKind, isWhole: true}
	numberShape  = &Shape{kind: numberKind}
	booleanShape = &Shape{kind: booleanKind}
	textsShape   = listOf(textShape)
)

var primitiveShapes = map[model.TypeKind]*Shape{
	model.StringType: textShape, model.IntegerType: integerShape, model.NumberType: numberShape, model.BooleanType: booleanShape,
}

func listOf(element *Shape) *Shape {
	return &Shape{kind: listKind, form: uniformForm, element: element}
}
func mapOf(element *Shape) *Shape { return &Shape{kind: mapKind, form: uniformForm, element: element} }

func setOf(element *Shape) *Shape {
	return &Shape{kind: listKind, form: setForm, element: element, hasOwnOrder: !element.isPrimitive() && !element.isUnknown()}
}

// structure returns a tuple or an object.
func structure(of kind, parts []part) *Shape {
	s := &Shape{kind: of, form: structuralForm, element: nothingShape, hasParts: true, parts: parts}
	for _, p := range parts {
		s.element = join(s.element, p.shape)
	}
	return s
}

func (s *Shape) with(change func(*Shape)) *Shape {
	changed := *s
	change(&changed)
	return &changed
}

func (s *Shape) withNull(nullable bool) *Shape {
	return s.with(func(s *Shape) { s.nullable = nullable })
}

func (s *Shape) withForm(f form) *Shape { return s.with(func(s *Shape) { s.form = f }) }

func (s *Shape) isNumeric() bool { return s.kind == integerKind || s.kind == numberKind }
func (s *Shape) isPrimitive() bool {
	return s.isNumeric() || s.kind == textKind || s.kind == booleanKind
}
func (s *Shape) isUnknown() bool    { return s.kind == dynamicKind || s.kind == nothingKind }
func (s *Shape) isNull() bool       { return s.kind == nothingKind && s.nullable }
func (s *Shape) mayBeNull() bool    { return s.nullable || s.kind == dynamicKind }
func (s *Shape) isCollection() bool { return s.kind == listKind || s.kind == mapKind }

// isNamed reports whether the program has a type of its own for this object.
func (s *Shape) isNamed() bool {
	return s.kind == recordKind || s.kind == blockKind || s.kind == instanceKind
}

func (s *Shape) part(name string) (part, bool) {
	i := slices.IndexFunc(s.parts, func(p part) bool { return p.name == name })
	if i < 0 {
		return part{}, false
	}
	return s.parts[i], true
}

// hasFixedParts reports whether every value has all of the parts, and no others.
func (s *Shape) hasFixedParts() bool {
	return s.hasParts && !slices.ContainsFunc(s.parts, func(p part) bool { return p.isOptional })
}

// holds reports whether the test is true of the shape or of one inside it. It does not look into an SDK's types.
func (s *Shape) holds(test func(*Shape) bool) bool {
	if s.hasParts || s.kind == recordKind {
		return test(s) || slices.ContainsFunc(s.parts, func(p part) bool { return p.shape.holds(test) })
	}
	return test(s) || s.element != nil && s.element.holds(test)
}

func (s *Shape) holdsSet() bool {
	return s.holds(func(inner *Shape) bool { return inner.form == setForm || inner.mayHoldSet })
}

// needsRewriting reports whether the value has to be rebuilt before it is used as plain data. A set has to be sorted,
// an SDK's object needs Terraform's names, and a record needs the defaults of its optional fields.
func (s *Shape) needsRewriting() bool {
	return s.holds(func(inner *Shape) bool {
		return inner.isUnsorted || inner.source != nil ||
			inner.kind == recordKind && slices.ContainsFunc(inner.parts, func(p part) bool { return p.isOptional })
	})
}

// asObject returns a record, a block or an instance as the plain object that Terraform takes it for. Other shapes stay as they are.
func (s *Shape) asObject() *Shape {
	if !s.isNamed() {
		return s
	}
	var parts []part
	if s.source != nil {
		parts = s.source.parts()
	}
	for _, p := range s.parts {
		parts = append(parts, part{name: p.name, shape: p.shape.withNull(p.shape.nullable && p.fallback == nil)})
	}
	return structure(mapKind, parts).withNull(s.nullable)
}

// asData returns the shape that the value has once all the objects in it are maps, and all its sets are sorted.
func (s *Shape) asData() *Shape {
	if s = s.asObject(); !s.isCollection() {
		return s
	}
	return s.with(func(data *Shape) {
		data.isUnsorted, data.parts, data.element = false, slices.Clone(s.parts), nothingShape
		for i, p := range data.parts {
			data.parts[i].shape = p.shape.asData()
			data.element = join(data.element, data.parts[i].shape)
		}
		if !s.hasParts {
			data.element = s.element.asData()
		}
	})
}

var primitiveTypes = map[kind]*term.Type{textKind: term.Text, integerKind: term.Integer, numberKind: term.Number, booleanKind: term.Boolean}

// natural returns the narrowest type in which a program can hold the shape.
func (s *Shape) natural() *term.Type {
	t := term.Dynamic
	switch s.kind {
	case listKind:
		t = term.ListOf(s.element.natural())
	case mapKind:
		t = term.MapOf(s.element.natural())
	case recordKind:
		t = &term.Type{Kind: term.RecordKind, Record: s.record}
	case blockKind, instanceKind:
		t = s.source.held
	default:
		if s.isPrimitive() {
			t = primitiveTypes[s.kind]
		}
	}
	return t.WithNull(s.nullable)
}

// dynamicFrom returns the shape of a value of unknown type that is made from values of these shapes.
func dynamicFrom(shapes ...*Shape) *Shape {
	return &Shape{kind: dynamicKind, mayHoldSet: slices.ContainsFunc(shapes, (*Shape).holdsSet)}
}
