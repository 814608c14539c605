package projectfile

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"formwork/internal/link"
	"formwork/internal/model"
)

// ShapeError says which part of valid JSON does not belong in a project file.
type ShapeError struct {
	Path    model.Path
	Message string
}

func (e *ShapeError) Error() string { return fmt.Sprintf("%s: %s", e.Path, e.Message) }

// ValueError says near which byte a value is not in the format's notation.
type ValueError struct {
	Offset int
	Cause  error
}

func (e *ValueError) Error() string { return e.Cause.Error() }

// Decode reads a project file. It fails with a *json.SyntaxError, a *ValueError or a *ShapeError.
func Decode(text []byte) (*model.Project, error) {
	if !json.Valid(text) {
		return nil, json.Unmarshal(text, new(json.RawMessage))
	}
	tokens := json.NewDecoder(bytes.NewReader(text))
	root, err := model.DecodeValue(tokens)
	if err != nil {
		return nil, &ValueError{Offset: int(tokens.InputOffset()) - 1, Cause: err}
	}
	if version := root.Field(VersionKey); !version.Is(model.Number) {
		return nil, &ShapeError{model.Path{}.Key(VersionKey), "This must be the format's version, a number such as " + Version + "."}
	} else if !version.SameScalar(model.NewNumber(Version)) {
		return nil, &ShapeError{model.Path{}.Key(VersionKey), "This release reads version " + Version + " of project files. Upgrade Formwork to open this one."}
	}
	d, project := &decoder{}, &model.Project{}
	d.object(nil, root, fields{
		VersionKey:           func(model.Path, *model.Value) {},
		model.NameKey:        d.text(&project.Name),
		model.DescriptionKey: d.text(&project.Description),
		model.VariablesKey:   list(d, &project.Variables, d.variable),
		model.LocalsKey:      list(d, &project.Locals, d.named),
		model.ResourcesKey:   list(d, &project.Resources, d.resource),
		model.OutputsKey:     list(d, &project.Outputs, d.named),
		model.ModulesKey:     list(d, &project.Modules, d.module),
		model.LockedKey:      list(d, &project.Locked, d.locked),
		model.KeptKey:        d.kept(&project.Kept),
		ownKey:               d.own(&project.Own),
	})
	if d.fault != nil {
		return nil, d.fault
	}
	for i := range project.Resources {
		takeRepeats(&project.Resources[i])
	}
	link.Read(project, model.Schemas{})
	return project, nil
}

// decoder remembers the first fault, so that its callers read like a list of fields.
type decoder struct{ fault *ShapeError }

type (
	field  func(model.Path, *model.Value)
	fields map[string]field
)

func (d *decoder) variable(variable *model.Variable) fields {
	return fields{
		model.NameKey:        d.text(&variable.Name),
		model.TypeKey:        d.text(&variable.Type),
		model.DescriptionKey: d.text(&variable.Description),
		model.CommentKey:     d.text(&variable.Comment),
		model.DefaultKey:     d.value(&variable.Default),
		model.ValueKey:       d.value(&variable.Value),
		model.ValidationsKey: d.validations(&variable.Validations),
		model.KeptKey:        d.kept(&variable.Kept),
		setAsideKey:          d.setAside(&variable.SetAside),
		originKey:            d.origin(&variable.Origin),
		model.SecretKey:      d.flag(&variable.Secret),
		model.UntypedKey:     d.flag(&variable.Untyped),
	}
}

func (d *decoder) resource(resource *model.Resource) fields {
	return fields{
		model.NameKey:        d.text(&resource.Name),
		model.AutoNameKey:    d.flag(&resource.AutoName),
		model.LogicalNameKey: d.text(&resource.LogicalName),
		model.TypeKey:        d.text(&resource.Type),
		model.SourceKey:      d.text(&resource.Source),
		model.VersionKey:     d.text(&resource.Version),
		model.CommentKey:     d.text(&resource.Comment),
		model.KeptKey:        d.kept(&resource.Kept),
		setAsideKey:          d.setAside(&resource.SetAside),
		originKey:            d.origin(&resource.Origin),
		model.InputsKey:      d.objectValue(&resource.Inputs),
		model.OptionsKey:     d.objectValue(&resource.Options),
	}
}

