package catalog

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"formwork/internal/english"
	"formwork/internal/model"
	"formwork/internal/modulesource"
	"formwork/internal/tfconfig"
)

// ModuleOptions are the choices in adding modules.
type ModuleOptions struct {
	// Name is that of the module at the top, in place of its folder's.
	Name string
	// Source and Version are what calls name. For a registry's module, Version is also the constraint that picks it.
	Source, Version string
	// Recursive also adds the modules below a folder that is one itself.
	Recursive bool
	// Replace lets a module take the place of all versions of a namesake from another source.
	Replace bool
	// Progress, if set, is told of each download.
	Progress func(string)
}

func (o ModuleOptions) progress(step string) {
	if o.Progress != nil {
		o.Progress(step)
	}
}

// AddModules puts the Terraform module in a folder, at a Git address or in a registry into the catalog, and says what it added.
// Where that is a folder of modules it adds each, and those that are refused do not stop the others.
func (c *Catalog) AddModules(ctx context.Context, source string, options ModuleOptions) (added []string, refused []error, err error) {
	if c.dir == "" {
		return nil, nil, errNoFolder
	}
	err = withOrigin(ctx, source, options, func(origin moduleOrigin) error {
		folders, err := moduleFolders(origin.folder, options.Recursive)
		if err != nil {
			return origin.placed(".", err)
		} else if options.Name != "" && folders[0] != "." {
			return origin.placed(".", fmt.Errorf("--name goes with one module, and this has no .tf or .tofu file but modules below it, such as %s", folders[0]))
		}
		isAlone, names := slices.Equal(folders, []string{"."}), map[string][]string{}
		nameOf := func(folder string) string {
			if folder == "." {
				return cmp.Or(options.Name, origin.name)
			}
			return path.Base(folder)
		}
		for _, folder := range folders {
			// Some file systems take names that differ in case for one.
			names[strings.ToLower(nameOf(folder))] = append(names[strings.ToLower(nameOf(folder))], folder)
		}
		for _, folder := range folders {
			var report string
			if namesakes := names[strings.ToLower(nameOf(folder))]; len(namesakes) > 1 {
				err = fmt.Errorf("the folders %s would have the same name, %s; add each by itself with --name", english.Series(namesakes, "and"), nameOf(folder))
			} else {
				report, err = c.addModule(origin, folder, nameOf(folder), options, isAlone)
			}
			switch {
			case err == nil:
				added = append(added, report)
			case isAlone:
				return origin.placed(folder, err)
			default:
				refused = append(refused, origin.placed(folder, err))
			}
		}
		return nil
	})
	return added, refused, err
}

// notPublished lists the folders whose Terraform shows or tries modules, or is other people's.
var notPublished = []string{"example", "examples", "test", "tests", "testdata", "node_modules"}

// moduleFolders lists the folders that hold a module. With none it gives the top, whose reading then says what is missing.
func moduleFolders(top fs.FS, isRecursive bool) (folders []string, _ error) {
	err := fs.WalkDir(top, ".", func(folder string, entry fs.DirEntry, err error) error {
		switch {
		case folder == "." && err != nil:
			return err
		case !entry.IsDir():
			return nil
		case folder != "." && (strings.HasPrefix(entry.Name(), ".") || slices.Contains(notPublished, entry.Name())):
			return fs.SkipDir
		}
		// A folder that cannot be read is listed, so that it is reported like any bad module.
		files, unread := fs.ReadDir(top, folder)
		if unread == nil && !slices.ContainsFunc(files, func(file fs.DirEntry) bool { return !file.IsDir() && tfconfig.IsConfiguration(file.Name()) }) {
			return nil
		}
		if folders = append(folders, folder); unread != nil || !isRecursive {
			return fs.SkipDir
		}
		return nil
	})
	if len(folders) == 0 {
		folders = []string{"."}
	}
	return folders, err
}

func (c *Catalog) addModule(origin moduleOrigin, folder, name string, options ModuleOptions, isAlone bool) (string, error) {
	files, err := fs.Sub(origin.folder, folder)
	if err != nil {
		return "", err
	}
	from, given := callAddress{sourceBelow(origin.address.source, folder), origin.address.version}, callAddress{sourceBelow(options.Source, folder), options.Version}
	if origin.isPublished {
		given = from.overriddenBy(callAddress{source: given.source})
	}
	stored, schema, err := newStoredModule(files, name, from, given)
	if err != nil {
		return "", err
	}
	if err := c.refuseSecondName(stored); err != nil {
		return "", err
	} else if form := schema.Form(); form != nil && form.Repository != nil && isOnThisMachine(stored.Source) {
		options.progress(fmt.Sprintf("%s has no source, so proposed calls name %s. Give one in formwork.yaml or with --source.", schema.Type, model.DefaultModuleSource(name)))
	}
	note, err := c.storeModule(stored, options.Replace, isAlone)
	added := fmt.Sprintf("%s (%s, %s) from %s", withVersion(schema.Type, stored.Version), english.Count(len(schema.Properties), "input"), english.Count(len(schema.Outputs), "output"), from.source)
	if stored.Source != from.source {
		added += " as " + stored.Source
	}
	return added + note, err
}

