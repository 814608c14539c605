package csharp_test

import (
	"testing"

	"formwork/internal/codegen/codegentest"
)

func TestGoldens(t *testing.T) { codegentest.Goldens(t, "csharp") }
