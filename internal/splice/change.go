package splice

import (
	"slices"

	"formwork/internal/codegen/source"
	"formwork/internal/model"
)

// Change is what has happened to a project since its files were read.
type Change struct {
	Own *model.OwnFiles
	// Before and After are the project's generated code, then and now.
	Before, After []source.File
	Items         []Item
}

// Item is a variable, local, resource or output of the project as it is now.
type Item struct {
	// Before is its path in the project that was read, if it was there.
	Before, After model.Path
	// Like is set for a duplicated item. It is the path of the original in the project that was read.
	Like model.Path
	// File is where a new one goes.
	File string
	// IsGone marks an item that was deleted. It is still in After, only so that the remaining references to it can be generated.
	IsGone bool
}

// Result is a person's files with a change made.
type Result struct {
	// Texts holds the files that changed or are new, by name.
	Texts map[string]string
	// Places leads from the lines of the main generated file to those of the person's files.
	Places   Places
	Warnings []Warning
}

// Warning says that an edit of a variable did not have the effect that a person would expect.
type Warning struct {
	// Variable is the variable's current name. Key is the key of the setting that was edited.
	Variable, Key, Message string
}

// ByPath finds the entry that was generated for each item. The key is the text of the item's path.
func ByPath(generated source.File, entries []*Node) map[string]*Node {
	byLastLine := map[int]*Node{}
	for _, entry := range slices.Backward(entries) {
		if entry.File != nil {
			byLastLine[entry.File.Line(entry.End)] = entry
		}
	}
	byPath := map[string]*Node{}
	for _, span := range generated.Spans {
		if span.Path.IsItem() && byLastLine[span.Last] != nil {
			byPath[span.Path.String()] = byLastLine[span.Last]
		}
	}
	return byPath
}