// refuseSecondName keeps a registry's module under one name, since a call says only its source.
func (c *Catalog) refuseSecondName(stored *storedModule) error {
	if !modulesource.IsRegistry(stored.Source) {
		return nil
	}
	for _, other := range c.storedIn(func(string) bool { return true }) {
		if other.Name != stored.Name && sourceIdentity(other.Source) == sourceIdentity(stored.Source) {
			return fmt.Errorf("the catalog has %s as %s; add this with --name %s, or remove that first", stored.Source, model.ModulePrefix+other.Name, other.Name)
		}
	}
	return nil
}

// storedVersions reads what the catalog has under a module's name.
func (c *Catalog) storedVersions(name string) []*storedModule {
	return c.storedIn(func(file string) bool {
		return file == moduleFile(name, "") || strings.HasPrefix(file, name+model.VersionMark)
	})
}

// storedIn reads the wanted files of the modules' folder. It passes over a damaged one, which adding may replace.
func (c *Catalog) storedIn(isWanted func(file string) bool) (modules []*storedModule) {
	entries, _ := os.ReadDir(filepath.Join(c.dir, modulesFolder)) // storing says what is wrong with the folder
	for _, entry := range entries {
		if !isWanted(entry.Name()) {
			continue
		}
		if stored, err := readStoredModule(filepath.Join(c.dir, modulesFolder, entry.Name())); err == nil {
			modules = append(modules, stored)
		}
	}
	return modules
}

// isNamesakeOf reports whether two modules only share a name, as many folders do, and are not versions of one module.
// Versions that were added from two local paths count as one module, since each may be a checkout of its own.
func (m *storedModule) isNamesakeOf(other *storedModule) bool {
	if isOnThisMachine(m.Source) && isOnThisMachine(other.Source) && m.Version+other.Version != "" {
		return false
	}
	return sourceIdentity(m.Source) != sourceIdentity(other.Source)
}

// storeModule puts a module beside its other versions, and returns a note for the message that says so.
// A module of that name from another source is an error, unless replace is set. There is one exception: a module that
// is added alone replaces the catalog's only version of that name, if the two versions are the same.
func (c *Catalog) storeModule(stored *storedModule, replace, isAlone bool) (note string, _ error) {
	earlier, file := c.storedVersions(stored.Name), moduleFile(stored.Name, stored.Version)
	isSame := func(other *storedModule) bool { return sameVersion(other.Version, stored.Version) }
	var replaced []*storedModule
	for _, other := range earlier {
		stored.Serial = max(stored.Serial, other.Serial+1)
		mayReplace := replace || isAlone && len(earlier) == 1 && isSame(other)
		switch isNamesake := stored.isNamesakeOf(other); {
		case isNamesake && !mayReplace:
			return "", fmt.Errorf("the catalog's %s is from %s; add this one with --name to keep both, or with --replace", withVersion(model.ModulePrefix+other.Name, other.Version), other.Source)
		case isNamesake, isSame(other):
			if replaced = append(replaced, other); other.Source != stored.Source {
				note = ", in place of the one from " + other.Source
			}
			if isSame(other) {
				file = filepath.Base(other.path)
			}
		case filepath.Base(other.path) == moduleFile(stored.Name, stored.Version):
			// An earlier release named no file after its version.
			if err := os.Rename(other.path, filepath.Join(filepath.Dir(other.path), moduleFile(other.Name, other.Version))); err != nil {
				return "", err
			}
		}
	}
	content, err := json.Marshal(stored)
	if err == nil {
		err = c.store(modulesFolder, file, bytes.NewReader(content))
	}
	for _, other := range replaced {
		if err == nil && filepath.Base(other.path) != file {
			err = os.Remove(other.path)
		}
	}
	if all := slices.SortedFunc(slices.Values(c.storedVersions(stored.Name)), newestFirst); len(all) > 0 && !isSame(all[0]) {
		note += "; new calls get " + cmp.Or(all[0].Version, "the one with no version")
	}
	return note, err
}
