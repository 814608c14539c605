package large

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"formwork/internal/expr/funcs"
)

// maxAlternatives bounds the braces and commas of a pattern, since the work of matching multiplies with them.
const maxAlternatives = 24

func fileSet(host funcs.Host, args []cty.Value) (cty.Value, error) {
	base, err := funcs.Locate(host, args[0].AsString())
	if err != nil {
		return cty.NilVal, err
	}
	pattern, err := funcs.Locate(host, path.Join(base, args[1].AsString()))
	switch {
	case err != nil:
		return cty.NilVal, err
	case !doublestar.ValidatePattern(pattern):
		return cty.NilVal, function.NewArgErrorf(1, "%q is not a pattern of file names", args[1].AsString())
	case strings.Count(pattern, "{")+strings.Count(pattern, ",") > maxAlternatives:
		return cty.NilVal, funcs.TooLarge
	}
	folder := &paidFolder{FS: host.Folder(), host: host}
	matches, err := doublestar.Glob(folder, pattern)
	var names []cty.Value
	for _, match := range matches {
		if info, err := folder.Stat(match); err == nil && info.Mode().IsRegular() {
			name, _ := filepath.Rel(base, match) // both start in the folder
			names = append(names, cty.StringVal(filepath.ToSlash(name)))
		}
	}
	switch {
	case folder.trouble != nil:
		return cty.NilVal, folder.trouble
	case len(names) == 0:
		return cty.SetValEmpty(cty.String), err
	}
	return cty.SetVal(names), err
}

// paidFolder pays for each look at a folder, and remembers a refusal, which matching would pass over.
type paidFolder struct {
	fs.FS
	host    funcs.Host
	trouble error
}

func (p *paidFolder) Stat(name string) (fs.FileInfo, error) {
	if !p.affords(1) {
		return nil, p.trouble
	}
	info, err := fs.Stat(p.FS, name)
	p.note(err)
	return info, err
}

func (p *paidFolder) ReadDir(name string) ([]fs.DirEntry, error) {
	// Opening a pipe would wait for ever.
	if info, err := p.Stat(name); err != nil || !info.IsDir() {
		return nil, err
	}
	entries, err := fs.ReadDir(p.FS, name)
	if p.note(err); !p.affords(1 + len(entries)/8) {
		return nil, p.trouble
	}
	return entries, err
}

func (p *paidFolder) affords(looks int) bool {
	if p.trouble == nil && !p.host.Spend(looks*funcs.FileSteps) {
		p.trouble = funcs.TooLarge
	}
	return p.trouble == nil
}

func (p *paidFolder) note(err error) {
	if err != nil && p.trouble == nil && !errors.Is(err, fs.ErrNotExist) {
		p.trouble = funcs.Unreadable
	}
}
