// Package projectfile reads and writes Formwork's own JSON format, which docs/project-file.md describes.
package projectfile

import (
	"bytes"
	"encoding/json"
	"slices"

	"formwork/internal/model"
)

// The key that marks a project file, and the version of the format that this release writes.
const (
	VersionKey = "formwork"
	Version    = "1"
)

const (
	filesKey = "files"
	textKey  = "text"
)

// Encode returns the project as a file for people to read and keep.
func Encode(project *model.Project) []byte {
	var text bytes.Buffer
	_ = json.Indent(&text, Compact(project), "", "  ") // Compact writes valid JSON
	text.WriteByte('\n')
	return text.Bytes()
}

// Compact returns the project with no white space.
func Compact(project *model.Project) []byte { return new(Writer).Compact(project) }

// Writer writes a project again and again as it is edited. It keeps the text of the person's own files,
// which is most of a project file and seldom changes.
type Writer struct {
	own     *model.OwnFiles
	ownText []byte
}

// Compact returns the project with no white space.
func (w *Writer) Compact(project *model.Project) []byte {
	text, _ := object( // marshalling a value cannot fail
		model.Entry{Key: VersionKey, Value: model.NewNumber(Version)},
		textEntry(model.NameKey, project.Name),
		textEntry(model.DescriptionKey, project.Description),
		listEntry(model.VariablesKey, project.Variables, encodeVariable),
		listEntry(model.LocalsKey, project.Locals, encodeNamed),
		listEntry(model.ResourcesKey, project.Resources, encodeResource),
		listEntry(model.OutputsKey, project.Outputs, encodeNamed),
		listEntry(model.ModulesKey, project.Modules, encodeModule),
		listEntry(model.LockedKey, project.Locked, encodeLocked),
		keptEntry(project.Kept),
	).MarshalJSON()
	if project.Own == nil {
		return text
	}
	if project.Own != w.own {
		w.own = project.Own
		w.ownText, _ = object(ownEntry(project.Own)).MarshalJSON()
	}
	// The two objects become one, without the braces between them.
	return slices.Concat(text[:len(text)-1], []byte(","), w.ownText[1:])
}

func encodeVariable(variable model.Variable) *model.Value {
	return object(
		textEntry(model.NameKey, variable.Name),
		textEntry(model.TypeKey, variable.Type),
		flagEntry(model.UntypedKey, variable.Untyped),
		textEntry(model.DescriptionKey, variable.Description),
		textEntry(model.CommentKey, variable.Comment),
		flagEntry(model.SecretKey, variable.Secret),
		model.Entry{Key: model.DefaultKey, Value: variable.Default},
		model.Entry{Key: model.ValueKey, Value: variable.Value},
		model.Entry{Key: model.ValidationsKey, Value: variable.Validations},
		keptEntry(variable.Kept),
		setAsideEntry(variable.SetAside),
		originEntry(variable.Origin),
	)
}

func encodeResource(resource model.Resource) *model.Value {
	return object(
		textEntry(model.NameKey, resource.Name),
		flagEntry(model.AutoNameKey, resource.AutoName),
		textEntry(model.LogicalNameKey, resource.LogicalName),
		textEntry(model.TypeKey, resource.Type),
		textEntry(model.SourceKey, resource.Source),
		textEntry(model.VersionKey, resource.Version),
		textEntry(model.CommentKey, resource.Comment),
		model.Entry{Key: model.InputsKey, Value: resource.Inputs},
		model.Entry{Key: model.OptionsKey, Value: resource.Options},
		keptEntry(resource.Kept),
		setAsideEntry(resource.SetAside),
		originEntry(resource.Origin),
	)
}

func encodeModule(module model.Module) *model.Value {
	return object(
		textEntry(model.NameKey, module.Name),
		textEntry(model.SourceKey, module.Source),
		listEntry(filesKey, module.Files, func(file model.ModuleFile) *model.Value {
			return object(textEntry(model.NameKey, file.Name), textEntry(textKey, file.Text))
		}),
	)
}

func encodeLocked(provider model.LockedProvider) *model.Value {
	return object(textEntry(model.SourceKey, provider.Source), textEntry(model.VersionKey, provider.Version))
}

func encodeNamed(named model.NamedValue) *model.Value {
	return object(
		textEntry(model.NameKey, named.Name),
		textEntry(model.CommentKey, named.Comment),
		model.Entry{Key: model.ValueKey, Value: named.Value},
		keptEntry(named.Kept),
		setAsideEntry(named.SetAside),
		originEntry(named.Origin),
	)
}

// object leaves out the entries that have no value.
func object(entries ...model.Entry) *model.Value {
	result := model.NewMap()
	for _, entry := range entries {
		if entry.Value.IsSet() {
			result.Entries = append(result.Entries, entry)
		}
	}
	return result
}

func textEntry(key, text string) model.Entry {
	if text == "" {
		return model.Entry{}
	}
	return model.Entry{Key: key, Value: model.NewString(text)}
}

func flagEntry(key string, flag bool) model.Entry {
	if !flag {
		return model.Entry{}
	}
	return model.Entry{Key: key, Value: model.NewBool(true)}
}

func listEntry[T any](key string, items []T, encode func(T) *model.Value) model.Entry {
	if len(items) == 0 {
		return model.Entry{}
	}
	list := model.NewList()
	for _, item := range items {
		list.Items = append(list.Items, encode(item))
	}
	return model.Entry{Key: key, Value: list}
}

func keptEntry(kept []model.Entry) model.Entry {
	if len(kept) == 0 {
		return model.Entry{}
	}
	return model.Entry{Key: model.KeptKey, Value: model.NewMap(kept...)}
}
