package standin_test

import (
	"html"
	"testing"

	"formwork/wasm/standin"
)

func TestTextIsEscapedAsOnTheServer(t *testing.T) {
	for letter := range rune(0x3000) {
		text := "a" + string(letter) + string(letter)
		if got, want := standin.EscapeString(text), html.EscapeString(text); got != want {
			t.Errorf("%q gives %q, not %q", text, got, want)
		}
	}
}
