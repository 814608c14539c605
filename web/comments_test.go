package web

import (
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"formwork/internal/packing"
)

func TestOnlyCommentsThatFillTheirLinesAreLeftOut(t *testing.T) {
	const code = "/** @type {A} */ (a).b(/** @type {C} */\nc = \"https://d\"; // e\n"
	got, err := fs.ReadFile(withoutComments{fstest.MapFS{"a.js": {Data: []byte("// x\n  /**\n   * y\n   */\n" + code)}}}, "a.js")
	if err != nil || string(got) != "\n\n\n\n"+code {
		t.Errorf("%q, %v", got, err)
	}
}

func TestNoTemplateLiteralSpansLines(t *testing.T) {
	for _, name := range packing.Originals(Static) {
		if !isOurs(name) {
			continue
		}
		content, err := fs.ReadFile(Static, name)
		if err != nil {
			t.Fatal(err)
		}
		for i, line := range strings.Split(string(content), "\n") {
			if strings.Count(line, "`")%2 == 1 {
				t.Errorf("%s:%d", name, i+1)
			}
		}
	}
}
