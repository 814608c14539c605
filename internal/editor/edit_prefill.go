package editor

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"formwork/internal/model"
)

// prefill sets the selected resource's inputs from a JSON object. The values that fit are set even when others do not.
func (e callEdits) prefill(object string) {
	given, schema := readJSON(object), e.schema()
	if !given.Is(model.Map) {
		e.effects.Refusal = `values: this is no JSON object, such as {"name": "shop"}.`
		return
	} else if schema.Type == "" {
		e.effects.Refusal = "values: no form is open to take them."
		return
	}
	var mistakes []string
	for _, entry := range attributesIn(schema, given, "") {
		at := inputNamed(schema, entry.Key)
		if at == nil {
			mistakes = append(mistakes, fmt.Sprintf("values: %s has no input %q.", schema.Type, entry.Key))
			continue
		}
		path, property := model.ValuePath(e.selected).Join(at), schema.PropertyAt(at)
		if form := schema.Form(); form != nil && form.Fixes(at) {
			mistakes = append(mistakes, fmt.Sprintf("values: the team has fixed the value of %s.", at))
		} else if entry.Value.Is(model.Null) {
			e.takeAway(path)
		} else if v := asType(schema, property.Type, entry.Value); v != nil {
			e.put(path, v)
			e.memory.update(path, func(m *fieldMemory) { *m = fieldMemory{touched: true} })
		} else {
			// The value is not quoted, as it may be a secret.
			mistakes = append(mistakes, fmt.Sprintf("values: the value for %s does not fit its type, %s.", at, property.Type))
		}
	}
	e.effects.Refusal = strings.Join(mistakes, " ")
}

// attributesIn flattens given objects into one entry for each attribute, so that the attributes which are not given keep their values.
func attributesIn(schema *model.Schema, given *model.Value, prefix string) (entries []model.Entry) {
	for _, entry := range given.Entries {
		entry.Key = prefix + entry.Key
		inner := entry.Value
		if inner.Is(model.String) {
			inner = readJSON(inner.Text)
		}
		if at := inputNamed(schema, entry.Key); at != nil && schema.PropertyAt(at).Type.Kind == model.ObjectType && inner.Is(model.Map) && inner.Len() > 0 {
			entries = append(entries, attributesIn(schema, inner, entry.Key+".")...)
		} else {
			entries = append(entries, entry)
		}
	}
	return entries
}

// readJSON returns nil for text that is not one JSON value.
func readJSON(text string) *model.Value {
	decoder := json.NewDecoder(strings.NewReader(text))
	v, err := model.DecodeLiteral(decoder)
	if _, end := decoder.Token(); err != nil || end != io.EOF || v.Depth() > model.MaxDepth/2 {
		return nil
	}
	return v
}

// inputNamed returns the path of an input, or of an attribute inside one, or nil.
// It also takes a name as HTML spells an attribute: in lower case, with hyphens.
func inputNamed(schema *model.Schema, name string) (at model.Path) {
	letters, object := strings.NewReplacer("-", "", "_", ""), &schema.Definition
	for key := range strings.SplitSeq(name, ".") {
		if object == nil {
			return nil
		}
		property := object.Property(key)
		for _, other := range object.Properties {
			if property == nil && strings.EqualFold(letters.Replace(other.Name), letters.Replace(key)) {
				property = other
			}
		}
		if property == nil {
			return nil
		}
		if at, object = at.Key(property.Name), nil; property.Type.Kind == model.ObjectType {
			object = schema.Definitions[property.Type.Token]
		}
	}
	return at
}

// asType returns v as a value of type t, or nil. Text may spell a number, a boolean, or a list or a map in JSON.
func asType(schema *model.Schema, t *model.Type, v *model.Value) *model.Value {
	variants := variantsOf(schema, t)
	for _, reading := range []*model.Value{v, otherReading(v)} {
		i := slices.IndexFunc(variants, func(kind variant) bool { return reading != nil && kind.holds(reading) })
		if i < 0 {
			continue
		} else if !reading.Is(model.List, model.Map) {
			return reading
		}
		// What does not fit further in stays as it is, and its field says so.
		of, converted := variants[i].of, reading.ShallowCopy()
		inner := func(t *model.Type, v *model.Value) *model.Value {
			if fitting := asType(schema, t, v); fitting != nil && !v.Is(model.Null) {
				return fitting
			}
			return v
		}
		for i, item := range converted.Items {
			converted.Items[i] = inner(of.ElementAt(i), item)
		}
		for i, entry := range converted.Entries {
			if of.Kind == model.MapType {
				converted.Entries[i].Value = inner(of.ElementAt(i), entry.Value)
			} else if property := schema.Defined(of.Token).Property(entry.Key); property != nil {
				converted.Entries[i].Value = inner(property.Type, entry.Value)
			}
		}
		return converted
	}
	return nil
}

func otherReading(v *model.Value) *model.Value {
	switch {
	case v.Is(model.Number, model.Bool):
		return model.NewString(v.Text)
	case v.Is(model.String):
		return readJSON(v.Text)
	}
	return nil
}
