// Package source holds generated files and the writer that emitters print with.
package source

import (
	"encoding/json"
	"io/fs"
	"slices"
	"strings"
	"unicode/utf8"

	"formwork/internal/model"
)

// Result is what an emitter returns: a runnable project, and what the target cannot express.
type Result struct {
	// Files starts with the main source file. It is empty when nothing can be generated.
	Files       []File
	Diagnostics []model.Diagnostic
	// Reads are the files that the code reads when it runs, where their paths are known.
	Reads []Read
}

// ManifestName is the file in which a folder lists what Formwork wrote there.
const ManifestName = ".formwork-manifest.json"

// LeftOut returns the errors about resources and blocks that the files lack.
func (r Result) LeftOut() []model.Diagnostic {
	return slices.DeleteFunc(slices.Clone(r.Diagnostics), func(d model.Diagnostic) bool { return !d.LeftOut })
}

// File is one generated file.
type File struct {
	// Name is a relative path with forward slashes.
	Name  string `json:"name"`
	Text  string `json:"text"`
	Spans []Span `json:"-"`
	// HoldsValues marks the file with the variables' values, without which the main file deploys their defaults.
	HoldsValues bool `json:"-"`
	// IsStarter marks a file that the project runs without, and that a person's own file of that name wins over.
	IsStarter bool `json:"-"`
	// IsCarried marks one of the person's files that the code reads. Its Text may be any bytes, and it has a Mode and a Size.
	IsCarried bool        `json:"-"`
	Mode      fs.FileMode `json:"-"`
	Size      int64       `json:"-"`
	// IsSecret marks a carried file that does not belong in version control.
	IsSecret bool `json:"-"`
}

// IsText is false for a carried file that is binary, or that was not read.
func (f File) IsText() bool {
	return !f.IsCarried || int64(len(f.Text)) == f.Size && utf8.ValidString(f.Text) && !strings.Contains(f.Text, "\x00")
}

// Permissions are those to give the file. An archive that is made of it records them.
func (f File) Permissions() fs.FileMode {
	if f.IsCarried {
		return f.Mode
	}
	return 0o644
}

// MarshalJSON gives a binary file as `base64`, since JSON's text would change its bytes.
func (f File) MarshalJSON() ([]byte, error) {
	if !f.IsText() {
		return json.Marshal(struct {
			Name   string `json:"name"`
			Base64 []byte `json:"base64"`
		}{f.Name, []byte(f.Text)})
	}
	type asText File
	return json.Marshal(asText(f))
}

// Span is the lines that were printed for a path, counted from 1 and inclusive.
type Span struct {
	Path  model.Path `json:"path"`
	First int        `json:"first"`
	Last  int        `json:"last"`
}
