package model

import (
	"slices"
)

// FormFile is the name of the file beside a module that defines its form.
const FormFile = "formwork.yaml"

// Form is what a module's formwork.yaml says beyond its fields' own labels, order and rules.
// Its expressions are Terraform's, and read the call's inputs as `var.NAME`.
type Form struct {
	// Name is an expression for the call's name, and File is one for the path of the file that holds the call. Either may be empty.
	Name string `json:"name,omitempty"`
	File string `json:"file,omitempty"`
	// Repository is where a change is proposed, or nil.
	Repository *Repository `json:"repository,omitempty"`
	// Fields are those that the form lists, in its order. None lies inside another.
	Fields []FormField `json:"fields,omitempty"`
	// Hidden lists inputs that the form never offers. HidesOthers also hides every input that is not among Fields.
	Hidden      []Path   `json:"hidden,omitempty"`
	HidesOthers bool     `json:"hidesOthers,omitempty"`
	Fixed       []Given  `json:"fixed,omitempty"`
	Presets     []Preset `json:"presets,omitempty"`
}

// FormField is an input, or an attribute inside one, that a form lists.
type FormField struct {
	At Path `json:"at"`
	// When is the condition under which the field shows, or "". Reads names the inputs in it.
	When  string   `json:"when,omitempty"`
	Reads []string `json:"reads,omitempty"`
}

// Given is a value for one of a call's inputs, or for an attribute inside one.
type Given struct {
	At    Path   `json:"at"`
	Value *Value `json:"value"`
}

// Preset is a set of values that a person picks with one click.
type Preset struct {
	Name   string  `json:"name"`
	Values []Given `json:"values"`
}

// Form returns the definition of a module's form, or nil.
func (s *Schema) Form() *Form {
	if s == nil || s.TerraformModule == nil {
		return nil
	}
	return s.TerraformModule.Form
}

// DefaultAt returns the value that a module's input, or an attribute inside one, takes while it is not set. It may be nil.
func (s *Schema) DefaultAt(inputs *Value, at Path) *Value {
	var fallback *Value
	for end := 1; end <= len(at); end++ {
		fallback = fallback.Child(at[end-1])
		if end < len(at) && inputs.At(at[:end]).IsSet() {
			fallback = nil // an object that is given takes nothing from the default of the whole
			continue
		}
		if property := s.PropertyAt(at[:end]); fallback == nil && property != nil {
			if property.Default == nil {
				return nil
			}
			fallback = property.Default
		}
	}
	return fallback
}

// Overlaps reports whether one of two paths lies at or inside the other.
func (p Path) Overlaps(other Path) bool { return p.HasPrefix(other) || other.HasPrefix(p) }

// Lists reports whether the form lists the input at a path, something inside it, or something that holds it.
func (f *Form) Lists(at Path) bool {
	return slices.ContainsFunc(f.Fields, func(field FormField) bool { return field.At.Overlaps(at) })
}

// Hides reports whether the form never offers the input at a path.
func (f *Form) Hides(at Path) bool {
	return slices.ContainsFunc(f.Hidden, at.HasPrefix) || f.HidesOthers && !f.Lists(at)
}

// Fixes reports whether the input at a path has a fixed value, or lies inside one that has.
func (f *Form) Fixes(at Path) bool {
	return slices.ContainsFunc(f.Fixed, func(fixed Given) bool { return at.HasPrefix(fixed.At) })
}

// WithGiven returns the inputs with each of the values set.
func (v *Value) WithGiven(values []Given) *Value {
	for _, given := range values {
		v = v.With(given.At, given.Value)
	}
	return v
}

// SameLiteral reports whether two values hold only literals and are equal. The order of a map's rows does not count.
func (v *Value) SameLiteral(other *Value) bool {
	switch {
	case v.Is(List) && other.Is(List):
		return slices.EqualFunc(v.Items, other.Items, (*Value).SameLiteral)
	case v.Is(Map) && other.Is(Map):
		return v.Len() == other.Len() && !slices.ContainsFunc(v.Entries, func(entry Entry) bool { return !entry.Value.SameLiteral(other.Field(entry.Key)) })
	}
	return v.Is(Null) && other.Is(Null) || v.SameScalar(other)
}

// Repository is a Git repository on a site that has a page for a new file.
type Repository struct {
	// Site is GitHub or GitLab.
	Site string `json:"site"`
	// URL is the repository's web address.
	URL    string `json:"url"`
	Branch string `json:"branch"`
}

// The sites.
const (
	GitHub = "github"
	GitLab = "gitlab"
)
