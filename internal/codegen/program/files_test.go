package program_test

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"formwork/internal/catalog"
	"formwork/internal/engine"
)

func TestTheFoldersThatAModuleReadsGoWithTheCode(t *testing.T) {
	dir := folderOf(t, map[string]string{"main.tf": `module "m" { source = "./m" }`, "m/site/a.html": "", "m/site/b.txt": "", "m/main.tf": `
output "pages" { value = fileset("${path.module}/site", "*.html") }
output "has" { value = fileexists("${path.module}/none") }`})
	job, _, _ := lowerFolder(t, catalog.Open(t.TempDir()), dir)
	result, carried := job.Generate("typescript"), ""
	for _, file := range result.Files {
		if file.IsCarried {
			carried += file.Name
		}
	}
	if carried != "m/site/a.html" || len(result.Diagnostics) > 0 {
		t.Errorf("it carries %q, and says %v", carried, result.Diagnostics)
	}
}

func TestTemplatesThatCannotBecomeCode(t *testing.T) {
	doubling := "variable \"empty\" { default = \"\" }\nlocals {\n  a0 = var.empty\n"
	for i := range 60 {
		doubling += fmt.Sprintf("  a%d = \"${local.a%d}${local.a%[2]d}\"\n", i+1, i)
	}
	for _, c := range []struct{ others, name, want string }{
		{"", "pipe", "that is no file of at most 1 MB"},
		{"", "key", "it holds a private key"},
		{doubling + "}\n", "key${local.a60}", "this path is not known"},
	} {
		job, err := engine.Load(catalog.Open(t.TempDir()), []byte(c.others+`resource "random_pet" "p" { prefix = templatefile("`+c.name+`", {}) }`))
		if err != nil {
			t.Fatal(err)
		}
		job.UseFiles(fstest.MapFS{"pipe": {Mode: fs.ModeNamedPipe}, "key": {Data: []byte("%{ if true }-----BEGIN PRIVATE KEY-----\nAAAA%{ endif }")}})
		if said := messages(job.Generate("typescript").LeftOut()); !strings.Contains(said, c.want) {
			t.Errorf("%s: it says %q", c.name, said)
		}
	}
}
