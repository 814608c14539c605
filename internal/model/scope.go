package model

import (
	"slices"
)

// Scope resolves the references of one project.
type Scope struct {
	Project *Project
	Schemas Schemas
	index
	localSizes map[int]extent
	// These are filled when they are first needed.
	addresses   map[Address]Path
	sortedNames []string
	advised     map[string]bool
	providers   []Path
}

// NewScope indexes the project's items.
func NewScope(project *Project, schemas Schemas) *Scope {
	return &Scope{Project: project, Schemas: schemas, index: newIndex(project), localSizes: map[int]extent{}}
}

// Referent is what a reference leads to.
type Referent struct {
	// Item is the path of the variable, local or resource.
	Item Path
	// Schema is the resource's, and defines the tokens in Type.
	Schema *Schema
	// Steps lead from the item to the value.
	Steps []Access
	// Type is Any when nothing more is known.
	Type   *Type
	Secret bool
}

// Access is one step of a reference, with the type that it leads to.
type Access struct {
	Step
	// Property is set when the step reads an output or an object's field.
	Property *Property
	Type     *Type
}

// Deferred reports whether the value is a Pulumi Output, which a program cannot read directly: it is secret, or comes from a resource.
func (r *Referent) Deferred() bool { return r.Secret || r.Item.InResource() }

// Unresolved says at which step a reference stops leading anywhere.
type Unresolved struct {
	// Step is the position of the first step that leads nowhere; it equals the length of a
	// reference that stops at a resource.
	Step int
	// Choices are the names that would have been understood there.
	Choices []string
}

// Resolve follows a reference. It does not look inside locals; see Expand.
func (s *Scope) Resolve(reference Path) (*Referent, *Unresolved) {
	item := s.ItemOf(reference)
	if item == nil {
		return nil, &Unresolved{Choices: s.names()}
	}
	referent := &Referent{Item: item, Type: Any}
	var fields []*Property
	switch i := item.ItemIndex(); item.Section() {
	case VariablesKey:
		referent.Type, referent.Secret = s.Project.Variables[i].ValueType(), s.Project.Variables[i].Secret
	case ResourcesKey:
		if referent.Schema = s.Schemas.ByType[s.Project.Resources[i].SchemaKey()]; referent.Schema != nil {
			referent.Type, fields = &Type{Kind: ObjectType}, referent.Schema.AllOutputs()
			if len(reference) == 1 {
				return nil, &Unresolved{Step: 1, Choices: propertyNames(fields)}
			}
		}
	}
	for i, step := range reference[1:] {
		access, ok := accessInto(referent.Type, fields, step)
		if !ok {
			return nil, &Unresolved{Step: i + 1, Choices: propertyNames(fields)}
		}
		referent.Steps, referent.Type, fields = append(referent.Steps, access), access.Type, nil
		referent.Secret = referent.Secret || access.Property != nil && access.Property.Secret
		if access.Type.Kind == ObjectType {
			fields = referent.Schema.Definitions[access.Type.Token].Properties
		}
	}
	return referent, nil
}

func accessInto(t *Type, fields []*Property, step Step) (Access, bool) {
	switch {
	case step.Index == EveryIndex:
	case t.IsUntyped():
		return Access{Step: step, Type: t}, true
	case t.Kind == ListType && step.IsIndex, t.Kind == MapType && !step.IsIndex:
		return Access{Step: step, Type: t.Element}, true
	case t.Kind == ObjectType && !step.IsIndex:
		if property := propertyNamed(fields, step.Key); property != nil {
			return Access{Step: step, Property: property, Type: property.Type}, true
		}
	}
	return Access{}, false
}

func (s *Scope) names() []string {
	if s.sortedNames == nil {
		for _, item := range s.Project.Items(Referable...) {
			s.sortedNames = append(s.sortedNames, s.Handle(item).Key)
		}
		slices.Sort(s.sortedNames)
	}
	return s.sortedNames
}

// These bound the places in one project that get a "did you mean", as each may compare the names of all its items.
const (
	maxAdvised  = 200
	maxCompared = 50_000
)

// MayAdvise reports whether a diagnostic at that path may still get a "did you mean".
func (s *Scope) MayAdvise(place Path) bool {
	if s.advised == nil {
		s.advised = map[string]bool{}
	}
	if len(s.advised) < maxAdvised && len(s.advised)*len(s.byID) < maxCompared {
		s.advised[place.String()] = true
	}
	return s.advised[place.String()]
}

func propertyNames(properties []*Property) []string {
	names := make([]string, len(properties))
	for i, property := range properties {
		names[i] = property.Name
	}
	return names
}

// Fit returns the alternative of slot that the referent's value can fill, or nil.
// Integers fit numbers, and every primitive fits text.
func (r *Referent) Fit(slot *Type) *Type {
	for _, converts := range []bool{false, true} {
		for _, member := range slot.Alternatives() {
			if r.fits(r.Type, member, converts) {
				return member
			}
		}
		// A union that fits the slot's union as it is must not be turned into one member.
		if r.Type.Kind == UnionType && r.fits(r.Type, slot, false) {
			return Any
		}
	}
	return nil
}

func (r *Referent) fits(from, to *Type, converts bool) bool {
	switch {
	case to.IsUntyped():
		return true
	case from.IsUntyped():
		return converts
	case from.Kind == UnionType:
		return !slices.ContainsFunc(from.Members, func(m *Type) bool { return !r.fits(m, to, converts) })
	case to.Kind == UnionType:
		return slices.ContainsFunc(to.Members, func(m *Type) bool { return r.fits(from, m, converts) })
	case from.Kind == to.Kind && from.Element != nil:
		return r.fits(from.Element, to.Element, false)
	case from.Kind == to.Kind:
		return from.Token == to.Token
	case from.Kind == EnumType:
		return converts && r.fits(&Type{Kind: r.Schema.Definitions[from.Token].Underlying}, to, true)
	}
	return converts && (to.Kind == StringType && from.IsPrimitive() || to.Kind == NumberType && from.Kind == IntegerType)
}

// IsText reports whether the referent's value is text without any conversion of digits or truth values.
func (r *Referent) IsText() bool {
	if r.Type.Kind == EnumType {
		return r.Schema.Definitions[r.Type.Token].Underlying == StringType
	}
	return r.Type.Kind == StringType
}

// IsText reports whether a value, whose locals are replaced, is text without any conversion.
func (s *Scope) IsText(v *Value) bool {
	if v.Is(Reference) {
		referent, _ := s.Resolve(v.Target)
		return referent != nil && referent.IsText()
	}
	return v.Is(String, Template) || v.IsTextCall()
}

// HoldsSecret reports whether a value is marked secret anywhere, or reads a secret variable or output.
func (s *Scope) HoldsSecret(v *Value) (holds bool) {
	s.ExpandAll(v).Walk(func(inner *Value) {
		if inner.Is(Reference) {
			referent, _ := s.Resolve(inner.Target)
			holds = holds || referent != nil && referent.Secret
		}
		holds = holds || inner.IsSecretCall()
	})
	return holds
}
