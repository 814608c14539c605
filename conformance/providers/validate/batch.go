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

// structural matches the summary and detail of an error about the shape of a block, not about a value.
var structural = regexp.MustCompile(`^(Unsupported|Incorrect attribute value type|Insufficient|Too many|Not enough|Duplicate|Extraneous|Missing name|` +
	`Invalid or unknown key|Value for unconfigurable|Invalid Configuration for Read-Only|Missing Configuration for Required|Value Conversion Error|Invalid Block:)` +
	`|is required, but no definition was found|must be a whole number|marked it as required`)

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

func (b *batch) judge(ctx context.Context, workspace *tofu.Workspace, verbose bool) (tally, error) {
	files := maps.Clone(b.files)
	files["shared.tf"] = bytes.Join(slices.Collect(maps.Values(b.shared)), []byte("\n"))
	files[controlFile] = fmt.Appendf(nil, "resource %q \"control\" {\n  no_such_argument = 1\n}\n", b.lastType)
	diagnostics, err := workspace.Validate(ctx, files)
	if err != nil {
		return tally{}, err
	}
	failed, misshapen := map[string]bool{}, map[string]bool{}
	for _, d := range diagnostics {
		if d.Severity != tfjson.DiagnosticSeverityError {
			continue
		}
		message := strings.Join(strings.Fields(d.Summary+": "+d.Detail), " ")
		if d.Range == nil || b.files[d.Range.Filename] == nil && d.Range.Filename != controlFile {
			return tally{}, errors.New("an error outside the resources: " + message)
		}
		name, isStructural := d.Range.Filename, structural.MatchString(message)
		failed[name], misshapen[name] = true, misshapen[name] || isStructural
		if name != controlFile && (verbose || isStructural) {
			line := bytes.Split(files[name], []byte("\n"))[d.Range.Start.Line-1]
			fmt.Fprintf(os.Stderr, "%s\t%s\t%s\n", name, bytes.Join(bytes.Fields(line), []byte(" ")), message)
		}
	}
	if !misshapen[controlFile] {
		return tally{}, errors.New("the control's fault was not found")
	}
	counted := tally{resources: len(b.files)}
	for name := range b.files {
		if !failed[name] {
			counted.valid++
		}
		if misshapen[name] {
			counted.structural++
		}
		if !failed[name] && b.objections[name] != "" {
			counted.refused++
			fmt.Fprintf(os.Stderr, "%s\tonly Formwork objects\t%s\n", name, b.objections[name])
		}
	}
	counted.unformatted, err = b.unformatted(ctx)
	return counted, err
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
