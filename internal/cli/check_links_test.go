package cli_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestOneSourceCanLeadToTwoModulesThroughALink(t *testing.T) {
	const callsX = `module "x" { source = "../x" }`
	dir := terraformFolder(t,
		"main.tf", "module \"a\" { source = \"./a\" }\nmodule \"l\" { source = \"./link\" }\n",
		"a/main.tf", callsX, "x/main.tf", queue("near"),
		"far/b/main.tf", callsX, "far/x/main.tf", queue("far"))
	if err := os.Symlink("far/b", filepath.Join(dir, "link")); err != nil {
		t.Fatal(err)
	}
	if got := run(t, "", "generate", dir, "--target", "yaml"); !strings.Contains(got.stdout, "name: near") || !strings.Contains(got.stdout, "name: far") {
		t.Errorf("got %+v", got)
	}
}
