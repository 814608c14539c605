// Package symlinks follows the symbolic links of a download without making any, since Windows lets few users do that.
package symlinks

import (
	"errors"
	"io/fs"
	"path"
	"strings"
)

// Targets holds where each link points, by its path in the download. On disk a plain file stands in its place.
type Targets map[string]string

// In returns the download's files with the links in their places. No link leads out of them.
func (t Targets) In(files fs.FS) fs.FS { return linked{files, t} }

type linked struct {
	files   fs.FS
	targets Targets
}

// maxHops is how many links Linux follows in one path.
const maxHops = 40

var (
	errEscapes = errors.New("a link escapes from the download")
	errCircle  = errors.New("links lead in a circle")
)

// resolve returns the path without links that a name leads to.
func (l linked) resolve(name string) (string, error) {
	if !fs.ValidPath(name) {
		return "", &fs.PathError{Op: "open", Path: name, Err: fs.ErrInvalid}
	}
	resolved, rest := ".", name
	for hops := 0; rest != ""; {
		var step string
		step, rest, _ = strings.Cut(rest, "/")
		next := path.Join(resolved, step)
		switch target, isLink := l.targets[next]; {
		case !fs.ValidPath(next), path.IsAbs(target):
			return "", &fs.PathError{Op: "open", Path: name, Err: errEscapes}
		case !isLink:
			resolved = next
		case hops == maxHops:
			return "", &fs.PathError{Op: "open", Path: name, Err: errCircle}
		default:
			rest = target + "/" + rest
			hops++
		}
	}
	return resolved, nil
}

func (l linked) Open(name string) (fs.File, error) {
	resolved, err := l.resolve(name)
	if err != nil {
		return nil, err
	}
	return l.files.Open(resolved)
}

// itself is resolve for all but the last step of a name.
func (l linked) itself(name string) (string, error) {
	folder, err := l.resolve(path.Dir(name))
	return path.Join(folder, path.Base(name)), err
}

func (l linked) ReadLink(name string) (string, error) {
	itself, err := l.itself(name)
	if target, isLink := l.targets[itself]; isLink || err != nil {
		return target, err
	}
	return "", &fs.PathError{Op: "readlink", Path: name, Err: fs.ErrInvalid}
}

func (l linked) Lstat(name string) (fs.FileInfo, error) {
	itself, err := l.itself(name)
	if err != nil {
		return nil, err
	}
	info, err := fs.Stat(l.files, itself)
	if _, isLink := l.targets[itself]; isLink && err == nil {
		return linkInfo{info}, nil
	}
	return info, err
}

type linkInfo struct{ fs.FileInfo }

func (i linkInfo) Mode() fs.FileMode { return i.FileInfo.Mode() | fs.ModeSymlink }
