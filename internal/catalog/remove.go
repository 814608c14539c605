package catalog

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"formwork/internal/english"
	"formwork/internal/model"
)

// Remove takes an added package, provider, module, rule file or recipe file out of the catalog, and says what it
// removed. Where two share a name, `pulumi:`, `terraform:`, `module:`, `rules:` or `recipes:` before it picks one.
// A module goes with all its versions, unless one follows its name, as in `network@1.2.0`.
func (c *Catalog) Remove(name string) (string, error) {
	// It needs no file to be readable, so that a damaged one can be removed.
	files, err := c.listFiles()
	if err != nil {
		return "", err
	}
	wanted := name
	if address, isProvider := strings.CutPrefix(name, providerKey); isProvider {
		wanted = providerKey + address[strings.LastIndexByte(address, '/')+1:]
	}
	wanted, version, hasVersion := strings.Cut(wanted, model.VersionMark)
	var labels, removed []string
	var found []fileStamp
	for _, file := range files {
		label, stem, asked := file.label(), strings.TrimSuffix(file.name, filepath.Ext(file.name)), wanted
		if file.folder != modulesFolder && hasVersion {
			asked = name
		} else if file.folder == modulesFolder {
			if label, stem = model.TypeInKey(label), strings.Split(stem, model.VersionMark)[0]; hasVersion && !sameVersion(c.versionIn(file), version) {
				continue
			}
		}
		if label != "" && slices.Contains([]string{label, model.TokenName(label), stem}, asked) {
			found, labels, removed = append(found, file), append(labels, label), append(removed, c.nameOf(file))
		}
	}
	slices.Sort(labels)
	labels = slices.Compact(labels)
	switch all := c.Added(); {
	case len(labels) > 1:
		return "", fmt.Errorf("%q could be %s; say which", name, english.Series(labels, "or"))
	case len(all) == 0:
		return "", errors.New("nothing was added to this catalog, and only that can be removed")
	case len(labels) == 0:
		return "", fmt.Errorf("%q was not added to this catalog, and only that can be removed: %s", name, english.Series(all, "and"))
	}
	for _, file := range found {
		err = errors.Join(err, os.Remove(file.in(c.dir)), os.RemoveAll(file.in(c.dir)+originExtension))
	}
	return english.Series(removed, "and"), err
}

// versionIn returns the version of the module in a file. An earlier release's file does not have it in its name.
func (c *Catalog) versionIn(file fileStamp) string {
	if _, escaped, isNamed := strings.Cut(strings.TrimSuffix(file.name, moduleExtension), model.VersionMark); isNamed {
		version, _ := url.QueryUnescape(escaped) // no version is in a name that Formwork did not give
		return version
	} else if stored, err := readStoredModule(file.in(c.dir)); err == nil {
		return stored.Version
	}
	return ""
}

// nameOf is a file's label, with a module's version.
func (c *Catalog) nameOf(file fileStamp) string {
	if label := file.label(); label == "" || file.folder != modulesFolder {
		return label
	}
	return withVersion(model.TypeInKey(file.label()), c.versionIn(file))
}

func withVersion(typeName, version string) string {
	return strings.TrimSuffix(typeName+model.VersionMark+version, model.VersionMark)
}

// Added lists the names that Remove takes.
func (c *Catalog) Added() []string {
	files, _ := c.listFiles() // a folder that cannot be read has nothing to remove
	var labels []string
	for _, file := range files {
		if label := c.nameOf(file); label != "" {
			labels = append(labels, label)
		}
	}
	return labels
}

// label is what people call the file's content. It is empty for a file that the catalog does not read.
func (f fileStamp) label() string {
	extension := filepath.Ext(f.name)
	switch name := strings.TrimSuffix(f.name, extension); {
	case (f.folder == pulumiFolder || f.folder == terraformFolder) && extension == archiveExtension:
		return f.folder + ":" + name
	case f.folder == modulesFolder && extension == moduleExtension:
		return model.ModulePrefix + name
	case (f.folder == rulesFolder || f.folder == recipesFolder) && slices.Contains(yamlExtensions, extension):
		return f.folder + ":" + f.name
	}
	return ""
}
