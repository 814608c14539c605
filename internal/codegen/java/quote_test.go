package java

import (
	"strings"
	"testing"
)

func TestLongTextIsSplitIntoConstantsThatFit(t *testing.T) {
	const characters = 20000 // of six bytes each in a class file
	joined, found := strings.CutPrefix(quote(strings.Repeat("🎉", characters)), `String.join("", `)
	if !found || strings.Count(joined, "🎉") != characters {
		t.Fatalf("the text is not joined whole: %.40s", joined)
	}
	for constant := range strings.SplitSeq(joined, ", ") {
		if size := 6 * strings.Count(constant, "🎉"); size > 65535 {
			t.Errorf("a constant has %d bytes", size)
		}
	}
}

func TestCommentsHoldNoUnicodeEscapes(t *testing.T) {
	for text, want := range map[string]string{`C:\users`: `C:\\users`, `\\u000A`: `\\u000A`, `\\\u`: `\\\\u`, `\n`: `\n`} {
		if got := withoutUnicodeEscapes(text); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}
