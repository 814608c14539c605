// Package judgetest checks that a judge keeps the programs of one batch apart.
package judgetest

import (
	"fmt"
	"testing"

	"formwork/conformance/judge"
	"formwork/conformance/toolbox"
)

// Program is some code, and the stage that it must fail at, if any. One that runs exports the setting `word` as `out`.
type Program struct {
	Code string
	Want judge.Stage
}

// EachFailsAlone judges the programs in one batch. files makes a project of a program's ID and code.
func EachFailsAlone(t *testing.T, j judge.Judge, programs []Program, files func(id, code string) []judge.File) {
	t.Helper()
	cache, err := toolbox.OpenCache()
	if err != nil {
		t.Fatal(err)
	}
	batch := judge.Batch{Cache: cache, Scratch: t.TempDir()}
	for i, program := range programs {
		id := fmt.Sprint("p", i)
		batch.Programs = append(batch.Programs, judge.Program{ID: id, Project: id, Files: files(id, program.Code), Config: []judge.Setting{{Name: "word", Text: id}}})
	}
	verdicts, err := j.Judge(t.Context(), batch)
	if err != nil {
		t.Fatal(err)
	}
	for i, program := range programs {
		got := verdicts[i]
		if got.Failed != program.Want {
			t.Errorf("%s: failed at %q, want %q: %s", program.Code, got.Failed, program.Want, got.Message)
		}
		if ran := program.Want == "" || program.Want == judge.Format; ran && got.Outputs["out"] != batch.Programs[i].ID {
			t.Errorf("%s: exported %v", program.Code, got.Outputs)
		}
	}
}
