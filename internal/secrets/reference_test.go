package secrets_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"formwork/internal/catalog"
	"formwork/internal/server"
)

func TestAModulesSecretReachesNoReferencePageAndNoLink(t *testing.T) {
	b := newBench(t)
	declarations := []string{
		`default = "SEKRET"`, "type = number\ndefault = 7357001", "type = list(string)\ndefault = [\"SEKRET\"]", "type = map(string)\ndefault = { a = \"SEKRET\" }",
		"default = <<-EOT\n  SEKRET\nEOT", `type = object({ a = optional(string, "SEKRET") })`, "type = list(object({ a = optional(number, 7357001) }))\ndefault = []",
	}
	rapid.Check(t, func(rt *rapid.T) {
		text := "variable \"size\" { default = \"keepsize\" }\n"
		for i, declaration := range rapid.SliceOfN(rapid.SampledFrom(declarations), 1, 3).Draw(rt, "declarations") {
			text += "variable \"" + strings.Repeat("v", i+1) + "\" {\nsensitive = true\n" + declaration + "\n}\n"
		}
		b.scrubbed(rt, withModule("variables.tf", text))

		folder, types := t.TempDir(), catalog.Open(t.TempDir())
		if err := os.WriteFile(filepath.Join(folder, "variables.tf"), []byte(text), 0o644); err != nil {
			rt.Fatal(err)
		}
		if _, _, err := types.AddModules(t.Context(), folder, catalog.ModuleOptions{Name: "m"}); err != nil {
			rt.Fatal(err)
		}
		page := httptest.NewRecorder()
		server.New(types, fstest.MapFS{}, server.Config{}).ServeHTTP(page, httptest.NewRequest(http.MethodGet, "/docs/module:m", nil))
		if body := page.Body.String(); marker.MatchString(body) || !strings.Contains(body, "keepsize") {
			rt.Fatalf("the page of\n%s\nhas status %d and %q", text, page.Code, marker.FindString(body))
		}
	})
}
