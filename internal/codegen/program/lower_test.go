package program_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"formwork/internal/catalog"
	"formwork/internal/codegen"
	"formwork/internal/codegen/codegentest"
	"formwork/internal/codegen/program"
	"formwork/internal/codegen/term/termtest"
	"formwork/internal/engine"
	"formwork/internal/expr/exprtest"
	"formwork/internal/model"
	"formwork/internal/tfconfig"
)

func lowerFolder(t *testing.T, types *catalog.Catalog, dir string) (*engine.Job, *program.Program, []model.Diagnostic) {
	t.Helper()
	disk, err := tfconfig.Disk(dir)
	if err != nil {
		t.Fatal(err)
	}
	job, err := engine.LoadFolder(types, disk)
	if err != nil {
		t.Skip(err)
	}
	job.UseFiles(os.DirFS(dir))
	result := codegen.Lower(job.Expressions(), "typescript")
	lowered, diagnostics := result.Program, result.Diagnostics
	return job, lowered, diagnostics
}

func TestCasesKeepTheContract(t *testing.T) {
	types := catalog.Open(t.TempDir())
	dirs, _ := filepath.Glob(filepath.Join(codegentest.Root(), "internal", "codegen", "testdata", "terraform", "*"))
	for _, dir := range dirs {
		t.Run(filepath.Base(dir), func(t *testing.T) {
			_, lowered, diagnostics := lowerFolder(t, types, dir)
			if model.HasErrors(diagnostics) || len(lowered.Statements) == 0 {
				t.Errorf("it does not translate: %v", diagnostics)
			}
			for _, fault := range breaches(lowered) {
				t.Error(fault)
			}
		})
	}
}

// With -v this also lists what is refused.
func TestRealCodeKeepsTheContract(t *testing.T) {
	root := os.Getenv("FORMWORK_REAL")
	if root == "" {
		t.Skip("FORMWORK_REAL names no folder of Terraform repositories")
	}
	var dirs []string
	err := filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) == ".tf" && !slices.Contains(dirs, filepath.Dir(path)) {
			dirs = append(dirs, filepath.Dir(path))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	types := catalog.Open(t.TempDir())
	for _, dir := range dirs {
		t.Run(dir[len(root)+1:], func(t *testing.T) {
			job, lowered, diagnostics := lowerFolder(t, types, dir)
			for _, d := range diagnostics {
				if d.Severity == model.Error {
					t.Logf("refused: %s\t%s\t%s", d.Message, dir[len(root)+1:], job.Scope.Project.Place(d.Path))
				}
			}
			for _, fault := range breaches(lowered) {
				t.Error(fault)
			}
		})
	}
}

func TestRandomExpressionsKeepTheContract(t *testing.T) {
	var module strings.Builder
	for _, variable := range exprtest.Variables {
		fmt.Fprintf(&module, "variable %q {\n  type = %s\n  default = %s\n}\n", variable[0], variable[1], variable[2])
	}
	cases := exprtest.Cases(1, 3000)
	for i, c := range cases {
		fmt.Fprintf(&module, "output \"o%d\" {\n  value = (%s\n)\n}\n", i, c.Source)
	}
	job, err := engine.Load(catalog.Open(t.TempDir()), []byte(module.String()))
	if err != nil {
		t.Fatal(err)
	}
	result := codegen.Lower(job.Expressions(), "go")
	lowered, diagnostics := result.Program, result.Diagnostics
	if len(diagnostics) > len(cases)/2 {
		t.Errorf("%d of %d are refused", len(diagnostics), len(cases))
	}
	for _, fault := range breaches(lowered) {
		t.Error(fault)
	}
}

func TestDynamicBlocksLeaveAnArgumentUnsetWhenThereAreNone(t *testing.T) {
	dir := folderOf(t, map[string]string{"main.tf": `
variable "ports" { type = list(number) }
resource "aws_security_group" "web" {
  dynamic "ingress" {
    for_each = var.ports
    content {
      from_port = ingress.value
      to_port   = ingress.value
      protocol  = "tcp"
    }
  }
}`})
	_, lowered, _ := lowerFolder(t, catalog.Open(t.TempDir()), dir)
	fields := lowered.Resources[0].Inputs.Fields
	i := slices.IndexFunc(fields, func(field program.Field) bool { return field.Property.Name == "ingress" })
	if when, isOptional := fields[i].Value.(*program.When); !isOptional || termtest.Format(when.If) != "(size(ports) > 0)" {
		t.Errorf("ingress is %#v", fields[i].Value)
	}
}

func TestACountThatMayBeNegativeIsChecked(t *testing.T) {
	for count, want := range map[string]string{
		"length(var.zones) - 1": "((size(zones) - 1) < 0)", "local.most": "", `var.zones[0] == "a" ? local.most : 0`: "",
	} {
		_, lowered, _ := lowerFolder(t, catalog.Open(t.TempDir()), folderOf(t, map[string]string{"main.tf": `
variable "zones" { type = list(string) }
locals { most = max(length(var.zones), 2) }
resource "random_pet" "pet" { count = ` + count + ` }`}))
		got := ""
		for _, statement := range lowered.Statements {
			if check, isCheck := statement.(*program.Check); isCheck {
				got += termtest.Format(check.Fails)
			}
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", count, got, want)
		}
	}
}
