package catalog

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"formwork/internal/model"
)

// Remove takes an added package, provider, module, rule file or recipe file out of the catalog, and says what it
// removed. Where two share a name, `pulumi:`, `terraform:`, `module:`, `rules:` or `recipes:` before it picks one.
func (c *Catalog) Remove(name string) (string, error) {
	// It reads no file, so that a damaged one can be removed.
	files, err := c.listFiles()
	if err != nil {
		return "", err
	}
	wanted := name
	if address, isProvider := strings.CutPrefix(name, providerKey); isProvider {
		wanted = providerKey + address[strings.LastIndexByte(address, '/')+1:]
	}
	var labels []string
	var found fileStamp
	for _, file := range files {
		label := file.label()
		if label != "" && slices.Contains([]string{label, model.TokenName(label), strings.TrimSuffix(file.name, filepath.Ext(file.name))}, wanted) {
			found, labels = file, append(labels, label)
		}
	}
	switch all := c.Added(); {
	case len(labels) > 1:
		return "", fmt.Errorf("%q could be %s; say which", name, model.Series(labels, "or"))
	case len(all) == 0:
		return "", errors.New("nothing was added to this catalog, and only that can be removed")
	case len(labels) == 0:
		return "", fmt.Errorf("%q was not added to this catalog, and only that can be removed: %s", name, model.Series(all, "and"))
	}
	return labels[0], errors.Join(os.Remove(found.in(c.dir)), os.RemoveAll(found.in(c.dir)+originExtension))
}

// Added lists the names that Remove takes.
func (c *Catalog) Added() []string {
	files, _ := c.listFiles() // a folder that cannot be read has nothing to remove
	var labels []string
	for _, file := range files {
		if label := file.label(); label != "" {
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
