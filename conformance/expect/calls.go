package expect

import (
	"slices"

	"formwork/conformance/judge"
	"formwork/internal/model"
)

func (e *evaluator) call(v *model.Value) any {
	argument := e.value(nil, nil, v.Items[0])
	switch v.Text {
	case model.ToJSON:
		return asSecretAs(argument, jsonText{revealed(argument)})
	case model.Secret:
		if document, isDocument := revealed(argument).(jsonText); isDocument {
			return judge.Secret(document)
		}
		return judge.Secret(inRow("", []any{revealed(argument)}))
	case model.Join:
		return e.text(asText(argument), e.value(nil, nil, v.Items[1]))
	case model.ReadFile:
		return e.file(asText(argument))
	}
	return map[string]any{
		model.StringAsset:   judge.Asset("text", argument),
		model.FileAsset:     judge.Asset("path", argument),
		model.RemoteAsset:   judge.Asset("uri", argument),
		model.FileArchive:   judge.Archive("path", argument),
		model.RemoteArchive: judge.Archive("uri", argument),
		model.AssetArchive:  judge.Archive("assets", argument),
	}[v.Text]
}

func (e *evaluator) text(separator string, parts any) any {
	return asSecretAs(parts, inRow(separator, revealed(parts).([]any)))
}

// inRow returns text, or a textWithJSON when a part holds a document.
func inRow(separator string, parts []any) any {
	pieces, text := textWithJSON{}, ""
	for i, part := range parts {
		if i > 0 {
			text += separator
		}
		switch part := part.(type) {
		case jsonText:
			pieces, text = append(pieces, text, part), ""
		case textWithJSON:
			pieces, text = append(append(pieces, text), part...), ""
		default:
			text += asText(part)
		}
	}
	if len(pieces) == 0 {
		return text
	}
	return append(pieces, text)
}

// file makes up a file whose text shows a reader that guesses the encoding or changes line ends.
func (e *evaluator) file(name string) string {
	file := judge.File{Name: name, Text: "The text of " + name + ": é 日本 🎉\r\n${x} %s\n"}
	if !slices.Contains(e.files, file) {
		e.files = append(e.files, file)
	}
	return file.Text
}

// asSecretAs gives what is made from a value the secrecy of the most secret part of that value.
func asSecretAs(source, made any) any {
	var secret, maybe bool
	withoutSecrecy(source, &secret, &maybe)
	if secret {
		return judge.Secret(made)
	}
	return secretIf(maybe, made)
}

func revealed(value any) any { return withoutSecrecy(value, new(bool), new(bool)) }

// withoutSecrecy notes which kinds of secrecy it took away.
func withoutSecrecy(value any, secret, maybe *bool) any {
	if inner, is := unwrapSecret(value); is {
		*secret = true
		return withoutSecrecy(inner, secret, maybe)
	}
	switch value := value.(type) {
	case maybeSecret:
		*maybe = true
		return withoutSecrecy(value.value, secret, maybe)
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = withoutSecrecy(item, secret, maybe)
		}
		return items
	case map[string]any:
		fields := make(map[string]any, len(value))
		for key, field := range value {
			fields[key] = withoutSecrecy(field, secret, maybe)
		}
		return fields
	}
	return value
}
