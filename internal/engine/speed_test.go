package engine_test

import (
	"fmt"
	"testing"

	"formwork/internal/catalog"
	"formwork/internal/engine"
	"formwork/internal/model"
)

// BenchmarkGrowth reads, checks and generates a chain of resources, each of which refers to the one before.
func BenchmarkGrowth(b *testing.B) {
	types := catalog.Open("")
	for _, target := range model.LanguageNames() {
		for _, size := range []int{100, 1000} {
			text := "resources:\n  env0: {type: 'harness:Application', properties: {name: shop}}\n"
			for i := 1; i < size; i++ {
				text += fmt.Sprintf("  env%d: {type: 'harness:Environment', properties: {appId: '${env0.id}', name: '${env%d.name}-next', type: PROD}}\n", i, i-1)
			}
			b.Run(fmt.Sprintf("%s/%d", target, size), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					job, err := engine.Load(types, []byte(text))
					if err != nil || len(job.Check())+len(job.Generate(target).Diagnostics) > 0 {
						b.Fatal("the project has problems:", err)
					}
				}
			})
		}
	}
}

func BenchmarkSearch(b *testing.B) {
	types := catalog.Open("")
	for _, query := range []string{"s3 bucket", "container app", "gcs bucket", "storage acount"} {
		b.Run(query, func(b *testing.B) {
			for b.Loop() {
				if matches, err := types.Search(query); len(matches) == 0 {
					b.Fatal("nothing is found:", err)
				}
			}
		})
	}
}
