package server_test

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"formwork/internal/catalog"
	"formwork/internal/importer"
	"formwork/internal/server"
)

var handler = server.New(catalog.Open(""), fstest.MapFS{"icon.svg": {Data: []byte("<svg/>")}}, server.Config{})

func send(method, path, body string) *httptest.ResponseRecorder {
	response := httptest.NewRecorder()
	handler.ServeHTTP(response, httptest.NewRequest(method, path, strings.NewReader(body)))
	return response
}

const program = "name: \"../my shop\\r\\nX: y\"\nresources:\n  app:\n    type: harness:Application\n    properties: {nme: x}\n"

func TestStatuses(t *testing.T) {
	for _, c := range []struct {
		request, body string
		status        int
		says          string
	}{
		{"GET /healthz", "", 200, "ok"},
		{"GET /?q=yaml", "", 200, "harness:YamlConfig"},
		{"GET /new/harness:index/application:Application", "", 200, `"hasModule":false`},
		{"GET /new/harness:index%2Fapplication:Application?target=hcl", "", 200, "harness_application"},
		{"GET /new/harness:Applcaton", "", 404, "Did you mean harness:Application?"},
		{"GET /examples/..%2Fgo.mod", "", 404, "no such page"},
		{"GET /static/0/icon.svg", "", 404, "no such page"},
		{"POST /edit", "not a form", 400, "did not arrive whole"},
		{"POST /api/v1/check", "resources: {}", 200, `{"diagnostics":[]}`},
		{"POST /api/v1/check", program, 200, `"place":"app.nme","line":5,"column":18`},
		{"POST /api/v1/check", "resources: [", 422, `"line":1`},
		{"POST /api/v1/check", strings.Repeat(" ", importer.MaxSize+1), 413, "larger than 5 MB"},
		{"POST /api/v1/generate?target=cobol", program, 400, "typescript"},
		{"POST /api/v1/export?target=hcl", "resources: {a: {type: 'x:Y'}}", 422, "Terraform"},
	} {
		method, path, _ := strings.Cut(c.request, " ")
		if got := send(method, path, c.body); got.Code != c.status || !strings.Contains(got.Body.String(), c.says) {
			t.Errorf("%s: %d %.300s\nwant %d with %q", c.request, got.Code, got.Body, c.status, c.says)
		}
	}
}

func TestExportHoldsWhatGenerateGivesUnderASafeName(t *testing.T) {
	var generated struct{ Files []struct{ Name, Text string } }
	if err := json.Unmarshal(send(http.MethodPost, "/api/v1/generate?target=java", program).Body.Bytes(), &generated); err != nil {
		t.Fatal(err)
	}
	exported := send(http.MethodPost, "/api/v1/export?target=java", program)
	if got := exported.Header().Get("Content-Disposition"); got != "attachment; filename=my-shop-X-y-java.zip" {
		t.Errorf("Content-Disposition is %q", got)
	}
	archive, err := zip.NewReader(bytes.NewReader(exported.Body.Bytes()), int64(exported.Body.Len()))
	if err != nil || len(archive.File) != len(generated.Files) || len(archive.File) < 4 {
		t.Fatalf("%v; %d files were generated", err, len(generated.Files))
	}
	for _, file := range generated.Files {
		if text, err := fs.ReadFile(archive, "my-shop-X-y/"+file.Name); err != nil || string(text) != file.Text {
			t.Errorf("%s differs: %v", file.Name, err)
		}
	}
}

func TestPastedTextStaysText(t *testing.T) {
	const markup = `</textarea></script><img src=x>`
	form := "--b\r\nContent-Disposition: form-data; name=code\r\n\r\n" +
		strings.ReplaceAll("name: M\nresources:\n  # M\n  M: {type: 'harness:Application', properties: {name: M, M: M}}", "M", markup) + "\r\n--b--\r\n"
	request := httptest.NewRequest(http.MethodPost, "/edit", strings.NewReader(form))
	request.Header.Set("Content-Type", "multipart/form-data; boundary=b")
	response := httptest.NewRecorder()
	handler.ServeHTTP(response, request)
	if page := response.Body.String(); response.Code != 200 || strings.Contains(page, "<img src=x") || !strings.Contains(page, "&lt;img src=x") {
		t.Errorf("%d: %s", response.Code, page)
	}
}

func TestStaticFilesAreCachedUnderTheirVersion(t *testing.T) {
	path := regexp.MustCompile(`/static/\w+/icon\.svg`).FindString(send(http.MethodGet, "/", "").Body.String())
	got := send(http.MethodGet, path, "")
	if got.Body.String() != "<svg/>" || !strings.Contains(got.Header().Get("Cache-Control"), "immutable") {
		t.Errorf("%s: %d %v", path, got.Code, got.Header())
	}
}
