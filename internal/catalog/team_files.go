package catalog

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// originExtension ends the name of the file that says where a rule file or a recipe file was added from.
const originExtension = ".origin"

// ErrNameTaken refuses a rule file or a recipe file that would take the place of an unrelated one.
var ErrNameTaken = errors.New("the catalog has another file of this name")

// storeTeamFile stores a rule file or a recipe file. Such files often share a name, so only one from the same path replaces another unasked.
func (c *Catalog) storeTeamFile(folder, path string, text []byte, size string, options AddOptions) (string, error) {
	name := storedName(cmp.Or(options.Name, filepath.Base(path)))
	if strings.ContainsAny(options.Name, `/\`) || strings.HasPrefix(options.Name, ".") {
		return "", fmt.Errorf("%q is not a plain name for a file", options.Name)
	}
	origin, stored := originOf(path), filepath.Join(c.dir, folder, name)
	added := fmt.Sprintf("%s (%s)", name, size)
	switch earlier, err := readText(stored); {
	case errors.Is(err, fs.ErrNotExist):
	case err == nil && bytes.Equal(earlier, text):
		origin = cmp.Or(storedOrigin(stored), origin)
	case options.Replace, origin != "" && origin == storedOrigin(stored):
		added += ", in place of the earlier one"
	case storedOrigin(stored) != "":
		return "", fmt.Errorf("%w, %s from %s", ErrNameTaken, name, storedOrigin(stored))
	default:
		return "", fmt.Errorf("%w, %s", ErrNameTaken, name)
	}
	if err := c.store(folder, name, bytes.NewReader(text)); err != nil {
		return "", err
	}
	return added, c.store(folder, name+originExtension, strings.NewReader(origin+"\n"))
}

// originOf returns "" for a pipe, whose path says nothing about what comes through it.
func originOf(path string) string {
	absolute, err := filepath.Abs(path)
	if info, unseen := os.Stat(path); err != nil || unseen != nil || !info.Mode().IsRegular() || absolute == "/dev/stdin" {
		return ""
	}
	return absolute
}

func storedOrigin(stored string) string {
	origin, _ := os.ReadFile(stored + originExtension) // earlier releases wrote none
	return strings.TrimSuffix(string(origin), "\n")
}

// storedName is one that the catalog does not pass over as hidden or as another kind of file.
func storedName(name string) string {
	if name = strings.TrimLeft(name, "."); !slices.Contains(yamlExtensions, filepath.Ext(name)) {
		name += yamlExtensions[0]
	}
	return name
}
