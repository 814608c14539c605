package hcl

import (
	"slices"

	"golang.org/x/text/unicode/norm"

	"formwork/internal/codegen/program"
	"formwork/internal/model"
)

// secrets remembers which references yield something secret.
//
// Terraform follows a sensitive value through the resources that it is given to, and refuses an
// output that reveals one without being marked. So the marks must follow it just as far.
type secrets map[*program.Reference]bool

// in reports whether any part of e is secret.
func (s secrets) in(e program.Expr) bool {
	return program.DrawsOnSecret(e, func(r *program.Reference) bool {
		if _, known := s[r]; !known {
			s[r] = false // modules can feed each other
			s[r] = s.follow(r)
		}
		return s[r]
	})
}

func (s secrets) follow(r *program.Reference) bool {
	if r.Variable != nil {
		return r.Variable.Secret
	}
	if slices.ContainsFunc(r.Steps, func(step model.Access) bool { return step.Property != nil && step.Property.Secret }) {
		return true
	}
	if r.Resource.Schema.TerraformKind != "" && holdsSecret(r.Resource.Schema, r.From, map[string]bool{}) {
		return true
	}
	if isCall(r.Resource) {
		// Any of a module's outputs may be made from any of its inputs.
		return slices.ContainsFunc(r.Resource.Inputs.Fields, func(field program.Field) bool { return field.Property.Secret || s.in(field.Value) })
	}
	input := inputBehind(r)
	for _, step := range r.Steps[1:] {
		input = narrow(input, step.Key)
	}
	return input != nil && s.in(input)
}

// holdsSecret reports whether the provider marks a field anywhere inside a type.
func holdsSecret(schema *model.Schema, t *model.Type, seen map[string]bool) bool {
	if t.Element != nil {
		return holdsSecret(schema, t.Element, seen)
	}
	if t.Kind != model.ObjectType || seen[t.Token] {
		return false
	}
	seen[t.Token] = true
	return slices.ContainsFunc(schema.Definitions[t.Token].Properties, func(property *model.Property) bool {
		return property.Secret || holdsSecret(schema, property.Type, seen)
	})
}

// narrow returns the part of e under a key, or nil. It stops at a list, which one secret item makes secret as a whole.
func narrow(e program.Expr, key string) program.Expr {
	switch e := behindLocal(e).(type) {
	case *program.Object:
		return fieldValue(e, func(name string) bool { return name == key })
	case *program.Map:
		for _, entry := range e.Entries {
			if norm.NFC.String(entry.Key) == norm.NFC.String(key) {
				return entry.Value
			}
		}
		return nil
	case *program.Null, *program.Bool, *program.Number, *program.String, *program.Enum, *program.List, *program.Reference,
		*program.Template, *program.Call, *program.JSON, *program.FileText, *program.Secret, *program.Join, *program.Local,
		*program.Source, *program.Computed, *program.Repeated, *program.When, *program.Awaited:
	}
	return e
}

// inputBehind returns the input that a reference's output repeats, or nil.
func inputBehind(r *program.Reference) program.Expr {
	output, exists := outputOf(r)
	return fieldValue(r.Resource.Inputs, func(name string) bool {
		if !exists || name == r.Steps[0].Key {
			return name == r.Steps[0].Key
		}
		input, _ := r.Resource.Schema.Terraform.Field(r.Resource.Schema.Token, name)
		return slices.Equal(input.At, output.At)
	})
}

func fieldValue(o *program.Object, matches func(name string) bool) program.Expr {
	for _, field := range o.Fields {
		if matches(field.Property.Name) {
			return field.Value
		}
	}
	return nil
}
