package editor

import (
	"slices"

	"formwork/internal/edit"
	"formwork/internal/model"
)

// settings returns the fields of the selected item, or of the project, that are not part of a value.
func (b *builder) settings() []*Field {
	return slices.Concat(b.ownSettings(), b.fileSetting(), b.keptSettings(b.selected, *b.project.KeptBy(b.selected)))
}

func (b *builder) ownSettings() []*Field {
	item := b.selected
	if item == nil {
		return []*Field{
			b.textSetting(model.Path{}.Key(model.NameKey), "Name", ""),
			b.textSetting(model.Path{}.Key(model.DescriptionKey), "Description", ""),
		}
	}
	name := b.textSetting(item.Key(model.NameKey), "Name in code", "")
	name.Required = true
	switch item.Section() {
	case model.ResourcesKey:
		return slices.Concat(b.resourceSettings(name), b.resourceRepeat(), b.questions())
	case model.VariablesKey:
		return b.variableSettings(name)
	}
	return []*Field{name}
}

func (b *builder) resourceSettings(name *Field) []*Field {
	var fields []*Field
	resource := b.project.ResourceAt(b.selected)
	if !resource.IsSetup() || len(name.Messages) > 0 {
		fields = append(fields, name)
	}
	if resource.IsModule() {
		fields = append(fields, b.moduleSettings(resource)...)
	}
	for _, f := range []*Field{
		b.textSetting(b.selected.Key(model.TypeKey), "Type", ""),
		b.textSetting(b.selected.Key(model.LogicalNameKey), "Name in state", "What the deployment's state calls it. Changing this replaces a deployed resource."),
		b.textSetting(b.selected.Key(model.CommentKey), "Comment", ""),
	} {
		isType := f.path.Last().Key == model.TypeKey
		if isType && b.schema.Token == "" && !b.isLoading(b.selected) || b.memory[f.Path].shown || !isType && (f.IsSet || len(f.Messages) > 0) {
			fields = append(fields, f)
		}
	}
	return fields
}

func (b *builder) newSetting(path model.Path, title, help string) *Field {
	f := &Field{path: path, slot: model.Any, Row: Row{ID: idOf(path), Path: path.String(), Label: title, Help: help}}
	f.Messages = b.messages(f)
	return f
}

func (b *builder) textSetting(path model.Path, title, help string) *Field {
	f := b.newSetting(path, title, help)
	f.Control, f.Text = TextControl, edit.Setting(b.project, path)
	f.IsSet, f.OneLine = f.Text != "", path.Last().Key != model.DescriptionKey && path.Last().Key != model.CommentKey
	return f
}

func (b *builder) choiceSetting(path model.Path, control Control, choices []*model.Value, current *model.Value, help string) *Field {
	f := b.newSetting(path, label(path.Last().Key), help)
	f.Control, f.choices, f.Options, f.IsSet = control, choices, optionsOf(choices, current), true
	return f
}

func (b *builder) keptSettings(holder model.Path, kept []model.Entry) []*Field {
	var fields []*Field
	for _, entry := range kept {
		if entry.Key == model.TypeKey && holder.InVariable() && b.project.VariableAt(holder).Type == model.OtherType {
			continue // it has a row of its own
		}
		f := b.newSetting(holder.Key(model.KeptKey).Key(entry.Key), entry.Key, "Kept as it was written, for "+entry.Value.Language+" only.")
		f.Control, f.Text, f.IsSet, f.HasMenu = FixedControl, entry.Value.Text, true, true
		if entry.Value.IsHCL() {
			f.Control, f.formula, f.value, f.Help = ExpressionControl, keptCode, entry.Value, "Terraform's code, which no other language gets."
			b.showDraft(f)
		}
		if b.menu != nil && b.menu.path.String() == f.Path {
			f.Menu = &Menu{Items: []MenuItem{{Label: "Remove", Action: Unset}}}
		}
		fields = append(fields, f)
	}
	return fields
}
