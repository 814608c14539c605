package server_test

import (
	"bytes"
	"encoding/json"
	"html"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"formwork/internal/catalog"
	"formwork/internal/server"
)

const plainService = "target=hcl&plain&host=https://docs.example.com&subject=module:example-service&source=./modules/example-service"

type proposed struct {
	Text     string
	Proposal struct{ Refusal, Address, Page, Text, Note string }
	ForHost  struct {
		Path  string
		Valid bool
	}
}

func propose(t *testing.T, query, project string) (reply proposed) {
	t.Helper()
	response := send(http.MethodPost, "/ui/code?"+query, project)
	if err := json.Unmarshal(response.Body.Bytes(), &reply); err != nil || response.Code != http.StatusOK {
		t.Fatalf("%d %s", response.Code, response.Body)
	}
	return reply
}

func serviceWith(inputs string) string {
	return `{"formwork":1,"resources":[{"name":"orders","type":"module:example-service","inputs":{"project_id":"acme-shop","subnetwork":"apps","egress":"PRIVATE_RANGES_ONLY"` + inputs + `}}]}`
}

func TestAProposalFillsInEachSitesPageForANewFile(t *testing.T) {
	project := serviceWith(`,"name":"orders","image":"a+b &c=#%é"`)
	for options, want := range map[string]struct{ page, nameKey, textKey, path string }{
		"": {"https://github.com/example/infrastructure/new/main", "filename", "value", "service-orders.tf"},
		"&repository=https://gitlab.com/a/b/c.git/&branch=release/1%232": {"https://gitlab.com/a/b/c/-/new/release/1%232", "file_name", "content", "service-orders.tf"},
		"&repository=http://git.example:8080/a/b&site=gitlab":            {"http://git.example:8080/a/b/-/new/main", "file_name", "content", "service-orders.tf"},
		"&path=" + url.QueryEscape(`a b/${var.stage}/${upper("x")}.tf`):  {"https://github.com/example/infrastructure/new/main", "filename", "value", "a b/dev/X.tf"},
	} {
		reply := propose(t, plainService+options, project)
		page, query, _ := strings.Cut(reply.Proposal.Address, "?")
		got, err := url.ParseQuery(query)
		if err != nil || page != want.page || got.Get(want.nameKey) != want.path || reply.ForHost.Path != want.path || got.Get(want.textKey) != reply.Text {
			t.Errorf("%s: %+v", options, reply)
		}
		if !strings.HasPrefix(reply.Text, `module "orders" {`) || strings.Count(reply.Text, "{") != 1 || !strings.Contains(reply.Text, `"a+b &c=#%é"`) {
			t.Errorf("the text is not just the call:\n%s", reply.Text)
		}
	}
	if whole := propose(t, "target=hcl", project); whole.Proposal.Address != propose(t, plainService, project).Proposal.Address {
		t.Errorf("the whole editor proposes %+v", whole.Proposal)
	}
}

func TestAProposalIsRefusedWithItsReason(t *testing.T) {
	for _, c := range []struct{ options, inputs, want string }{
		{"", "", "Fill in 1 required field"},
		{"", `,"name":"Orders!"`, "Correct 1 error"},
		{"", `,"name":"orders","environment":{"DB_PASSWORD":"hunter2hunter2"}`, "holds a secret"},
		{"&path=${var.image}", `,"name":"orders","image":"../../x.tf"`, "no path of a file inside"},
		{"&path=${var.nmae}.tf", `,"name":"orders"`, "var.nmae is no input"},
		{"&path=${var.nope", `,"name":"orders"`, "gives no path"},
	} {
		if got := propose(t, plainService+c.options, serviceWith(c.inputs)).Proposal; !strings.Contains(got.Refusal, c.want) || got.Address+got.Page+got.Text != "" {
			t.Errorf("%s%s: %+v", c.options, c.inputs, got)
		}
	}
}

