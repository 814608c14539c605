package mapping

import (
	"slices"

	"formwork/internal/model"
)

// Pair is one resource in both ecosystems. Pulumi's schema has the mapping that leads back to Terraform's.
type Pair struct{ Terraform, Pulumi *model.Schema }

func pairOf(terraform *model.Schema) Pair { return Pair{terraform, terraform.Pulumi} }

// Counterpart is where a path leads on the other side of a pair, with the types that both sides have there.
type Counterpart struct {
	Path model.Path
	Types
}

// Input finds Pulumi's counterpart of a path among Terraform's inputs. Where only Pulumi has a list, the result leads to the item at position.
func (p Pair) Input(path model.Path, position int) (Counterpart, bool) {
	return p.follow(Counterpart{Types: Types{p.Terraform.TypeAt(nil), p.Pulumi.TypeAt(nil)}}, path, position)
}

// Output finds Pulumi's counterpart of a path among Terraform's outputs.
func (p Pair) Output(steps []model.Access) (Counterpart, bool) {
	outputs := p.Pulumi.AllOutputs()
	// Pulumi's own ID is a placeholder where Terraform's is no text, and the package then has that under another name.
	if steps[0].Type.Kind != model.StringType {
		outputs = slices.Concat(p.Pulumi.Outputs, outputs)
	}
	for _, output := range outputs {
		if field, exists := p.Pulumi.Terraform.Output(p.Pulumi.Token, output.Name); exists && field.Name() == steps[0].Key {
			var rest model.Path
			for _, step := range steps[1:] {
				rest = append(rest, step.Step)
			}
			return p.follow(Counterpart{model.Path{}.Key(output.Name), Types{steps[0].Type, output.Type}}, rest, 0)
		}
	}
	return Counterpart{}, false
}

func (p Pair) follow(at Counterpart, path model.Path, position int) (Counterpart, bool) {
	for i, step := range path {
		if at.OnlyPulumiHasList() {
			at.Path, at.Pulumi = at.Path.Index(position), at.Pulumi.Element
		}
		switch {
		case at.Pulumi.IsUntyped() || at.Terraform.IsUntyped():
			return Counterpart{at.Path.Join(path[i:]), Types{model.Any, model.Any}}, true
		case at.OnlyTerraformHasList() && step.IsIndex && step.Index <= 0:
			at.Terraform = at.Terraform.Element
		case at.Pulumi.Kind == model.ObjectType && at.Terraform.Kind == model.ObjectType:
			pulumi := p.Pulumi.Terraform.Property(definitionOf(p.Pulumi, at.Pulumi), step.Key)
			terraform := definitionOf(p.Terraform, at.Terraform).Property(step.Key)
			if pulumi == nil || terraform == nil {
				return at, false
			}
			at = Counterpart{at.Path.Key(pulumi.Name), Types{terraform.Type, pulumi.Type}}
		case at.Pulumi.Element != nil && at.Terraform.Element != nil:
			at = Counterpart{at.Path.Join(model.Path{step}), Types{at.Terraform.Element, at.Pulumi.Element}}
		default:
			return at, false
		}
	}
	return at, true
}

func definitionOf(schema *model.Schema, object *model.Type) *model.Definition {
	if object.Token == schema.Token {
		return &schema.Definition
	}
	return schema.Definitions[object.Token]
}
