package catalog_test

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"fmt"
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"formwork/internal/catalog"
)

const token = "hush-token"

// standInRegistry has acme/queue/aws, and answers each download with its location.
type standInRegistry struct {
	*httptest.Server
	address, location string
	isInBody          bool
	archive           []byte
	// other is another host. Both serve the archive, and refuse a token for it.
	other *httptest.Server
}

func newRegistry(t *testing.T) *standInRegistry {
	r, routes := &standInRegistry{}, http.NewServeMux()
	r.Server, r.other = httptest.NewTLSServer(routes), httptest.NewTLSServer(routes)
	t.Cleanup(r.Close)
	t.Cleanup(r.other.Close)
	usual := http.DefaultTransport
	http.DefaultTransport = r.Client().Transport
	t.Cleanup(func() { http.DefaultTransport = usual })
	host := r.Listener.Addr().String()
	r.address = host + "/acme/queue/aws"
	t.Setenv("TF_TOKEN_"+strings.ReplaceAll(host, ".", "_"), token)

	handle := func(route string, needsToken bool, answer http.HandlerFunc) {
		routes.HandleFunc(route, func(w http.ResponseWriter, request *http.Request) {
			switch given := request.Header.Get("Authorization"); {
			case given != "" && (request.Host != host || route == "/files/"):
				t.Errorf("%s%s got the token", request.Host, request.URL)
			case needsToken && given != "Bearer "+token:
				w.WriteHeader(http.StatusUnauthorized)
			default:
				answer(w, request)
			}
		})
	}
	handle("/.well-known/terraform.json", false, func(w http.ResponseWriter, _ *http.Request) {
		_, _ = fmt.Fprint(w, `{"modules.v1": "../api/modules", "login.v1": {}}`)
	})
	handle("/api/modules/acme/moved/aws/versions", true, func(w http.ResponseWriter, request *http.Request) {
		http.Redirect(w, request, r.other.URL+"/api/modules/acme/queue/aws/versions", http.StatusFound)
	})
	handle("/api/modules/acme/queue/aws/versions", true, func(w http.ResponseWriter, _ *http.Request) {
		_, _ = fmt.Fprint(w, `{"modules": [{"versions": [{"version": "1.2.0"}, {"version": "1.10.0"}, {"version": "2.0.0-rc1"}, {"version": "../x"}, {"version": "0.9.0"}]}]}`)
	})
	handle("/api/modules/acme/queue/aws/{version}/download", true, func(w http.ResponseWriter, _ *http.Request) {
		if r.isInBody {
			w.Header().Set("X-Terraform-Get", "/nowhere")
			_, _ = fmt.Fprintf(w, `{"location": %q}`, r.location)
			return
		}
		w.Header().Set("X-Terraform-Get", r.location)
		w.WriteHeader(http.StatusNoContent)
	})
	handle("/files/", false, func(w http.ResponseWriter, request *http.Request) {
		if !request.URL.Query().Has("archive") {
			_, _ = w.Write(r.archive)
		}
	})
	return r
}

// tarOf takes names and texts. A text that starts with -> makes a link.
func tarOf(namesAndTexts ...string) []byte {
	var archive bytes.Buffer
	packed := gzip.NewWriter(&archive)
	writer := tar.NewWriter(packed)
	for i := 0; i < len(namesAndTexts); i += 2 {
		name, text := namesAndTexts[i], namesAndTexts[i+1]
		if target, isLink := strings.CutPrefix(text, "->"); isLink {
			_ = writer.WriteHeader(&tar.Header{Name: name, Typeflag: tar.TypeSymlink, Linkname: target})
		} else {
			_ = writer.WriteHeader(&tar.Header{Name: name, Size: int64(len(text))})
			_, _ = writer.Write([]byte(text))
		}
	}
	_, _ = writer.Close(), packed.Close()
	return archive.Bytes()
}

func zipOf(name, text string) []byte {
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	file, _ := writer.Create(name)
	_, _ = file.Write([]byte(text))
	_ = writer.Close()
	return archive.Bytes()
}

