package model

import (
	"cmp"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"
)

// OwnFiles are the person's files that a project was read from.
// When code is asked for in their language, it is these files with the edits made in place.
// A value of this type never changes: an edit makes a new one.
type OwnFiles struct {
	// Language is HCLSource or YAMLSource.
	Language string
	// Folder holds the module that the project's items are from. The top is ".".
	Folder string
	// Files are sorted by name.
	Files []OwnFile
	// Saved holds the version on disk of each file that differs there from its entry in Files.
	Saved []OwnFile
}

// MaxTreeSize is the size up to which a project holds all modules of a folder, and not only those that it calls.
const MaxTreeSize = 1 << 20

// MaxOwnFiles is the most files that a project holds.
const MaxOwnFiles = 1000

// OwnFile is a file as it was read, with its byte-order mark and line ends.
type OwnFile struct {
	// Name is a path with forward slashes.
	Name, Text string
	// Secrets are the texts in it that were found to be secret.
	Secrets []string
	// Kept lists the keys of the project's kept blocks that stand in it.
	Kept []string
	// Renamed holds the first name of each item that was renamed since the file was opened. The key is the item's KeyOf.
	Renamed map[string]string
	// InForce marks the optional variables file that is chosen for its module.
	InForce bool
	// IsAbsent marks an entry of Saved for a file that does not exist yet.
	IsAbsent bool
}

// Origin says where an item stands in the project's own files.
type Origin struct {
	// File is empty for a new item that goes where its kind lives.
	File string
	// Key is what KeyOf gave when the files were read. It is empty for a new item.
	Key string
	// CopyOf is the Key of the item that a new one was copied from.
	CopyOf string
	// ValueFile is the variables file that gave a variable its value, by its path from the module's folder.
	ValueFile string
}

// FileKey is the key of the setting that chooses a new item's file.
const FileKey = "file"

// KeyOf returns a key that is unique within a valid project: the item's section or type, a space, and its name.
func (p *Project) KeyOf(item Path) string {
	name, _ := p.Item(item)
	if !item.InResource() {
		return item.Section() + " " + *name
	} else if p.ResourceAt(item).IsModule() {
		return ModuleAddress + " " + *name
	}
	return p.ResourceAt(item).Type + " " + *name
}

// Name returns what the item was called in its file.
func (o Origin) Name() string {
	_, name, _ := strings.Cut(o.Key, " ")
	return name
}

// FirstName returns what an item was called when its files were opened, or "" for a new one.
func (p *Project) FirstName(item Path) string {
	origin := p.OriginOf(item)
	if p.Own != nil && p.Own.File(origin.File) != nil {
		return cmp.Or(p.Own.File(origin.File).Renamed[origin.Key], origin.Name())
	}
	return ""
}

// WithoutFiles returns the project as if it had been made in the form.
func (p *Project) WithoutFiles() *Project {
	project := p.Copy()
	project.Own = nil
	for _, item := range project.Items(Sections...) {
		*project.OriginOf(item) = Origin{}
	}
	return project
}

// FileOf returns the file that an item is in or will go in, or "" in a project with no files.
func (p *Project) FileOf(item Path) string {
	if p.Own == nil {
		return ""
	}
	if file := p.OriginOf(item).File; file != "" {
		return file
	}
	counts := map[string]int{}
	for _, other := range p.Items(item.Section()) {
		counts[p.OriginOf(other).File]++
		// A file with a resource of the same type beats every file without one.
		if item.InResource() && p.ResourceAt(other).Type == p.ResourceAt(item).Type {
			counts[p.OriginOf(other).File] += MaxItems
		}
	}
	rank := func(name string) int {
		switch base := path.Base(name); {
		case !item.InResource() && base == item.Section()+".tf":
			return 4 * MaxItems
		case base == "main.tf":
			return 2*counts[name] + 1
		}
		return 2 * counts[name]
	}
	return slices.MaxFunc(p.Own.Writable(), func(a, b string) int { return rank(a) - rank(b) })
}

// Writable lists the files that new items can go in. There is always one.
func (o *OwnFiles) Writable() (names []string) {
	for _, file := range o.In(o.Folder) {
		if o.Language == YAMLSource {
			return []string{o.Program().Name}
		}
		extension := path.Ext(file.Name)
		stem := strings.TrimSuffix(file.Name, extension)
		isRead := extension == ".tofu" || extension == ".tf" && o.File(stem+".tofu") == nil
		if isRead && !IsOverride(path.Base(stem)) {
			names = append(names, file.Name)
		}
	}
	if names == nil {
		return []string{path.Join(o.Folder, "main.tf")}
	}
	return names
}

