package yaml

import (
	"os"
	"testing"
)

func TestAPanicLeavesTheWorkingFolderAsItWas(t *testing.T) {
	before, _ := os.Getwd()
	defer func() {
		if after, _ := os.Getwd(); recover() == nil || after != before {
			t.Errorf("the process moved from %s to %s", before, after)
		}
	}()
	_ = inFolder(t.TempDir(), func() error { panic("an assertion failed") })
}
