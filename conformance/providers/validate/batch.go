package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	tfjson "github.com/hashicorp/terraform-json"

	"formwork/conformance/providers/message"
	"formwork/internal/catalog"
	"formwork/internal/catalog/tofu"
	"formwork/internal/engine"
	"formwork/internal/model"
	"formwork/internal/projectfile"
	"formwork/internal/sample"
)

// mirrorHost is where conda-forge's mirror keeps the providers. OpenTofu would look under its own registry.
const mirrorHost = "registry.terraform.io/"

// The control is wrong on purpose. A run that stops early says nothing of any resource, and would seem to pass.
const controlFile = "control.tf"

// batch is the samples of one provider as one configuration, since starting a provider takes seconds.
type batch struct {
	source string
	// whole holds each sample as it was generated, and files its resource alone, by file name.
	whole, files map[string][]byte
	// shared holds the other blocks, each once.
	shared map[string][]byte
	// objections holds Formwork's first error in each sample.
	objections map[string]string
	lastType   string
}

func newBatch(source string) *batch {
	return &batch{source: source, whole: map[string][]byte{}, files: map[string][]byte{}, shared: map[string][]byte{}, objections: map[string]string{}}
}

func (b *batch) add(types *catalog.Catalog, typeName string, all bool) error {
	schema, err := types.Lookup(typeName)
	if err != nil {
		return err
	}
	job, err := engine.Load(types, projectfile.Encode(sample.Project(schema, all)))
	if err != nil {
		return err
	}
	result, name := job.Generate("hcl"), typeName+".tf"
	isError := func(d model.Diagnostic) bool { return d.Severity == model.Error }
	if i := slices.IndexFunc(result.Diagnostics, isError); i >= 0 {
		return errors.New(result.Diagnostics[i].Message)
	}
	if i := slices.IndexFunc(job.Check(), isError); i >= 0 {
		b.objections[name] = fmt.Sprint(job.Check()[i].Path, ": ", job.Check()[i].Message)
	}
	text := []byte(result.Files[0].Text)
	parsed, problems := hclsyntax.ParseConfig(text, name, hcl.InitialPos)
	if problems.HasErrors() {
		return problems
	}
	for _, block := range parsed.Body.(*hclsyntax.Body).Blocks {
		if code := block.Range().SliceBytes(text); block.Type == "resource" {
			b.files[name] = code
		} else {
			b.shared[fmt.Sprint(block.Type, block.Labels)] = bytes.Replace(code, []byte(`"`+b.source+`"`), []byte(`"`+mirrorHost+b.source+`"`), 1)
		}
	}
	if b.files[name] == nil {
		return errors.New("its code has no resource")
	}
	b.whole[name], b.lastType = text, typeName
	return nil
}

// errorsOf validates the named samples. One that crashes the provider takes others with it, so
// those are halved until it is alone, and only it keeps the crash as its error.
func (b *batch) errorsOf(ctx context.Context, workspace *tofu.Workspace, names []string) (map[string][]tfjson.Diagnostic, error) {
	files := map[string][]byte{
		"shared.tf": bytes.Join(slices.Collect(maps.Values(b.shared)), []byte("\n")),
		controlFile: fmt.Appendf(nil, "resource %q \"control\" {\n  no_such_argument = 1\n}\n", b.lastType),
	}
	for _, name := range names {
		files[name] = b.files[name]
	}
	diagnostics, err := workspace.Validate(ctx, files)
	if err != nil {
		return nil, err
	}
	found := map[string][]tfjson.Diagnostic{}
	for _, d := range diagnostics {
		if d.Severity != tfjson.DiagnosticSeverityError {
			continue
		}
		if d.Range == nil || b.files[d.Range.Filename] == nil && d.Range.Filename != controlFile {
			return nil, errors.New("an error outside the resources: " + message.Of(d))
		}
		found[d.Range.Filename] = append(found[d.Range.Filename], d)
	}
	if !anySays(found[controlFile], message.IsStructural) {
		return nil, errors.New("the control's fault was not found")
	}
	lost := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !anySays(found[name], message.IsCrash) })
	if len(lost) == 0 || len(names) == 1 {
		return found, nil
	}
	for half := range slices.Chunk(lost, (len(lost)+1)/2) {
		again, err := b.errorsOf(ctx, workspace, half)
		if err != nil {
			return nil, err
		}
		for _, name := range half {
			found[name] = again[name]
		}
	}
	return found, nil
}

