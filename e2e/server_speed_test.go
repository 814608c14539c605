package e2e

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"formwork/internal/importer"
	"formwork/internal/model"
)

// These run bin/formwork, so `make build` comes first.
const binary = "../bin/formwork"

func formwork(b *testing.B, args ...string) string {
	output, err := exec.Command(binary, args...).Output()
	if err != nil {
		b.Fatalf("%v: %v", args, err)
	}
	return string(output)
}

func corpusCatalog(b *testing.B) string {
	folder := b.TempDir()
	schemas, _ := filepath.Glob(filepath.Join(os.Getenv("FORMWORK_CORPUS"), "pulumi", "*", "schema.json.gz"))
	for _, path := range schemas {
		name := filepath.Dir(path)
		formwork(b, "add", path, "--version", name[strings.LastIndexByte(name, '-')+1:], "--catalog", folder)
	}
	b.Logf("the catalog has %d added packages", len(schemas))
	return folder
}

func wholeResource(b *testing.B) string {
	return formwork(b, "new", "harness:InfrastructureDefinition", "--all", "--catalog", b.TempDir())
}

type process struct {
	*exec.Cmd
	address string
}

// startServer returns when the server has answered with an editor's page.
func startServer(b *testing.B, folder string) process {
	command := exec.Command(binary, "serve", "--addr", "127.0.0.1:0", "--catalog", folder, "--log-level", "error")
	output, err := command.StdoutPipe()
	if err := errors.Join(err, command.Start()); err != nil {
		b.Fatal(err)
	}
	line, _ := bufio.NewReader(output).ReadString('\n')
	p := process{command, strings.TrimSpace(strings.TrimPrefix(line, "Formwork is at "))}
	ask(b, p.address+"/new/harness:Application", "")
	return p
}

func (p process) stop(b *testing.B) {
	if err := errors.Join(p.Process.Signal(os.Interrupt), p.Wait()); err != nil {
		b.Error("the server did not stop cleanly:", err)
	}
}

// megabytes reads a line of Linux's status of the process: VmRSS for now, or VmHWM for the peak.
func (p process) megabytes(b *testing.B, name string) float64 {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.Process.Pid))
	found := regexp.MustCompile(name + `:\s*(\d+)`).FindSubmatch(status)
	if found == nil {
		b.Fatal("no figure for memory:", err)
	}
	kilobytes, _ := strconv.ParseFloat(string(found[1]), 64)
	return kilobytes / 1024
}

type call struct{ path, body string }

// load has several clients make the calls in turn, and counts the replies by their hundreds of status.
func (p process) load(b *testing.B, requests int, calls []call) (statuses [6]int64) {
	const clients = 8
	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: clients, DisableCompression: true}}
	defer client.CloseIdleConnections()
	var next atomic.Int64
	var group sync.WaitGroup
	for range clients {
		group.Go(func() {
			for i := next.Add(1); i <= int64(requests); i = next.Add(1) {
				c, method := calls[int(i)%len(calls)], http.MethodPost
				if c.body == "" {
					method = http.MethodGet
				}
				request, _ := http.NewRequestWithContext(b.Context(), method, p.address+c.path, strings.NewReader(c.body))
				response, err := client.Do(request)
				if err != nil {
					b.Error(err)
					return
				}
				_, _ = io.Copy(io.Discard, response.Body)
				_ = response.Body.Close()
				atomic.AddInt64(&statuses[response.StatusCode/100], 1)
			}
		})
	}
	group.Wait()
	return statuses
}

func timeLoad(b *testing.B, folder string, calls []call) {
	const requests = 10_000
	p := startServer(b, folder)
	defer p.stop(b)
	for b.Loop() {
		// A few real samples are not valid HCL, and get status 422.
		if statuses := p.load(b, requests, calls); statuses[5] > 0 || statuses[2] < requests*98/100 {
			b.Fatal(statuses)
		}
	}
	b.ReportMetric(requests*float64(b.N)/b.Elapsed().Seconds(), "requests/s")
	b.ReportMetric(p.megabytes(b, "VmHWM"), "peak-MB")
}

