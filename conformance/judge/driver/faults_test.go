package driver

import (
	"errors"
	"maps"
	"regexp"
	"slices"
	"testing"

	"formwork/conformance/judge"
)

var errorLine = regexp.MustCompile(`(/\S+\.x): error.*`)

func TestAFaultyClassFailsOnlyThoseThatNeedIt(t *testing.T) {
	dir := t.TempDir()
	err := BuildSDK(dir, []string{"/Spec.x", "/Bucket.x", "/Queue.x"}, errorLine, func(files []string) error {
		switch {
		case slices.Contains(files, "/Spec.x"):
			return errors.New("/Spec.x: error: a member is named like its class")
		case slices.Contains(files, "/Bucket.x"):
			return errors.New("/Bucket.x: error: there is no Spec")
		}
		return nil
	})
	faults := Faults{}
	if err = errors.Join(err, faults.Load(dir)); err != nil {
		t.Fatal(err)
	}
	if got := slices.Sorted(maps.Keys(faults)); !slices.Equal(got, []string{"Bucket", "Spec"}) {
		t.Errorf("the faulty classes are %v", got)
	}
	var programs []judge.Program
	for _, text := range []string{"new Bucket()", "new Queue(BucketName)", "// Bucket"} {
		programs = append(programs, judge.Program{Files: []judge.File{{Text: text}}})
	}
	verdicts := []judge.Verdict{{Failed: judge.Check}, {Failed: judge.Check}, {Failed: judge.Run}}
	faults.Blame(programs, verdicts)
	if !verdicts[0].SDKFault || verdicts[1].SDKFault || verdicts[2].SDKFault {
		t.Errorf("only the first is the SDK's fault: %+v", verdicts)
	}
}

func TestACompilerThatNamesNoFileIsBroken(t *testing.T) {
	crash := errors.New("out of memory")
	if err := BuildSDK(t.TempDir(), []string{"/Spec.x"}, errorLine, func([]string) error { return crash }); !errors.Is(err, crash) {
		t.Errorf("got %v", err)
	}
}
