package editor

import (
	"maps"
	"slices"

	"formwork/internal/prose"
)

// MissingProse returns the type in the form if its descriptions have yet to be asked for, or "".
func (e *Editor) MissingProse() string {
	if e.schema().LacksProse {
		return e.typeOf(e.selected)
	}
	return ""
}

// inLanguage returns a description with the names that the code in the chosen language has.
func (b *builder) inLanguage(description string) string {
	if b.codeNames == nil && description != "" {
		b.codeNames = map[string]string{}
		for _, token := range slices.Sorted(maps.Keys(b.schema.Definitions)) {
			for _, property := range b.schema.Definitions[token].Properties {
				b.codeNames[property.Name] = b.nameInCode(property)
			}
		}
		for _, property := range b.schema.Properties {
			b.codeNames[property.Name] = b.nameInCode(property)
		}
	}
	return prose.Respelled(description, b.codeNames)
}
