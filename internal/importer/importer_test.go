package importer_test

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"formwork/internal/catalog"
	"formwork/internal/importer"
	"formwork/internal/model"
	"formwork/internal/projectfile"
)

func read(t *testing.T, text string) *model.Document {
	t.Helper()
	document, err := importer.Read(catalog.Open(""), []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	document.Project = document.Project.WithoutFiles()
	return document
}

func fixture(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// project-v1.json must open unchanged in every later release.
func TestEveryWayOfSavingGivesTheSameProject(t *testing.T) {
	program, want := fixture(t, "program.yaml"), fixture(t, "project-v1.json")
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(program)
	for name, text := range map[string]string{
		"clean":             program,
		"CRLF":              strings.ReplaceAll(program, "\n", "\r\n"),
		"byte-order mark":   "\uFEFF" + program,
		"UTF-16":            utf16,
		"document marks":    "---\n" + program + "---\n",
		"indented":          "    " + strings.ReplaceAll(program, "\n", "\n    "),
		"project file":      want,
		"project file, BOM": "\uFEFF" + strings.ReplaceAll(want, "\n", "\r\n"),
	} {
		got := string(projectfile.Encode(read(t, text).Project))
		// The release that wrote the file kept this function as source text.
		if !strings.HasPrefix(name, "project file") {
			got = strings.NewReplacer(`"$call": [`+"\n            "+`"toBase64",`+"\n            "+`"abc"`, `"$source": [`+"\n            "+`"yaml",`+"\n            "+`"fn::toBase64: abc"`).Replace(got)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestPathsHavePositions(t *testing.T) {
	const program = "resources:\n  日本:\n    type: a:B\n    properties:\n      tags: {é: x, k: [y, z]}\n"
	const project = "{\"formwork\": 1, \"resources\": [\n {\"name\": \"é\", \"inputs\": {\"tags\": {\"a\": 1,\n  \"k\": [true, null]}}}]}"
	for _, c := range []struct{ text, path, want string }{
		{program, "resources[0].name", "2:3"},
		{program, "resources[0].type", "3:5"},
		{program, "resources[0].inputs.missing", "4:5"},
		{program, "resources[0].inputs.tags[1][1]", "5:27"},
		{project, "resources[0].inputs.missing", "2:16"},
		{project, "resources[0].inputs.tags[1][1]", "3:15"},
	} {
		path, _ := model.ParsePath(c.path)
		if at := read(t, c.text).Locate(path); fmt.Sprintf("%d:%d", at.Line, at.Column) != c.want {
			t.Errorf("%s is at %v, want %s", c.path, at, c.want)
		}
	}
}

func TestUnreadableFilesSayWhereAndWhy(t *testing.T) {
	var bomb, many strings.Builder
	bomb.WriteString("variables:\n  a0: &a0 [x, x]\n")
	for i := 1; i < 40; i++ {
		fmt.Fprintf(&bomb, "  a%d: &a%[1]d [*a%d, *a%[2]d]\n", i, i-1)
	}
	for i := range importer.MaxResources + 1 {
		fmt.Fprintf(&many, "  r%d: {}\n", i)
	}
	for text, want := range map[string]string{
		"":                                  "1:1: The file is empty.",
		"hello":                             "1:1: This is not a Pulumi YAML program",
		"resources:\n  a: b: c":             "2:1: This is not valid YAML",
		"resources:\n\ta: {}":               "Indent with spaces",
		"resources: {}\n```":                "Remove the ``` lines",
		"name:\u00A0a\nresources: {}":       "no-break space",
		`{"formwork": "1"}`:                 "1:2: This must be the format's version, a number",
		"resources: [a]":                    `1:12: "resources" must be a map`,
		"resources: {}\n---\nresources: {}": "3:1: A second YAML document",
		"resources:\n  caf\xe9: {}":         "2:6: This is not UTF-8 text",
		bomb.String():                       "Aliases may add at most",
		"resources:\n" + many.String():      "2002:3: A project may have at most 2000 resources.",
		"outputs: {a: " + strings.Repeat("[", 200) + strings.Repeat("]", 200) + "}": "at most 100 levels",
		`{"formwork": 2}`:                                       "1:2: This release reads version 1",
		"{\"formwork\": 1,\n\"resource\": 1}":                   `2:1: Unknown key "resource"`,
		"{\"formwork\": 1,\n\"name\": }":                        "2:9: This is not valid JSON",
		`{"formwork": 1, "outputs": [{"value": {"$rf": "a"}}]}`: `1:50: This value cannot be read: "$rf" is not a known tag`,
	} {
		_, err := importer.Read(catalog.Open(""), []byte(text))
		if _, ok := errors.AsType[*model.SyntaxError](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: %v, want %q", text, err, want)
		}
	}
	if _, err := importer.Read(catalog.Open(""), make([]byte, importer.MaxSize+1)); !errors.Is(err, importer.ErrTooLarge) {
		t.Errorf("a file past the limit: %v", err)
	}
}

func TestOneFileTakesValuesFiles(t *testing.T) {
	for _, text := range []string{`variable "size" {}`, `{"variable": {"size": {}}}`} {
		document, err := importer.ReadFile(catalog.Open(""), importer.File{Data: []byte(text)}, importer.File{Name: "env/prod.tfvars", Data: []byte("\nsize = \"large\"")})
		if err != nil {
			t.Fatal(err)
		}
		value, at := document.Project.Variables[0].Value, document.Locate(model.ItemPath(model.VariablesKey, 0).Key(model.ValueKey))
		if value.Text != "large" || at.File != "env/prod.tfvars" || at.Line != 2 {
			t.Errorf("%s: got %v at %v", text, value, at)
		}
	}
}
