package outfolder

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"formwork/internal/codegen/source"
	"formwork/internal/english"
)

// change writes or removes one file.
type change struct {
	name, text string
	remove     bool
	// mode is set for a file that keeps that of the person's own, whatever the umask is.
	mode *fs.FileMode
	// old is what has the name now, or nil.
	old fs.FileInfo
}

// planner works out the changes without making any.
type planner struct {
	root    *os.Root
	options Options
	last    manifest
	changes []change
	// foreign lists the files among the changes that are not as Formwork left them, each with the reason.
	foreign []string
	// holdsGoodCode is true when a file is left from a run without errors.
	holdsGoodCode bool
}

// plan puts the manifest last, so that the next run can finish one that was killed.
func plan(root *os.Root, files []source.File, options Options) ([]change, error) {
	last, err := readManifest(root)
	if err != nil && (!options.Force || options.HasErrors) {
		return nil, fmt.Errorf("%s cannot be used, as %w; delete it, or give --force", ManifestName, err)
	}
	p := &planner{root: root, options: options, last: last}
	next := manifest{Version: manifestVersion, HadErrors: options.HasErrors, Files: map[string]string{}}
	for _, file := range files {
		if !isInside(file.Name) || next.Files[file.Name] != "" {
			return nil, fmt.Errorf("%q cannot be the name of a generated file", file.Name)
		}
		if file.IsStarter && p.isPersonsOwn(file.Name) {
			delete(last.Files, file.Name)
			continue
		}
		next.Files[file.Name] = checksum([]byte(file.Text))
		write := change{name: file.Name, text: file.Text}
		if file.IsCarried {
			write.mode = &file.Mode
		}
		if err := p.consider(write); err != nil {
			return nil, err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(last.Files)) {
		if next.Files[name] == "" && !p.isRespelled(name, files) {
			if err := p.consider(change{name: name, remove: true}); err != nil {
				return nil, err
			}
		}
	}
	switch {
	case options.HasErrors && (p.holdsGoodCode || len(p.foreign) > 0):
		return nil, errors.New("the project has errors, and would replace code that is there; fix them, or choose a new folder")
	case len(p.foreign) > 0 && !options.Force:
		return nil, fmt.Errorf("this would replace or remove %s; move them away, or give --force", english.Series(p.foreign, "and"))
	}
	record := change{name: ManifestName, text: next.text()}
	if record.old, err = p.lookUp(ManifestName); err != nil {
		return nil, err
	} else if record.old != nil && record.old.IsDir() {
		return nil, fmt.Errorf("%s is a folder, and a file belongs there", ManifestName)
	}
	return append(p.changes, record), nil
}

// isPersonsOwn reports whether something has the name that is not as Formwork wrote it.
func (p *planner) isPersonsOwn(name string) bool {
	info, err := p.root.Lstat(name)
	if err != nil || !info.Mode().IsRegular() {
		return err == nil
	}
	data, err := p.root.ReadFile(name)
	return err != nil || checksum(data) != p.last.Files[name]
}

// consider adds the change unless it is made already.
func (p *planner) consider(c change) (err error) {
	if c.old, err = p.lookUp(c.name); err != nil {
		return err
	}
	switch {
	case c.remove && (c.old == nil || c.old.IsDir()):
		return nil
	case c.old == nil:
		p.changes = append(p.changes, c)
		return nil
	case c.old.IsDir():
		return fmt.Errorf("%s is a folder, and a file belongs there", c.name)
	}
	found := ""
	if c.old.Mode().IsRegular() {
		data, err := p.root.ReadFile(c.name)
		if err != nil {
			return err
		}
		found = checksum(data)
	}
	written, isListed := p.last.Files[c.name]
	p.holdsGoodCode = p.holdsGoodCode || !isListed || !p.last.HadErrors
	switch {
	case !c.remove && found == checksum([]byte(c.text)):
		if c.mode == nil || *c.mode == c.old.Mode().Perm() {
			return nil
		}
	case !isListed:
		p.foreign = append(p.foreign, c.name+" (not written by Formwork)")
	case found == "" || found != written:
		p.foreign = append(p.foreign, c.name+" (changed since it was written)")
	}
	p.changes = append(p.changes, c)
	return nil
}

// lookUp returns what has the name, or nil. It fails for the input, and where the way leads through a link or a file.
func (p *planner) lookUp(name string) (info fs.FileInfo, err error) {
	way := ""
	for part := range strings.SplitSeq(name, "/") {
		if info != nil && !info.IsDir() {
			return nil, fmt.Errorf("%s is a file or a link, and a folder belongs there", way)
		}
		way = path.Join(way, part)
		if info, err = p.root.Lstat(way); errors.Is(err, fs.ErrNotExist) {
			return nil, nil
		} else if err != nil {
			return nil, err
		}
		if p.options.isInput(info) {
			return nil, fmt.Errorf("%s is what was read; choose another folder", way)
		}
	}
	return info, nil
}

// isRespelled reports whether an old name is one of the new files, on a disk that ignores case.
func (p *planner) isRespelled(name string, files []source.File) bool {
	return slices.ContainsFunc(files, func(file source.File) bool {
		if !strings.EqualFold(file.Name, name) {
			return false
		}
		old, _ := p.root.Lstat(name)
		respelled, _ := p.root.Lstat(file.Name)
		return os.SameFile(old, respelled)
	})
}