func TestATextTooLongForAnAddressIsPastedIntoTheEmptyPage(t *testing.T) {
	// It is short enough until it is escaped.
	reply := propose(t, plainService, serviceWith(`,"name":"orders","image":"`+strings.Repeat("/", 2700)+`"`))
	if got := reply.Proposal; got.Address != "" || got.Text != reply.Text || !strings.HasSuffix(got.Page, "/new/main?filename=service-orders.tf") || !strings.Contains(got.Note, "too long") {
		t.Errorf("%+v", got)
	}
}

func TestAMistakenRepositoryIsANoticeAndNoButton(t *testing.T) {
	for options, want := range map[string]string{
		"type=module:example-service&repository=javascript:alert(1)":             "no web address",
		"type=module:example-service&repository=https://me:token@github.com/a/b": "no web address",
		"type=module:example-service&site=gitea":                                 `"gitea" is not github or gitlab`,
		"type=module:example-service&repository=https://github.com":              "no web address",
		"type=module:example-service&branch=a~":                                  "no name of a branch",
		"type=module:example-service&branch=../x":                                "no name of a branch",
		"type=harness:Application&repository=https://git.example/a/b":            "say whether git.example is",
	} {
		page := html.UnescapeString(send(http.MethodGet, "/embed?plain&"+options, "").Body.String())
		if !strings.Contains(page, want) || strings.Contains(page, "Propose this change") {
			t.Errorf("%s: no notice %q, or a button", options, want)
		}
	}
}

func pasteCall(t *testing.T, text string) *httptest.ResponseRecorder {
	t.Helper()
	return pasteInto(t, handler, plainService, text)
}

func pasteInto(t *testing.T, served http.Handler, query, text string) *httptest.ResponseRecorder {
	t.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	if err := form.WriteField("code", text); err != nil || form.Close() != nil {
		t.Fatal(err)
	}
	request, response := httptest.NewRequest(http.MethodPost, "/ui/import?"+query, &body), httptest.NewRecorder()
	request.Header.Set("Content-Type", form.FormDataContentType())
	served.ServeHTTP(response, request)
	return response
}

const existingCall = `# Ours.
module "shop" {
  source = "./modules/example-service"
  name = "orders" # short
  project_id   = var.project
  subnetwork = module.network.subnets["apps"]
}

module "other" { source = "acme/other/google" }
`

func TestAnExistingCallGoesToThePageOfTheFileThatItHad(t *testing.T) {
	var imported struct{ Project string }
	if err := json.Unmarshal(pasteCall(t, existingCall).Body.Bytes(), &imported); err != nil {
		t.Fatal(err)
	}
	if got := propose(t, plainService, imported.Project).Proposal; got.Refusal != "Nothing has been changed yet." {
		t.Errorf("as it was: %+v", got)
	}
	reply := propose(t, plainService, strings.Replace(imported.Project, `"name":"orders"`, `"name":"billing"`, 1))
	if got := reply.Proposal; got.Address != "" || got.Page != "https://github.com/example/infrastructure/edit/main/service-orders.tf" ||
		got.Text != strings.Replace(existingCall, "orders", "billing", 1) || !reply.ForHost.Valid {
		t.Errorf("%+v", reply)
	}
}

func TestAFixedValueThatAnotherFileGivesIsNotPassedInSilence(t *testing.T) {
	call := strings.Replace(existingCall, "# short", "\n  egress = var.egress", 1)
	if reply := send(http.MethodPost, "/ui/code?"+plainService, call).Body.String(); !strings.Contains(reply, "fixed value for egress") {
		t.Error(reply)
	}
}

func TestAPasteThatIsNotOneCallOfTheModuleIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		`module "a" { source = "acme/other/google" }`: `It calls \"acme/other/google\"`,
		`variable "name" {}`:                          "no module block with source",
		program:                                       "no module block with source",
		existingCall + `module "b" { source = "./modules/example-service" }`: "2 calls",
		`module "a" {`: "line 1",
	} {
		if got := pasteCall(t, text); got.Code != http.StatusUnprocessableEntity || !strings.Contains(strings.ToLower(got.Body.String()), strings.ToLower(want)) {
			t.Errorf("%s: %d %s", text, got.Code, got.Body)
		}
	}
}

