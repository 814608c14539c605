package translate

import (
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"formwork/internal/codegen/term"
	"formwork/internal/expr"
	"formwork/internal/model"
)

// wordsOf returns the names that a traversal starts with, up to its first position.
func wordsOf(traversal hcl.Traversal) []string {
	words := []string{traversal.RootName()}
	for _, step := range traversal[1:] {
		name := expr.StepName(step)
		if name == "" {
			break
		}
		words = append(words, name)
	}
	return words
}

func (t *Translator) traversal(traversal hcl.Traversal) Value {
	words := wordsOf(traversal)
	if words[0] == string(model.TerraformResource) && len(words) > 2 && t.names.find(words[0]) == nil {
		words, traversal = words[1:], traversal[1:]
	}
	start, length := t.named(words)
	v := t.steps(start, traversal[length:])
	if len(words) == len(traversal) && t.names.find(words[0], notNull(words)).is(notNull(words)) && !v.shape.isUnknown() {
		v.shape = v.shape.withNull(false)
	}
	return v
}

func (n *names) is(name string) bool { return n != nil && n.name == name }

// notNull is the name under which a condition notes that a reference is not null. No expression can spell it.
func notNull(words []string) string { return "!" + strings.Join(words, "\x00") }

// named returns what the first words stand for, and how many those are.
func (t *Translator) named(words []string) (Value, int) {
	pair := strings.Join(words[:min(len(words), 2)], ".")
	if bound := t.names.find(words[0], pair); bound != nil {
		return bound.value(), 1 + strings.Count(bound.name, ".")
	}
	switch pair {
	case "path.module":
		return t.modulePath(), 2
	case "path.root":
		return t.text("."), 2
	case "path.cwd":
		return t.call("abspath", t.text(".")), 2
	case "terraform.workspace", "tofu.workspace":
		if workspace, isKnown := t.items[model.StackName]; isKnown {
			return workspace, 2
		}
	}
	address, isAddress := model.ParseAddress(words)
	if item := t.scope.At(address); isAddress && item != nil {
		return t.item(item), 2 + strings.Count(address.Prefix, ".")
	}
	if isAddress {
		pair = address.String()
	}
	return t.refuse("This reads %s, which the project lacks or can write only as HCL.", pair), 1
}

func (t *Translator) modulePath() Value {
	if t.folder == "" {
		return t.refuse("This reads a file of a module from the catalog, which holds only its code. Copy the module into your own folder.")
	}
	return t.text(t.folder)
}

func (t *Translator) item(item model.Path) Value {
	v, isKnown := t.items[item.String()]
	name, _ := t.scope.Project.Item(item)
	switch {
	case !isKnown:
		t.Missed[item.String()] = true
		return t.refuse("This reads %s, which is left out of this code.", t.scope.Address(item))
	case v.shape.holds(func(s *Shape) bool { return s.kind == instanceKind }):
		return v
	}
	return t.resumed(v, *name)
}

// reference follows a path of the project, which leaves out the position in a list of one block.
func (t *Translator) reference(target model.Path) Value {
	item := t.scope.ItemOf(target)
	if item == nil {
		return t.refuse("This refers to %s, which the project does not have.", target[:1])
	}
	v := asInPulumi(t.item(item))
	for i, step := range target[1:] {
		if step.IsIndex {
			if v.shape.form == setForm {
				v = t.call("tolist", v) // the path does not show that call
			}
			v = t.index(v, t.literal(model.NewInteger(step.Index)))
			continue
		}
		v = t.attribute(v, step.Key)
		if resolved, _ := t.scope.Resolve(target[:i+2]); resolved != nil && resolved.Type.Kind == model.ObjectType && v.shape.kind == listKind {
			v = t.index(v, t.literal(model.NewInteger(0)))
		}
	}
	return v
}

func (t *Translator) steps(v Value, steps hcl.Traversal) Value {
	for _, step := range steps {
		switch step := step.(type) {
		case hcl.TraverseAttr:
			v = t.attribute(v, step.Name)
		case hcl.TraverseIndex:
			v = t.index(v, t.primitive(step.Key))
		}
	}
	return v
}

func (t *Translator) attribute(v Value, name string) Value {
	if v = t.present(v); v.shape.kind == listKind {
		return t.fails("A list has no attribute %q.", name)
	} else if v.shape.isUnknown() {
		v = t.asCollection(v, mapKind)
	}
	return t.index(v, t.text(name))
}

// attributeOrNull gives null for a key that the object lacks.
func (t *Translator) attributeOrNull(v Value, name string) Value {
	v = t.present(v)
	p, isKnown := v.shape.asObject().part(name)
	switch {
	case isKnown && !p.isOptional:
		return t.attribute(v, name)
	case !isKnown && (v.shape.hasParts || v.shape.isNamed()):
		return t.literal(model.NewNull())
	}
	return t.find(t.mapping(v), t.text(name))
}

func (t *Translator) index(v, key Value) Value {
	if literal := writtenAs(key.term); v.only != nil && literal != nil && literal.Text == "0" {
		return t.present(*v.only)
	}
	switch v = t.present(v); {
	case t.Failed():
		return t.refuse("")
	case v.shape.isUnknown():
		return Value{term: term.NewCall(term.Dynamic, "get", t.boxed(v), t.boxed(key)), shape: dynamicFrom(v.shape)}
	case v.shape.form == setForm:
		return t.fails("The items of a set have no positions.")
	case v.shape.kind == listKind:
		return t.atPosition(v, t.convert(key, integerShape).term)
	case v.shape.isPrimitive():
		return t.misfit(v, "This value has no items or attributes.")
	}
	name := t.convert(key, textShape).term
	literal, isLiteral := name.(*term.String)
	switch {
	case v.shape.kind == mapKind:
		return t.atKey(v, name)
	case !isLiteral:
		return t.atKey(t.open(t.spelledOut(v)), name)
	case v.shape.kind == recordKind:
		return t.member(v, literal.Text)
	}
	return t.output(v, literal.Text)
}

