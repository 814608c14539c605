package model

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Severity says whether a diagnostic stops a deployment.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// Diagnostic is one problem, written for the person who can fix it.
type Diagnostic struct {
	Severity Severity `json:"severity"`
	Message  string   `json:"message"`
	Path     Path     `json:"path"`
	// At is set instead of Path when the problem is in a part of a file that the project does not hold.
	At *Position `json:"-"`
	// Within narrows the diagnostic to a part of the source text at Path. It is nil when the whole value is meant.
	Within *TextRange `json:"within,omitempty"`
	// Gap is set for a warning that stands for a check which could not be made.
	Gap Gap `json:"gap,omitempty"`
	// IsUndeclared marks a reference to something that is not declared.
	// When only some files of a module were given, another may declare it.
	IsUndeclared bool `json:"-"`
	// IsTeams marks a diagnostic that comes from a team's own rule, and not from a provider.
	IsTeams bool `json:"-"`
	// Input is set for a problem inside a called module. It names the input of the call that the faulty value came from.
	Input string `json:"-"`
	// Bare is Message without the sentence that says which instance has the problem. It is empty when there is no such sentence.
	Bare string `json:"-"`
	// Missing marks something required that has not been entered, which forms show quietly.
	Missing bool `json:"missing,omitempty"`
	// LeftOut marks a resource or a block that the generated code lacks.
	LeftOut bool `json:"leftOut,omitempty"`
	Fix     *Fix `json:"fix,omitempty"`
}

// Under appends sentences that say when the problem occurs, such as " This is so in the instance [0].". They start with a space.
func (d Diagnostic) Under(circumstances string) Diagnostic {
	if circumstances == "" {
		return d
	}
	// A module's author may leave out the full stop.
	if d.Bare = d.Gist(); !strings.HasSuffix(d.Message, ".)") && strings.TrimRight(d.Message, ".?!。") == d.Message {
		d.Message += "."
	}
	d.Message += circumstances
	return d
}

// After returns d with the words put in front of its message.
func (d Diagnostic) After(words string) Diagnostic {
	d.Message, d.Bare = words+d.Message, words+d.Gist()
	return d
}

// Gist returns the message without its circumstances, so that all instances with the same problem can be reported once.
func (d Diagnostic) Gist() string { return cmp.Or(d.Bare, d.Message) }

// TextRange is a part of a text, in bytes.
type TextRange struct {
	Start int `json:"start"`
	End   int `json:"end"`
}

// Gap says why a check could not be made.
type Gap string

// The gaps.
const (
	// UnknownTypeGap is for a resource or a module whose schema the catalog lacks.
	UnknownTypeGap Gap = "unknown-type"
	// UndecidedRuleGap is for a team's rule about a value that is not known.
	UndecidedRuleGap Gap = "undecided-rule"
)

// Fix is an edit at the diagnostic's path that resolves it.
type Fix struct {
	Label string `json:"label"`
	// Value replaces what is there; nil removes it.
	Value *Value `json:"value,omitempty"`
	// Key, when set, renames the field instead.
	Key string `json:"key,omitempty"`
	// At, when set, is where the edit is made instead.
	At Path `json:"at,omitempty"`
}

// Errorf returns an error at path.
func Errorf(path Path, format string, args ...any) Diagnostic {
	return Diagnostic{Severity: Error, Path: path, Message: fmt.Sprintf(format, args...)}
}

// LeftOutf returns an error about a resource or a block that the generated code lacks.
func LeftOutf(path Path, format string, args ...any) Diagnostic {
	d := Errorf(path, format, args...)
	d.LeftOut = true
	return d
}

// Warningf returns a warning at path.
func Warningf(path Path, format string, args ...any) Diagnostic {
	return Diagnostic{Severity: Warning, Path: path, Message: fmt.Sprintf(format, args...)}
}

// HasErrors reports whether any diagnostic is an error.
func HasErrors(diagnostics []Diagnostic) bool {
	return slices.ContainsFunc(diagnostics, func(d Diagnostic) bool { return d.Severity == Error })
}

// Position is a place in a file. Both numbers start at 1, and columns count characters.
type Position struct {
	// File is set when several files were read together.
	File   string `json:"file,omitempty"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
}

// SyntaxError says why and where a file cannot be read at all.
type SyntaxError struct {
	Position
	Message string
}

func (e *SyntaxError) Error() string {
	place := fmt.Sprintf("%d:%d", e.Line, e.Column)
	if e.File != "" {
		place = e.File + ":" + place
	}
	return place + ": " + e.Message
}

// Document is a project together with what was learned from reading its file.
type Document struct {
	Project *Project
	// Language is HCLSource or YAMLSource when the file was code. It is empty for a project file.
	Language string
	// Diagnostics are about the file's notation. What the project means is the validator's concern.
	Diagnostics []Diagnostic
	// LostComments lists the comments that the project does not hold, and that code written anew would therefore lack.
	LostComments []Position
	// IsPart means that the input was one or more Terraform files and not a folder, so the module may have files that we did not see.
	IsPart bool
	// OnlyModule means that the input only declared a module's variables. The project then holds that module, and one call of it.
	OnlyModule bool
	// Locate returns where in the file a path is written, or else the nearest thing that holds it.
	Locate func(Path) Position
	// Weight is what Project.Measure gave when the project was read.
	Weight int
	// Called holds the local modules that were parsed with the project, by their sources. Each is read when it is first asked for.
	Called map[string]func() (*Document, error)
}

// WithFix returns d with a fix that puts value at its path, or removes what is there when value is nil.
func (d Diagnostic) WithFix(label string, value *Value) Diagnostic {
	d.Fix = &Fix{Label: label, Value: value}
	return d
}

// WithGap marks d as a warning that a check could not be made.
func (d Diagnostic) WithGap(gap Gap) Diagnostic {
	d.Gap = gap
	return d
}

// NotYetSaid returns the diagnostics of a target, without those that only repeat what the checks have found.
// For example, once an expression is reported as wrong, it is no news that it cannot be translated.
func (p *Project) NotYetSaid(target, checks []Diagnostic) []Diagnostic {
	if !slices.ContainsFunc(target, func(d Diagnostic) bool { return d.LeftOut }) {
		return slices.Clone(target)
	}
	said, hasError := map[[2]string]bool{}, map[string]bool{}
	for _, d := range checks {
		path := d.Path.String()
		said[[2]string{path, d.Message}], hasError[path] = true, hasError[path] || d.Severity == Error
	}
	return slices.DeleteFunc(slices.Clone(target), func(d Diagnostic) bool {
		path := d.Path.String()
		return d.LeftOut && (said[[2]string{path, d.Message}] || hasError[path] && p.ValueAt(d.Path).IsHCL())
	})
}
