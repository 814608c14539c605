package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"formwork/internal/engine"
	"formwork/internal/importer"
	"formwork/internal/model"
	"formwork/internal/tfconfig"
)

const fileHelp = "FILE is a Formwork project, a Pulumi YAML program, a Terraform file or folder, a\nmodule's variables.tf, or an Infrastructure Manager deployment; - is standard input."

// input is a file or a folder that a command is given.
type input struct {
	name       string
	valueFiles []valueFile
	// data is the file's content once it is read, as a pipe cannot be read again.
	data []byte
	// root is the folder that its expressions may read.
	root *os.Root
}

func (in *input) close() {
	if in.root != nil {
		_ = in.root.Close() // it was only read
	}
}

// valueFile is a variables file that the command line names.
type valueFile struct {
	path string
	data []byte
}

func readValueFiles(paths []string) (files []valueFile, _ error) {
	for _, path := range paths {
		data, err := readFile(path)
		if err != nil {
			return nil, fmt.Errorf("--var-file: %w", err)
		}
		files = append(files, valueFile{path, data})
	}
	return files, nil
}

// folder returns the input if it is a folder, and else the one that it lies in.
func (in *input) folder() string {
	if isFolder(in.name) {
		return in.name
	}
	return filepath.Dir(in.name)
}

// nameOf returns what positions call a variables file: the way to it from the input's folder.
func (in *input) nameOf(file valueFile) string {
	path := filepath.Join(realPath(filepath.Dir(file.path)), filepath.Base(file.path))
	if way, err := filepath.Rel(realPath(in.folder()), path); err == nil {
		return way
	}
	return path
}

// load reads an input. When it cannot be understood at all, it returns that as a problem and no job.
// The job is for code of that target in the folder out. Close the input when the job is done.
func (a *app) load(command *cobra.Command, in *input, target, out string) (*engine.Job, []engine.Problem, error) {
	job, err := a.loadFileOrFolder(command, in)
	if problem, ok := engine.InputProblem(err); ok {
		return nil, []engine.Problem{problem}, nil
	} else if err != nil {
		return nil, nil, err
	}
	if in.name != "-" {
		// Where the folder cannot be opened, what reads it counts as not known.
		if in.root, err = os.OpenRoot(in.folder()); err == nil && job.Language() == model.HCLSource {
			job.UseFiles(in.root.FS())
		} else if err == nil {
			job.CarryFrom(in.root.FS())
		}
	}
	return job, nil, job.UseLocalModules(a.types, target, out)
}

func (a *app) loadFileOrFolder(command *cobra.Command, in *input) (_ *engine.Job, err error) {
	var values []importer.File
	for _, file := range in.valueFiles {
		values = append(values, importer.File{Name: filepath.ToSlash(in.nameOf(file)), Data: file.data})
	}
	switch {
	case isFolder(in.name):
		return a.loadFolder(in.name, values)
	case in.name == "-":
		in.data, err = readInput(command.InOrStdin())
	default:
		in.data, err = readFile(in.name)
		a.noteInput(in.name)
	}
	if err != nil {
		return nil, err
	}
	return engine.LoadFile(a.types, importer.File{Name: filepath.Base(in.name), Data: in.data}, values...)
}

func (a *app) loadFolder(name string, values []importer.File) (*engine.Job, error) {
	folder, err := tfconfig.Disk(name)
	if err != nil {
		return nil, err
	}
	job, err := engine.LoadFolder(a.types, notedFolder{folder, a.noteInput}, values...)
	if errors.Is(err, tfconfig.ErrNoFiles) {
		return nil, fmt.Errorf("%s has no .tf or .tofu file; for a project or a Pulumi YAML program, name the file", name)
	}
	return job, err
}

func (a *app) noteInput(path string) {
	if info, err := os.Stat(path); err == nil {
		a.inputs = append(a.inputs, info)
	}
}

// notedFolder is a folder on disk whose real path is noted when it is read, as those of its children are.
type notedFolder struct {
	tfconfig.Folder
	note func(path string)
}

func (f notedFolder) Files() ([]tfconfig.File, error) {
	f.note(f.ID())
	return f.Folder.Files()
}

func (f notedFolder) Child(source string) (tfconfig.Folder, error) {
	child, err := f.Folder.Child(source)
	return notedFolder{child, f.note}, err
}

func readFile(name string) ([]byte, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return readInput(file)
}

// readInput stops one byte past the limit, for the importer to refuse.
func readInput(r io.Reader) ([]byte, error) { return io.ReadAll(io.LimitReader(r, importer.MaxSize+1)) }

func inFolder(name, file string) string {
	if file == "" {
		return name
	}
	return filepath.Join(name, file)
}

func displayName(name string) string {
	if name == "-" {
		return "<stdin>"
	}
	return name
}

func printProblems(w io.Writer, name string, problems []engine.Problem) error {
	for _, problem := range problems {
		if _, err := fmt.Fprintln(w, problemLine(inFolder(name, problem.File), problem)); err != nil {
			return err
		}
	}
	return verdict(problems)
}

func problemLine(path string, problem engine.Problem) string {
	// A CI runner takes a line that starts with :: for a command.
	if strings.HasPrefix(strings.TrimSpace(path), "::") {
		path = "./" + path
	}
	return forLog(displayName(path) + ":" + problem.String())
}

func verdict(problems []engine.Problem) error {
	if slices.ContainsFunc(problems, func(p engine.Problem) bool { return p.Severity == model.Error }) {
		return errReported
	}
	return nil
}
