package inframanager

import (
	"slices"

	"formwork/internal/blueprint"
	"formwork/internal/codegen/source"
	"formwork/internal/model"
)

const bodyFile = "deployment.json"

// How the entries of a value are named in paths: an object's by key, a map's by position.
const (
	byKey      = true
	byPosition = false
)

// The settings that are objects or hold them. Every other value is taken as a whole or as a map.
var objectSettings = []string{blueprint.SourceSetting, blueprint.GitSetting, "providerConfig"}

// literal returns a copy of v that JSON can hold, and records where its parts come from.
// It leaves out blanks and repeated keys, and spells references as text; the validator reports those.
func (d *deployment) literal(v *model.Value, path model.Path, isObject bool) *model.Value {
	var result *model.Value
	switch {
	case !v.IsSet():
		return nil
	case v.Is(model.List):
		result = model.NewList()
		for i, item := range v.Items {
			if item.IsSet() {
				result.Items = append(result.Items, d.literal(item, path.Index(i), byPosition))
			}
		}
	case v.Is(model.Map):
		result = model.NewMap()
		seen := map[string]bool{}
		for i, entry := range v.Entries {
			inner := path.Index(i)
			if isObject {
				inner = path.Key(entry.Key)
			}
			if entry.Value.IsSet() && !seen[entry.Key] {
				seen[entry.Key] = true
				value := d.literal(entry.Value, inner, isObject && slices.Contains(objectSettings, entry.Key))
				result.Entries = append(result.Entries, model.Entry{Key: entry.Key, Value: value})
			}
		}
	case v.Is(model.Reference, model.Template):
		result = model.NewString(v.Interpolated())
	case v.Is(model.Null, model.Bool), v.Number() != nil:
		result = v.ShallowCopy()
	default:
		if v.Is(model.Call) {
			d.report(model.Errorf(path, "A deployment's input cannot be a file."))
		}
		result = model.NewString(v.Text)
	}
	d.paths[result] = path
	return result
}

// request returns the Deployment as the API spells it.
func (d *deployment) request() *model.Value {
	request, terraformBlueprint := model.NewMap(), model.NewMap()
	if d.name.Project != "" && d.name.Location != "" && d.name.ID != "" {
		request.Entries = append(request.Entries, model.Entry{Key: "name", Value: model.NewString(d.name.String())})
	}
	notPassedOn := []string{blueprint.ProjectSetting, blueprint.LocationSetting, blueprint.IDSetting, blueprint.SourceSetting, blueprint.InputValues, blueprint.ExternalValues}
	for i := range d.settings.Len() {
		if entry := d.settings.Entries[i]; !slices.Contains(notPassedOn, entry.Key) && !entry.Value.Is(model.Null) {
			request.Entries = append(request.Entries, model.Entry{Key: entry.Key, Value: d.asText(entry.Key, entry.Value)})
		}
	}
	if d.source.Is(model.Map) {
		terraformBlueprint.Entries = slices.Clone(d.asText("", d.source).Entries)
	}
	terraformBlueprint = d.withWrapped(terraformBlueprint, blueprint.InputValues, "inputValue", d.inputs)
	terraformBlueprint = d.withWrapped(terraformBlueprint, blueprint.ExternalValues, "deploymentSource", d.asText("", d.external))
	return request.With(model.Path{}.Key("terraformBlueprint"), terraformBlueprint)
}

// asText makes text of the numbers and truth values in a setting, as all settings but one are text.
func (d *deployment) asText(key string, v *model.Value) *model.Value {
	if key != "importExistingResources" {
		v.Walk(func(inner *model.Value) {
			if inner.IsScalar() {
				inner.Kind = model.String // literal made this copy
			}
		})
	}
	return v
}

// withWrapped adds a map in which each value is wrapped in an object with one key.
func (d *deployment) withWrapped(terraformBlueprint *model.Value, key, wrapper string, values *model.Value) *model.Value {
	if !values.Is(model.Map) || values.Len() == 0 {
		return terraformBlueprint
	}
	wrapped := model.NewMap()
	for _, entry := range values.Entries {
		value := model.NewMap(model.Entry{Key: wrapper, Value: entry.Value})
		d.paths[value] = d.paths[entry.Value]
		wrapped.Entries = append(wrapped.Entries, model.Entry{Key: entry.Key, Value: value})
	}
	return terraformBlueprint.With(model.Path{}.Key(key), wrapped)
}

func (d *deployment) body() source.File {
	w := source.NewWriter("  ")
	d.printJSON(w, d.request())
	w.Line()
	return w.File(bodyFile)
}

func (d *deployment) printJSON(w *source.Writer, v *model.Value) {
	isFlat := v.Is(model.Map) && v.Len() == 1 && v.Entries[0].Key == "inputValue" && v.Entries[0].Value.Len() == 0
	switch {
	case v.Len() == 0:
		w.Write(scalarJSON(v))
	case isFlat:
		w.Write(`{ "inputValue": `, scalarJSON(v.Entries[0].Value), " }")
	case v.Is(model.List):
		w.Block("[", "]", func() { d.printMembers(w, v) })
	default:
		w.Block("{", "}", func() { d.printMembers(w, v) })
	}
}

func (d *deployment) printMembers(w *source.Writer, v *model.Value) {
	for i := range v.Len() {
		member := v.Child(model.Step{Index: i, IsIndex: true})
		printMember := func() {
			if v.Is(model.Map) {
				w.Write(scalarJSON(model.NewString(v.Entries[i].Key)), ": ")
			}
			d.printJSON(w, member)
		}
		if path, known := d.paths[member]; known {
			w.Span(path, printMember)
		} else {
			printMember()
		}
		if i < v.Len()-1 {
			w.Write(",")
		}
		w.Line()
	}
}

// scalarJSON also spells empty lists and maps. For these, the project file's notation is plain JSON.
func scalarJSON(v *model.Value) string {
	text, _ := v.MarshalJSON() // cannot fail
	return string(text)
}