// realSamples returns the text of each folder in the repositories of samples, with its files joined.
func realSamples(b *testing.B) []string {
	byFolder := map[string]string{}
	for _, pattern := range []string{"*terraform-docs-samples", "Azure*terraform", "*serverless-patterns"} {
		repositories, _ := filepath.Glob(filepath.Join(os.Getenv("FORMWORK_REAL"), pattern))
		if len(repositories) == 0 {
			b.Skip("FORMWORK_REAL has no " + pattern)
		}
		err := filepath.WalkDir(repositories[0], func(path string, _ fs.DirEntry, err error) error {
			if err != nil || filepath.Ext(path) != ".tf" {
				return err
			}
			text, err := os.ReadFile(path)
			byFolder[filepath.Dir(path)] += strings.TrimPrefix(string(text), "\uFEFF") + "\n"
			return err
		})
		if err != nil {
			b.Fatal(err)
		}
	}
	var samples []string
	for _, folder := range slices.Sorted(maps.Keys(byFolder)) {
		samples = append(samples, byFolder[folder])
	}
	b.Logf("%d samples", len(samples))
	return samples
}

func BenchmarkServer(b *testing.B) {
	folder, whole := corpusCatalog(b), wholeResource(b)
	var generating []call
	for _, target := range model.LanguageNames() {
		generating = append(generating, call{"/ui/code?target=" + target, whole})
	}
	b.Run("start", func(b *testing.B) {
		var times []float64
		for b.Loop() {
			for range 20 {
				start := time.Now()
				p := startServer(b, folder)
				times = append(times, time.Since(start).Seconds()*1000)
				p.stop(b)
			}
		}
		reportPercentiles(b, times)
	})
	b.Run("generate and highlight", func(b *testing.B) { timeLoad(b, folder, generating) })
	b.Run("real samples", func(b *testing.B) {
		var calls []call
		samples := realSamples(b)
		// Each sample is asked for in each language, and no two requests in a row have the same body.
		for round := range model.LanguageNames() {
			for i, sample := range samples {
				calls = append(calls, call{"/ui/code?target=" + model.LanguageNames()[(round+i)%len(model.LanguageNames())], sample})
			}
		}
		timeLoad(b, b.TempDir(), calls)
	})
	b.Run("mixed load", func(b *testing.B) {
		p := startServer(b, folder)
		defer p.stop(b)
		calls := slices.Concat(generating, badCalls())
		for i, line := range strings.Split(strings.TrimSpace(formwork(b, "list", "--catalog", folder)), "\n") {
			if typeName := strings.Fields(line)[0]; i%40 == 0 {
				calls = append(calls, call{"/docs/" + typeName, ""}, call{"/new/" + typeName, ""}, call{"/ui/types?q=" + model.TokenName(typeName), ""})
				calls = append(calls, badCalls()[i/40%len(badCalls()):][:1]...)
			}
		}
		for b.Loop() {
			for round := 1; round <= 4; round++ {
				if statuses := p.load(b, len(calls), calls); statuses[5] > 0 || statuses[4] == 0 {
					b.Fatal(statuses)
				}
				b.ReportMetric(p.megabytes(b, "VmRSS"), fmt.Sprintf("round%d-MB", round))
			}
		}
		b.ReportMetric(float64(4*len(calls)), "requests")
		b.ReportMetric(p.megabytes(b, "VmHWM"), "peak-MB")
	})
}

var badCalls = sync.OnceValue(func() []call {
	calls := []call{{"/docs/nothing", ""}, {"/static/0/x", ""}, {"/api/v1/generate?target=cobol", "resources: {}"}, {"/edit", "no form"}}
	for _, body := range []string{
		"resources: [", "\xff\xfe\x00", `resource "a" {`, strings.Repeat("[", 100_000), "locals { a = 1e999999999 }",
		strings.Repeat(" ", importer.MaxSize+1), `{"formwork": 99}`,
	} {
		calls = append(calls, call{"/api/v1/check", body})
	}
	return calls
})
