package cli

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"formwork/internal/catalog"
	"formwork/internal/engine"
	"formwork/internal/excerpt"
	"formwork/internal/model"
	"formwork/internal/secrets"
	"formwork/internal/textfile"
	"formwork/internal/tfconfig"
)

// finding is a problem in its file.
type finding struct {
	engine.Problem
	// EndLine and EndColumn are just past what the problem is about.
	EndLine   int `json:"endLine"`
	EndColumn int `json:"endColumn"`
	// path names the file from the working folder, and resolved is the same for every way to it.
	path, resolved string
	// sourceLine is the first line of the range, or "" where it is not shown.
	sourceLine string
}

// findings places the problems of one input. It reads a file again only when that has a problem.
type findings struct {
	types *catalog.Catalog
	in    *input
	// job is nil for an input that cannot be read.
	job     *engine.Job
	secrets func() []string
	// childSecrets holds those of local modules, by their real paths.
	childSecrets map[string][]string
	files        map[string]*sourceFile
	// reparsed counts towards maxReparsed.
	reparsed int
}

type sourceFile struct {
	path, resolved string
	redactor       *strings.Replacer
	// around returns a part of the file that has the line.
	around func(line int) *sourcePart
}

type sourcePart struct {
	*excerpt.File
	publicLines func() map[string]bool
}

// maxReparsed bounds the bytes of Terraform that are parsed again to show one input's problems.
// Past it, a problem marks one word and is shown without its line.
const maxReparsed = 200 << 10

func noLines() map[string]bool { return nil }

func newFindings(types *catalog.Catalog, in *input, job *engine.Job) *findings {
	return &findings{types: types, in: in, job: job, secrets: sync.OnceValue(job.Secrets), childSecrets: map[string][]string{}, files: map[string]*sourceFile{}}
}

func (f *findings) place(problem engine.Problem, withLine bool) finding {
	file := f.files[problem.File]
	if file == nil {
		file = f.open(problem.File)
		f.files[problem.File] = file
	}
	part := file.around(problem.Line)
	marked := part.RangeAt(problem.Position)
	if problem.Source != "" {
		marked = part.RangeWithin(problem.Position, problem.Source, problem.Within)
	}
	problem.Line, problem.Column = marked.Start.Line, marked.Start.Column
	problem.Message = file.redactor.Replace(problem.Message)
	found := finding{Problem: problem, EndLine: marked.End.Line, EndColumn: marked.End.Column, path: file.path, resolved: file.resolved}
	if line := part.Line(problem.Line); withLine && part.publicLines()[line] {
		found.sourceLine = line
	}
	return found
}

func (f *findings) open(name string) *sourceFile {
	file := &sourceFile{redactor: secrets.Redactor(nil)}
	var text string
	isConfiguration := false
	values := slices.IndexFunc(f.in.valueFiles, func(values valueFile) bool { return f.in.nameOf(values) == filepath.Clean(name) })
	switch {
	case name == "":
		file.path, file.resolved, text, isConfiguration = f.in.name, realPath(f.in.name), decoded(f.in.data), !isValuesFile(f.in.name)
	case values >= 0:
		file.path, text = f.in.valueFiles[values].path, decoded(f.in.valueFiles[values].data)
		file.resolved = realPath(file.path)
	default:
		file.path, file.resolved = pathsOf(f.in.name, name)
		text, _ = readText(file.resolved) // the problem is then shown without its line
		isConfiguration = tfconfig.IsConfiguration(filepath.Base(name))
	}
	unparsed := excerpt.Unparsed(text)
	// Nothing tells which are the secrets in what cannot be read, so none of its lines is shown.
	if f.job == nil {
		file.around = func(int) *sourcePart { return &sourcePart{unparsed, noLines} }
		return file
	}
	known := f.secrets()
	if isConfiguration && filepath.Dir(name) != "." {
		known = slices.Concat(known, f.secretsOfChild(realPath(filepath.Join(realPath(f.in.name), filepath.Dir(name)))))
	}
	// Variables files are where people keep secrets, marked as such or not.
	file.redactor, file.around = secrets.Redactor(known), f.partsOf(unparsed, known, isConfiguration)
	return file
}

func (f *findings) partsOf(file *excerpt.File, known []string, mayBeShown bool) func(line int) *sourcePart {
	isNative := f.job.Language() == model.HCLSource && !engine.IsJSON(file.Text())
	partOf := func(parsed *excerpt.File) *sourcePart {
		if !mayBeShown || !isNative && parsed.IsMinified() {
			return &sourcePart{parsed, noLines}
		}
		return &sourcePart{parsed, sync.OnceValue(func() map[string]bool { return f.job.PublicLines(parsed.Text(), known) })}
	}
	if !isNative {
		whole := sync.OnceValue(func() *sourcePart { return partOf(excerpt.Open(file.Text(), false)) })
		return func(int) *sourcePart { return whole() }
	}
	var blocks []*sourcePart
	var whole *sourcePart
	return func(line int) *sourcePart {
		if i := slices.IndexFunc(blocks, func(block *sourcePart) bool { return block.Has(line) }); i >= 0 {
			return blocks[i]
		} else if whole != nil {
			return whole
		}
		if block := file.Block(line, maxReparsed-f.reparsed); block != nil {
			f.reparsed += len(block.Text()) + len(known) // each block is searched for each secret
			blocks = append(blocks, partOf(block))
			return blocks[len(blocks)-1]
		}
		if whole = (&sourcePart{file, noLines}); f.reparsed+len(file.Text()) <= maxReparsed {
			f.reparsed += len(file.Text())
			whole = partOf(excerpt.Open(file.Text(), true))
		}
		return whole
	}
}

func isValuesFile(name string) bool {
	return strings.HasSuffix(strings.TrimSuffix(name, ".json"), ".tfvars")
}

// secretsOfChild reads a local module by itself, since its caller's project lacks its resources.
func (f *findings) secretsOfChild(path string) []string {
	known, isRead := f.childSecrets[path]
	if folder, err := tfconfig.Disk(path); !isRead && err == nil {
		if child, err := engine.LoadFolder(f.types, folder); err == nil {
			known = child.Secrets()
		}
		f.childSecrets[path] = known
	}
	return known
}

func decoded(data []byte) string {
	text, _ := textfile.Decode(data) // what is no text has no lines to show
	return string(text)
}

// pathsOf returns the path to show for a file that is named from a folder, and its path without links.
// Where the folder is a link, `..` starts from its target, so joining the two names would show another file.
func pathsOf(folder, name string) (path, resolved string) {
	path, resolved = filepath.Join(folder, name), realPath(filepath.Join(realPath(folder), name))
	if _, err := os.Stat(resolved); err != nil || realPath(path) == resolved {
		return path, resolved
	}
	if relative, err := filepath.Rel(realPath("."), resolved); err == nil {
		return relative, resolved
	}
	return resolved, resolved
}
