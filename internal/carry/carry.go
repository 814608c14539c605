// Package carry finds the files that a generated program reads, so that they go where its code goes.
package carry

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"formwork/internal/codegen/source"
	"formwork/internal/english"
	"formwork/internal/model"
	"formwork/internal/secrets"
)

// Bounds on what goes with one program.
const (
	MaxBytes = 100 << 20
	MaxFiles = 10_000
	// maxVisits also counts what is passed over, and maxLinks is for one path.
	maxVisits = 5 * MaxFiles
	maxLinks  = 16
	// maxAlternatives bounds the braces and commas of a pattern, since the work of matching multiplies with them.
	maxAlternatives = 24
)

// MaxShown is the size up to which a page shows a carried file.
const MaxShown = 256 << 10

// Options say where the files come from.
type Options struct {
	// Folder is the project's, or nil when that is not at hand.
	Folder fs.FS
	// ForDisplay leaves unread each file that is too large to show.
	ForDisplay bool
}

type carrier struct {
	Options
	// generated and carried hold names in lower case, as some disks do not tell the others apart.
	generated map[string]bool
	carried   map[string]string
	files     []source.File
	bytes     int64
	visits    int
	// pattern picks among the files below start, the folder that is being read.
	start, pattern string
}

var (
	errOutside  = errors.New("it lies outside the project's folder")
	errLink     = errors.New("a link leads out of the project's folder")
	errNoFolder = errors.New("Formwork does not have the project's folder") //nolint:staticcheck // it starts with a name
	errMissing  = errors.New("the project's folder has no such file")
	errTooLarge = fmt.Errorf("at most %d MB and %d files go with the code", MaxBytes>>20, MaxFiles)
	errTaken    = errors.New("another file of the code has its name")
	errNoFile   = errors.New("it is no plain file")
)

// Files returns those that a result's code reads, with a diagnostic for each that does not go with it.
func Files(code source.Result, options Options) (files []source.File, diagnostics []model.Diagnostic) {
	c := &carrier{Options: options, generated: map[string]bool{source.ManifestName: true}, carried: map[string]string{}}
	for _, file := range code.Files {
		c.generated[strings.ToLower(file.Name)] = true
	}
	done := map[[2]string]bool{}
	for _, read := range code.Reads {
		key := [2]string{read.Name, read.Pattern}
		if done[key] {
			continue
		}
		before := len(c.files)
		passedOver, err := c.read(read)
		switch done[key] = !read.MayBeMissing || !errors.Is(err, errMissing); {
		case !done[key]:
		case errors.Is(err, errTaken):
			diagnostics = append(diagnostics, model.Errorf(read.Path, "%s does not go with the code, because %v. Rename it.", read.Name, err))
		case errors.Is(err, errOutside):
			diagnostics = append(diagnostics, model.Warningf(read.Path, "%s does not go with the code, because %v. See that it is there when you deploy, or move it inside.", read.Name, err))
		case err != nil:
			c.takeBack(before)
			diagnostics = append(diagnostics, model.Warningf(read.Path, "%s does not go with the code, because %v. Put it beside the code before you deploy.", read.Name, err))
		case len(passedOver) > 0:
			diagnostics = append(diagnostics, model.Warningf(read.Path, "The folder %s goes with the code, but without %s. Copy those that the deployment needs.", read.Name, shortened(passedOver)))
		case len(c.files) == before+1 && c.files[before].IsSecret:
			diagnostics = append(diagnostics, model.Warningf(read.Path, "%s goes with the code, and may hold a secret. The .gitignore names it.", read.Name))
		}
	}
	slices.SortFunc(c.files, func(a, b source.File) int { return strings.Compare(a.Name, b.Name) })
	return c.files, diagnostics
}

// maxNamed is how many files a message names.
const maxNamed = 5

func shortened(names []string) string {
	if len(names) > maxNamed {
		names = append(names[:maxNamed:maxNamed], english.Count(len(names)-maxNamed, "other"))
	}
	return english.Series(names, "and")
}

// takeBack drops the start of a folder that does not fit, which would pass for all of it.
func (c *carrier) takeBack(count int) {
	for _, file := range c.files[count:] {
		c.bytes -= file.Size
		delete(c.carried, strings.ToLower(file.Name))
	}
	c.files = c.files[:count]
}

// read carries a file, or a folder less what it returns.
func (c *carrier) read(read source.Read) (passedOver []string, err error) {
	name, pattern := read.Name, read.Pattern
	if pattern != "" {
		// A pattern's fixed start may lead anywhere.
		start, rest := doublestar.SplitPattern(path.Clean(pattern))
		if name, pattern = path.Join(name, start), rest; strings.Count(rest, "{")+strings.Count(rest, ",") > maxAlternatives {
			pattern = "**"
		}
	}
	if !model.IsPlainPath(name) || strings.HasPrefix(name, "~") || len(name) > 1 && name[1] == ':' {
		return nil, errOutside
	} else if c.Folder == nil {
		return nil, errNoFolder
	}
	target, info, err := c.follow(name)
	if err != nil {
		return nil, err
	} else if info.IsDir() && pattern != "" {
		c.start, c.pattern = name, pattern
		return c.folder(name, []string{target})
	}
	file, err := c.file(name, target, info)
	if err == nil {
		err = c.add(file)
	}
	return nil, err
}

