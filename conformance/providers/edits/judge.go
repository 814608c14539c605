package main

import (
	"context"
	"errors"
	"fmt"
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
)

// maxBatch bounds the memory of one run.
const maxBatch = 3000

// The control is wrong on purpose. A run that stops early says nothing of any resource, and would seem to accept them.
const controlFile = "control.tf"

var providerLost = regexp.MustCompile(`^(Plugin did not respond|Plugin error|Request cancell?ed)`)

type judge struct {
	types     *catalog.Catalog
	workspace *tofu.Workspace
	source    string
}

// judge gives each trial both sides' errors.
func (j *judge) judge(ctx context.Context, trials []*trial) error {
	for i, t := range trials {
		if err := j.askFormwork(t, fmt.Sprintf("t%d", i)); err != nil {
			return fmt.Errorf("%s with %s: %w", t.schema.Type, t.spelled(), err)
		}
	}
	for batch := range slices.Chunk(trials, maxBatch) {
		if err := j.askProvider(ctx, batch); err != nil {
			return err
		}
	}
	return nil
}

// askFormwork does what `formwork check` and `formwork generate --target hcl` do.
func (j *judge) askFormwork(t *trial, name string) error {
	project := &model.Project{Name: "edits", Resources: []model.Resource{{Name: name, Type: t.schema.Type, Inputs: t.inputs}}}
	job, err := engine.Load(j.types, projectfile.Encode(project))
	if err != nil {
		return err
	}
	result := job.Generate("hcl")
	for _, d := range slices.Concat(job.Check(), result.Diagnostics) {
		if d.Severity == model.Error {
			t.ours = append(t.ours, job.Scope.Project.Place(d.Path)+": "+d.Message)
		}
	}
	text := []byte(result.Files[0].Text)
	parsed, problems := hclsyntax.ParseConfig(text, name, hcl.InitialPos)
	if problems.HasErrors() {
		return problems
	}
	for _, block := range parsed.Body.(*hclsyntax.Body).Blocks {
		if block.Type == "resource" {
			t.code = string(block.Range().SliceBytes(text))
			return nil
		}
	}
	return errors.New("its code has no resource")
}

// askProvider halves a batch that crashes the provider, until the trial to blame is alone. That one stays unjudged.
func (j *judge) askProvider(ctx context.Context, trials []*trial) error {
	files := map[string][]byte{
		"providers.tf": tofu.Requirements(map[string]string{j.source: ""}),
		controlFile:    fmt.Appendf(nil, "resource %q \"control\" {\n  no_such_argument = 1\n}\n", trials[0].schema.Type),
	}
	for i, t := range trials {
		files[fmt.Sprintf("t%d.tf", i)] = []byte(t.code)
	}
	diagnostics, err := j.workspace.Validate(ctx, files)
	if err != nil {
		return err
	}
	byFile := map[string][]string{}
	for _, d := range diagnostics {
		switch message := strings.Join(strings.Fields(d.Summary+": "+d.Detail), " "); {
		case d.Severity != tfjson.DiagnosticSeverityError:
		case d.Range != nil:
			byFile[d.Range.Filename] = append(byFile[d.Range.Filename], message)
		case !providerLost.MatchString(message):
			return errors.New("an error outside the resources: " + message)
		}
	}
	if !slices.ContainsFunc(byFile[controlFile], func(message string) bool { return strings.Contains(message, "no_such_argument") }) {
		return errors.New("the control's fault was not found")
	}
	var lost []*trial
	for i, t := range trials {
		t.theirs = byFile[fmt.Sprintf("t%d.tf", i)]
		if t.judged = !slices.ContainsFunc(t.theirs, providerLost.MatchString); !t.judged && len(trials) > 1 {
			lost = append(lost, t)
		}
	}
	for half := range slices.Chunk(lost, max((len(lost)+1)/2, 1)) {
		if err := j.askProvider(ctx, half); err != nil {
			return err
		}
	}
	return nil
}