func TestACallOfAVersionInARegistryHasItsDefinitionsPath(t *testing.T) {
	folder, module := t.TempDir(), t.TempDir()
	if err := os.CopyFS(filepath.Join(module, "db"), fstest.MapFS{
		"variables.tf":  {Data: []byte(`variable "name" {}`)},
		"formwork.yaml": {Data: []byte("formworkForm: 1\nsource: acme/db/google\nversion: 2.1.0\nfile: db/${var.name}.tf\n")},
	}); err != nil {
		t.Fatal(err)
	}
	if _, _, err := catalog.Open(folder).AddModules(t.Context(), filepath.Join(module, "db"), catalog.ModuleOptions{}); err != nil {
		t.Fatal(err)
	}
	response := httptest.NewRecorder()
	server.New(catalog.Open(folder), fstest.MapFS{}, server.Config{}).ServeHTTP(response, httptest.NewRequest(http.MethodPost, "/ui/code?target=hcl&plain&host=null",
		strings.NewReader(`module "x" {
  source = "acme/db/google"
  version = "~> 2.0"
  name = "orders"
}`)))
	if !strings.Contains(response.Body.String(), `"path":"db/orders.tf"`) {
		t.Error(response.Body)
	}
}

func TestAnInputNamedLikeASecretIsNotProposed(t *testing.T) {
	const project = `{"formwork":1,"modules":[{"name":"m","files":[{"name":"main.tf","text":"variable \"db_password\" { type = string }"}]}],
		"resources":[{"name":"a","type":"module:m","inputs":{"db_password":"hunter2"}}]}`
	if got := propose(t, "target=hcl&plain&host=null&repository=https://github.com/a/b", project).Proposal; !strings.Contains(got.Refusal, "holds a secret (a.db_password)") {
		t.Errorf("%+v", got)
	}
}

func TestACallOfAModuleWithNoSourceCanBePastedBack(t *testing.T) {
	folder, module := t.TempDir(), filepath.Join(t.TempDir(), "db")
	if err := os.CopyFS(module, fstest.MapFS{
		"variables.tf":  {Data: []byte("variable \"name\" {}\nvariable \"size\" { type = number }\nvariable \"password\" { default = null }")},
		"formwork.yaml": {Data: []byte("formworkForm: 1\nfile: db/${var.name}.tf\npropose: {github: \"https://github.com/a/b\"}\n")},
	}); err != nil {
		t.Fatal(err)
	}
	if _, _, err := catalog.Open(folder).AddModules(t.Context(), module, catalog.ModuleOptions{}); err != nil {
		t.Fatal(err)
	}
	const (
		form = "target=hcl&plain&host=null&subject=module:db&source=./modules/db"
		call = "module \"x\" {\n  source = \"./modules/db\"\n  size = \"2\" # small\n  name = \"orders\"\n}\n"
	)
	served := server.New(catalog.Open(folder), fstest.MapFS{}, server.Config{})
	code := func(query, project string) (reply proposed) {
		response := httptest.NewRecorder()
		served.ServeHTTP(response, httptest.NewRequest(http.MethodPost, "/ui/code?"+query, strings.NewReader(project)))
		if err := json.Unmarshal(response.Body.Bytes(), &reply); err != nil {
			t.Fatal(response.Body)
		}
		return reply
	}
	var imported struct{ Project string }
	if response := pasteInto(t, served, form, call); json.Unmarshal(response.Body.Bytes(), &imported) != nil || imported.Project == "" {
		t.Fatal(response.Body)
	}
	got := code(form, strings.Replace(imported.Project, `"name":"orders"`, `"name":"billing"`, 1)).Proposal
	if got.Page != "https://github.com/a/b/edit/main/db/orders.tf" || got.Text != strings.Replace(call, "orders", "billing", 1) {
		t.Errorf("%+v", got)
	}
	if elsewhere := pasteInto(t, served, "", call).Body.String(); !strings.Contains(elsewhere, `\"modules\":[`) {
		t.Errorf("outside the form, the path is taken for the catalog's module: %s", elsewhere)
	}
}
