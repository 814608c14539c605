package translate

import (
	"cmp"
	"slices"

	"formwork/internal/codegen/term"
	"formwork/internal/mapping"
	"formwork/internal/model"
)

// source is where the attributes of a resource, a lookup, a component or an SDK's object come from.
type source struct {
	// held is the type that the program has for the object itself.
	held *term.Type
	// pair and the object's tokens on its two sides are set for all but a component, which has exports instead.
	pair                        mapping.Pair
	pulumiToken, terraformToken string
	exports                     []Export
	// declared is set for a resource that does not repeat.
	declared *model.Resource
	// hasEdition means that the project may use another edition of the provider, such as google-beta. A whole object then has that edition's fields too.
	hasEdition bool
	// isPulumis means that the attributes are read as Pulumi has them, and not as Terraform does.
	isPulumis bool
	// listed is filled when it is first needed.
	listed []attribute
}

// Export is an output of a component.
type Export struct {
	Name    string
	Binding *term.Binding
	Shape   *Shape
}

// attribute is a field of a source under Terraform's name.
type attribute struct {
	mapping.Attribute
	shape  *Shape
	export *term.Binding
}

func (s *source) equals(other *source) bool {
	return s == other || s != nil && other != nil && s.held.Equal(other.held) && s.terraformToken == other.terraformToken && s.isPulumis == other.isPulumis
}

func (s *source) attributes() (all []attribute) {
	if s.listed != nil {
		return s.listed
	}
	for _, export := range s.exports {
		all = append(all, attribute{Attribute: mapping.Attribute{Name: export.Name}, shape: export.Shape, export: export.Binding})
	}
	var held []mapping.Attribute
	if s.isPulumis {
		held = mapping.OwnAttributes(s.pair.Pulumi, s.pulumiToken)
	} else if s.pair.Pulumi != nil {
		held = s.pair.Attributes(s.pulumiToken, s.terraformToken)
	}
	for _, found := range held {
		all = append(all, attribute{Attribute: found, shape: s.shapeOf(found)})
	}
	slices.SortFunc(all, func(a, b attribute) int { return cmp.Compare(a.Name, b.Name) })
	s.listed = all
	return all
}

func (s *source) parts() (parts []part) {
	for _, a := range s.attributes() {
		if a.shape != nil && (s.hasEdition || !a.IsEditionOnly) {
			parts = append(parts, part{name: a.Name, shape: a.shape})
		}
	}
	return parts
}

// shapeOf returns nil for an attribute that Pulumi holds as something that expressions cannot use, such as a file.
func (s *source) shapeOf(a mapping.Attribute) *Shape {
	shape := s.shapeOfType(a.Types)
	switch {
	case shape == nil:
		return nil
	case a.IsListOfOne:
		return listOf(shape)
	case a.IsSet && shape.kind == listKind && shape.element.isPrimitive():
		shape = shape.with(func(set *Shape) { set.form, set.isUnsorted = setForm, true })
	}
	// Terraform has an empty list where there are no blocks.
	areBlocks := a.IsBlock && shape.kind == listKind
	return shape.withNull(!a.Property.Required && !areBlocks && shape.kind != dynamicKind)
}

func (s *source) shapeOfType(t mapping.Types) *Shape {
	if t.OnlyTerraformHasList() {
		t.Terraform = t.Terraform.Element
	}
	pulumi, terraform := t.Pulumi, t.Terraform
	switch {
	case pulumi.IsUntyped():
		return dynamicShape
	case pulumi.IsPrimitive() && t.Converts():
		return primitiveShapes[terraform.Kind]
	case pulumi.IsPrimitive():
		return primitiveShapes[pulumi.Kind]
	case pulumi.Kind == model.ObjectType:
		return &Shape{kind: blockKind, source: &source{held: term.OfSDK(s.pair.Pulumi, pulumi), pair: s.pair, pulumiToken: pulumi.Token, terraformToken: terraform.Token, hasEdition: s.hasEdition, isPulumis: s.isPulumis}}
	case pulumi.Element == nil:
		return nil
	}
	element := s.shapeOfType(mapping.Types{Terraform: cmp.Or(terraform.Element, terraform), Pulumi: pulumi.Element})
	if element == nil {
		return nil
	} else if pulumi.Kind == model.MapType {
		return mapOf(element)
	}
	return listOf(element)
}

// among describes an instance that is chosen inside an Apply, from a collection of instances that exists before it.
type among struct {
	collection term.Term
	// pick takes the item in that same place from a collection of the instances' outputs.
	pick func(all term.Term) term.Term
}

// asInPulumi returns a resource that has a Pulumi type as Pulumi YAML and the form see it. Any other value stays as it is.
func asInPulumi(v Value) Value {
	if from := v.shape.source; from != nil && from.pair.Pulumi != nil && from.pair.Terraform == nil {
		own := *from
		own.isPulumis, own.listed = true, nil
		v.shape = v.shape.with(func(s *Shape) { s.source = &own })
	}
	return v
}

