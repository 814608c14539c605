package projectfile

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"formwork/internal/model"
)

const (
	ownKey       = "own"
	originKey    = "origin"
	languageKey  = "language"
	folderKey    = "folder"
	savedKey     = "saved"
	secretsKey   = "secrets"
	absentKey    = "absent"
	copyOfKey    = "copyOf"
	renamedKey   = "renamed"
	keyKey       = "key"
	inForceKey   = "inForce"
	valueFileKey = "valueFile"
)

func originEntry(origin model.Origin) model.Entry {
	if origin == (model.Origin{}) {
		return model.Entry{}
	}
	return model.Entry{Key: originKey, Value: object(textEntry(model.FileKey, origin.File), textEntry(keyKey, origin.Key), textEntry(copyOfKey, origin.CopyOf), textEntry(valueFileKey, origin.ValueFile))}
}

func ownEntry(own *model.OwnFiles) model.Entry {
	if own == nil {
		return model.Entry{}
	}
	return model.Entry{Key: ownKey, Value: object(
		textEntry(languageKey, own.Language), textEntry(folderKey, own.Folder), listEntry(filesKey, own.Files, encodeOwnFile), listEntry(savedKey, own.Saved, encodeOwnFile),
	)}
}

func encodeOwnFile(file model.OwnFile) *model.Value {
	return object(
		textEntry(model.NameKey, file.Name), textEntry(textKey, file.Text), flagEntry(absentKey, file.IsAbsent), flagEntry(inForceKey, file.InForce),
		listEntry(secretsKey, file.Secrets, model.NewString), listEntry(model.KeptKey, file.Kept, model.NewString), renamedEntry(file.Renamed),
	)
}

func renamedEntry(renamed map[string]string) model.Entry {
	return listEntry(renamedKey, slices.Sorted(maps.Keys(renamed)), func(key string) *model.Value {
		return object(textEntry(keyKey, key), textEntry(model.NameKey, renamed[key]))
	})
}

func (d *decoder) renamed(into *map[string]string) field {
	return func(path model.Path, v *model.Value) {
		var pairs [][2]string
		list(d, &pairs, func(pair *[2]string) fields { return fields{keyKey: d.text(&pair[0]), model.NameKey: d.text(&pair[1])} })(path, v)
		*into = map[string]string{}
		for _, pair := range pairs {
			(*into)[pair[0]] = pair[1]
		}
	}
}

func (d *decoder) origin(origin *model.Origin) field {
	return func(path model.Path, v *model.Value) {
		d.object(path, v, fields{model.FileKey: d.fileName(&origin.File), keyKey: d.text(&origin.Key), copyOfKey: d.text(&origin.CopyOf), valueFileKey: d.text(&origin.ValueFile)})
	}
}

func (d *decoder) own(into **model.OwnFiles) field {
	return func(path model.Path, v *model.Value) {
		own := &model.OwnFiles{}
		d.object(path, v, fields{
			languageKey: d.text(&own.Language), folderKey: d.fileName(&own.Folder), filesKey: list(d, &own.Files, d.ownFile), savedKey: list(d, &own.Saved, d.ownFile),
		})
		own.Folder, *into = cmp.Or(own.Folder, "."), own
		slices.SortFunc(own.Files, func(a, b model.OwnFile) int { return strings.Compare(a.Name, b.Name) })
		d.expect(own.Language == model.HCLSource || own.Language == model.YAMLSource, path.Key(languageKey), "This must be hcl or yaml.")
		d.expect(max(len(own.Files), len(own.Saved)) <= model.MaxOwnFiles, path.Key(filesKey), fmt.Sprintf("A project may have at most %d files.", model.MaxOwnFiles))
		d.expect(len(own.In(own.Folder)) > 0, path.Key(filesKey), "This must have a file in the folder that is open.")
		d.expect(own.Language != model.YAMLSource || len(own.Files) == 1, path.Key(filesKey), "A Pulumi YAML program has one file.")
	}
}

func (d *decoder) ownFile(file *model.OwnFile) fields {
	return fields{
		model.NameKey: d.fileName(&file.Name), textKey: d.text(&file.Text), absentKey: d.flag(&file.IsAbsent), inForceKey: d.flag(&file.InForce),
		secretsKey: d.texts(&file.Secrets), model.KeptKey: d.texts(&file.Kept), renamedKey: d.renamed(&file.Renamed),
	}
}

// fileName keeps what is written, zipped or patched under a name inside its folder.
func (d *decoder) fileName(into *string) field {
	return func(path model.Path, v *model.Value) {
		d.text(into)(path, v)
		d.expect(model.IsPlainPath(*into), path, "This must be a path inside the project, with forward slashes.")
	}
}

func (d *decoder) texts(into *[]string) field {
	return func(path model.Path, v *model.Value) {
		if d.expect(v.Is(model.List), path, "This must be a list.") {
			*into = make([]string, len(v.Items))
			for i, item := range v.Items {
				d.text(&(*into)[i])(path.Index(i), item)
			}
		}
	}
}
