package harvest

import (
	"context"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"

	tfjson "github.com/hashicorp/terraform-json"

	"formwork/internal/catalog/tofu"
)

// maxBatch bounds the memory of one run.
const maxBatch = 5000

// The canary's error shows that validation got as far as the resources. Without it, silence would pass for consent.
const (
	canaryFile = "canary.tf"
	canary     = "locals {\n  canary = 1 + \"one\"\n}\n"
)

var (
	providerLost = regexp.MustCompile(`^(Plugin did not respond|Plugin error|Request cancell?ed)$`)
	// notPassedOn matches the program's own errors, after which it does not ask the provider.
	notPassedOn = regexp.MustCompile(`^(Unsupported (argument|block type)|Incorrect attribute value type|(Insufficient|Too many) \S+ blocks): |^Missing required argument: The argument "[^.]+" is required, but no definition`)
)

type runner struct {
	workspace Workspace
	source    string
	progress  func(string)
}

func (r runner) run(ctx context.Context, probes []*probe) error {
	for batch := range slices.Chunk(probes, maxBatch) {
		if err := r.survive(ctx, batch); err != nil {
			return err
		}
	}
	return nil
}

// survive runs probes. One that crashes the provider takes the rest with it, so those are halved until its type is found.
func (r runner) survive(ctx context.Context, probes []*probe) error {
	if len(probes) == 0 {
		return nil
	}
	lost, err := r.validate(ctx, probes)
	if err != nil || len(lost) == 0 {
		return err
	}
	if only := probes[0].survey; only == probes[len(probes)-1].survey {
		only.crashed = true
		r.progress(fmt.Sprintf("The provider crashed on a probe of %s, whose rules will be incomplete", only.typeName()))
		return nil
	}
	middle := lost[len(lost)/2].survey
	cut := slices.IndexFunc(lost, func(p *probe) bool { return p.survey == middle })
	for cut == 0 || cut < len(lost) && lost[cut].survey == lost[0].survey {
		cut++
	}
	if err := r.survive(ctx, lost[:cut]); err != nil {
		return err
	}
	return r.survive(ctx, lost[cut:])
}

// validate gives each probe its errors, and returns those that the provider did not live to judge.
func (r runner) validate(ctx context.Context, probes []*probe) (lost []*probe, err error) {
	files := map[string][]byte{"providers.tf": tofu.Requirements(map[string]string{r.source: ""}), canaryFile: []byte(canary)}
	for i, p := range probes {
		files[fmt.Sprintf("p%d.tf", i)] = p.write(fmt.Sprintf("p%d", i), path.Base(r.source))
	}
	diagnostics, err := r.workspace.Validate(ctx, files)
	if err = errors.Join(err, ctx.Err()); err != nil {
		return nil, err
	}
	byFile := map[string][]tfjson.Diagnostic{}
	first := "it reported nothing"
	for _, d := range slices.Backward(diagnostics) {
		if d.Severity == tfjson.DiagnosticSeverityError {
			first = d.Summary + ": " + d.Detail
			if d.Range == nil && !providerLost.MatchString(d.Summary) {
				return nil, errors.New(first)
			} else if d.Range != nil {
				byFile[d.Range.Filename] = append(byFile[d.Range.Filename], d)
			}
		}
	}
	if byFile[canaryFile] == nil {
		return nil, errors.New("validation stopped before it reached the provider: " + first)
	}
	for i, p := range probes {
		p.diagnostics = byFile[fmt.Sprintf("p%d.tf", i)]
		p.failed = slices.ContainsFunc(p.diagnostics, func(d tfjson.Diagnostic) bool { return notPassedOn.MatchString(d.Summary + ": " + d.Detail) })
		if slices.ContainsFunc(p.diagnostics, func(d tfjson.Diagnostic) bool { return providerLost.MatchString(d.Summary) }) {
			lost = append(lost, p)
		}
	}
	return lost, nil
}
