package editor

import (
	"cmp"
	"slices"
	"strings"

	"formwork/internal/model"
)

// questions returns rows for provider settings such as the region, which are asked in the form of the provider's first resource.
// The item that holds the answers is added only with the first answer.
func (b settingRows) questions() []*Field {
	asked := b.schema.Questions
	if asked == nil || b.limits.ReadOnly || len(b.limits.Fields) > 0 {
		return nil
	}
	item := b.settingsItem()
	isAnsweredHere := slices.ContainsFunc(asked.Rules, func(rule model.Rule) bool { return b.memory[model.ValuePath(item).Join(rule.At).String()].answered })
	first := slices.IndexFunc(b.project.Resources, func(r model.Resource) bool {
		schema := b.schemas.For(&r)
		return schema != nil && schema.Questions != nil && schema.Questions.Type == asked.Type
	})
	if first != b.selected.ItemIndex() || !isAnsweredHere && (item.ItemIndex() < len(b.project.Resources) || b.keepsSettings(asked)) {
		return nil
	}
	var fields []*Field
	for _, rule := range asked.Rules {
		name := rule.At[0].Key
		f := b.newSetting(model.ValuePath(item).Key(name), cmp.Or(rule.Label, label(name)), rule.Ask)
		f.ID, f.asked, f.Control, f.OneLine = "question:"+idEscaper.Replace(name), asked, TextControl, true
		if f.value = b.valueAt(f.path); f.value.IsSet() && !f.value.Is(model.String) {
			continue // the provider's own form has made it more than text
		}
		if f.Text, f.IsSet = f.value.Literal(), f.value.IsSet(); rule.Example != nil {
			f.Placeholder = "Such as " + rule.Example.Text
		}
		suggestTo(f, &rule)
		fields = append(fields, f)
	}
	return fields
}

// settingsItem returns the path of the settings of the selected resource's provider.
// If there are none, it is the path that they would get.
func (b settingRows) settingsItem() model.Path {
	resource := b.scope.ResourceAt(b.selected)
	if item, _ := b.scope.ProviderOf(resource); item != nil {
		return item
	}
	return model.ItemPath(model.ResourcesKey, len(b.project.Resources))
}

// keepsSettings reports whether source text may hold the provider's settings.
func (b settingRows) keepsSettings(asked *model.Questions) bool {
	return slices.ContainsFunc(b.project.Kept, func(entry model.Entry) bool {
		return strings.HasPrefix(entry.Key, asked.Type) || entry.Value.Language == model.YAMLSource && strings.HasPrefix(entry.Key, "config")
	})
}
