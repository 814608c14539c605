package codegen_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"formwork/internal/catalog"
	"formwork/internal/engine"
	"formwork/internal/tfconfig"
)

const (
	counted = "variable \"n\" { default = 2 }\nresource \"random_pet\" \"new\" { count = var.n }\n"
	keyed   = "resource \"random_pet\" \"new\" { for_each = toset([\"a\", \"b\"]) }\n"
	single  = "resource \"random_pet\" \"new\" {}\n"
)

func movedBlock(from, to string) string {
	return "moved {\n  from = " + from + "\n  to = " + to + "\n}\n"
}

func importBlock(to, id string) string { return "import {\n  to = " + to + "\n  id = " + id + "\n}\n" }

func TestInstancesKeepTheirEarlierNames(t *testing.T) {
	renamed := movedBlock("random_pet.old", "random_pet.new")
	gainedCount := movedBlock("random_pet.new", "random_pet.new[0]")
	gainedKeys := keyed + movedBlock("random_pet.old[0]", `random_pet.old["a"]`) + renamed
	loop := []string{"warning new.options.count: Pulumi YAML has no loops"}
	checkTranslations(t, map[string]translation{
		"renamed":           {file: counted + renamed, target: "typescript", has: []string{"name: `old-${index}`"}},
		"renamed in Python": {file: counted + renamed, target: "python", has: []string{`pulumi.Alias(name=f"old-{index}")`}},
		"renamed in Go":     {file: counted + renamed, target: "go", has: []string{`{Name: pulumi.String(fmt.Sprintf("old-%d", i))}`}},
		"renamed in C#":     {file: counted + renamed, target: "csharp", has: []string{`new Alias { Name = $"old-{index}" }`}},
		"renamed in Java":   {file: counted + renamed, target: "java", has: []string{`Alias.builder().name("old-" + index).build()`}},
		"renamed in YAML":   {file: counted + renamed, target: "yaml", has: []string{"- name: old-0", "- name: old-1"}, said: loop},

		"gained a count":         {file: counted + gainedCount, target: "typescript", has: []string{"name: index === 0 ? \"new\" : `new-${index}`"}},
		"gained a count in Go":   {file: counted + gainedCount, target: "go", has: []string{`value := "new" if i != 0 { value = fmt.Sprintf("new-%d", i) }`}},
		"gained a count in YAML": {file: counted + gainedCount, target: "yaml", has: []string{"aliases: - name: new new-1:"}, said: loop},
		"became optional": {
			file:   "variable \"on\" { default = true }\nresource \"random_pet\" \"new\" { count = var.on ? 1 : 0 }\n" + gainedCount + movedBlock("random_pet.x[1]", "random_pet.new[1]"),
			target: "typescript", has: []string{`name: "new",`}, lacks: []string{"x-1"},
		},
		"lost its count":         {file: single + movedBlock("random_pet.new[0]", "random_pet.new"), target: "java", has: []string{`name("new-0")`}},
		"lost its count in YAML": {file: single + movedBlock("random_pet.new[0]", "random_pet.new"), target: "yaml", has: []string{"- name: new-0"}},
		"a chain":                {file: gainedKeys, target: "csharp", has: []string{`Name = $"old-{key}"`, `Name = key == "a" ? "old-0" : $"new-{key}"`}},
		"a chain in YAML": {
			file: gainedKeys, target: "yaml", has: []string{"- name: old-a - name: old-0 new-b:", "- name: old-b"},
			said: []string{"warning new.options.forEach: Pulumi YAML has no loops"},
		},
		"to another type":  {file: single + movedBlock("random_id.old", "random_pet.new"), target: "go", said: []string{"error moved"}},
		"out of a module":  {file: single + movedBlock("module.m.random_pet.old", "random_pet.new"), target: "yaml", said: []string{"error moved"}},
		"as it is, in HCL": {file: counted + gainedCount, target: "hcl", has: []string{"to = random_pet.new[0]"}},
	})
}

func TestInstancesAreImportedByTheirKeys(t *testing.T) {
	both := keyed + importBlock(`random_pet.new["a"]`, `"cat"`) + importBlock(`random_pet.new["b"]`, `"dog"`)
	shared := counted + importBlock("random_pet.new", `"cat"`)
	refused := "error new.options.importId: This is left out of this code, because one ID cannot import every instance."
	checkTranslations(t, map[string]translation{
		"by key":              {file: both, target: "typescript", has: []string{`import: key === "a" ? "cat" : key === "b" ? "dog" : ""`}},
		"by key in Python":    {file: both, target: "python", has: []string{`import_="cat" if key == "a" else`}},
		"by key in C#":        {file: both, target: "csharp", has: []string{`ImportId = key == "a" ? "cat" : key == "b" ? "dog" : ""`}},
		"by key in Java":      {file: both, target: "java", has: []string{`.importId(key.equals("a") ? "cat" : key.equals("b") ? "dog" : "")`}},
		"by key in Go":        {file: both, target: "go", has: []string{`pulumi.Import(pulumi.ID(`, `"cat"`, `"dog"`}},
		"by key in YAML":      {file: both, target: "yaml", has: []string{"import: cat new-b:", "import: dog"}, said: []string{"warning new.options.forEach"}},
		"an ID to work out":   {file: counted + importBlock("random_pet.new[0]", `"cat${var.n}"`), target: "python", said: []string{"error import"}},
		"one for all":         {file: shared, target: "python", lacks: []string{"cat"}, said: []string{refused}},
		"one for all in HCL":  {file: shared, target: "hcl", lacks: []string{"cat"}, said: []string{refused}},
		"one for all in YAML": {file: shared, target: "yaml", lacks: []string{"cat"}, said: []string{refused, "warning new.options.count"}},
	})
}

func TestModulesKeepTheirEarlierNames(t *testing.T) {
	dir := t.TempDir()
	if err := os.Mkdir(filepath.Join(dir, "pets"), 0o755); err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"main.tf":      "module \"zoo\" { source = \"./pets\" }\n" + movedBlock("module.farm", "module.zoo"),
		"pets/main.tf": single + movedBlock("random_pet.old", "random_pet.new") + movedBlock("random_pet.old[0]", "random_pet.old") + importBlock("random_pet.new", `"cat"`),
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	disk, err := tfconfig.Disk(dir)
	if err != nil {
		t.Fatal(err)
	}
	job, err := engine.LoadFolder(catalog.Open(""), disk)
	if err != nil {
		t.Fatal(err)
	}
	// Pulumi passes a component's aliases on to the resources whose names start with its own. YAML has to write those out.
	for target, wanted := range map[string][]string{
		"typescript": {`name: "farm"`, "name: `${name}-old`", "name: `${name}-old-0`", `import: "cat"`},
		"yaml":       {"- name: zoo-old - name: zoo-old-0 - name: farm-new - name: farm-old - name: farm-old-0", "import: cat"},
	} {
		result, code := job.Generate(target), ""
		for _, file := range result.Files {
			code += strings.Join(strings.Fields(file.Text), " ")
		}
		for _, text := range wanted {
			if !strings.Contains(code, text) {
				t.Errorf("%s: want %s in\n%s", target, text, code)
			}
		}
		for _, d := range result.Diagnostics {
			if strings.Contains(d.Message, "left out") {
				t.Errorf("%s: %s", target, d.Message)
			}
		}
	}
}
