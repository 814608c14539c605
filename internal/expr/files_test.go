package expr_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"formwork/internal/expr"
	"formwork/internal/expr/funcs"
	"formwork/internal/expr/funcs/large"
)

// folder makes a root module's folder, with a secret beside it that links lead to.
func folder(t *testing.T) *os.Root {
	t.Helper()
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	top := t.TempDir()
	check(os.MkdirAll(filepath.Join(top, "root", "sub"), 0o700))
	check(os.Mkdir(filepath.Join(top, "root", "links"), 0o700))
	for name, content := range map[string]string{
		"secret":         "hunter2",
		"root/a.txt":     "a",
		"root/sub/b.txt": "b",
		"root/binary":    "\xff",
		"root/large":     strings.Repeat("a", 5<<20),
		"root/hello.tpl": "Hello, ${upper(name)}!\n",
		"root/self.tpl":  `${templatefile("self.tpl", {})}`,
		"root/long.tpl":  strings.Repeat("a\n", 6000),
	} {
		check(os.WriteFile(filepath.Join(top, name), []byte(content), 0o600))
	}
	check(os.Symlink("../../secret", filepath.Join(top, "root", "links", "out")))
	root, err := os.OpenRoot(filepath.Join(top, "root"))
	check(err)
	t.Cleanup(func() { root.Close() })
	return root
}

func TestFunctionsReadOnlyInsideTheFolder(t *testing.T) {
	const (
		outside    = ", because it reads a file outside the folder"
		unreadable = ", because " + string(funcs.Unreadable)
		tooCostly  = ", because " + string(expr.TooCostly)
	)
	laughs := "a0: &a0 [x, x]\\n"
	for i := range 60 {
		laughs += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\\n", i+1, i)
	}
	files := folder(t).FS()
	for source, want := range map[string]string{
		`file("./sub/../a.txt")`:                     `"a"`,
		`filemd5("a.txt")`:                           `"0cc175b9c0f1b6a831c399e269772661"`,
		`filebase64("binary")`:                       `"/w=="`,
		`[fileexists("a.txt"), fileexists("no")]`:    `[true,false]`,
		`fileset(".", "{*,sub/**/*}.txt")`:           `["a.txt","sub/b.txt"]`,
		`fileset("sub", "../a.*")`:                   `["../a.txt"]`,
		`templatefile("hello.tpl", {name = "a"})`:    `"Hello, A!\n"`,
		`templatefile("hello.tpl", {name = any})`:    `string, because it is not known`,
		`templatefile("hello.tpl", {name = secret})`: `"Hello, HUNTER2!\n"*`,

		`file("no")`:                             `Call to function "file" failed: there is no file "no".`,
		`file("sub")`:                            `Call to function "file" failed: "sub" is a folder, not a file.`,
		`file("binary")`:                         `Call to function "file" failed: "binary" is not UTF-8 text; filebase64 reads any file.`,
		`templatefile("hello.tpl", {})`:          `Call to function "templatefile" failed: line 1 of the template uses "name", which is not among its variables.`,
		`templatefile("hello.tpl", {name = []})`: `Call to function "templatefile" failed: in line 1 of the template: Invalid value for "str" parameter: string required, but have tuple.`,

		`file("../secret")`:             "string" + outside,
		`file("/no")`:                   "string" + outside,
		`fileexists("~/no")`:            "bool" + outside,
		`can(filesha1("sub/../../no"))`: "bool" + outside,
		`fileset("sub", "../../*")`:     "set(string)" + outside,
		`file("links/out")`:             "string" + unreadable,
		`fileset("links", "*")`:         "set(string)" + unreadable,

		`file("large")`:                                     "string" + tooCostly,
		`templatefile("self.tpl", {})`:                      "any" + tooCostly,
		`templatefile("long.tpl", {})`:                      "string" + tooCostly,
		`yamldecode("` + laughs + `")`:                      "any" + tooCostly,
		`base64gunzip(base64gzip(format("%4200000s", "")))`: "any" + tooCostly,
	} {
		e := evaluator(true)
		e.Files, e.Functions = files, large.Functions
		result := e.Evaluate(compile(t, source), namesOf(values))
		got := spell(result)
		if result.Err != nil {
			got = result.Err.Detail
		} else if !result.Known() {
			got += ", because " + string(result.Gap)
		}
		if got != want {
			t.Errorf("%.80s gives\n%s; want\n%s", source, got, want)
		}
	}
}

func TestWithoutAFolderOrTheLargeFunctionsResultsHaveOnlyAType(t *testing.T) {
	for source, want := range map[string]string{`file("a")`: "string", `fileset("a", "*")`: "set(string)", `yamlencode(1)`: "string", `templatefile("a", {})`: "string"} {
		if result := evaluator(true).Evaluate(compile(t, source), nil); spell(result) != want || !strings.HasSuffix(string(result.Gap), "which Formwork does not run") {
			t.Errorf("%s gives %s, because %s", source, spell(result), result.Gap)
		}
	}
}