// follow returns the path with no link in it. The folder may be part of a larger one that would let a link leave it.
func (c *carrier) follow(name string) (target string, info fs.FileInfo, err error) {
	target, rest, links := ".", strings.Split(name, "/"), 0
	for ; len(rest) > 0; rest = rest[1:] {
		next := path.Join(target, rest[0])
		if !fs.ValidPath(next) {
			return "", nil, errLink
		}
		if info, err = fs.Lstat(c.Folder, next); err != nil {
			return "", nil, describe(err)
		} else if info.Mode()&fs.ModeSymlink == 0 {
			target = next
			continue
		}
		way, err := fs.ReadLink(c.Folder, next)
		if links++; err != nil || links > maxLinks || path.IsAbs(way) || strings.ContainsAny(way, `:\`) {
			return "", nil, errLink
		}
		rest = slices.Concat(rest[:1], strings.Split(way, "/"), rest[1:])
	}
	return target, info, nil
}

// describe drops the path from an error, since the message has that already.
func describe(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return errMissing
	} else if failed, hasPath := errors.AsType[*fs.PathError](err); hasPath {
		err = failed.Err
	}
	return fmt.Errorf("it cannot be read (%w)", err)
}

// folder carries what is in the last of the folders that lead to it, under a name.
func (c *carrier) folder(name string, way []string) (passedOver []string, err error) {
	entries, err := fs.ReadDir(c.Folder, way[len(way)-1])
	if err != nil {
		return nil, describe(err)
	} else if c.visits += len(entries); c.visits > maxVisits {
		return nil, errTooLarge
	}
	// An earlier `generate --out` may have written into the project's folder.
	if len(way) > 1 && slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == source.ManifestName }) {
		return nil, nil
	}
	for _, entry := range entries {
		inner, err := c.entry(path.Join(name, entry.Name()), path.Join(way[len(way)-1], entry.Name()), way)
		if errors.Is(err, errTooLarge) {
			return nil, err
		} else if err != nil {
			inner = []string{fmt.Sprintf("%s (%v)", path.Join(name, entry.Name()), err)}
		}
		passedOver = append(passedOver, inner...)
	}
	return passedOver, nil
}

var errSecret = errors.New("it may hold secrets")

func (c *carrier) entry(name, at string, way []string) (passedOver []string, err error) {
	target, info, err := c.follow(at)
	switch {
	case !c.isWanted(name, err == nil && info.IsDir()):
		return nil, nil
	case err != nil:
		return nil, err
	case secrets.IsSecretFile(name) || secrets.IsSecretFile(target):
		return nil, errSecret
	case !model.IsPlainPath(name):
		return nil, errors.New("not every disk can hold its name")
	case info.IsDir() && slices.Contains(way, target):
		return nil, errors.New("a link leads in a circle")
	case info.IsDir():
		return c.folder(name, append(slices.Clip(way), target))
	}
	file, err := c.file(name, target, info)
	if err != nil {
		return nil, err
	} else if file.IsSecret {
		return nil, errSecret
	}
	return nil, c.add(file)
}

// isWanted reports whether the pattern takes a file, or may take one inside a folder.
func (c *carrier) isWanted(name string, isFolder bool) bool {
	below := model.Below(c.start, name)
	if isFolder {
		return strings.Contains(c.pattern, "**") || strings.Count(below, "/") < strings.Count(c.pattern, "/")
	}
	matches, _ := doublestar.Match(c.pattern, below) // a malformed pattern takes none
	return matches
}

func (c *carrier) file(name, target string, info fs.FileInfo) (source.File, error) {
	file := source.File{Name: name, Mode: info.Mode().Perm(), Size: info.Size(), IsCarried: true, IsSecret: secrets.IsSecretFile(name) || secrets.IsSecretFile(target)}
	switch {
	case !info.Mode().IsRegular(): // opening a pipe would wait for ever
		return file, errNoFile
	case c.carried[strings.ToLower(name)] == name:
		return file, nil
	case c.bytes+file.Size > MaxBytes || len(c.files) >= MaxFiles:
		return file, errTooLarge
	case c.ForDisplay && file.Size > MaxShown:
		return file, nil
	}
	opened, err := c.Folder.Open(target)
	if err != nil {
		return file, describe(err)
	}
	defer func() { _ = opened.Close() }() // it was only read
	var text strings.Builder
	if size, err := io.Copy(&text, io.LimitReader(opened, file.Size+1)); err != nil {
		return file, describe(err)
	} else if size != file.Size {
		return file, errors.New("it changed while it was read")
	}
	file.Text = text.String()
	file.IsSecret = file.IsSecret || secrets.HoldsPrivateKey(file.Text)
	return file, nil
}

func (c *carrier) add(file source.File) error {
	key := strings.ToLower(file.Name)
	if c.carried[key] == file.Name {
		return nil
	}
	for generated := range c.generated {
		if generated == key || strings.HasPrefix(generated, key+"/") || strings.HasPrefix(key, generated+"/") {
			return errTaken
		}
	}
	if c.carried[key] != "" {
		return errTaken
	}
	c.carried[key], c.files, c.bytes = file.Name, append(c.files, file), c.bytes+file.Size
	return nil
}
