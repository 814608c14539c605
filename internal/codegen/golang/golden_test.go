package golang_test

import (
	"testing"

	"formwork/internal/codegen/codegentest"
)

func TestGoldens(t *testing.T) { codegentest.Goldens(t, "go") }
