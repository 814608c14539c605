package codegen

import (
	"cmp"

	"formwork/internal/model"
)

// options makes a resource's options speak of Pulumi's inputs and outputs.
func (t *translation) options(schema *model.Schema, resource *model.Resource, path model.Path) {
	if id := resource.Options.Field(model.ExistingID); id.IsSet() {
		id = t.references(&model.Schema{}, model.Any, t.original.ExpandAll(id), path.Key(model.ExistingID))
		resource.Options = resource.Options.With(model.Path{}.Key(model.ExistingID), id)
	}
	if !isPaired(schema) {
		return
	}
	if schema.Pulumi.Lookup && resource.Options.Field(model.DependsOn).Len() > 0 {
		t.report(path.Key(model.DependsOn), "This is left out of this code, because Formwork cannot make a Pulumi lookup wait. Give it an output of those resources instead.")
	}
	if ignored := resource.Options.Field(model.IgnoreChanges); ignored.Is(model.List) {
		ignored = withChildren(ignored, func(i int, input *model.Value) *model.Value {
			return t.ignored(schema, input, path.Key(model.IgnoreChanges).Index(i))
		})
		resource.Options = resource.Options.With(model.Path{}.Key(model.IgnoreChanges), ignored)
	}
}

// ignored returns nil for an input that Pulumi lacks.
func (t *translation) ignored(schema *model.Schema, input *model.Value, at model.Path) *model.Value {
	path, err := model.ParsePath(input.Literal())
	if err != nil || !input.Is(model.String) || input.Text == model.AllInputs {
		return input
	}
	twin, from, to := schema.Pulumi, model.Any, model.Any
	own, partner := &schema.Definition, &twin.Definition
	var translated model.Path
	for _, step := range path {
		switch {
		case from.Kind == model.ListType && !takesList(to) && !to.IsUntyped():
			from = from.Element // Pulumi has only the one item
		case own == nil || partner == nil || step.IsIndex:
			translated, from, to = append(translated, step), cmp.Or(from.Element, model.Any), cmp.Or(to.Element, model.Any)
		case own.Property(step.Key) == nil:
			return input // the validator reports it
		default:
			if translated, to = throughProperty(translated, twin.Terraform.Property(partner, step.Key)); to == nil {
				t.report(at, "This is left out of this code, because Formwork knows no field %q in %s.", step.Key, inPulumi(twin))
				return nil
			}
			if from = own.Property(step.Key).Type; to.Kind == model.ListType && from.Kind == model.ObjectType {
				translated, to = translated.Index(0), to.Element
			}
		}
		own, partner = schema.Definitions[from.Token], twin.Definitions[to.Token]
	}
	return model.NewString(translated.String())
}
