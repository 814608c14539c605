package server_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"formwork/internal/catalog"
	"formwork/internal/model"
	"formwork/internal/projectfile"
	"formwork/internal/server"
	"formwork/internal/workspace"
	"formwork/web"
)

const (
	topic   = "resource \"aws_sns_topic\" \"t\" {}\n"
	outside = "# outside\n"
)

// diskSite edits the folder infra, beside which lies a file that its links lead to.
func diskSite(t *testing.T) (site http.Handler, top string) {
	t.Helper()
	top = t.TempDir()
	for _, err := range []error{
		os.MkdirAll(filepath.Join(top, "infra", "shared"), 0o755),
		os.WriteFile(filepath.Join(top, "other.tf"), []byte(outside), 0o644),
		os.WriteFile(filepath.Join(top, "infra", "main.tf"), []byte(topic), 0o644),
		os.WriteFile(filepath.Join(top, "infra", "shared", "common.tf"), []byte("# inside\n"), 0o644),
		os.Symlink("shared/common.tf", filepath.Join(top, "infra", "common.tf")),
		os.Symlink("../other.tf", filepath.Join(top, "infra", "leaves.tf")),
		os.Symlink("../new.tf", filepath.Join(top, "infra", "dangles.tf")),
		os.Symlink("..", filepath.Join(top, "infra", "up")),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	folder, err := workspace.Open(filepath.Join(top, "infra"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = folder.Close() })
	return server.NewForDisk(catalog.Open(""), web.Static, folder, "token"), top
}

func askDisk(site http.Handler, method, address, body string, headers ...string) *httptest.ResponseRecorder {
	request, reply := httptest.NewRequest(method, address, strings.NewReader(body)), httptest.NewRecorder()
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	site.ServeHTTP(reply, request)
	return reply
}

// changing returns a project in which one file has a new comment.
func changing(name string, saved model.OwnFile) string {
	saved.Name = name
	return string(projectfile.Compact(&model.Project{Own: &model.OwnFiles{
		Language: model.HCLSource, Folder: ".", Files: []model.OwnFile{{Name: "empty.tf"}, {Name: name, Text: "# changed\n"}}, Saved: []model.OwnFile{saved},
	}}))
}

func TestOnlyTheEditorsOwnPageReachesTheDisk(t *testing.T) {
	site, top := diskSite(t)
	const own, header = "http://127.0.0.1:1234", "Formwork-Token"
	change := changing("main.tf", model.OwnFile{Text: topic})
	for name, reply := range map[string]*httptest.ResponseRecorder{
		"no token":           askDisk(site, "GET", own+"/", ""),
		"another token":      askDisk(site, "GET", own+"/?token=toke", ""),
		"no token to look":   askDisk(site, "GET", own+"/ui/disk", ""),
		"no token to follow": askDisk(site, "POST", own+"/ui/disk/sync", change),
		"no token to save":   askDisk(site, "POST", own+"/ui/disk/save?token=token", change),
		"another host":       askDisk(site, "GET", "http://rebound.example:1234/?token=token", ""),
		"another origin":     askDisk(site, "POST", own+"/ui/disk/save", change, header, "token", "Origin", "http://127.0.0.1:99"),
		"a hidden origin":    askDisk(site, "POST", own+"/ui/disk/save", change, header, "token", "Origin", "null", "Sec-Fetch-Site", "cross-site"),
	} {
		if reply.Code != http.StatusForbidden || strings.Contains(reply.Body.String(), "aws_sns_topic") {
			t.Errorf("%s: %d", name, reply.Code)
		}
	}
	if page := askDisk(site, "GET", own+"/?token=token", "").Body.String(); !strings.Contains(page, "# inside") || strings.Contains(page, "# outside") {
		t.Error("the page does not have just the folder's files")
	}
	if text, _ := os.ReadFile(filepath.Join(top, "infra", "main.tf")); string(text) != topic {
		t.Errorf("the file is %s", text)
	}
	plain := server.New(catalog.Open(""), web.Static, server.Config{})
	if reply := askDisk(plain, "POST", own+"/ui/disk/save", change, header, ""); reply.Code != http.StatusNotFound {
		t.Errorf("formwork serve answers %d", reply.Code)
	}
}

func TestSavingStaysInsideTheFolder(t *testing.T) {
	site, top := diskSite(t)
	save := func(name string, saved model.OwnFile) (int, string) {
		reply := askDisk(site, "POST", "http://localhost/ui/disk/save", changing(name, saved), "Formwork-Token", "token")
		var body struct{ Diagnostics []struct{ Message string } }
		if _ = json.Unmarshal(reply.Body.Bytes(), &body); len(body.Diagnostics) == 0 {
			return reply.Code, ""
		}
		return reply.Code, body.Diagnostics[0].Message
	}
	there, absent := model.OwnFile{Text: outside}, model.OwnFile{IsAbsent: true}
	for _, c := range []struct {
		name  string
		saved model.OwnFile
		want  string
	}{
		{"../other.tf", there, "inside the project"}, {filepath.Join(top, "other.tf"), there, "inside the project"},
		{"leaves.tf", there, "leads out"}, {"dangles.tf", absent, "leads out"}, {"up/other.tf", there, "escapes"}, {"up/new.tf", absent, "escapes"},
		{".git/hooks/a.tf", absent, "not one of Terraform's files"}, {"run.sh", absent, "not one of Terraform's files"},
		{"main.tf", there, "has also changed on disk"}, {"main.tf", absent, "has also changed on disk"},
	} {
		if status, message := save(c.name, c.saved); status == http.StatusOK || !strings.Contains(message, c.want) {
			t.Errorf("%s: %d %s", c.name, status, message)
		}
	}
	if status, message := save("common.tf", model.OwnFile{Text: "# inside\n"}); status != http.StatusOK {
		t.Error(message)
	}
	target, _ := os.Readlink(filepath.Join(top, "infra", "common.tf"))
	inside, _ := os.ReadFile(filepath.Join(top, "infra", target))
	other, _ := os.ReadFile(filepath.Join(top, "other.tf"))
	beside, _ := os.ReadDir(top)
	within, _ := os.ReadDir(filepath.Join(top, "infra"))
	if string(inside) != "# changed\n" || string(other) != outside || len(beside) != 2 || len(within) != 6 {
		t.Errorf("the files are %q and %q, among %v and %v", inside, other, beside, within)
	}
}

func TestExpressionsReadTheFolderOnlyForAHolderOfTheToken(t *testing.T) {
	site, _ := diskSite(t)
	for _, c := range []struct {
		file, token string
		isRead      bool
	}{{"shared/common.tf", "token", true}, {"shared/common.tf", "", false}, {"leaves.tf", "token", false}, {"../other.tf", "token", false}} {
		code := `output "o" { value = tonumber(trimspace(file("` + c.file + `"))) }` + "\n" + topic
		reply := askDisk(site, http.MethodPost, "http://127.0.0.1/api/v1/check", code, "Formwork-Token", c.token)
		if isRead := strings.Contains(reply.Body.String(), "cannot convert"); reply.Code != http.StatusOK || isRead != c.isRead {
			t.Errorf("%+v: %d %s", c, reply.Code, reply.Body)
		}
	}
}
