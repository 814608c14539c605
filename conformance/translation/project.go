package translation

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"

	"formwork/conformance/judge"
	"formwork/conformance/toolbox"
	"formwork/internal/catalog"
	"formwork/internal/codegen/source"
	"formwork/internal/engine"
	"formwork/internal/model"
	"formwork/internal/tfconfig"
)

var (
	caseName = regexp.MustCompile(`\b(control|pitfall|random)\d+`)
	// lineNumber finds the places in all the toolchains' messages: "line 3", "main.go:3:" and "index.ts(3,".
	lineNumber = regexp.MustCompile(`(?:line |\.(?:go|java):|\.(?:ts|cs)\()(\d+)`)
)

// project is some cases in one Terraform module, and its translation.
type project struct {
	cases     []Case
	module    module
	terraform map[string][]byte
	job       *engine.Job
	generated source.Result
}

func newProject(cases []Case) *project {
	var main strings.Builder
	for _, c := range cases {
		main.WriteString(c.code())
	}
	m := moduleFor(main.String())
	return &project{cases: cases, module: m, terraform: m.files(main.String())}
}

// translate does what `formwork generate` does, and returns the first error about each case.
func (p *project) translate(types *catalog.Catalog, target, scratch string) (refusals map[string]string, err error) {
	defer func() {
		if failure := recover(); failure != nil {
			err = fmt.Errorf("a panic in Formwork: %v\n%s", failure, debug.Stack())
		}
	}()
	dir := filepath.Join(scratch, "expressions")
	if err := toolbox.WriteFiles(dir, p.terraform); err != nil {
		return nil, err
	}
	folder, err := tfconfig.Disk(dir)
	if err != nil {
		return nil, err
	}
	// YAML has to work out what it cannot say, so it gets the values beforehand.
	var values []tfconfig.File
	if target == model.YAMLSource {
		given, _ := json.Marshal(p.module.values) // each is JSON already
		values = append(values, tfconfig.File{Name: "given.tfvars.json", Data: given})
	}
	if p.job, err = engine.LoadFolder(types, folder, values...); err != nil {
		return nil, err
	}
	p.job.UseFiles(os.DirFS(dir))
	p.generated = p.job.Generate(target)
	refusals = map[string]string{}
	for _, d := range slices.Concat(p.job.Check(), p.generated.Diagnostics) {
		if d.Severity != model.Error {
			continue
		}
		name := p.caseAt(d.Path)
		if name == "" && len(p.cases) > 1 {
			return nil, fmt.Errorf("an error is about no case: %s", d.Message)
		} else if name == "" {
			name = p.cases[0].Name
		}
		// An output that reads a refused local says only that.
		if refusals[name] == "" || d.Path.InLocal() {
			refusals[name] = d.Message
		}
	}
	if len(refusals) == 0 && len(p.generated.Files) == 0 {
		return nil, errors.New("there is neither code nor an error")
	}
	return refusals, nil
}

func (p *project) caseAt(path model.Path) string {
	return caseName.FindString(p.job.Scope.Project.Place(path))
}

func (p *project) program(id string, mocks []judge.Mock) judge.Program {
	program := judge.Program{ID: id, Project: p.job.Scope.Project.Slug(), Config: p.module.settings(), Mocks: mocks, Scope: p.job.Scope}
	read := readFiles()
	for _, file := range p.generated.Files {
		program.Files = append(program.Files, judge.File{Name: file.Name, Text: file.Text})
		delete(read, file.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(read)) {
		program.Data = append(program.Data, judge.File{Name: name, Text: read[name]})
	}
	return program
}

// linesOf returns the numbers of the main file's lines that were printed for a case.
func (p *project) linesOf(c Case) (lines []int) {
	if len(p.generated.Files) == 0 {
		return nil
	}
	for _, span := range p.generated.Files[0].Spans {
		if p.caseAt(span.Path) == c.Name {
			for line := span.First; line <= span.Last; line++ {
				lines = append(lines, line)
			}
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(lines)))
}

func (p *project) codeOf(c Case) string {
	var code []string
	for _, line := range p.linesOf(c) {
		code = append(code, strings.Split(p.generated.Files[0].Text, "\n")[line-1])
	}
	return strings.Join(code, "\n")
}

// split divides the cases of a project that failed. Those that the message points at go alone, which is only a guess
// that saves rounds: a case fails when it does so by itself.
func (p *project) split(message string) (parts [][]Case) {
	named := map[int]bool{}
	for _, match := range lineNumber.FindAllStringSubmatch(message, -1) {
		line, _ := strconv.Atoi(match[1]) // a number that is too large names no line
		named[line] = true
	}
	var rest []Case
	for _, c := range p.cases {
		if len(named) > 0 && slices.ContainsFunc(p.linesOf(c), func(line int) bool { return named[line] }) {
			parts = append(parts, []Case{c})
		} else {
			rest = append(rest, c)
		}
	}
	ways := 6
	if len(parts) > 0 {
		ways = 3
	}
	return slices.AppendSeq(parts, slices.Chunk(rest, len(rest)/ways+1))
}

// save writes the Terraform and, beside it, what was generated.
func (p *project) save(dir string) error {
	files := map[string][]byte{}
	for name, content := range p.terraform {
		files["terraform/"+name] = content
	}
	for _, file := range p.generated.Files {
		files[file.Name] = []byte(file.Text)
	}
	return toolbox.WriteFiles(dir, files)
}
