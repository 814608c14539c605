package e2e

import (
	"bufio"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

func editLargeModule(b *testing.B) process {
	folders, _ := filepath.Glob(filepath.Join(os.Getenv("FORMWORK_REAL"), "*terraform-aws-eks"))
	if len(folders) == 0 {
		b.Skip("FORMWORK_REAL has no terraform-aws-eks")
	}
	command := exec.Command(binary, "edit", folders[0], "--no-open", "--catalog", b.TempDir())
	output, err := command.StdoutPipe()
	if err := errors.Join(err, command.Start()); err != nil {
		b.Fatal(err)
	}
	line, _ := bufio.NewReader(output).ReadString('\n')
	return process{command, strings.TrimSpace(line[strings.LastIndex(line, "http"):])}
}

// BenchmarkOpeningALargeModule times `formwork edit` from its address to a form that answers, each time with a new server.
// The first visit is that of a new browser context, and the next has its cache.
func BenchmarkOpeningALargeModule(b *testing.B) {
	times := map[string][]float64{}
	for b.Loop() {
		for range 5 {
			v := newVisitor(b)
			for _, visit := range []string{"first", "next"} {
				editor := editLargeModule(b)
				start := time.Now()
				v.edit(editor.address)
				v.must(v.byID("item-filter").Fill("aws_eks_cluster"))
				v.must(expect.Locator(v.page.Locator("#outline li").First()).ToContainText("aws_eks_cluster"))
				times[visit+"-usable-ms"] = append(times[visit+"-usable-ms"], time.Since(start).Seconds()*1000)
				painted, err := v.page.Evaluate(`performance.getEntriesByName("first-contentful-paint")[0].startTime + 0.5`)
				v.must(err)
				milliseconds, _ := painted.(float64)
				times[visit+"-visible-ms"] = append(times[visit+"-visible-ms"], milliseconds)
				v.visit("about:blank")
				editor.stop(b)
			}
		}
	}
	for name, all := range times {
		slices.Sort(all)
		b.ReportMetric(all[len(all)/2], name)
	}
}
