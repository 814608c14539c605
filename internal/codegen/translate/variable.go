package translate

import (
	"slices"

	"formwork/internal/codegen/term"
	"formwork/internal/model"
	"formwork/internal/tfconfig"
)

// Variable is a variable as a program has it.
type Variable struct {
	Binding *term.Binding
	// Fallback is the default, or nil where that is null, missing, or left to the calls.
	Fallback term.Term

	// Presence is a second, plain reading of a secret that may stay unset, or nil. Programs only compare it with null.
	Presence *term.Binding

	declared *model.Variable
	demand   *demand
	// shape is the variable's type in Terraform. stored is the type that the program reads it as, which its uses may have narrowed.
	shape, stored *Shape
}

// Variable declares a variable. held is the type that mapping has given it, from the inputs that it fills.
func (t *Translator) Variable(item model.Path, held *model.Type) *Variable {
	declared := t.scope.Project.VariableAt(item)
	demand := t.demands.of(t.module, declared.Name)
	shape, given := t.declaredShape(declared, t.isRoot() && !demand.isDynamic), []*Shape{}
	for _, v := range []*model.Value{declared.Default, declared.Value} {
		if v.IsSet() {
			given = append(given, t.entered(v).shape)
		}
	}
	for _, other := range given {
		shape, _ = admit(shape, other)
	}
	v := &Variable{declared: declared, demand: demand}
	takesNull := shape.nullable
	for _, other := range demand.shapes {
		shape, _ = admit(shape, other)
		takesNull = takesNull || other.mayBeNull()
	}
	v.shape = t.withRecords(shape, declared.Name)
	stored := v.shape
	if declared.Type != model.OtherType && shape.kind != dynamicKind && held.String() != declared.ValueType().String() {
		stored = slotShape(held).withNull(shape.nullable)
	}
	v.stored, v.Binding = stored, &term.Binding{Name: declared.Name, Type: stored.natural()}
	// A module's secret variable gets no default here. Its caller passes the default, already marked as secret.
	if !declared.Default.Is(model.Unset, model.Null) && !takesNull && (t.isRoot() || !declared.Secret) {
		v.Fallback = t.convert(t.entered(declared.Default), stored).term
	}
	if declared.Secret && !declared.IsBuiltIn() || demand.isDeferred {
		v.Binding.Type = v.Binding.Type.Later()
	}
	t.define(item, v)
	return v
}

// define records what a reference to the variable gives.
func (t *Translator) define(item model.Path, v *Variable) {
	value := Value{term: term.NewRead(v.Binding), shape: v.shape}
	t.secrets[v.Binding] = v.declared.Secret && v.Binding.Type.Deferred
	switch held := v.Binding.Type; {
	case v.declared.Secret && held.Nullable && t.isRoot():
		v.Presence = &term.Binding{Name: v.declared.Name + " if set", Type: held.Now()}
		value.presence = term.NewRead(v.Presence)
		fallthrough
	case v.declared.Secret:
		t.supplies[v.Binding] = supply{}
	case held.Deferred:
		t.supplies[v.Binding] = supply{demand: func() { t.demands.raise(&v.demand.isNeededEarly) }}
	}
	if v.declared.TakesAnything() && !v.declared.Default.IsSet() && !v.declared.Value.IsSet() && v.shape.kind == textKind {
		value.guess = v.demand
	}
	if t.items[item.String()] = value; v.declared.Type == model.StackName {
		t.items[model.StackName] = value
	}
	for _, given := range []*model.Value{v.declared.Default, v.declared.Value} {
		if given.Is(model.String) {
			t.likely[v.Binding] = term.NewString(given.Text)
		}
	}
}

// declaredShape returns a variable's type. With guesses, one that has none gets the type of its values, so that configuration is typed too.
func (t *Translator) declaredShape(declared *model.Variable, guesses bool) *Shape {
	if constraint := tfconfig.ConstraintOf(declared); constraint != "" {
		parsed, err := tfconfig.ParseType(constraint)
		if err != nil {
			return t.refuse("Formwork cannot read the type of %s.", declared.Name).shape
		} else if parsed.Kind != model.AnyType || !guesses || !declared.Default.IsScalar() {
			return shapeOfConstraint(parsed)
		}
	}
	if !declared.TakesAnything() {
		return slotShape(declared.ValueType())
	} else if !guesses {
		return dynamicShape
	}
	shape := nothingShape
	for _, v := range []*model.Value{declared.Default, declared.Value} {
		if v.IsSet() {
			shape = join(shape, t.entered(v).shape)
		}
	}
	return widened(shape)
}

// widened returns the shape of all values of the same sort as a literal: any number for 1, and any list of texts for ["a"].
func widened(shape *Shape) *Shape {
	switch {
	case shape.kind == nothingKind:
		return textShape
	case shape.isNumeric():
		return numberShape
	case shape.isPrimitive():
		return shape
	case shape.isCollection() && shape.element.isPrimitive():
		return &Shape{kind: shape.kind, form: structuralForm, element: widened(shape.element)}
	}
	return dynamicShape
}

