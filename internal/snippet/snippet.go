// Package snippet gives the code of one item, for pasting into a program that exists.
//
// It reduces the project to the item and what that reads, generates it, and takes away what the
// program has already: the frame around the statements, and what the person says is their own.
package snippet

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"formwork/internal/check"
	"formwork/internal/codegen"
	"formwork/internal/codegen/source"
	"formwork/internal/lazy"
	"formwork/internal/model"
)

// Own says that the person's program already has something that the item reads.
type Own struct {
	// Name is what the program calls it, such as `network` or `args.vpcId`.
	Name string
	// IsOutput marks a value that is a Pulumi output there.
	IsOutput bool
}

// Read is something that the item reads: a variable, a resource, or one value of a resource.
type Read struct {
	// Key is its reference, as in `vpc` or `vpc.id`, and Type what it is.
	Key, Type string
	// IsValue marks one value of the resource before it.
	IsValue bool
	// MayBeOutput is true where code differs for a plain value and an output.
	MayBeOutput bool
	// Own has no Name when the snippet declares it.
	Own
	// Mistake says why the Name cannot be used.
	Mistake string
}

// Snippet is code in the parts that go to different places in a file.
type Snippet struct {
	Imports, Statements, Helpers string
	// Files hold the code that the statements use, and belong beside the person's own.
	Files []source.File
	Reads []Read
	// LeftOut says what the code lacks.
	LeftOut  []model.Diagnostic
	language *language
}

var ownName = lazy.Regexp(`^[\pL_][\pL\pN_-]*(\.[\pL_][\pL\pN_-]*|\(\)|\[\d+\])*$`)

// Of returns the snippet of an item, with the files and modules around its project. own is keyed as the Reads are. With an error, it still has the Reads.
func Of(scope *model.Scope, around check.Surroundings, item model.Path, target string, own map[string]Own) (*Snippet, error) {
	s := &Snippet{language: languages[target]}
	if name, _ := scope.Project.Item(item); name == nil || !item.IsItem() {
		return s, errors.New("no resource, variable or output is selected")
	} else if s.language == nil {
		return s, fmt.Errorf("%s has no snippets", target)
	}
	r := reduce(scope, item, target, own)
	s.Reads = r.reads
	if i := slices.IndexFunc(s.Reads, func(read Read) bool { return read.Mistake != "" }); i >= 0 {
		return s, fmt.Errorf("%q is no name in code", s.Reads[i].Name)
	}
	result := codegen.GenerateFrom(check.New(r.scope, around), target)
	s.LeftOut = result.LeftOut()
	if len(result.Files) == 0 || spanOf(result.Files[0], r.selected) == nil {
		return s, errors.New("this item has no code of its own in this language")
	}
	l := newListing(result.Files[0], r.selected)
	for _, given := range r.given {
		l.cutItem(r.scope.WithID(given.id))
	}
	s.language.split(l, s)
	s.Files = sourcesBeside(result.Files)
	s.Imports = s.language.comment(packagesNeeded(result.Files[1:])) + s.Imports
	s.Statements = s.language.above(r.withOwnNames(s.Statements), r.note())
	return s, nil
}

var packagesSection = lazy.Regexp(`(?m)^packages:\n(?: .*\n)+`)

// packagesNeeded says how to get the SDKs that no registry has, if the code imports any.
func packagesNeeded(files []source.File) string {
	for _, file := range files {
		if section := packagesSection().FindString(file.Text); section != "" && file.Name == "Pulumi.yaml" {
			return "Add this to Pulumi.yaml, and run `pulumi install`:\n" + strings.TrimSpace(section)
		}
	}
	return ""
}

// Text returns the parts as one text, with comments that say where each goes.
func (s *Snippet) Text() string {
	var parts []string
	for i, part := range []string{s.Imports, s.Statements, s.Helpers} {
		if part != "" {
			parts = append(parts, s.language.above(part, s.language.places[i]))
		}
	}
	for _, file := range s.Files {
		parts = append(parts, s.language.above(file.Text, "In a file of its own, called "+file.Name+":"))
	}
	return strings.Join(parts, "\n")
}