func TestAModuleFromARegistry(t *testing.T) {
	r := newRegistry(t)
	repository, _ := newRepository(t)
	git, _ := exec.LookPath("git")
	gitServer := httptest.NewServer(&cgi.Handler{Path: git, Args: []string{"http-backend"}, Env: []string{"GIT_PROJECT_ROOT=" + repository, "GIT_HTTP_EXPORT_ALL=1"}})
	defer gitServer.Close()
	t.Setenv("no_proxy", "*")
	const variable = `variable "tagged" {}`
	for _, c := range []struct {
		location, folder, constraint, name, version string
		isInBody                                    bool
		archive                                     []byte
	}{
		{"/files/q.zip?sig=hush", "", "", "queue", "1.10.0", false, zipOf("main.tf", variable)},
		{"../../../../../../files/q.tar.gz", "", "~> 1.2.0", "queue", "1.2.0", true, tarOf("./main.tf", "->shared/v", "shared/v", variable)},
		{r.other.URL + "/files/v1//*?archive=tar.gz", "//modules/dead", "2.0.0-rc1", "dead", "2.0.0-rc1", false, tarOf("q-abc/modules/dead/main.tf", variable)},
		{"/files/q", "", "0.9.0", "queue", "0.9.0", true, tarOf("main.tf", variable, "formwork.yaml", "formworkForm: 1\nsource: a/stale/one\nversion: 0.1.0")},
		{"git::" + gitServer.URL + "/.git//modules?ref=v1", "//vpc", "", "vpc", "1.10.0", true, nil},
	} {
		r.location, r.isInBody, r.archive = c.location, c.isInBody, c.archive
		types := catalog.Open(t.TempDir())
		if _, _, err := types.AddModules(t.Context(), r.address+c.folder, catalog.ModuleOptions{Version: c.constraint}); err != nil {
			t.Errorf("%s: %v", c.location, err)
			continue
		}
		schema, _ := types.Lookup("module:" + c.name)
		if module := schema.TerraformModule; schema.Property("tagged") == nil || module.Source != r.address+c.folder || module.Version != c.version {
			t.Errorf("%s: got %+v", c.location, module)
		}
		if stored, err := os.ReadFile(filepath.Join(types.Folder(), "modules", c.name+"@"+c.version+".json")); err != nil || bytes.Contains(stored, []byte("hush")) {
			t.Errorf("%s: stored %s, %v", c.location, stored, err)
		}
	}
}

func TestWhatARegistryMayNotDo(t *testing.T) {
	r, outside := newRegistry(t), t.TempDir()
	writeModule(t, outside, "private")
	var huge bytes.Buffer
	packed := gzip.NewWriter(&huge)
	_, _ = tar.NewWriter(packed).WriteHeader(&tar.Header{Name: "big", Size: 1 << 30}), packed.Close()
	refuses := func(address, constraint, want string) {
		t.Helper()
		types := catalog.Open(t.TempDir())
		_, _, err := types.AddModules(t.Context(), address, catalog.ModuleOptions{Version: constraint})
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hush") || len(types.Added()) > 0 {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	r.location = "/files/q?sig=hush"
	for _, c := range []struct {
		archive []byte
		want    string
	}{
		{zipOf("../main.tf", ""), "leads out of it"},
		{tarOf(filepath.ToSlash(outside)+"/new.tf", ""), "leads out of it"},
		{tarOf("way", "->"+outside, "way/new.tf", ""), "cannot be unpacked"},
		{tarOf("main.tf", "->"+filepath.Join(outside, "variables.tf")), "escapes"},
		{huge.Bytes(), "more than 256 MB"},
		{[]byte("<html>"), "neither a zip nor a tar.gz"},
		{make([]byte, 64<<20+1), "larger than 64 MB"},
		{tarOf("main.tf", "\nvariable {"), "/acme/queue/aws: main.tf:2:"},
	} {
		r.archive = c.archive
		refuses(r.address, "", c.want)
	}
	if files, _ := os.ReadDir(outside); len(files) != 1 {
		t.Errorf("the archive wrote %v", files)
	}
	for location, want := range map[string]string{"git::file://" + outside: "neither in a remote Git", "git::" + outside: "neither in a remote Git", "/gone?sig=hush": "not found", "": "does not say where"} {
		r.location = location
		refuses(r.address, "", want)
	}
	refuses(r.address, "> 5", "no version in the registry fits > 5; its latest are 2.0.0-rc1, 1.10.0, 1.2.0, 0.9.0")
	refuses(r.address, "soon", "is not a version or a constraint")
	refuses(strings.Replace(r.address, "queue", "other", 1), "", "no such module")
	refuses(strings.Replace(r.address, "queue", "moved", 1), "", "a token is sent only to "+r.URL)
	refuses(r.other.Listener.Addr().String()+"/acme/queue/aws", "", "401 Unauthorized; set TF_TOKEN_127_0_0_1:")
}
