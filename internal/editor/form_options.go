package editor

import (
	"slices"

	"formwork/internal/english"
	"formwork/internal/model"
)

// options returns the section with the selected resource's options, or nil.
func (b *builder) options() *Field {
	if b.inputs == nil {
		return nil
	}
	path, definition := model.OptionsPath(b.selected), b.schema.Options()
	at := fieldContext{path: path, value: b.valueAt(path)}
	if len(definition.Properties) == 0 && at.value.Len() == 0 {
		return nil
	}
	f := &Field{path: path, value: at.value, definition: definition, blank: model.NewMap(), slot: model.Any}
	isSet := at.value.With(model.Path{}.Key(model.CountOption), nil).With(model.Path{}.Key(model.ForEachOption), nil).Len() > 0
	f.Row = Row{ID: idOf(path), Path: path.String(), Label: "Options", Control: ObjectControl, IsSet: isSet, Open: isSet}
	if remembered := b.memory[f.Path]; b.search != nil {
		if f.Open = slices.ContainsFunc(definition.Properties, b.search.matchesProperty); !f.Open {
			return nil
		}
	} else if remembered.toggled {
		f.Open = remembered.open
	}
	switch {
	case f.Open:
		b.objects.fill(f, at)
	case f.IsSet:
		f.Summary, f.Inside = summary(f), b.problems.within[f.Path]
	default:
		f.Summary = english.Series(optionLabels(definition), "and")
	}
	return f
}

func optionLabels(definition *model.Definition) []string {
	var labels []string
	for _, property := range definition.Properties {
		if !property.Hidden {
			labels = append(labels, labelOf(property))
		}
	}
	return labels
}

func (b *builder) isExisting() bool {
	return b.inputs != nil && b.project.ResourceAt(b.selected).IsExisting()
}

// suitsOption reports whether the selected resource's option can name the other resource.
func (b controls) suitsOption(option string, other *model.Resource) bool {
	switch option {
	case model.Provider:
		return b.scope.Serves(other, b.scope.ResourceAt(b.selected))
	case model.Parent:
		return model.CanBeParent(other)
	}
	return !other.IsSetup() && !model.NamesFunction(other.Type)
}

// resourceControl offers the resources that an option of the selected one can name.
func (b controls) resourceControl(f *Field) {
	f.Control, f.Options = SelectControl, []Option{{Label: "Choose…", Selected: !f.IsSet}}
	dependents, known := b.dependents(), false
	for i, resource := range b.project.Resources {
		if dependents[model.ItemPath(model.ResourcesKey, i).String()] || !b.suitsOption(f.path.Field()[0].Key, &resource) {
			continue
		}
		choice := model.NewReference(model.Path{b.scope.Handle(model.ItemPath(model.ResourcesKey, i))})
		chosen := f.value.Is(model.Reference) && slices.Equal(f.value.Target, choice.Target)
		f.choices, known = append(f.choices, choice), known || chosen
		f.Options = append(f.Options, Option{Value: optionOf(choice), Label: choice.Target.String(), Selected: chosen})
	}
	if f.IsSet && !known {
		f.Options = append(f.Options, Option{Value: "current", Label: f.value.Text + f.value.Target.String(), Selected: true})
	}
}

// ignorable returns the choices for an item of ignoreChanges: the names of the inputs.
func (b controls) ignorable(f *Field) []*model.Value {
	if f.path.Field()[0].Key != model.IgnoreChanges {
		return nil
	}
	choices := []*model.Value{model.NewString(model.AllInputs)}
	for _, property := range b.schema.Properties {
		choices = append(choices, model.NewString(model.Path{}.Key(property.Name).String()))
	}
	return choices
}

// takesReferences is false where a value has to be written out.
func (b controls) takesReferences(path model.Path) bool {
	if model.InOptions(path) {
		return path.Field()[0].Key == model.ExistingID
	}
	return !path.InVariable() && b.schema.Type != model.DeploymentType && b.schema.TerraformKind != model.TerraformBackend
}
