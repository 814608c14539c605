package mapping

import (
	"slices"

	"formwork/internal/model"
)

// options makes a resource's options speak of Pulumi's inputs and outputs.
func (t *Translation) options(schema *model.Schema, resource *model.Resource, path model.Path) {
	if id := resource.Options.Field(model.ExistingID); id.IsSet() {
		id = t.references(&model.Schema{}, model.Any, t.original.ExpandAll(id), path.Key(model.ExistingID))
		resource.Options = resource.Options.With(model.Path{}.Key(model.ExistingID), id)
	}
	t.noteSlot(&model.Type{Kind: model.IntegerType}, resource.Options.Field(model.CountOption))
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
		ignored.Items = slices.DeleteFunc(ignored.Items, func(input *model.Value) bool { return input == nil })
		resource.Options = resource.Options.With(model.Path{}.Key(model.IgnoreChanges), ignored)
	}
}

// ignored returns nil for an input that Pulumi lacks.
func (t *Translation) ignored(schema *model.Schema, input *model.Value, at model.Path) *model.Value {
	path, err := model.ParsePath(input.Literal())
	if err != nil || !input.Is(model.String) || input.Text == model.AllInputs {
		return input
	}
	if len(path) == 0 || schema.Property(path[0].Key) == nil {
		return input // the validator reports it
	}
	place, found := pairOf(schema).Input(path, 0)
	if !found && path[0].Key == model.Timeouts {
		return nil // they have become an option, and no change to that replaces anything
	} else if !found {
		t.report(at, "This is left out of this code, because Formwork knows no field %q in %s.", input.Text, Release(schema.Pulumi))
		return nil
	}
	return model.NewString(place.Path.String())
}

// takeTimeouts turns Terraform's `timeouts` block into the option, unless the package has an input for it.
func (t *Translation) takeTimeouts(schema *model.Schema, resource *model.Resource, item model.Path) {
	twin, at := schema.Pulumi, model.Path{}.Key(model.Timeouts)
	given := resource.Inputs.Field(model.Timeouts)
	if block := schema.Property(model.Timeouts); block != nil {
		given = asBlocks(schema, block.Type, given)
	}
	if !given.Is(model.Map) || twin.Terraform.Property(&twin.Definition, model.Timeouts) != nil {
		return
	}
	resource.Inputs = resource.Inputs.With(at, nil)
	t.origins.at(model.OptionsPath(item).Join(at)).was = model.ValuePath(item).Join(at)
	for _, entry := range given.Entries {
		if !twin.Lookup && (slices.Contains(model.TimeoutKeys, entry.Key) || model.IsBlockSetting(entry.Key)) {
			resource.Options = resource.Options.With(at.Key(entry.Key), t.original.Expand(entry.Value))
		} else if entry.Value.IsSet() {
			t.Diagnostics = append(t.Diagnostics, model.Warningf(model.ValuePath(item).Join(at).Key(entry.Key), "This is left out of this code, because Pulumi has no such timeout."))
		}
	}
}
