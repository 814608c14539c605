package mapping

import "formwork/internal/model"

// TerraformInput finds Terraform's counterpart of a path among Pulumi's inputs.
// Where only Terraform has a list, the result leads to the item at position.
func (p Pair) TerraformInput(path model.Path, position int) (Counterpart, bool) {
	at := Counterpart{Types: Types{p.Terraform.TypeAt(nil), p.Pulumi.TypeAt(nil)}}
	for i, step := range path {
		if at.OnlyTerraformHasList() {
			at.Path, at.Terraform = at.Path.Index(position), at.Terraform.Element
		}
		switch {
		case at.OnlyPulumiHasList() && step.IsIndex && step.Index <= 0:
			at.Pulumi = at.Pulumi.Element
		case at.Pulumi.Kind == model.ObjectType:
			pulumi := definitionOf(p.Pulumi, at.Pulumi).Property(step.Key)
			field, exists := p.Pulumi.Terraform.Field(at.Pulumi.Token, step.Key)
			// An ID is another value than the name that it is made from.
			if pulumi == nil || !exists || field.ID != nil || p.Pulumi.Terraform.Lacks(path[:i+1]) {
				return at, false
			}
			at.Path = at.Path.Join(field.At)
			if at.Types = (Types{p.Terraform.TypeAt(at.Path), pulumi.Type}); at.Terraform == nil {
				return at, false
			}
		case at.Pulumi.Element != nil && (at.Terraform.Element != nil || at.Terraform.IsUntyped()):
			at.Path = at.Path.Join(model.Path{step})
			at.Types = Types{p.Terraform.TypeAt(at.Path), at.Pulumi.Element}
			if at.Terraform == nil {
				return at, false
			}
		case at.Pulumi.IsUntyped() || at.Terraform.IsUntyped():
			return Counterpart{at.Path.Join(path[i:]), Types{model.Any, model.Any}}, true
		default:
			return at, false
		}
	}
	return at, true
}

// MappedInput follows a path among Terraform's inputs by a Pulumi type's mapping alone, for a
// catalog that lacks the provider. It returns Pulumi's path.
func MappedInput(schema *model.Schema, path model.Path) (model.Path, bool) {
	var found model.Path
	for t := schema.TypeAt(nil); len(path) > 0; {
		switch {
		case t.IsUntyped():
			return found.Join(path), true
		case t.Element != nil:
			found, path, t = found.Join(path[:1]), path[1:], t.Element
		case t.Kind == model.ObjectType:
			property, field := mappedAt(schema, definitionOf(schema, t), path)
			if property == nil {
				return nil, false
			}
			found, path, t = found.Key(property.Name), path[len(field.At):], property.Type
			if HoldsOne(field, t) && len(path) > 0 && path[0].IsIndex {
				path = path[1:]
			}
		default:
			return nil, false
		}
	}
	return found, true
}

// mappedAt returns the object's property that Terraform keeps where path starts, or nil.
func mappedAt(schema *model.Schema, object *model.Definition, path model.Path) (*model.Property, model.TerraformField) {
	for _, property := range object.Properties {
		if field, exists := schema.Terraform.Field(object.Token, property.Name); exists && field.ID == nil && path.HasPrefix(field.At) {
			return property, field
		}
	}
	return nil, model.TerraformField{}
}
