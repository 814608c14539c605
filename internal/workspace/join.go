package workspace

import (
	"slices"

	"formwork/internal/hclfile"
	"formwork/internal/importer"
	"formwork/internal/model"
	"formwork/internal/tfconfig"
)

// Joined is a project's files with what has changed on disk.
type Joined struct {
	Own *model.OwnFiles
	// HasNews is true when some file now has the disk's text in place of the project's.
	HasNews bool
	// Conflicts names the files that have changed on both sides. They stay as the project has them, so saving refuses them.
	Conflicts []string
}

// Join takes each file that has changed only on disk, and with takeAll also those that have changed on both sides.
func Join(own *model.OwnFiles, disk []importer.File, takeAll bool) (Joined, error) {
	result := *own
	joined, onDisk := Joined{Own: &result}, map[string]model.OwnFile{}
	result.Files = slices.Clone(own.Files)
	var names []string
	disk = tfconfig.WithoutStrayValues(disk)
	// Of a large tree the project holds only some folders, and the others stay out.
	isWhole, folders, folderOf := isSmall(disk), own.Folders(), tfconfig.FolderFinder(disk)
	for _, given := range disk {
		if !isWhole && !slices.Contains(folders, folderOf(given.Name)) {
			continue
		}
		file, err := tfconfig.OwnFile(given.Name, given.Data)
		if err != nil {
			return joined, hclfile.InFile(given.Name, err)
		}
		onDisk[file.Name], names = file, append(names, file.Name)
	}
	for _, file := range own.Files {
		names = append(names, file.Name)
	}
	slices.Sort(names)
	var taken []model.OwnFile
	for _, name := range slices.Compact(names) {
		theirs, exists := onDisk[name]
		theirs.Name, theirs.IsAbsent = name, !exists
		saved, ours := own.SavedAs(name), model.OwnFile{IsAbsent: true}
		if file := own.File(name); file != nil {
			ours = *file
		}
		switch {
		case same(theirs, saved): // it has not changed on disk
		case same(theirs, ours): // both sides have made the same change
			taken = append(taken, theirs)
		case !same(ours, saved) && !takeAll:
			joined.Conflicts = append(joined.Conflicts, name)
		default:
			joined.HasNews, taken = true, append(taken, theirs)
			result.Files = slices.DeleteFunc(result.Files, func(file model.OwnFile) bool { return file.Name == name })
			if theirs.Secrets, theirs.InForce = ours.Secrets, ours.InForce; exists {
				result.Files = append(result.Files, theirs)
			}
		}
	}
	joined.Own = result.With(nil).AfterSaving(taken)
	if folder, found := tfconfig.TopFolder(joined.Own.Files); found && len(joined.Own.In(own.Folder)) == 0 {
		joined.Own.Folder = folder
	}
	return joined, nil
}

func same(a, b model.OwnFile) bool { return a.IsAbsent == b.IsAbsent && a.Text == b.Text }

func isSmall(files []importer.File) bool {
	size := 0
	for _, file := range files {
		size += len(file.Data)
	}
	return size <= model.MaxTreeSize && len(files) <= model.MaxOwnFiles/2
}
