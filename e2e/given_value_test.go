package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/mxschmitt/playwright-go"
)

func TestAVariablesValueIsEditedAndDownloaded(t *testing.T) {
	v := newVisitor(t)
	v.visit("/")
	v.must(v.page.Locator("input[type=file]").First().SetInputFiles([]playwright.InputFile{
		{Name: "main.tofu", MimeType: "text/plain", Buffer: []byte("variable \"env\" { default = \"dev\" }\nresource \"harness_application\" \"app\" { name = var.env }")},
		{Name: "terraform.tfvars", MimeType: "text/plain", Buffer: []byte(`env = "prod"`)},
	}))
	v.awaitEditor()
	v.must(v.page.Locator("#outline").GetByText("env").First().Click())
	value := v.page.Locator("#form").GetByLabel("Value", playwright.LocatorGetByLabelOptions{Exact: new(true)})
	v.must(expect.Locator(value).ToHaveValue("prod"))
	v.must(value.Fill("staging"))
	v.click("HCL")
	v.sees("#code-lines", `default = "dev"`)
	_, path := v.download("Download")
	if got := v.unzip(path)["project/terraform.tfvars"]; strings.TrimSpace(got) != `env = "staging"` {
		t.Errorf("terraform.tfvars has %q", got)
	}
}

func TestASwitchChoosesTheVariablesFile(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, fstest.MapFS{
		"main.tf":          {Data: []byte("variable \"size\" {}\n")},
		"terraform.tfvars": {Data: []byte("size = \"small\"\n")},
		"env/prod.tfvars":  {Data: []byte("size = \"large\"\n")},
		"broken.tfvars":    {Data: []byte("\nsize = large\n")},
	}); err != nil {
		t.Fatal(err)
	}
	v := newVisitor(t)
	v.edit(formworkEdit(t, dir))
	v.goTo("size")
	value, inForm := v.byID("variables[0].value:control"), v.byID("form").GetByLabel("Variables file")
	v.must(value.Fill("medium"))
	v.pickOption(v.byID("values-file"), "env/prod.tfvars")
	v.must(expect.Locator(value).ToHaveValue("large"))
	v.sees("#form", "gives, in env/prod.tfvars.")

	v.pickOption(inForm, "broken.tfvars")
	v.sees("#notices", "broken.tfvars, line 2")
	v.must(expect.Locator(inForm).ToHaveValue("env/prod.tfvars"))
	v.must(value.Fill("huge"))
	v.pickOption(inForm, "None")
	v.must(expect.Locator(value).ToHaveValue("medium"))
	v.must(expect.Locator(v.byID("values-file")).ToHaveValue(""))

	v.saveToDisk("huge")
	for name, want := range map[string]string{"terraform.tfvars": "size = \"medium\"\n", "env/prod.tfvars": "size = \"huge\"\n"} {
		if got, err := os.ReadFile(filepath.Join(dir, name)); string(got) != want {
			t.Errorf("%s has %q (%v)", name, got, err)
		}
	}
}
