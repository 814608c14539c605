package highlight_test

import (
	"html"
	"regexp"
	"strings"
	"testing"

	"formwork/internal/codegen"
	"formwork/internal/codegen/codegentest"
	"formwork/internal/highlight"
	"formwork/internal/model"
)

var span = regexp.MustCompile(`<span class="(\w)">([^<]*)</span>`)

func TestMarkupAddsNothingButSpans(t *testing.T) {
	types := codegentest.Catalog(t)
	for name, text := range codegentest.Cases(t) {
		for _, target := range model.TargetNames() {
			for _, file := range codegen.Generate(codegentest.Scope(t, types, text), target).Files {
				bare := span.ReplaceAllString(strings.Join(highlight.Lines(file.Name, file.Text), "\n"), "$2")
				if strings.Contains(bare, "<") || html.UnescapeString(bare) != strings.TrimSuffix(file.Text, "\n") {
					t.Errorf("%s in %s: highlighting changes %s", name, target, file.Name)
				}
			}
		}
	}
}

func TestTokens(t *testing.T) {
	for _, c := range []struct{ file, code, want string }{
		{"a.go", "x := f(`a\\`, 1) // \"b", "x := t‹f›(s‹`a\\`›, n‹1›) c‹// \"b›"},
		{"a.ts", `const a = { b: "//\"" };`, `k‹const› p‹a› = { p‹b›: s‹"//\""› };`},
		{"a.tf", "a = <<-EOT\n  # x\n  EOT\nb = true", "p‹a› = s‹<<-EOT›\ns‹  # x›\ns‹  EOT›\np‹b› = n‹true›"},
		{"a.yaml", "- a: |\n    b: c\n  \"d: e\": 1", "- p‹a›:s‹ |›\ns‹    b: c›\n  p‹\"d: e\"›:n‹ 1›"},
	} {
		marked := span.ReplaceAllString(strings.Join(highlight.Lines(c.file, c.code), "\n"), "$1‹$2›")
		if got := html.UnescapeString(marked); got != c.want {
			t.Errorf("%s:\n%s\nwant:\n%s", c.file, got, c.want)
		}
	}
}
