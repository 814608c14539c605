package server_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/fstest"

	"formwork/internal/catalog"
	"formwork/internal/model"
	"formwork/internal/projectfile"
	"formwork/internal/sample"
	"formwork/internal/server"
)

func BenchmarkCodePane(b *testing.B) {
	schema, err := catalog.Open("").Lookup("harness:InfrastructureDefinition")
	if err != nil {
		b.Fatal(err)
	}
	project, site := string(projectfile.Compact(sample.Project(schema, true))), server.New(catalog.Open(b.TempDir()), fstest.MapFS{}, server.Config{})
	for _, target := range model.LanguageNames() {
		b.Run(target, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				reply := httptest.NewRecorder()
				if site.ServeHTTP(reply, httptest.NewRequest(http.MethodPost, "/ui/code?target="+target, strings.NewReader(project))); reply.Code != http.StatusOK {
					b.Fatal(reply.Body)
				}
			}
		})
	}
}
