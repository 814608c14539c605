package editor

import (
	"bytes"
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
	isNotLiteral := func(part *model.Value) bool {
		for i := range part.Len() {
			if !part.Nth(i).IsSet() {
				return true
			}
		}
		return !part.Is(model.Null, model.Bool, model.String, model.List, model.Map) && part.Number() == nil
	}
	var text bytes.Buffer
	if !v.Items[0].IsSet() || v.Items[0].Contains(isNotLiteral) || json.Indent(&text, []byte(v.Items[0].PlainJSON()), "", "  ") != nil {
		return nil
	}
	return model.NewString(text.String())
}

// callVariant returns the variant that shows a call as a section with one row for each argument. Assets have variants of their own.
func callVariant(call *model.Value) variant {
	function := model.FunctionNamed(call.Text)
	return variant{id: function.Name, label: function.Label, of: &model.Type{Kind: model.StringType}, blank: model.NewCall(function.Name)}
}
