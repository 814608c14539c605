package e2e

import (
	"bufio"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"formwork/examples"
	"formwork/internal/catalog"
	"formwork/internal/importer"
	"formwork/internal/model"
	"formwork/internal/server"
	"formwork/web"
)

// startWorker builds the Worker with the catalog in that folder, and returns its address in workerd.
func startWorker(t testing.TB, catalogFolder string) string {
	t.Helper()
	folder := t.TempDir()
	build := exec.Command("make", "--directory=..", "--old-file=module", "worker", "WORKER_DIR="+folder, "FORMWORK_CATALOG="+catalogFolder)
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	workerd := exec.Command("node", "workerd.cjs", folder)
	workerd.Stderr = os.Stderr
	input, inputErr := workerd.StdinPipe()
	output, outputErr := workerd.StdoutPipe()
	if err := errors.Join(inputErr, outputErr, workerd.Start()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = errors.Join(input.Close(), workerd.Wait()) })
	lines := bufio.NewReader(output)
	address, err := lines.ReadString('\n')
	if err != nil {
		t.Fatal("workerd did not start:", err)
	}
	go func() { _, _ = io.Copy(os.Stderr, lines) }()
	return strings.TrimSpace(address)
}

type answer struct {
	Status     int
	Type, Body string
}

func ask(t testing.TB, address, body string) answer {
	t.Helper()
	method := http.MethodPost
	if body == "" {
		method = http.MethodGet
	}
	request, _ := http.NewRequestWithContext(t.Context(), method, address, strings.NewReader(body))
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	content, err := io.ReadAll(response.Body)
	if err := errors.Join(err, response.Body.Close()); err != nil {
		t.Fatal(err)
	}
	return answer{response.StatusCode, response.Header.Get("Content-Type"), string(content)}
}

func TestInWorkerd(t *testing.T) {
	folder := t.TempDir()
	types := catalog.Open(folder)
	for _, name := range []string{"pulumi.json", "terraform.json"} {
		if _, err := types.Add("../internal/cli/testdata/pair/"+name, "2.0.0"); err != nil {
			t.Fatal(err)
		}
	}
	worker := startWorker(t, folder)

	t.Run("its answers are the native server's", func(t *testing.T) {
		native := httptest.NewServer(server.New(types, web.Static, server.Config{}))
		defer native.Close()
		wantSameAnswers(t, native.URL, worker)
	})
	t.Run("the catalog's files are not public", func(t *testing.T) {
		if got := ask(t, worker+"/catalog/listings.json", ""); got.Status != http.StatusNotFound {
			t.Errorf("status %d", got.Status)
		}
	})

	defer func(native string) { baseURL = native }(baseURL)
	baseURL = worker
	for _, journey := range mainJourneys {
		t.Run(runtime.FuncForPC(reflect.ValueOf(journey).Pointer()).Name(), journey)
	}
}

var mainJourneys = []func(*testing.T){
	TestContainerAppFromAnEmptyForm, TestHarnessStackWithReferences, TestAModuleJoinsAnOpenProject, TestAStackIsChangedAndSentToAColleague, TestTerraformFilesOpenTogetherAndKeepWhatNoFormHolds,
	TestAReferencePageFiltersCopiesAndOpensItsExamples, TestAHostSetsTheProjectAndHearsOfChanges,
}

func wantSameAnswers(t *testing.T, native, worker string) {
	terraform, err := os.ReadFile("../internal/importer/terraform/testdata/stack/main.tf")
	if err != nil {
		t.Fatal(err)
	}
	bodies := []string{
		string(terraform), "resources: [", "resources: {a: {type: 'harness:Applcaton'}}", strings.Repeat(" ", importer.MaxSize+1),
		`resource "farm_barn" "red" { stall_count = 4 }`, "resources: {red: {type: 'farm:index:Barn', properties: {stallCount: 4}}}",
		`resource "harness_application" "shop" { name = "日本 🎉" }`, "variable \"size\" {\n  type = number\n}",
	}
	for _, name := range examples.Names() {
		text, _ := examples.Project(name)
		bodies = append(bodies, string(text))
	}
	same := func(path, body string) {
		if diff := cmp.Diff(ask(t, native+path, body), ask(t, worker+path, body)); diff != "" {
			t.Errorf("%s of %.40q (-native +Worker):\n%.2000s", path, body, diff)
		}
	}
	for _, body := range bodies {
		same("/api/v1/check", body)
		same("/api/v1/export?target=hcl", body)
		for _, target := range model.TargetNames() {
			same("/api/v1/generate?target="+target, body)
		}
	}
	for _, path := range []string{"/healthz", "/?q=barn", "/docs/farm:Barn?target=go", "/docs/aws", "/new/aws_vpc", "/new/nothing", "/api/v1/openapi.yaml"} {
		same(path, "")
	}
}