func (d *decoder) module(module *model.Module) fields {
	return fields{
		model.NameKey:   d.text(&module.Name),
		model.SourceKey: d.text(&module.Source),
		filesKey: list(d, &module.Files, func(file *model.ModuleFile) fields {
			return fields{model.NameKey: d.text(&file.Name), textKey: d.text(&file.Text)}
		}),
	}
}

func (d *decoder) locked(provider *model.LockedProvider) fields {
	return fields{model.SourceKey: d.text(&provider.Source), model.VersionKey: d.text(&provider.Version)}
}

func (d *decoder) named(named *model.NamedValue) fields {
	return fields{
		model.NameKey: d.text(&named.Name), model.ValueKey: d.value(&named.Value), model.KeptKey: d.kept(&named.Kept),
		model.CommentKey: d.text(&named.Comment), setAsideKey: d.setAside(&named.SetAside), originKey: d.origin(&named.Origin),
	}
}

func (d *decoder) expect(holds bool, path model.Path, message string) bool {
	if !holds && d.fault == nil {
		d.fault = &ShapeError{path, message}
	}
	return holds
}

func (d *decoder) object(path model.Path, v *model.Value, known fields) {
	d.expect(v.Is(model.Map), path, "This must be an object.")
	for i, entry := range v.Entries {
		if d.fault != nil {
			return
		}
		if read := known[entry.Key]; read == nil {
			d.expect(false, path.Key(entry.Key), fmt.Sprintf("Unknown key %q. Use one of %s.", entry.Key, strings.Join(slices.Sorted(maps.Keys(known)), ", ")))
		} else if d.expect(v.Position(model.Step{Key: entry.Key}) == i, path.Index(i), "This key is given twice.") {
			read(path.Key(entry.Key), entry.Value)
		}
	}
}

func list[T any](d *decoder, into *[]T, fieldsOf func(*T) fields) field {
	return func(path model.Path, v *model.Value) {
		if d.expect(v.Is(model.List), path, "This must be a list.") && len(v.Items) > 0 {
			*into = make([]T, len(v.Items))
			for i, item := range v.Items {
				d.object(path.Index(i), item, fieldsOf(&(*into)[i]))
			}
		}
	}
}

func (d *decoder) text(into *string) field {
	return func(path model.Path, v *model.Value) {
		d.expect(v.Is(model.String), path, "This must be text.")
		*into = v.Text
	}
}

func (d *decoder) flag(into *bool) field {
	return func(path model.Path, v *model.Value) {
		*into = d.expect(v.Is(model.Bool), path, "This must be true or false.") && v.Text == "true"
	}
}

func (d *decoder) value(into **model.Value) field {
	return func(path model.Path, v *model.Value) {
		d.expect(v.Depth() <= model.MaxDepth, path, fmt.Sprintf("Values may nest at most %d levels deep.", model.MaxDepth))
		*into = v
	}
}

func (d *decoder) objectValue(into **model.Value) field {
	return func(path model.Path, v *model.Value) {
		d.expect(v.Is(model.Map), path, "This must be an object.")
		d.value(into)(path, v)
	}
}

func (d *decoder) validations(into **model.Value) field {
	return func(path model.Path, v *model.Value) {
		d.expect(v.Is(model.List), path, "This must be a list.")
		for i, validation := range v.Items {
			d.expect(validation.Is(model.Map, model.Unset), path.Index(i), "This must be an object.")
		}
		d.value(into)(path, v)
	}
}

func (d *decoder) kept(into *[]model.Entry) field {
	return func(path model.Path, v *model.Value) {
		d.expect(v.Is(model.Map), path, "This must be an object.")
		for _, entry := range v.Entries {
			d.expect(entry.Value.Is(model.Source), path.Key(entry.Key), `This must be {"$source": [language, text]}.`)
		}
		*into = v.Entries
	}
}
