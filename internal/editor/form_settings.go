package editor

import (
	"path"
	"slices"

	"formwork/internal/edit"
	"formwork/internal/model"
)

// settingRows builds the rows that are not part of a value, such as an item's name.
type settingRows struct{ *builder }

// rows returns the fields of the selected item, or of the project, that are not part of a value.
func (b settingRows) rows() []*Field {
	return slices.Concat(b.ownSettings(), b.fileSetting(), b.keptSettings(b.selected, *b.project.KeptBy(b.selected)))
}

func (b settingRows) ownSettings() []*Field {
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
		return slices.Concat(b.resourceSettings(name), b.repeats.resourceRepeat(), b.questions())
	case model.VariablesKey:
		return b.variableSettings(name)
	}
	return []*Field{name}
}

func (b settingRows) resourceSettings(name *Field) []*Field {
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

func (b settingRows) newSetting(path model.Path, title, help string) *Field {
	f := &Field{path: path, slot: model.Any, Row: Row{ID: idOf(path), Path: path.String(), Label: title, Help: help}}
	f.Messages = b.messages(f)
	return f
}

func (b settingRows) textSetting(path model.Path, title, help string) *Field {
	f := b.newSetting(path, title, help)
	f.Control, f.Text = TextControl, edit.Setting(b.project, path)
	f.IsSet, f.OneLine = f.Text != "", path.Last().Key != model.DescriptionKey && path.Last().Key != model.CommentKey
	return f
}

func (b settingRows) choiceSetting(path model.Path, control Control, choices []*model.Value, current *model.Value, help string) *Field {
	f := b.newSetting(path, label(path.Last().Key), help)
	f.Control, f.choices, f.Options, f.IsSet = control, choices, optionsOf(choices, current), true
	return f
}

func (b settingRows) keptSettings(holder model.Path, kept []model.Entry) []*Field {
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

func (b settingRows) moduleSettings(call *model.Resource) []*Field {
	source := b.textSetting(b.selected.Key(model.SourceKey), "Source", "Where Terraform finds the module: a folder, a Git address or a registry's.")
	source.Placeholder = b.scope.SourceOf(&model.Resource{Type: call.Type})
	if version := b.versionSetting(call); version != nil {
		return []*Field{source, version}
	}
	return []*Field{source}
}

// fileSetting lets a new item go in another of the module's files, or in the one that is usual for its kind.
func (b settingRows) fileSetting() []*Field {
	own := b.project.Own
	if own == nil || own.Language != model.HCLSource || b.selected == nil || b.project.OriginOf(b.selected).Key != "" || b.selected.InLocal() {
		return nil
	}
	names, usual := own.Writable(), path.Join(own.Folder, b.selected.Section()+".tf")
	if !b.selected.InResource() && own.File(usual) == nil {
		names = append(names, usual)
	}
	var choices []*model.Value
	for _, name := range names {
		choices = append(choices, model.NewString(name))
	}
	if len(choices) < 2 {
		return nil
	}
	return []*Field{b.choiceSetting(b.selected.Key(model.FileKey), SelectControl, choices, model.NewString(b.project.FileOf(b.selected)), "")}
}
