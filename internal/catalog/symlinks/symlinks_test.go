package symlinks_test

import (
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"formwork/internal/catalog/symlinks"
)

func TestLinksLeadWhereTheyWouldOnDisk(t *testing.T) {
	targets := symlinks.Targets{
		"a/v.tf": "../shared/deep/v.tf", "deep": "shared/deep/", "again": "./a/v.tf", "beside": "deep/../w.tf",
		"out": "../x", "absolute": "/shared/w.tf", "circle": "circle", "nowhere": "gone",
	}
	disk := fstest.MapFS{"shared/deep/v.tf": {Data: []byte("v")}, "shared/w.tf": {Data: []byte("w")}}
	for name := range targets {
		disk[name] = &fstest.MapFile{}
	}
	files := targets.In(disk)
	for name, want := range map[string]string{"a/v.tf": "v", "deep/v.tf": "v", "again": "v", "beside": "w", "shared/w.tf": "w"} {
		if got, err := fs.ReadFile(files, name); string(got) != want {
			t.Errorf("%s holds %q, %v", name, got, err)
		}
	}
	for name, want := range map[string]string{"out": "escapes", "absolute": "escapes", "circle": "in a circle", "nowhere": "does not exist"} {
		if _, err := fs.ReadFile(files, name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", name, err)
		}
	}
	for name, isLink := range map[string]bool{"a/v.tf": true, "deep/v.tf": false} {
		if info, err := fs.Lstat(files, name); err != nil || info.Mode().IsRegular() == isLink {
			t.Errorf("%s is %v, %v", name, info, err)
		}
	}
}
