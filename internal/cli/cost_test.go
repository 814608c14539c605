package cli_test

import (
	"testing"

	"formwork/internal/costtest"
)

// Each of these once grew with the square of its input, or faster. BenchmarkWorstCases has them at their full size.
func TestCostFollowsTheInput(t *testing.T) {
	for _, c := range []struct {
		name, target      string
		rounds, megabytes int
	}{
		{"cycle", "", 3000, 1},
		{"secrets", "", 500, 1},
		{"yaml-secrets", "", 2000, 1},
		{"wrong-values", "", 5000, 1},
		{"ways-to-a-module", "", 14, 1},
		{"faulty-module-called-often", "", 300, 1},
		{"doubling", "go", 60, 1},
		{"counts", "yaml", 200, 1},
	} {
		args := []string{"check", costtest.Named(c.name).Write(t, c.rounds)}
		if c.target != "" {
			args = []string{"generate", args[1], "--target", c.target}
		}
		if megabytes := costtest.Megabytes(func() { run(t, "", args...) }); megabytes > c.megabytes {
			t.Errorf("%s allocates %d MB, and may take %d MB", c.name, megabytes, c.megabytes)
		}
	}
}