// output reads an attribute of an instance or of an SDK's object.
func (t *Translator) output(v Value, name string) Value {
	from := v.shape.source
	if from.declared != nil {
		if input := mapping.HandedBack(from.pair.Terraform, from.declared, name); input != nil {
			return t.handedBack(v, input)
		}
	}
	attributes := from.attributes()
	i := slices.IndexFunc(attributes, func(a attribute) bool { return a.Name == name })
	switch {
	case i < 0 && from.pair.Pulumi == nil:
		return t.refuse("This reads the module's output %q, which is left out of this code.", name)
	case i >= 0 && attributes[i].shape != nil:
	case from.isPulumis:
		return t.refuse("Formwork cannot use the output %q of %s inside this function. Use it by itself, or in a text.", name, from.pair.Pulumi.Type)
	default:
		return t.refuse("Formwork knows no output in %s that holds what %q does in Terraform.", mapping.Release(from.pair.Pulumi), name)
	}
	a := attributes[i]
	switch {
	case a.export != nil:
		read := func(of term.Term) term.Term {
			return &term.Export{Typed: term.Typed{Is: a.export.Type}, Of: of, Output: a.export}
		}
		if !a.export.Type.Deferred {
			return Value{term: read(v.term), shape: a.shape}
		}
		return Value{term: t.fromInstance(v, name, read), shape: a.shape}
	case from.held.Kind == term.ResourceKind:
		return t.asInTerraform(t.fromInstance(v, name, func(of term.Term) term.Term { return term.NewOutput(of, a.Property) }), a)
	}
	// A lookup that is called at once gives its secrets unmarked.
	object := v.term
	t.frame.isSecret = t.frame.isSecret || a.Property.Secret && v.shape.kind == blockKind && !t.readsInside(object)
	if v.shape.kind == instanceKind {
		object = t.fromInstance(v, "", func(of term.Term) term.Term { return of })
	}
	return t.asInTerraform(&term.Field{Typed: term.Typed{Is: term.OfProperty(from.pair.Pulumi, a.Property)}, Of: object, Property: a.Property}, a)
}

// handedBack returns the input that a terraform_data gives back as its output. It waits for the resource, as Terraform does.
func (t *Translator) handedBack(resource Value, input *model.Value) (v Value) {
	id := t.output(resource, model.IDOutput.Name).term
	for i, a := range t.frame.awaits {
		t.frame.awaits[i].isKept = a.isKept || term.Reads(id, a.Binding)
	}
	t.root = noRoot
	t.withNames(nil, func() { v = t.entered(input) })
	return v
}

// fromInstance awaits something that is read from an instance. Where the instance can only be picked
// inside the Apply, it awaits that of all the instances, and picks from those.
func (t *Translator) fromInstance(v Value, name string, read func(instance term.Term) term.Term) term.Term {
	if t.isOutside(v.term) {
		return t.await(v.term, cmp.Or(name, nameOf(v.term)), read(v.term))
	}
	if v.among == nil || !t.isOutside(v.among.collection) {
		t.refuse("Formwork cannot tell before deployment which resource this reads. Take the attribute from each resource first, and choose among those.")
		return &term.Null{Typed: term.Typed{Is: read(v.term).Type().Now()}}
	}
	all := v.among.collection
	outputs := each(all, itemName(all), read)
	held := &term.Type{Kind: all.Type().Kind, Element: outputs.Type().Element.Now(), Deferred: true}
	return v.among.pick(t.await(all, plural(cmp.Or(name, nameOf(all))), &term.All{Typed: term.Typed{Is: held}, Of: outputs}))
}

// asInTerraform returns an attribute as Terraform has it. An SDK has only the item of a list of one, and null in place of an empty list of blocks.
func (t *Translator) asInTerraform(held term.Term, a attribute) Value {
	switch {
	case a.IsListOfOne:
		only := Value{term: held, shape: a.shape.element.withNull(held.Type().Nullable)}
		// Even where the SDK's type promises the item, it is missing when the provider gives an empty list.
		list := t.listOfPresent(Value{term: cast(held, held.Type().WithNull(true), true), shape: only.shape.withNull(true)})
		list.only = &only
		return list
	case held.Type().Nullable && !a.shape.nullable:
		return orElse(Value{term: held}, Value{term: &term.List{Typed: term.Typed{Is: held.Type().WithNull(false)}}, shape: a.shape})
	}
	return Value{term: held, shape: a.shape}
}

// listOfPresent returns a list of the value, which is empty if that is null.
func (t *Translator) listOfPresent(v Value) Value {
	v = t.open(v)
	held := term.Typed{Is: term.ListOf(v.term.Type().WithNull(false))}
	list := term.Term(&term.List{Typed: held, Items: []term.Term{cast(v.term, held.Is.Element, true)}})
	if _, isAlwaysNull := v.term.(*term.Null); isAlwaysNull {
		list = &term.List{Typed: held}
	} else if v.shape.nullable {
		list = conditional(isNull(v.term), &term.List{Typed: held}, list)
	}
	return Value{term: list, shape: listOf(v.shape.withNull(false))}
}

// wholeInstance returns all of an instance's attributes as an object.
func (t *Translator) wholeInstance(v Value) Value {
	object := v.shape.asData().withNull(false).with(func(s *Shape) { s.element = dynamicShape })
	t.demands.steps += attributeSteps * t.partCount(object)
	whole := t.fromInstance(v, "attributes", func(of term.Term) term.Term {
		outputs := &term.Map{Typed: term.Typed{Is: term.MapOf(term.Dynamic.Later())}}
		for _, p := range object.parts {
			field := t.closed(func() Value {
				return t.convert(t.output(Value{term: of, shape: v.shape}, p.name), dynamicShape)
			})
			outputs.Entries = append(outputs.Entries, term.Entry{Key: term.NewString(p.name), Value: later(field.term)})
		}
		return &term.All{Typed: term.Typed{Is: term.MapOf(term.Dynamic).Later()}, Of: outputs}
	})
	return Value{term: whole, shape: object}
}
