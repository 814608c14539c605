package editor

import (
	"encoding/json"
	"strings"

	"formwork/internal/model"
)

var callOffers = []MenuItem{
	{Label: "Edit as a JSON document", Value: model.ToJSON},
	{Label: "Read from a file", Value: model.ReadFile},
	{Label: "Join a list", Value: model.Join},
}

// callFor returns the call that can take the place of text, or nil where that would lose the text.
func callFor(function string, text *model.Value) *model.Value {
	isBlank := text.Is(model.Unset) || text.Is(model.String) && text.Text == ""
	switch {
	case function == model.ToJSON && isBlank:
		return model.NewCall(function, model.NewMap())
	case function == model.ToJSON && text.Is(model.String) && json.Valid([]byte(text.Text)):
		document, err := model.DecodeLiteral(json.NewDecoder(strings.NewReader(text.Text)))
		if err == nil && document.Is(model.Map, model.List) && document.Depth() < model.MaxDepth/2 {
			return model.NewCall(function, document)
		}
	case function == model.ReadFile && isBlank:
		return model.NewCall(function)
	case function == model.Join && isBlank:
		return model.NewCall(function, model.NewString(","), model.NewList())
	}
	return nil
}

// literalJSON returns the text of a JSON document that has no references, or nil.
func literalJSON(v *model.Value) *model.Value {
	if !v.Is(model.Call) || v.Text != model.ToJSON {
		return nil
	}
	var text strings.Builder
	if !writeJSON(&text, v.Items[0], "\n") {
		return nil
	}
	return model.NewString(text.String())
}

func writeJSON(text *strings.Builder, v *model.Value, lineStart string) (isLiteral bool) {
	if !v.Is(model.List, model.Map) {
		text.WriteString(v.JSON())
		return v.Is(model.Null, model.Bool, model.String) || v.Number() != nil
	}
	brackets := map[model.Kind]string{model.List: "[]", model.Map: "{}"}[v.Kind]
	text.WriteByte(brackets[0])
	for i := range v.Len() {
		text.WriteString(lineStart + "  ")
		if v.Kind == model.Map {
			writeJSON(text, model.NewString(v.Entries[i].Key), "")
			text.WriteString(": ")
		}
		if !writeJSON(text, v.Nth(i), lineStart+"  ") {
			return false
		}
		if i < v.Len()-1 {
			text.WriteByte(',')
		} else {
			text.WriteString(lineStart)
		}
	}
	text.WriteByte(brackets[1])
	return true
}

// callVariant returns the variant that shows a call as a section with one row for each argument. Assets have variants of their own.
func callVariant(call *model.Value) variant {
	function := model.FunctionNamed(call.Text)
	return variant{id: function.Name, label: function.Label, of: &model.Type{Kind: model.StringType}, blank: model.NewCall(function.Name)}
}
