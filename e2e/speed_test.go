package e2e

import (
	"net/http"
	"testing"
	"time"
)

// BenchmarkFormSize sets the largest built-in resource beside a small one. It reports the CPU time
// of the page's main thread, which other work on the machine changes far less than the clock's.
func BenchmarkFormSize(b *testing.B) {
	const keys = "a-name-of-twenty-key"
	for _, typeName := range []string{"aws_iam_user", "aws_wafv2_web_acl_rule"} {
		b.Run(typeName, func(b *testing.B) {
			totals := map[string]float64{}
			for b.Loop() {
				v := newVisitor(b)
				v.visit("/healthz")
				clock := v.threadClock()
				measure := func(unit string, events int, step func()) {
					before := clock()
					step()
					totals[unit] += (clock() - before) / float64(events)
				}
				v.edit("/new/" + typeName)
				v.sees("#code-lines", typeName)
				totals["open-ms"] += clock() // navigating may restart the count, so nothing is taken off
				v.must(v.control("name").Focus())
				measure("key-ms", len(keys), func() {
					for i := range keys {
						v.write(keys[i : i+1])
						v.sees("#code-lines", `"`+keys[:i+1]+`"`)
					}
				})
				measure("show-all-ms", 1, func() { v.click("All") })
				v.must(v.byID("filter").Focus())
				measure("filter-key-ms", len("name"), func() { v.write("name") })
				v.must(v.page.Close())
			}
			for unit, total := range totals {
				b.ReportMetric(total/float64(b.N), unit)
			}
		})
	}
}

// threadClock returns a reader of the milliseconds that the page has worked, up to its next frame.
func (v *visitor) threadClock() func() float64 {
	session := v.devTools()
	_, err := session.Send("Performance.enable", map[string]any{"timeDomain": "threadTicks"})
	v.must(err)
	return func() float64 {
		_, err := v.page.Evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
		v.must(err)
		reply, err := session.Send("Performance.getMetrics", nil)
		v.must(err)
		for _, metric := range reply.(map[string]any)["metrics"].([]any) {
			if named := metric.(map[string]any); named["name"] == "TaskDuration" {
				seconds, _ := named["value"].(float64) // a whole number, which is only ever 0, arrives as an int
				return 1000 * seconds
			}
		}
		v.t.Fatal("Chromium reports no TaskDuration")
		return 0
	}
}

// BenchmarkWorker generates a whole resource in workerd, with the corpus in the catalog if there is one.
func BenchmarkWorker(b *testing.B) {
	folder := corpusCatalog(b)
	worker, project := startWorker(b, folder), wholeResource(b)
	for _, target := range []string{"typescript", "go", "hcl"} {
		b.Run(target, func(b *testing.B) {
			const warmUp, timed = 20, 100
			var times []float64
			for b.Loop() {
				for i := range warmUp + timed {
					start := time.Now()
					if got := ask(b, worker+"/api/v1/generate?target="+target, project); got.Status != http.StatusOK {
						b.Fatal(got)
					} else if i >= warmUp {
						times = append(times, time.Since(start).Seconds()*1000)
					}
				}
			}
			reportPercentiles(b, times)
		})
	}
}
