package carry_test

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"formwork/internal/carry"
	"formwork/internal/codegen/source"
)

func link(to string) *fstest.MapFile { return &fstest.MapFile{Data: []byte(to), Mode: fs.ModeSymlink} }

var tree = fstest.MapFS{
	"outside.txt":                          {},
	"top/README.md":                        {},
	"top/key.pem":                          {Data: []byte("-----BEGIN PRIVATE KEY-----\nMIIE")},
	"top/pipe":                             {Mode: fs.ModeNamedPipe},
	"top/away":                             link("../outside.txt"),
	"top/rooted":                           link("/outside.txt"),
	"top/round":                            link("round"),
	"top/src/a.py":                         {},
	"top/src/deep/b.py":                    {},
	"top/src/deep/c.txt":                   {},
	"top/linked/a":                         link("../src/a.py"),
	"top/linked/self":                      link("."),
	"top/linked/state":                     link("../mixed/terraform.tfstate"),
	"top/mixed/ok":                         {},
	"top/mixed/.git/config":                {},
	"top/mixed/.terraform/x":               {},
	"top/mixed/prod.tfvars":                {},
	"top/mixed/terraform.tfstate":          {},
	"top/mixed/account.json":               {Data: []byte(`{"private_key": "-----BEGIN PRIVATE KEY-----\nMIIE"}`)},
	"top/mixed/out/main.go":                {},
	"top/mixed/out/" + source.ManifestName: {},
}

func TestWhatGoesWithTheCode(t *testing.T) {
	top, _ := fs.Sub(tree, "top")
	for _, c := range []struct {
		read        source.Read
		files, says string
	}{
		{source.Read{Name: "src/a.py"}, "src/a.py", ""},
		{source.Read{Name: "src", Pattern: "**"}, "src/a.py src/deep/b.py src/deep/c.txt", ""},
		{source.Read{Name: "src/a.py", Pattern: "**"}, "src/a.py", ""},
		{source.Read{Name: ".", Pattern: "src/*/*.py"}, "src/deep/b.py", ""},
		{source.Read{Name: "src"}, "", "no plain file"},
		{source.Read{Name: "pipe"}, "", "no plain file"},
		{source.Read{Name: "gone"}, "", "no such file"},
		{source.Read{Name: "gone", MayBeMissing: true}, "", ""},
		{source.Read{Name: "../outside.txt"}, "", "lies outside"},
		{source.Read{Name: "/outside.txt"}, "", "lies outside"},
		{source.Read{Name: "~/.ssh/id_rsa.pub"}, "", "lies outside"},
		{source.Read{Name: "away"}, "", "a link leads out"},
		{source.Read{Name: "rooted"}, "", "a link leads out"},
		{source.Read{Name: "round"}, "", "a link leads out"},
		{source.Read{Name: "README.md"}, "", "another file of the code has its name"},
		{source.Read{Name: "key.pem"}, "key.pem", "may hold a secret"},
		{source.Read{Name: "linked", Pattern: "**"}, "linked/a", "linked/self (a link leads in a circle) and linked/state (it may hold secrets)"},
		{source.Read{Name: "mixed", Pattern: "**"}, "mixed/ok", "mixed/.git (it may hold secrets)"},
	} {
		code := source.Result{Files: []source.File{{Name: "readme.md"}}, Reads: []source.Read{c.read}}
		files, diagnostics := carry.Files(code, carry.Options{Folder: top})
		var names []string
		for _, file := range files {
			names = append(names, file.Name)
		}
		if strings.Join(names, " ") != c.files || !strings.Contains(fmt.Sprint(diagnostics), c.says) || (c.says == "") != (diagnostics == nil) {
			t.Errorf("%+v gives %v and %v", c.read, names, diagnostics)
		}
	}
}

func TestAFolderThatDoesNotFitIsLeftOutWhole(t *testing.T) {
	folder := fstest.MapFS{"src/a": {}, "src/b": {Data: make([]byte, carry.MaxBytes+1)}}
	files, diagnostics := carry.Files(source.Result{Reads: []source.Read{{Name: "src", Pattern: "**"}}}, carry.Options{Folder: folder})
	if len(files) > 0 || !strings.Contains(fmt.Sprint(diagnostics), "at most 100 MB") {
		t.Errorf("got %d files and %v", len(files), diagnostics)
	}
}
