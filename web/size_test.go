package web_test

import (
	"path"
	"testing"

	"formwork/internal/packing"
	"formwork/web"
)

func packedSize(t *testing.T, name string) int {
	t.Helper()
	packed, err := packing.Brotli.Read(web.Static, name)
	if err != nil {
		t.Fatal(err)
	}
	return len(packed)
}

func TestWhatAVisitorDownloadsStaysSmall(t *testing.T) {
	rest := 0
	for _, name := range packing.Originals(web.Static) {
		if ending := path.Ext(name); ending == ".js" || ending == ".css" {
			rest += packedSize(t, name)
		}
	}
	for what, c := range map[string]struct{ size, most int }{
		"the browser module, after `make module`": {packedSize(t, "formwork.wasm"), 1_900_000},
		"all scripts and style sheets":            {rest, 52_000},
		"embed.js":                                {packedSize(t, "embed.js"), 4_000},
	} {
		if t.Logf("%s: %d bytes", what, c.size); c.size > c.most {
			t.Errorf("%s: %d bytes with brotli, which is more than %d", what, c.size, c.most)
		}
	}
}
