package importer

import (
	"fmt"

	"formwork/internal/model"
	"formwork/internal/textfile"
)

// maxJSONValues leaves room for the fields of a project's items beside its values.
const maxJSONValues = model.MaxValues + 10*model.MaxItems

// checkJSONSize counts values by the commas and brackets outside texts, so that too many are refused before any is decoded.
func checkJSONSize(text []byte) error {
	values, inText := 0, false
	for i := 0; i < len(text); i++ {
		switch b := text[i]; {
		case inText && b == '\\':
			i++
		case b == '"':
			inText = !inText
		case !inText && (b == ',' || b == '[' || b == '{'):
			if values++; values > maxJSONValues {
				return textfile.ErrorAt(text, i, fmt.Sprintf("A project may have at most %d values.", model.MaxValues))
			}
		}
	}
	return nil
}
