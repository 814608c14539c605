package equivalence

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"formwork/conformance/realcode"
	"formwork/conformance/toolbox"
)

//go:embed controls
var controlFiles embed.FS

// control is a wrong program: the translation of the folder `controls` after one change, held against the unchanged folder.
type control struct {
	name, old, replacement string
	// sign is in what the judge says of it.
	sign string
}

var controls = []control{
	{name: "no fault"},
	{"a changed digit", "length = 12", "length = 13", "random_string.first.length"},
	{"a changed value in the stack's file", "size = 4", "size = 5", "random_pet.first.length"},
	{"a list in another order", `["a", "b"]`, `["b", "a"]`, "zones.inputs[0]"},
	{"an added argument", "length = 2", "length = 2\nseparator = \"_\"", "second.separator"},
	{"a swapped reference", "first.id} ${random_pet.second", "second.id} ${random_pet.first", "triggers.names"},
	{"the answer of another lookup", "second.algorithm", "first.algorithm", "output.algorithm"},
	{"a changed argument of a lookup", `"second key"`, `"third key"`, "second.privateKeyPem"},
	{"a lost secret in an input", "sensitive = true\n}", "}", "triggers.token: a secret"},
	{"a lost secret in an output", "sensitive = true # pet", "", "output.pet: a secret"},
	{"a lost dependency of a value", "random_pet.first.prefix", `"web"`, "does not wait for random_pet.first"},
	{"a wait for a namesake", "[random_string.first]", "[random_pet.first]", "does not wait for random_string.first"},
	{"an added resource", `output "pet"`, "resource \"random_uuid\" \"extra\" {}\noutput \"pet\"", "the original has no such"},
	{"a changed setting of a provider", "3128", "3129", "provider.tls.proxy.url"},
}

// RunControls returns how many wrong programs there are, and an error unless each is noticed and the right one passes.
func (j Judge) RunControls(ctx context.Context, target string) (noticed int, err error) {
	scratch, err := os.MkdirTemp("", "formwork-controls-")
	if err != nil {
		return 0, err
	}
	defer os.RemoveAll(scratch)
	cases := make([]Case, len(controls))
	for i, c := range controls {
		folder, err := c.write(filepath.Join(scratch, "controls"))
		switch {
		case err != nil:
		case i == 0:
			cases[i], err = j.Prepare(ctx, folder, []string{target})
		default:
			cases[i] = cases[0]
			cases[i].written, err = write(j.Catalog, folder.Dir(), []string{target})
		}
		if err != nil {
			return 0, err
		}
	}
	results, err := j.Run(ctx, target, cases)
	for i, result := range results {
		c, want := controls[i], Differs
		if i == 0 {
			want = Passed
		}
		if result.Outcome != want || i > 0 && !slices.ContainsFunc(result.Details, func(detail string) bool { return strings.Contains(detail, c.sign) }) {
			err = errors.Join(err, fmt.Errorf("in %s the control with %s is %s, not %s about %q: %v", target, c.name, result.Outcome, want, c.sign, result.Details))
		}
	}
	return len(controls) - 1, err
}

func (c control) write(dir string) (realcode.Folder, error) {
	files := map[string][]byte{}
	names, _ := fs.Glob(controlFiles, "controls/*") // the pattern is sound
	for _, name := range names {
		content, _ := controlFiles.ReadFile(name) // it is embedded
		files[filepath.Base(name)] = []byte(strings.Replace(string(content), c.old, c.replacement, 1))
	}
	if err := toolbox.WriteFiles(dir, files); err != nil {
		return realcode.Folder{}, err
	}
	return realcode.At("controls", dir)
}
