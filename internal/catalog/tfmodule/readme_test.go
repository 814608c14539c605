package tfmodule_test

import (
	"io/fs"
	"testing"
	"testing/fstest"

	"formwork/internal/catalog/tfmodule"
)

func TestAReadmeLosesItsGeneratedTablesAndBadges(t *testing.T) {
	schema := read(t, "main.tf", `variable "a" {}`, "README.md", "# M\r\n[![CI](a)](b)\r\nMakes\r\nthings.\r\n\r\n<!-- BEGIN_TF_DOCS -->\r\nBy the author.\r\n## Inputs\r\n| a |\r\n<!-- END_TF_DOCS -->\r\n## Licence")
	if want := "# M\n\nMakes\nthings.\n\n\nBy the author.\n\n## Licence"; schema.Guide != want || schema.Description != "Makes\nthings." {
		t.Errorf("got %q and %q", schema.Guide, schema.Description)
	}
}

func TestAReadmeThatIsALinkOrNoTextIsPassedOver(t *testing.T) {
	for _, readme := range []*fstest.MapFile{{Data: []byte("private.txt"), Mode: fs.ModeSymlink}, {Data: []byte("caf\xe9")}} {
		files, err := tfmodule.Files(fstest.MapFS{"main.tf": {}, "private.txt": {Data: []byte("private")}, "README.md": readme})
		if err != nil || len(files) != 1 {
			t.Errorf("got %v, %v", files, err)
		}
	}
}
