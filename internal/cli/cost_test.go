package cli_test

import (
	"testing"

	"formwork/internal/costtest"
)

// Without its bound, each of these grows with the square of its input, or faster. The megabytes are all that is
// allocated, of which little is held at once. BenchmarkWorstCases has the cases at their full size.
func TestCostFollowsTheInput(t *testing.T) {
	for _, c := range []struct {
		name, target      string
		rounds, megabytes int
	}{
		{"cycle", "", 3000, 1500},
		{"secrets", "", 500, 400},
		{"local-used-very-often", "", 3000, 400},
		{"yaml-secrets", "", 2000, 120},
		{"wrong-values", "", 5000, 240},
		{"ways-to-a-module", "", 14, 200},
		{"faulty-module-called-often", "", 300, 130},
		{"doubling", "go", 60, 300},
		{"counts", "yaml", 200, 800},
		{"whole-resources", "typescript", 2000, 1000},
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
