package editor

import (
	"maps"
	"slices"

	"formwork/internal/model"
	"formwork/internal/prose"
)

// MissingProse returns the type in the form if its descriptions have yet to be asked for, or "".
func (e *Editor) MissingProse() string {
	if e.schema().LacksProse {
		return e.typeOf(e.selected)
	}
	return ""
}

// help is a description with the names that the code in the chosen language has.
type help struct{ summary, whole string }

// helpTexts holds those of one type in one language, since fields that show a computed value are drawn anew on every key.
type helpTexts struct {
	schema        *model.Schema
	target        string
	codeNames     map[string]string
	byDescription map[string]help
}

func (b *builder) helpOf(property *model.Property) help {
	if property.Description == "" {
		return help{}
	}
	if b.help.schema != b.schema || b.help.target != b.target {
		b.help = helpTexts{b.schema, b.target, b.codeNames(), map[string]help{}}
	}
	found, isKnown := b.help.byDescription[property.Description]
	if !isKnown {
		description := prose.Respelled(property.Description, b.help.codeNames)
		found = help{prose.Summary(description), prose.PlainText(description)}
		b.help.byDescription[property.Description] = found
	}
	return found
}

// codeNames returns what the code calls each field. Where fields share a name, the resource's own decides.
func (b *builder) codeNames() map[string]string {
	names := map[string]string{}
	for _, token := range slices.Sorted(maps.Keys(b.schema.Definitions)) {
		for _, property := range b.schema.Definitions[token].Properties {
			names[property.Name] = b.nameInCode(property)
		}
	}
	for _, property := range b.schema.Properties {
		names[property.Name] = b.nameInCode(property)
	}
	return names
}