func (t *Translator) atPosition(list Value, key term.Term) Value {
	position := -1
	if literal, isLiteral := key.(*term.Numeral); isLiteral {
		position, _ = strconv.Atoi(literal.Text)
		if position < 0 || list.shape.hasParts && position >= len(list.shape.parts) || list.isWritten && position >= len(list.items) {
			return t.fails("The list has no item %d.", position)
		}
	}
	if list.isWritten && position >= 0 && !t.mustEvaluate(list) {
		return list.items[position].value
	}
	read, isRead := key.(*term.Read)
	isCounted := isRead && t.counted[read.Binding] != nil && isSamePlace(t.counted[read.Binding], list.term)
	return t.picked(list, key, list.shape.at(position, ""), isCounted || list.shape.hasParts && position >= 0)
}

func (t *Translator) atKey(object Value, key term.Term) Value {
	literal, isLiteral := key.(*term.String)
	if !isLiteral || !object.shape.hasParts {
		return t.picked(object, key, object.shape.element, false)
	}
	p, isKnown := object.shape.part(literal.Text)
	if !isKnown {
		return t.fails("The object has no attribute %q.", literal.Text)
	}
	for _, entry := range object.items {
		if entry.key == literal.Text && !t.mustEvaluate(object) {
			return entry.value
		}
	}
	return t.picked(object, key, p.shape, !p.isOptional)
}

// picked returns an item of an opened collection. exists says that it is known to be there.
func (t *Translator) picked(from Value, key term.Term, shape *Shape, exists bool) Value {
	index := &term.Index{Typed: term.Typed{Is: from.term.Type().Element}, Of: from.term, Key: key, Exists: exists}
	v := Value{term: index, shape: shape}
	if shape.kind != instanceKind {
		return v
	}
	if f := t.frame; f.tests != nil && f.guards == 0 && !exists && !t.readsInside(index) && !term.MayFail(from.term) && !term.MayFail(key) {
		if test := existence(from.term, key); test != nil {
			*f.tests, index.Exists = append(*f.tests, test), true
		}
	}
	v.among = &among{from.term, func(all term.Term) term.Term {
		return &term.Index{Typed: term.Typed{Is: all.Type().Element}, Of: all, Key: key, Exists: exists}
	}}
	return v
}

// existence returns the test that a collection has an item with that key. It is nil for a position that may be negative.
func existence(collection, key term.Term) term.Term {
	if collection.Type().Kind == term.MapKind {
		return term.NewCall(term.Boolean, "has", collection, key)
	} else if !isPosition(key) {
		return nil
	}
	return term.NewOperation(term.Boolean, term.Greater, term.NewCall(term.Integer, "size", collection), key)
}

// isPosition reports whether a term is an integer that is never negative.
func isPosition(of term.Term) bool {
	read, isRead := of.(*term.Read)
	literal, isLiteral := of.(*term.Numeral)
	return of.Type().Equal(term.Integer) && (isRead && read.Binding.IsPosition || isLiteral && literal.Text[0] != '-')
}

func (t *Translator) member(record Value, name string) Value {
	p, isKnown := record.shape.part(name)
	if !isKnown {
		return t.fails("The object has no attribute %q.", name)
	}
	field := record.shape.record.Field(name)
	v := Value{term: &term.Member{Typed: term.Typed{Is: field.Type}, Of: record.term, Field: field}, shape: p.shape}
	if p.fallback == nil {
		return v
	}
	return orElse(v, t.convert(t.entered(p.fallback), p.shape.withNull(false)))
}

// orElse replaces null by a value of the same type.
func orElse(v, fallback Value) Value {
	return Value{term: term.NewOperation(fallback.term.Type(), term.OrElse, v.term, fallback.term), shape: fallback.shape}
}

// find gives null for a key that a map lacks.
func (t *Translator) find(object, key Value) Value {
	name, shape := t.convert(key, textShape).term, object.shape.element
	if literal, isLiteral := name.(*term.String); isLiteral {
		shape = object.shape.at(-1, literal.Text)
	}
	return Value{term: term.NewCall(object.term.Type().Element.WithNull(true), "find", object.term, name), shape: shape.withNull(true)}
}

// mapping returns a value that must be a map or an object, as a map.
func (t *Translator) mapping(v Value) Value {
	switch v = t.present(v); {
	case v.shape.isNamed():
		return t.open(t.spelledOut(v))
	case v.shape.isUnknown():
		return t.asCollection(v, mapKind)
	case v.shape.kind != mapKind:
		return t.asCollection(t.misfit(v, "The value is not a map or an object."), mapKind)
	}
	return v
}

// sequence returns a value that must be a list, a tuple or a set.
func (t *Translator) sequence(v Value) Value {
	switch v = t.present(v); {
	case v.shape.isUnknown():
		return t.asCollection(v, listKind)
	case v.shape.kind != listKind:
		return t.asCollection(t.misfit(v, "The value is not a list."), listKind)
	}
	return v
}

// ordered is sequence for a use that shows the order of the items.
func (t *Translator) ordered(v Value) Value {
	if v = t.sequence(v); v.shape.hasOwnOrder {
		return t.sequence(t.refuse(ownOrder))
	}
	return v
}
