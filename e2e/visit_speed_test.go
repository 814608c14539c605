package e2e

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/mxschmitt/playwright-go"
	"golang.org/x/time/rate"

	"formwork/internal/catalog"
	"formwork/internal/server"
	"formwork/web"
)

// The line of a home.
const (
	lineBytesASecond = 10e6 / 8
	roundTrip        = 20 * time.Millisecond
)

// Of each Ethernet frame, headers take the rest.
const frameBytes, payloadBytes = 1538, 1460

// slowLine sends a reply a frame at a time, as the line that all replies share has room.
type slowLine struct {
	http.ResponseWriter
	room *rate.Limiter
}

func (w slowLine) WriteHeader(status int) {
	time.Sleep(roundTrip)
	_ = w.room.WaitN(context.Background(), frameBytes) // it fails only past the burst
	w.ResponseWriter.WriteHeader(status)
}

func (w slowLine) Write(content []byte) (int, error) {
	for payload := range slices.Chunk(content, payloadBytes) {
		_ = w.room.WaitN(context.Background(), len(payload)+frameBytes-payloadBytes)
		if _, err := w.ResponseWriter.Write(payload); err != nil {
			return 0, err
		}
	}
	return len(content), nil
}

func (v *visitor) throttle() {
	network := v.devTools()
	_, err := network.Send("Network.enable", nil)
	v.must(err)
	_, err = network.Send("Network.emulateNetworkConditions", map[string]any{
		"offline": false, "latency": roundTrip.Milliseconds(), "downloadThroughput": lineBytesASecond, "uploadThroughput": lineBytesASecond,
	})
	v.must(err)
}

// BenchmarkFirstVisit slows the line in two ways, as Chromium's own throttling delivers less than it is asked for.
func BenchmarkFirstVisit(b *testing.B) {
	b.Run("slowed by Chromium", func(b *testing.B) {
		timeFirstVisits(b, (*visitor).throttle, func(w http.ResponseWriter) http.ResponseWriter { return w })
	})
	b.Run("slowed by the server", func(b *testing.B) {
		room := rate.NewLimiter(lineBytesASecond, 10*frameBytes)
		timeFirstVisits(b, func(*visitor) {}, func(w http.ResponseWriter) http.ResponseWriter { return slowLine{w, room} })
	})
}

func timeFirstVisits(b *testing.B, inBrowser func(*visitor), inServer func(http.ResponseWriter) http.ResponseWriter) {
	var staticRequests atomic.Int64
	site := server.New(catalog.Open(""), web.Static, server.Config{})
	serveAs(b, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasPrefix(r.URL.Path, "/static/") {
			staticRequests.Add(1)
		}
		site.ServeHTTP(inServer(w), r)
	}), "")
	const page, visits = "/new/azure-native:app:ContainerApp", 5
	newVisitor(b).edit(page) // the server is one that has been running
	totals := map[string]float64{}
	for b.Loop() {
		for range visits {
			v := newVisitor(b)
			inBrowser(v)
			v.must(v.page.AddInitScript(playwright.Script{Content: new(`new MutationObserver(() => (window.readyAt ??= performance.now())).observe(document, { subtree: true, attributeFilter: ["data-ready"] })`)}))
			v.edit(page)
			for unit, expression := range map[string]string{"visible-ms": `performance.getEntriesByName("first-contentful-paint")[0].startTime`, "validating-ms": "readyAt"} {
				at, err := v.page.Evaluate(expression + " + 1e-6") // a whole number would arrive as an int
				v.must(err)
				totals[unit] += at.(float64)
			}
			v.visit("/healthz")
			staticRequests.Store(0)
			v.edit(page)
			totals["repeat-static-requests"] += float64(staticRequests.Load())
			v.must(v.page.Close())
		}
	}
	for unit, total := range totals {
		b.ReportMetric(total/float64(visits*b.N), unit)
	}
	b.ReportMetric(0, "ns/op")
}
