package source

import (
	"path"
	"regexp"

	"formwork/internal/model"
)

// Read is a file or a folder that a program reads.
type Read struct {
	// Path is the place in the project that names it.
	Path model.Path
	// Name has forward slashes and is relative to the root folder, unless it was written as an absolute path.
	Name string
	// Pattern is set where Name may be a folder. It picks files below that as Terraform's fileset does, so ** takes all.
	Pattern string
	// MayBeMissing marks a file that the program only looks for.
	MayBeMissing bool
}

// Of returns the read of a path. An empty one, as an optional variable gives, names nothing.
func (r Read) Of(name string) []Read {
	if r.Name = path.Clean(name); name == "" || r.Name == "." && r.Pattern == "" {
		return nil
	}
	return []Read{r}
}

var patternSyntax = regexp.MustCompile(`[\\*?[\]{}]`)

// Between returns the read of a path of which only the start and the end are known. It takes each file
// that could be meant, unless that would be all of the project's folder.
func (r Read) Between(start, end string) []Read {
	folder, _ := path.Split(start)
	_, ending := path.Split(end)
	if folder == "" || path.Clean(folder) == "." && (ending == "" || r.Pattern != "") {
		return nil
	} else if r.Pattern != "" {
		ending = ""
	}
	r.Name, r.Pattern = path.Clean(folder), "**/*"+patternSyntax.ReplaceAllString(ending, `\$0`)
	return []Read{r}
}
