package editor

import (
	"cmp"
	"slices"
	"strings"

	"formwork/internal/model"
)

// ItemFinder is the box above a long outline.
type ItemFinder struct {
	IsShown bool
	Query   string
}

// OutlineModule is a folder that can be opened.
type OutlineModule struct {
	Folder string
	IsOpen bool
}

// manyItems is more than a screen shows. From there on the outline has a search, and starts with its files closed.
const manyItems = 30

const modulesTitle = "Modules"

func (o outliner) isLarge() bool {
	p := o.project
	return len(p.Variables)+len(p.Locals)+len(p.Resources)+len(p.Outputs)+len(p.Kept) > manyItems
}

// arranged filters and folds the sections. In a project with several files, it also regroups the items by file.
func (o outliner) arranged(sections []OutlineSection) []OutlineSection {
	if own := o.project.Own; own != nil && len(own.Files) > 1 {
		sections = slices.Concat(o.modules(), []OutlineSection{{Title: "Variables file", ValuesFiles: o.valuesFiles()}}, byFile(own.Folder, sections))
	}
	words := strings.Fields(strings.ToLower(o.itemFilter))
	for i := range sections {
		section := &sections[i]
		if len(words) > 0 {
			section.Items = slices.DeleteFunc(section.Items, func(item OutlineItem) bool { return lacksAny(item.Name+" "+item.Detail+" "+item.File, words) })
			section.Modules = slices.DeleteFunc(section.Modules, func(module OutlineModule) bool { return lacksAny(module.Folder, words) })
		} else if section.Folds {
			section.IsClosed = !o.isGroupOpen(section)
		}
		section.Tally = tallyOf(*section)
	}
	return slices.DeleteFunc(sections, func(s OutlineSection) bool {
		return len(s.Items)+len(s.Modules) == 0 && (s.AddLabel == "" && s.ValuesFiles == nil || len(words) > 0)
	})
}

func lacksAny(text string, words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(strings.ToLower(text), word) })
}

func byFile(folder string, kinds []OutlineSection) (sections []OutlineSection) {
	var files []OutlineSection
	for _, kind := range kinds {
		for _, item := range kind.Items {
			i := slices.IndexFunc(files, func(file OutlineSection) bool { return file.Title == model.Below(folder, item.File) })
			if i < 0 {
				i, files = len(files), append(files, OutlineSection{Title: model.Below(folder, item.File), Folds: true})
			}
			if kind.Section != model.ResourcesKey {
				item.Detail = strings.TrimSuffix(strings.ToLower(strings.TrimSuffix(kind.Title, "s"))+" · "+item.Detail, " · ")
			}
			files[i].Items = append(files[i].Items, item)
		}
		if kind.AddLabel != "" {
			kind.Title, kind.Items = "", nil
			sections = append(sections, kind)
		}
	}
	slices.SortFunc(files, func(a, b OutlineSection) int { return cmp.Compare(a.Title, b.Title) })
	return append(files, sections...)
}

func (o outliner) modules() []OutlineSection {
	section := OutlineSection{Title: modulesTitle, Folds: true}
	for _, folder := range o.project.Own.Folders() {
		section.Modules = append(section.Modules, OutlineModule{folder, folder == o.project.Own.Folder})
	}
	if len(section.Modules) < 2 {
		return nil
	}
	return []OutlineSection{section}
}

func (o outliner) isGroupOpen(section *OutlineSection) bool {
	if isOpen, isChosen := o.groups[section.Title]; isChosen {
		return isOpen
	} else if section.Modules != nil {
		return len(section.Modules) <= manyItems/4
	}
	return !o.isLarge() || slices.ContainsFunc(section.Items, func(item OutlineItem) bool { return item.Selected })
}

func tallyOf(section OutlineSection) (all Tally) {
	for i := 0; section.IsClosed && i < len(section.Items); i++ {
		t := section.Items[i].Tally
		all = Tally{all.Errors + t.Errors, all.Warnings + t.Warnings, all.Missing + t.Missing}
	}
	return all
}

func (o outliner) filesOfKept() map[string]string {
	files := map[string]string{}
	if own := o.project.Own; own != nil {
		fallback := own.Writable()[0]
		for _, entry := range o.project.Kept {
			files[entry.Key] = fallback
		}
		for _, file := range own.Files {
			for _, key := range file.Kept {
				files[key] = file.Name
			}
		}
	}
	return files
}
