package server_test

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"net/http"
	"strings"
	"testing"
)

func TestAnExportThatWouldLackAResourceIsRefused(t *testing.T) {
	const (
		app      = "name: p\nresources:\n  app: {type: 'harness:Application', properties: {name: a}}\n"
		appInHCL = "resource \"harness_application\" \"app\" {\nname = \"a\"\n"
	)
	for _, c := range []struct{ target, file, lacks string }{
		{"typescript", app + "  q: {type: 'module:elsewhere'}", "q"},
		{"yaml&rewrite=true", app + "  net: {type: 'module:elsewhere'}", "net"},
		{"hcl", app + "  pet: {type: 'nobody:Pet'}", "pet"},
		{"infra-manager", app + "  pet: {type: 'nobody:Pet'}", "pet"},
		{"go", appInHCL + "provisioner \"local-exec\" { command = \"true\" }\n}", "provisioner"},
	} {
		got := send(http.MethodPost, "/api/v1/export?target="+c.target, c.file)
		if body := got.Body.String(); got.Code != http.StatusUnprocessableEntity || !strings.Contains(body, `"message":"\"`+c.lacks+`\"`) || !strings.Contains(body, "left out") {
			t.Errorf("%s without %s: %d %.300q", c.target, c.lacks, got.Code, body)
		}
	}
}

func TestAnExportListsWhatCouldNotBeTranslated(t *testing.T) {
	const file = "name: p\nresources:\n  app: {type: 'harness:Application', properties: {name: {'fn::other': a}}}"
	for target, want := range map[string]string{"python": "- app.name: This is printed as plain text", "yaml": ""} {
		body := send(http.MethodPost, "/api/v1/export?target="+target, file).Body.Bytes()
		archive, err := zip.NewReader(bytes.NewReader(body), int64(len(body)))
		if err != nil {
			t.Fatal(err)
		}
		if list, err := fs.ReadFile(archive, "p/PROBLEMS.txt"); !strings.Contains(string(list), want) || (err != nil) != (want == "") {
			t.Errorf("%s: got %q, %v", target, list, err)
		}
	}
}