func shapeOfConstraint(c *tfconfig.Type) *Shape {
	switch {
	case c.Kind == model.ObjectType && len(c.Attributes) > 0:
		record := &Shape{kind: recordKind}
		for _, a := range c.Attributes {
			p := part{name: a.Name, shape: shapeOfConstraint(a.Type).withNull(a.Optional), isOptional: a.Optional}
			if !a.Default.Is(model.Unset, model.Null) {
				p.fallback = a.Default
			}
			record.parts = append(record.parts, p)
		}
		return record
	case c.Kind == model.ObjectType:
		return structure(mapKind, nil)
	case c.IsTuple:
		parts := make([]part, len(c.Positions))
		for i, position := range c.Positions {
			// A tuple is held as a list of dynamic values, among which configuration has no records.
			parts[i].shape = shapeOfConstraint(position).asData()
		}
		return structure(listKind, parts)
	case c.IsSet:
		return listOf(shapeOfConstraint(c.Element)).with(func(s *Shape) { s.form, s.isUnsorted = setForm, true })
	case c.Kind == model.ListType:
		return listOf(shapeOfConstraint(c.Element))
	case c.Kind == model.MapType:
		return mapOf(shapeOfConstraint(c.Element))
	case c.Kind == model.AnyType:
		return dynamicShape
	}
	return primitiveShapes[c.Kind]
}

// admit widens a declared shape to hold a given value: a part becomes nullable where that may be null,
// and a dynamic part notes that it may hold a set. It reports whether anything changed.
func admit(declared, given *Shape) (_ *Shape, isChanged bool) {
	if declared.kind == dynamicKind {
		return dynamicFrom(declared, given), given.holdsSet() && !declared.mayHoldSet
	}
	result := declared.withNull(declared.nullable || given.mayBeNull())
	isChanged, given = result.nullable != declared.nullable, given.asObjectBeside(declared)
	inner := func(declared, given *Shape) *Shape {
		admitted, changed := admit(declared, given)
		isChanged = isChanged || changed
		return admitted
	}
	result.parts = slices.Clone(result.parts)
	for i, p := range result.parts {
		if given.kind == dynamicKind {
			result.parts[i].shape = inner(p.shape, given)
		} else if _, isListed := given.part(p.name); given.isCollection() && (isListed || !given.hasParts) {
			result.parts[i].shape = inner(p.shape, given.at(i, p.name))
		}
	}
	switch {
	case result.hasParts:
		result.element = structure(result.kind, result.parts).element
	case result.element != nil && given.hasParts:
		for _, p := range given.parts {
			result.element = inner(result.element, p.shape)
		}
	case result.element != nil && given.isCollection():
		result.element = inner(result.element, given.element)
	case result.element != nil && given.kind == dynamicKind && !result.element.isPrimitive():
		result.element = inner(result.element, given).withNull(result.element.nullable)
		isChanged = result.nullable != declared.nullable || !result.element.natural().Equal(declared.element.natural())
	}
	return result, isChanged
}

// withRecords declares a type for each object in a variable's shape.
func (t *Translator) withRecords(shape *Shape, name string) *Shape {
	return shape.with(func(s *Shape) {
		if s.element != nil && !s.hasParts {
			if singular(name) == "item" {
				name += " item"
			} else {
				name = name[:max(0, len(name)-len(lastWord(name)))] + singular(name)
			}
			s.element = t.withRecords(s.element, name)
		}
		if s.kind != recordKind {
			return
		}
		s.record, s.parts = &term.Record{Name: name}, slices.Clone(s.parts)
		for i, p := range s.parts {
			s.parts[i].shape = t.withRecords(p.shape, name+" "+p.name)
			s.record.Fields = append(s.record.Fields, &term.RecordField{Name: p.name, Type: s.parts[i].shape.natural(), Optional: p.isOptional})
		}
	})
}

// Argument translates what a call gives a variable of its module. It returns nil where the call leaves that to the module.
func (t *Translator) Argument(given *model.Value, to *Variable) term.Term {
	if !given.IsSet() || given.Is(model.Null) && tfconfig.RefusesNull(to.declared) {
		// The call passes the default itself where the component has no fallback.
		given = to.declared.Default
		switch {
		case given.Is(model.Null), to.Fallback != nil:
			return nil
		case !given.IsSet() && to.declared.Secret:
			return t.refuse("The module needs this secret, and Formwork writes no default of one from the catalog into code. Give it a value.").term
		case !given.IsSet():
			return nil // the validator asks for it
		}
	}
	argument := t.whole(func() Value { return t.forVariable(t.entered(given), to) }).term
	if argument.Type().Deferred && !to.declared.Secret {
		t.demands.raise(&to.demand.isDeferred)
		if to.demand.isNeededEarly {
			t.needEarly(argument)
		}
	}
	_, isNull := argument.(*term.Null)
	switch {
	case to.declared.Secret && !isNull && !t.isSecret(argument):
		return secret(argument)
	case to.Binding.Type.Deferred:
		return later(argument)
	}
	return argument
}

// forVariable converts an argument to its variable's type. Where that type is too narrow for it, it asks the next pass for a wider one.
func (t *Translator) forVariable(v Value, to *Variable) Value {
	hasDefault := !to.declared.Default.Is(model.Unset, model.Null)
	if tfconfig.RefusesNull(to.declared) && v.shape.mayBeNull() && hasDefault {
		shape, _ := admit(to.shape, v.shape)
		v = orElse(t.convert(v, to.shape.withNull(true)), t.convert(t.entered(to.declared.Default), to.shape.withNull(false)))
		v.shape = shape.withNull(false)
	}
	if _, isChanged := admit(to.shape, v.shape); isChanged || v.shape.mayBeNull() && to.Fallback != nil {
		to.demand.shapes, t.demands.IsStale = append(to.demand.shapes, v.shape), true
		return v
	}
	if v.shape.isNumeric() && to.stored.isNumeric() {
		return t.convert(v, to.stored)
	}
	return t.convert(t.convert(v, to.shape), to.stored)
}

// Workspace declares the stack's name, for a project that has no variable for it.
func (t *Translator) Workspace() *term.Binding {
	binding := &term.Binding{Name: "workspace", Type: term.Text}
	t.items[model.StackName] = Value{term: term.NewRead(binding), shape: textShape}
	return binding
}