// IsPlainPath reports whether a name is safe to write, zip or patch: it cannot lead out of its folder.
func IsPlainPath(name string) bool {
	return fs.ValidPath(name) && !strings.ContainsFunc(name, func(r rune) bool { return r == '\\' || unicode.IsControl(r) })
}

// IsOverride reports whether a file is one of Terraform's override files. The stem is its name without the extension.
func IsOverride(stem string) bool { return stem == "override" || strings.HasSuffix(stem, "_override") }

// Program returns the file of a Pulumi YAML program, which is the only one.
func (o *OwnFiles) Program() OwnFile { return o.Files[0] }

// File returns the file with that name, or nil.
func (o *OwnFiles) File(name string) *OwnFile { return fileNamed(o.Files, name) }

func fileNamed(files []OwnFile, name string) *OwnFile {
	if i := slices.IndexFunc(files, func(file OwnFile) bool { return file.Name == name }); i >= 0 {
		return &files[i]
	}
	return nil
}

// In returns the files directly in a folder.
func (o *OwnFiles) In(folder string) []OwnFile {
	return slices.DeleteFunc(slices.Clone(o.Files), func(file OwnFile) bool { return path.Dir(file.Name) != folder })
}

// First returns the open module's first file that is not a variables file. If all are, it returns the first of them.
func (o *OwnFiles) First() OwnFile {
	files := o.In(o.Folder)
	return files[max(slices.IndexFunc(files, func(file OwnFile) bool { return !IsValuesFile(file.Name) }), 0)]
}

// Folders lists the folders that hold a module, sorted.
func (o *OwnFiles) Folders() []string {
	var folders []string
	folderOf := o.FolderFinder()
	for _, file := range o.Files {
		folders = append(folders, folderOf(file.Name))
	}
	slices.Sort(folders)
	return slices.Compact(folders)
}

// SavedAs returns the version of a file that is on disk.
func (o *OwnFiles) SavedAs(name string) OwnFile {
	return *cmp.Or(fileNamed(o.Saved, name), o.File(name), &OwnFile{Name: name, IsAbsent: true})
}

// With returns the files with the texts of some replaced, by name. It remembers what is on disk for each.
func (o *OwnFiles) With(texts map[string]string) *OwnFiles {
	result := *o
	result.Files, result.Saved = slices.Clone(o.Files), slices.Clone(o.Saved)
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		if fileNamed(o.Saved, name) == nil {
			result.Saved = append(result.Saved, o.SavedAs(name))
		}
		if file := result.File(name); file != nil {
			file.Text = texts[name]
		} else {
			result.Files = append(result.Files, OwnFile{Name: name, Text: texts[name]})
		}
	}
	slices.SortFunc(result.Files, func(a, b OwnFile) int { return strings.Compare(a.Name, b.Name) })
	return result.AfterSaving(nil)
}

// AfterSaving records that the given files are now on disk.
func (o *OwnFiles) AfterSaving(saved []OwnFile) *OwnFiles {
	result := *o
	result.Saved = slices.DeleteFunc(slices.Clone(o.Saved), func(file OwnFile) bool { return fileNamed(saved, file.Name) != nil })
	result.Saved = slices.DeleteFunc(append(result.Saved, saved...), func(file OwnFile) bool {
		read := o.File(file.Name)
		return read == nil && file.IsAbsent || read != nil && !file.IsAbsent && read.Text == file.Text
	})
	return &result
}

// OnDisk records that the given files, and no others, are on disk.
func (o *OwnFiles) OnDisk(files []OwnFile) *OwnFiles {
	result := *o
	result.Saved = nil
	for _, file := range o.Files {
		if fileNamed(files, file.Name) == nil {
			result.Saved = append(result.Saved, OwnFile{Name: file.Name, IsAbsent: true})
		}
	}
	return result.AfterSaving(files)
}

// Title is what lists and tabs call the project.
func (p *Project) Title() string {
	if i := slices.IndexFunc(p.Resources, func(r Resource) bool { return !r.IsSetup() && !r.IsProvider() }); p.Name == "" && i >= 0 {
		return p.Resources[i].Name + " (" + TokenName(p.Resources[i].Type) + ")"
	}
	return cmp.Or(p.Name, "Untitled")
}
