package suggest

import (
	"strings"
	"unicode"
)

// Words splits `daprAIKey` or `dapr_ai_key` into dapr, ai and key.
func Words(name string) []string {
	var spaced strings.Builder
	letters := []rune(name)
	for i, letter := range letters {
		endsAcronym := i+1 < len(letters) && unicode.IsLower(letters[i+1]) && (i+2 < len(letters) || letters[i+1] != 's')
		if i > 0 && unicode.IsUpper(letter) && (!unicode.IsUpper(letters[i-1]) || endsAcronym) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(letter))
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
