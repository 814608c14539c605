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
	// Like is the path, in the project that was read, of the item that a new one was copied from.
	Like model.Path
	// File is where a new one goes.
	File string
	// IsGone marks one that was deleted, and stands in After only for the references that are left.
	IsGone bool
}

// Result is a person's files with a change made.
type Result struct {
	// Texts holds the files that changed or are new, by name.
	Texts map[string]string
	// Places is about the main file of the generated code.
	Places   Places
	Warnings []Warning
}

// Warning says that the files differ from what an edit of a variable would lead a person to expect.
type Warning struct {
	// Variable is its name now, and Key that of its setting.
	Variable, Key, Message string
}

// ByPath returns, by the text of each item's path, which of the entries was generated for it.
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
