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
