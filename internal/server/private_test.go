package server_test

import (
	"archive/zip"
	"bytes"
	"io"
	"io/fs"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"formwork/internal/catalog"
	"formwork/internal/projectfile"
	"formwork/internal/sample"
	"formwork/internal/server"
)

// private marks the module's folder and each of its sensitive defaults.
const private = "31337"

var privateModule = map[string]string{
	"variables.tf": `variable "pw" {
  type      = string
  sensitive = true
  default   = <<-EOT
    hunter-31337
  EOT
  validation {
    condition     = length(regexall("a", var.pw)) + 1 > 1
    error_message = "The password needs an a."
  }
}
variable "pin" {
  type      = number
  sensitive = true
  default   = 31337
}
variable "login" {
  type      = object({ user = optional(string, "user-31337") })
  sensitive = true
  default   = {}
}
variable "late" { default = "first-31337" }
variable "size" {
  default = "public-default"
  validation {
    condition     = length(regexall("p", var.size)) + 1 > 1
    error_message = "Not with ${var.pw}."
  }
}`,
	"override.tf":  "variable \"late\" {\n  sensitive = true\n  default = \"second-31337\"\n}",
	"more.tf.json": `{"variable": {"key": {"default": ["key-31337"], "sensitive": true}}}`,
}

func TestVisitorsSeeNoPathAndNoSensitiveDefault(t *testing.T) {
	folder, types := filepath.Join(t.TempDir(), "home-"+private, "vault"), catalog.Open(t.TempDir())
	if err := os.MkdirAll(folder, 0o755); err != nil {
		t.Fatal(err)
	}
	for name, text := range privateModule {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for _, options := range []catalog.ModuleOptions{
		{Version: "1.0.0"}, {Version: "v2", Source: "git::file://" + filepath.ToSlash(folder)}, {Version: "0.1.0", Source: "git::" + filepath.ToSlash(folder)}, {},
	} {
		if _, _, err := types.AddModules(t.Context(), folder, options); err != nil {
			t.Fatal(err)
		}
	}
	files, err := types.Publish("module")
	if err != nil {
		t.Fatal(err)
	}
	for name, content := range files {
		if text := string(content); strings.Contains(text, "vault") && strings.Contains(text, private) {
			t.Errorf("the published %s has %q", name, around(text))
		}
	}
	published := catalog.OpenPublished(func(name string) ([]byte, error) {
		if content, exists := files[name]; exists {
			return content, nil
		}
		return nil, fs.ErrNotExist
	})

	schema, _ := types.Lookup("module:vault")
	if filled := string(projectfile.Encode(sample.Project(schema, true))); strings.Contains(filled, private) {
		t.Errorf("a new project has %q", around(filled))
	}
	const project = `{"formwork": 1, "resources": [{"name": "v", "type": "module:vault", "inputs": {"size": "x"}}]}`
	calls := strings.Replace(project, "}]}", `}, {"name": "a", "type": "module:vault", "version": "1.0.0"}, {"name": "b", "type": "module:vault", "version": "0.1.0"},
		{"name": "c", "type": "module:vault", "version": "9.0.0"}]}`, 1)
	for host, types := range map[string]*catalog.Catalog{"server": types, "Worker": published} {
		site := server.New(types, fstest.MapFS{}, server.Config{})
		for request, want := range map[string]string{
			"GET /?q=vault":                                   "module:vault",
			"GET /ui/types?q=vault":                           "module:vault",
			"GET /docs/module:vault":                          "./modules/vault",
			"GET /new/module:vault":                           "./modules/vault",
			"GET /embed?type=module:vault&fields=size,pw,pin": "public-default",
			"GET /docs":                                       "Terraform modules",
			"GET /docs/module":                                "module:vault",
			"GET /docs/module:vault@1.0.0":                    "1.0.0",
			"GET /new/module:vault@0.1.0":                     "0.1.0",
			"GET /new/module:vault@9":                         "Not in the catalog",
			"POST /api/v1/export?target=hcl":                  "main.tf",
			"POST /ui/snippet?target=hcl&item=resources[1]":   "./modules/vault",
			"POST /ui/schemas":                                "public-default",
			"POST /ui/code?target=hcl":                        "./modules/vault",
			"POST /api/v1/check":                              `"severity":"error"`,
			"POST /api/v1/generate?target=hcl":                "cp -R PATH_TO_MODULE/. ./modules/vault",
			"POST /api/v1/generate?target=infra-manager":      "deploy.sh",
		} {
			method, path, _ := strings.Cut(request, " ")
			response := httptest.NewRecorder()
			site.ServeHTTP(response, httptest.NewRequest(method, path, strings.NewReader(calls)))
			if body := unpacked(t, response.Body.Bytes()); strings.Contains(body, private) {
				t.Errorf("%s, %s: has %q", host, request, around(body))
			} else if !strings.Contains(body, want) {
				t.Errorf("%s, %s: want %q in %.300s", host, request, want, body)
			}
		}
		for _, path := range []string{"/edit", "/ui/import"} {
			response, request := httptest.NewRecorder(), httptest.NewRequest(http.MethodPost, path, nil)
			var form bytes.Buffer
			writer := multipart.NewWriter(&form)
			_, _ = writer.WriteField("text", calls), writer.Close()
			request.Body = io.NopCloser(&form)
			request.Header.Set("Content-Type", writer.FormDataContentType())
			if site.ServeHTTP(response, request); response.Code != http.StatusOK || strings.Contains(response.Body.String(), private) {
				t.Errorf("%s, %s: got %d, %.300s", host, path, response.Code, response.Body)
			}
		}
		response := httptest.NewRecorder()
		site.ServeHTTP(response, httptest.NewRequest(http.MethodPost, "/api/v1/check", strings.NewReader(strings.Replace(project, `"size": "x"`, `"pw": "x"`, 1))))
		if !strings.Contains(response.Body.String(), "needs an a.") {
			t.Errorf("%s no longer checks the variable: %s", host, response.Body)
		}
	}
}

// unpacked returns a response's text, or the names and texts in a download.
func unpacked(t *testing.T, body []byte) (text string) {
	archive, err := zip.NewReader(bytes.NewReader(body), int64(len(body)))
	if err != nil {
		return string(body)
	}
	for _, file := range archive.File {
		content, err := fs.ReadFile(archive, file.Name)
		if err != nil {
			t.Fatal(err)
		}
		text += file.Name + "\n" + string(content)
	}
	return text
}

func TestVisitorsSeeNoPathOfADamagedModule(t *testing.T) {
	for _, stored := range []string{"{", `{"formworkModule": 2, "name": "vault", "files": [{"name": "main.tf", "text": "variable {"}]}`} {
		dir := filepath.Join(t.TempDir(), private)
		if err := os.CopyFS(dir, fstest.MapFS{"modules/vault.json": {Data: []byte(stored)}}); err != nil {
			t.Fatal(err)
		}
		site := server.New(catalog.Open(dir), fstest.MapFS{}, server.Config{})
		for _, request := range []string{"GET /new/module:vault", "GET /docs/module:vault", "GET /embed?type=module:vault", "POST /ui/schemas", "POST /api/v1/check", "POST /ui/code?target=hcl"} {
			method, path, _ := strings.Cut(request, " ")
			response := httptest.NewRecorder()
			site.ServeHTTP(response, httptest.NewRequest(method, path, strings.NewReader(`{"formwork": 1, "resources": [{"name": "v", "type": "module:vault"}]}`)))
			if body := response.Body.String(); response.Code == http.StatusInternalServerError || strings.Contains(body, private) {
				t.Errorf("%s: got %d, %.300s", request, response.Code, response.Body)
			}
		}
	}
}

func around(text string) string {
	at := strings.Index(text, private)
	return text[max(at-60, 0) : at+len(private)]
}
