// Package edit holds the operations from one project to the next. None changes the project that it is
// given, and each leaves every reference pointing at the item that it pointed at before.
package edit

import (
	"slices"
	"strings"

	"formwork/internal/link"
	"formwork/internal/model"
)

// Set stores v at path: in a value, in a setting such as a name, or in place of kept text. A nil v removes what is there.
func Set(before *model.Project, path model.Path, v *model.Value) *model.Project {
	project, text := before.Copy(), ""
	if v != nil {
		text = v.Text
	}
	switch name, root := project.Item(path); {
	case name != nil && path.HasPrefix(model.ValuePath(path)):
		*root = (*root).With(path.Field(), v)
		if model.InOptions(path) && v == nil && (*root).Len() == 0 {
			*root = nil
		}
	case model.IsKept(path):
		return setKept(project, path, v)
	case name != nil && path.InVariable() && path.Last().Key == model.SecretKey:
		project.VariableAt(path).Secret = text == "true"
	case name != nil && path.InVariable() && path.Last().Key == model.TypeKey:
		return setType(project, path.Item(), text)
	case name != nil && setting(project, path) == name:
		return Rename(before, path.Item(), text)
	case setting(project, path) != nil:
		*setting(project, path) = text
		if key := path.Last().Key; key == model.TypeKey || key == model.LogicalNameKey {
			return link.Respell(project) // both are part of the address
		}
	}
	return project
}

// setType takes one of the project's own names for a type, or else a constraint in Terraform's language.
func setType(project *model.Project, item model.Path, text string) *model.Project {
	variable, kept := project.VariableAt(item), item.Key(model.KeptKey).Key(model.TypeKey)
	if text == model.OtherType {
		return project
	}
	variable.Type, variable.Untyped = text, false
	if isConstraint := text == "any" || strings.Contains(text, "("); !isConstraint {
		return setKept(project, kept, nil)
	}
	variable.Type = model.OtherType
	return setKept(project, kept, model.NewExpression(model.TypeKey+" = "+text))
}

// SetAsides replaces what the item around path has set aside.
func SetAsides(project *model.Project, path model.Path, asides []model.Aside) *model.Project {
	project = project.Copy()
	*project.SetAsideBy(path) = asides
	return project
}

// Setting returns the text that path names outside any value, such as a resource's name.
func Setting(project *model.Project, path model.Path) string {
	if text := setting(project, path); text != nil {
		return *text
	}
	return ""
}

func setting(project *model.Project, path model.Path) *string {
	key := path.Last().Key
	if len(path) == 1 {
		return map[string]*string{model.NameKey: &project.Name, model.DescriptionKey: &project.Description}[key]
	}
	name, _ := project.Item(path)
	switch {
	case name == nil || !path.IsPart():
		return nil
	case key == model.NameKey:
		return name
	case key == model.FileKey:
		return &project.OriginOf(path).File
	case path.InResource():
		resource := project.ResourceAt(path)
		return map[string]*string{
			model.TypeKey: &resource.Type, model.LogicalNameKey: &resource.LogicalName, model.CommentKey: &resource.Comment,
			model.SourceKey: &resource.Source, model.VersionKey: &resource.Version,
		}[key]
	case path.InVariable():
		variable := project.VariableAt(path)
		return map[string]*string{model.TypeKey: &variable.Type, model.DescriptionKey: &variable.Description}[key]
	}
	return nil
}

// setKept replaces or removes a kept setting. When a top-level block is removed, its mentions are marked as those of a deleted item.
func setKept(project *model.Project, path model.Path, v *model.Value) *model.Project {
	old, kept := project.ValueAt(path), project.KeptBy(path)
	if old == nil && v == nil || v != nil && !v.Is(model.Source) {
		return project
	}
	*kept = model.NewMap(*kept...).With(model.Path{path.Last()}, v).Entries
	if isTopLevel := path.Section() == model.KeptKey; v != nil || !isTopLevel {
		return project
	}
	gone := link.KeptNames([]model.Entry{{Key: path.Last().Key, Value: old}}, old.Language)
	return link.Respell(link.Rewrite(project, func(source *model.Value) *model.Value {
		return source.Respelled(func(m model.Mention, spelling string) (model.Mention, string) {
			if m.Item == 0 && source.Language == old.Language && slices.Contains(gone, spelling) {
				m.Item = model.Deleted
			}
			return m, spelling
		})
	}))
}

// ApplyFix returns the project with the fix made at path, and where the field is then.
func ApplyFix(project *model.Project, path model.Path, fix *model.Fix) (*model.Project, model.Path) {
	if fix.At != nil {
		return link.Bind(Set(project, fix.At, fix.Value)), path
	} else if fix.Key != "" {
		return renameKey(project, path, fix.Key), path.Parent().Key(fix.Key)
	}
	return link.Bind(Set(project, path, fix.Value)), path
}

func renameKey(project *model.Project, path model.Path, key string) *model.Project {
	holder := project.ValueAt(path.Parent())
	i := holder.Position(path.Last())
	if i < 0 || !holder.Is(model.Map) {
		return project
	}
	renamed := holder.ShallowCopy()
	renamed.Entries[i].Key = key
	return Set(project, path.Parent(), renamed)
}
