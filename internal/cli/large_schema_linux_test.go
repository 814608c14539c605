package cli_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"syscall"
	"testing"

	"formwork/internal/textfile"
)

// largeSize is that of azure-native's schema today. The corpus has an older and smaller one.
const largeSize = 94e6

// BenchmarkLargeSchema measures the command as a process of its own, and then a server that has just started.
func BenchmarkLargeSchema(b *testing.B) {
	schema, size := writeLargeSchema(b)
	f := folder(b.TempDir())
	b.Run("add", func(b *testing.B) {
		for b.Loop() {
			command := exec.CommandContext(b.Context(), os.Args[0], "add", schema, "--catalog", string(f))
			command.Env = append(command.Environ(), asCommand+"=1")
			output, err := command.CombinedOutput()
			if err != nil {
				b.Fatalf("%v: %s", err, output)
			}
			b.Logf("%s", output)
			state := command.ProcessState
			b.ReportMetric((state.UserTime() + state.SystemTime()).Seconds(), "CPU-s")
			b.ReportMetric(float64(state.SysUsage().(*syscall.Rusage).Maxrss)*1024/1e6, "peak-MB")
		}
		b.ReportMetric(float64(size)/1e6, "schema-MB")
	})
	b.Run("serve", func(b *testing.B) {
		const typeName = "azure-native:appcopy1:ContainerApp"
		b.ReportAllocs()
		for b.Loop() {
			before, running := liveHeap(b), f.serve()
			running.ask(b, http.MethodGet, "/?q=container+app", "")
			running.ask(b, http.MethodGet, "/new/"+typeName, "")
			running.ask(b, http.MethodPost, "/ui/code?target=go", "resources: {app: {type: '"+typeName+"'}}")
			b.ReportMetric((liveHeap(b)-before)/1e6, "kept-MB")
			runtime.KeepAlive(running)
		}
	})
}

func liveHeap(b *testing.B) float64 {
	b.StopTimer()
	defer b.StartTimer()
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

// writeLargeSchema repeats azure-native's modules under new names. It writes no indentation, so its bytes are all content.
func writeLargeSchema(b *testing.B) (path string, size int) {
	check := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	found, _ := filepath.Glob(filepath.Join(os.Getenv("FORMWORK_CORPUS"), "pulumi", "azure-native-*", "schema.json.gz"))
	if len(found) == 0 {
		b.Skip("set FORMWORK_CORPUS to a folder of real schemas that has azure-native")
	}
	file, err := os.Open(found[0])
	check(err)
	defer file.Close()
	text, err := textfile.ReadAll(file)
	check(err)
	var schema map[string]json.RawMessage
	check(json.Unmarshal(text, &schema))

	module := regexp.MustCompile(`(azure-native:[\w/%]+):`)
	for _, section := range []string{"types", "resources", "functions"} {
		members := map[string]json.RawMessage{}
		for number := range largeSize/len(text) + 1 {
			check(json.Unmarshal(module.ReplaceAll(schema[section], fmt.Appendf(nil, "${1}copy%d:", number)), &members))
		}
		schema[section], err = json.Marshal(members)
		check(err)
	}
	text, err = json.Marshal(schema)
	if check(err); len(text) < largeSize {
		b.Fatalf("the schema has only %d bytes", len(text))
	}
	path = filepath.Join(b.TempDir(), "schema.json")
	check(os.WriteFile(path, text, 0o600))
	return path, len(text)
}
