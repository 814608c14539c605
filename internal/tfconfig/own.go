package tfconfig

import (
	"cmp"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"formwork/internal/model"
	"formwork/internal/textfile"
)

// Own returns the folder of a project's own files that is open. Children outside those files are not at hand.
func Own(files *model.OwnFiles) Folder { return ownFolder{files, files.Folder} }

// ChosenValues returns the optional variables file that is in force for the open folder, if one is, as Load takes it.
func ChosenValues(files *model.OwnFiles) []File {
	if chosen := files.Chosen(files.Folder); chosen != nil {
		return []File{{Name: model.Below(files.Folder, chosen.Name), Data: []byte(chosen.Text)}}
	}
	return nil
}

type ownFolder struct {
	own  *model.OwnFiles
	name string
}

func (f ownFolder) ID() string { return f.name }

func (f ownFolder) Files() (files []File, _ error) {
	for _, file := range f.own.In(f.name) {
		if name := path.Base(file.Name); Reads(name) {
			files = append(files, File{Name: name, Data: []byte(file.Text)})
		}
	}
	return files, nil
}

func (f ownFolder) Child(source string) (Folder, error) {
	if name := childOf(f.name, source); len(f.own.In(name)) > 0 {
		return ownFolder{f.own, name}, nil
	}
	return nil, nil
}

func childOf(folder, source string) string {
	return path.Join(folder, strings.ReplaceAll(source, `\`, "/"))
}

// OwnFile returns a file as a project holds it. That is text, so UTF-16 becomes UTF-8.
func OwnFile(name string, data []byte) (model.OwnFile, error) {
	if utf8.Valid(data) {
		return model.OwnFile{Name: name, Text: string(data)}, nil
	}
	text, err := textfile.Decode(data)
	return model.OwnFile{Name: name, Text: string(text)}, err
}

// each visits the module and the local ones below it, as far as they lie inside the top of the tree.
func (m *Module) each(folder string, seen map[string]bool, visit func(folder string, module *Module)) {
	if m == nil || seen[folder] || !fs.ValidPath(folder) || len(seen) > maxModules {
		return
	}
	seen[folder] = true
	visit(folder, m)
	for _, source := range slices.Sorted(maps.Keys(m.Children)) {
		m.Children[source].Module.each(childOf(folder, source), seen, visit)
	}
}

// Folders lists the module's own folder in a tree, and those of the local modules below it.
func (m *Module) Folders(own string) (folders []string) {
	m.each(own, map[string]bool{}, func(folder string, _ *Module) { folders = append(folders, folder) })
	return folders
}

// OwnFiles returns the module's files, with those of the local modules that lie inside its folder.
func (m *Module) OwnFiles() *model.OwnFiles {
	own := &model.OwnFiles{Language: model.HCLSource, Folder: "."}
	m.each(own.Folder, map[string]bool{}, func(folder string, module *Module) {
		for _, given := range module.Given {
			// Only a file that Terraform does not read can be other than text.
			if file, err := OwnFile(path.Join(folder, given.Name), given.Data); err == nil {
				own.Files = append(own.Files, file)
			}
		}
	})
	slices.SortFunc(own.Files, func(a, b model.OwnFile) int { return cmp.Compare(a.Name, b.Name) })
	return own
}

// InTree reports whether Terraform could read a file of a tree of modules, by its path. Its own downloads do not count.
func InTree(name string) bool {
	return model.IsPlainPath(name) && Holds(path.Base(name)) && !slices.ContainsFunc(strings.Split(path.Dir(name), "/"), IsSkipped)
}

// FolderFinder is model.OwnFiles.FolderFinder for files that are named by their paths in a tree.
func FolderFinder(files []File) func(name string) string {
	named := &model.OwnFiles{}
	for _, file := range files {
		named.Files = append(named.Files, model.OwnFile{Name: file.Name})
	}
	return named.FolderFinder()
}

// Bounds on one module's optional variables files, which must not keep it from opening.
const (
	maxOptionalFiles = model.MaxOwnFiles / 5
	maxOptionalSize  = model.MaxTreeSize
)

// WithoutStrayValues drops the optional variables files that cannot be used: those that belong to no module, those that
// are not text (such as encrypted ones), and those past the bounds. The files are named by their paths in a tree.
func WithoutStrayValues(files []File) []File {
	isModule := map[string]bool{}
	for _, file := range files {
		isModule[path.Dir(file.Name)] = isModule[path.Dir(file.Name)] || IsConfiguration(path.Base(file.Name))
	}
	folderOf, counts, sizes := FolderFinder(files), map[string]int{}, map[string]int{}
	files = slices.SortedStableFunc(slices.Values(files), func(a, b File) int { return cmp.Compare(a.Name, b.Name) })
	return slices.DeleteFunc(files, func(file File) bool {
		folder := folderOf(file.Name)
		if !(model.OwnFile{Name: file.Name}).IsOptional(folder) {
			return false
		}
		isPastBounds := counts[folder] == maxOptionalFiles || sizes[folder]+len(file.Data) > maxOptionalSize
		if _, err := textfile.Decode(file.Data); err != nil || !isModule[folder] || isPastBounds {
			return true
		}
		counts[folder], sizes[folder] = counts[folder]+1, sizes[folder]+len(file.Data)
		return false
	})
}

// IsSkipped reports whether a folder of that name holds a tool's files, as .terraform does, and so is not searched for modules.
func IsSkipped(folder string) bool {
	return folder != "." && strings.HasPrefix(folder, ".") || folder == "node_modules" || folder == "__MACOSX"
}

// TopFolder returns the folder of a tree to open first: the highest with configuration, and a root module before a shared one.
func TopFolder(files []model.OwnFile) (folder string, found bool) {
	rank := func(folder string) int {
		if folder == "." {
			return -1
		} else if slices.Contains(strings.Split(folder, "/"), "modules") {
			return strings.Count(folder, "/") + maxDepth
		}
		return strings.Count(folder, "/")
	}
	for _, file := range files {
		if dir := path.Dir(file.Name); IsConfiguration(path.Base(file.Name)) && (!found || rank(dir) < rank(folder)) {
			folder, found = dir, true
		}
	}
	return folder, found
}
