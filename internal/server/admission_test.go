package server_test

import (
	"bytes"
	"context"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"testing/fstest"

	"formwork/internal/catalog"
	"formwork/internal/server"
)

// costly is small, and takes much evaluation.
const costly = `resource "random_pet" "a" {
  count  = 900
  prefix = md5(join("", [for i in range(200) : upper("${i}${count.index}")]))
}`

// stalled is a client that stops halfway, until the test ends.
type stalled struct {
	*httptest.ResponseRecorder
	arrived chan<- bool
	ctx     context.Context
}

func (s stalled) wait() {
	select {
	case s.arrived <- true:
	case <-s.ctx.Done():
	}
	<-s.ctx.Done()
}

func (s stalled) Read([]byte) (int, error)  { s.wait(); return 0, io.ErrUnexpectedEOF }
func (s stalled) Write([]byte) (int, error) { s.wait(); return 0, io.ErrClosedPipe }

func TestSlowClientsHoldNothingThatOthersNeed(t *testing.T) {
	large := program + strings.Repeat("# a, b, c\n", 20_000)
	slow := func(body func(stalled) io.Reader) {
		arrived := make(chan bool)
		client := stalled{httptest.NewRecorder(), arrived, t.Context()}
		go handler.ServeHTTP(client, httptest.NewRequest(http.MethodPost, "/api/v1/check", body(client)))
		<-arrived
	}
	for range 3 {
		slow(func(client stalled) io.Reader { return io.MultiReader(strings.NewReader(large), client) })
		slow(func(stalled) io.Reader { return strings.NewReader(large) })
	}
	if response := send(http.MethodPost, "/api/v1/check", large); response.Code != http.StatusOK {
		t.Errorf("got status %d", response.Code)
	}
}

// leaving is a caller that is gone once it has been asked after so many times.
type leaving struct {
	context.Context
	patience *int
}

func (l leaving) Err() error {
	if *l.patience--; *l.patience < 0 {
		return context.Canceled
	}
	return nil
}

func TestWorkStopsWhenItsCallerHasGone(t *testing.T) {
	allocations := func(patience int) uint64 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		request := httptest.NewRequestWithContext(leaving{t.Context(), &patience}, http.MethodPost, "/api/v1/check", strings.NewReader(costly))
		handler.ServeHTTP(httptest.NewRecorder(), request)
		runtime.ReadMemStats(&after)
		return after.Mallocs - before.Mallocs
	}
	if whole, givenUp := allocations(1<<30), allocations(4); givenUp > whole/10 {
		t.Errorf("a check that was given up made %d of %d allocations", givenUp, whole)
	}
}

type hungUp struct{ *httptest.ResponseRecorder }

func (hungUp) Write([]byte) (int, error) {
	return 0, &net.OpError{Op: "write", Net: "tcp", Addr: &net.TCPAddr{IP: net.IPv4(203, 0, 113, 9), Port: 4000}, Err: syscall.EPIPE}
}

func TestTheLogNamesNoClient(t *testing.T) {
	var log bytes.Buffer
	site := server.New(catalog.Open(""), fstest.MapFS{}, server.Config{Log: slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug}))})
	for _, path := range []string{"/healthz", "/nowhere"} {
		site.ServeHTTP(hungUp{httptest.NewRecorder()}, httptest.NewRequest(http.MethodGet, path, nil))
	}
	if !strings.Contains(log.String(), "broken pipe") || strings.Contains(log.String(), "203.0.113.9") {
		t.Errorf("the log has\n%s", &log)
	}
}

func TestADamagedCatalogFileCostsOnlyItsOwnTypes(t *testing.T) {
	for name, lost := range map[string]string{
		"pulumi/docker.zip": "docker:Container", "terraform/docker.zip": "docker_container", "modules/vpc.json": "module:vpc", "recipes/ours.yaml": "",
	} {
		dir := t.TempDir()
		if err := os.CopyFS(dir, fstest.MapFS{name: {Data: []byte("{damaged")}}); err != nil {
			t.Fatal(err)
		}
		site := server.New(catalog.Open(dir), fstest.MapFS{}, server.Config{})
		get := func(path string) *httptest.ResponseRecorder {
			response := httptest.NewRecorder()
			site.ServeHTTP(response, httptest.NewRequest(http.MethodGet, path, nil))
			return response
		}
		for _, path := range []string{"/", "/healthz"} {
			if page := get(path); page.Code != http.StatusOK || !strings.Contains(page.Body.String(), name) || strings.Contains(page.Body.String(), filepath.Base(dir)+"/"+name) {
				t.Errorf("with %s, %s gives %d: %.300s", name, path, page.Code, page.Body)
			}
		}
		for _, path := range []string{"/?q=queue", "/docs", "/new/aws_sqs_queue", "/new/module:example-network"} {
			if page := get(path); page.Code != http.StatusOK {
				t.Errorf("with %s, %s gives %d", name, path, page.Code)
			}
		}
		if lost == "" {
			continue
		}
		if page := get("/new/" + lost); page.Code != http.StatusServiceUnavailable || !strings.Contains(page.Body.String(), "is damaged") {
			t.Errorf("with %s, its own type gives %d", name, page.Code)
		}
		mixed := `{"formwork": 1, "resources": [{"name": "a", "type": "` + lost + `"}, {"name": "q", "type": "aws_sqs_queue", "inputs": {"delay_seconds": 9999}}]}`
		response := httptest.NewRecorder()
		site.ServeHTTP(response, httptest.NewRequest(http.MethodPost, "/api/v1/check", strings.NewReader(mixed)))
		if reply := response.Body.String(); !strings.Contains(reply, "is damaged") || !strings.Contains(reply, "900") {
			t.Errorf("with %s, a project gives %d: %s", name, response.Code, reply)
		}
	}
}

func TestADamagedRuleFileFailsTheHealthCheck(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, fstest.MapFS{"rules/ours.yaml": {Data: []byte("{damaged")}}); err != nil {
		t.Fatal(err)
	}
	response := httptest.NewRecorder()
	server.New(catalog.Open(dir), fstest.MapFS{}, server.Config{}).ServeHTTP(response, httptest.NewRequest(http.MethodGet, "/healthz", nil))
	if response.Code != http.StatusServiceUnavailable {
		t.Errorf("got %d: %s", response.Code, response.Body)
	}
}
