package realcode

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"formwork/conformance/realcode/mock"
	"formwork/conformance/realcode/source"
	"formwork/conformance/toolbox"
)

// Folder is a folder of Terraform code in a repository.
type Folder struct {
	// Name is its path from the folder of repositories, and starts with Repository.
	Name, Repository string
	// IsSample is false in a repository that is itself a module, with code at its top.
	IsSample  bool
	root, dir string
}

// Dir is where the folder is on the disk.
func (f Folder) Dir() string { return f.dir }

// Copy makes a copy under scratch, with links to the rest of the repository around it.
func (f Folder) Copy(scratch string) (Folder, error) {
	dir := mock.Likeness(scratch, f.root, f.dir)
	if err := mock.Surround(scratch, f.root, f.dir); err != nil {
		return f, err
	}
	// Formwork follows no link out of a folder, so the folder's own files are real ones.
	if err := os.RemoveAll(dir); err != nil {
		return f, err
	}
	err := os.CopyFS(dir, os.DirFS(f.dir))
	f.root, f.dir = scratch, dir
	return f, err
}

// Candidate returns the folder's code, or why it is not eligible whatever OpenTofu says.
func (f Folder) Candidate() (original *source.Module, reason string) {
	original, unreadable := source.Read(f.dir)
	if unreadable != nil {
		return nil, unreadable.Error()
	}
	switch resources := original.All("resource"); {
	case len(resources) == 0:
		return nil, "it has no resource"
	case len(original.All("module")) > 0:
		return nil, "it has a module call"
	case slices.ContainsFunc(resources, func(r source.Item) bool { return r.Field("provisioner") != nil }):
		return nil, "it has a provisioner"
	}
	return original, ""
}

// At returns any folder of code, as if the least that holds its local modules were its repository.
func At(name, dir string) (Folder, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return Folder{}, err
	}
	code, err := source.Read(dir)
	if err != nil {
		return Folder{}, err
	}
	folder := Folder{Name: name, root: dir, dir: dir}
	tree, _ := code.Tree() // whoever runs the code reports a module that is missing
	for _, module := range tree {
		for folder.root != filepath.Dir(folder.root) && !strings.HasPrefix(module.Dir+"/", folder.root+"/") {
			folder.root = filepath.Dir(folder.root)
		}
	}
	return folder, nil
}

// Find lists the folders of code in the repositories that dir holds.
func Find(dir string) (folders []Folder, err error) {
	if dir, err = filepath.Abs(dir); err != nil {
		return nil, err
	}
	seen := map[string]bool{}
	err = fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		name := filepath.Dir(path)
		switch {
		case err != nil || path == ".":
			return err
		case entry.IsDir() && (entry.Name() == ".git" || entry.Name() == ".terraform"):
			return fs.SkipDir
		case !entry.IsDir() && name != "." && !seen[name] && source.IsRead(entry.Name()) && !strings.Contains(entry.Name(), ".tfvars"):
			seen[name] = true
			repository, _, _ := strings.Cut(name, "/")
			folders = append(folders, Folder{Name: name, Repository: repository, root: filepath.Join(dir, repository), dir: filepath.Join(dir, name)})
		}
		return nil
	})
	for i, folder := range folders {
		folders[i].IsSample = !seen[folder.Repository]
	}
	return folders, err
}

// Shuffled orders folders by a digest of the seed and their names, so that adding one does not reorder the rest.
func Shuffled(folders []Folder, seed int) []Folder {
	rank := func(f Folder) string { return toolbox.Key(fmt.Sprint(seed), f.Name) }
	return slices.SortedFunc(slices.Values(folders), func(a, b Folder) int { return strings.Compare(rank(a), rank(b)) })
}