func anySays(diagnostics []tfjson.Diagnostic, is func(string) bool) bool {
	return slices.ContainsFunc(diagnostics, func(d tfjson.Diagnostic) bool { return is(message.Of(d)) })
}

func (b *batch) judge(ctx context.Context, workspace *tofu.Workspace, verbose bool) (tally, error) {
	names := slices.Sorted(maps.Keys(b.files))
	found, err := b.errorsOf(ctx, workspace, names)
	if err != nil {
		return tally{}, err
	}
	counted := tally{resources: len(names)}
	var disputed []string
	for _, name := range names {
		for _, d := range found[name] {
			if said := message.Of(d); verbose || message.IsStructural(said) || message.IsCrash(said) {
				line := bytes.Split(b.files[name], []byte("\n"))[d.Range.Start.Line-1]
				fmt.Fprintf(os.Stderr, "%s\t%s\t%s\n", name, bytes.Join(bytes.Fields(line), []byte(" ")), said)
			}
		}
		switch {
		case anySays(found[name], message.IsStructural):
			counted.structural++
		case anySays(found[name], message.IsCrash):
			counted.crashed++
		case len(found[name]) == 0:
			if counted.valid++; b.objections[name] != "" {
				disputed = append(disputed, name)
			}
		}
	}
	if counted.refused, err = b.refused(ctx, workspace, disputed); err != nil {
		return tally{}, err
	}
	counted.unformatted, err = b.unformatted(ctx)
	return counted, err
}

var variableUse = regexp.MustCompile(`\bvar\.\w+`)

// refused counts the disputed samples that stay valid when their secret variables have values.
// A provider puts off a conflict with a variable until the plan, and Formwork does not.
func (b *batch) refused(ctx context.Context, workspace *tofu.Workspace, disputed []string) (count int, err error) {
	if len(disputed) == 0 {
		return 0, nil
	}
	known := *b
	known.files = map[string][]byte{}
	for _, name := range disputed {
		known.files[name] = variableUse.ReplaceAll(b.files[name], []byte(`"example"`))
	}
	found, err := known.errorsOf(ctx, workspace, disputed)
	if err != nil {
		return 0, err
	}
	for _, name := range disputed {
		if len(found[name]) == 0 {
			count++
			fmt.Fprintf(os.Stderr, "%s\tonly Formwork objects\t%s\n", name, b.objections[name])
		}
	}
	return count, nil
}

// unformatted counts the samples that `tofu fmt -check` lists.
func (b *batch) unformatted(ctx context.Context) (int, error) {
	dir, err := os.MkdirTemp("", "formwork-fmt-")
	if err != nil {
		return 0, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	files := maps.Clone(b.whole)
	files[controlFile] = []byte("locals {\na=1\n}\n")
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), text, 0o644); err != nil {
			return 0, err
		}
	}
	command := exec.CommandContext(ctx, "tofu", "fmt", "-check")
	command.Dir, command.Stderr, command.Env = dir, os.Stderr, append(os.Environ(), "CHECKPOINT_DISABLE=1")
	output, err := command.Output()
	listed := strings.Fields(string(output))
	if !slices.Contains(listed, controlFile) {
		return 0, errors.Join(errors.New("tofu fmt did not list the control"), err)
	}
	if len(listed) > 1 {
		fmt.Fprintln(os.Stderr, "not formatted:", listed)
	}
	return len(listed) - 1, nil
}
