// Package realcode judges Formwork's command line on Terraform that people wrote.
package realcode

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"

	"formwork/conformance/realcode/constants"
	"formwork/conformance/realcode/mock"
	"formwork/conformance/realcode/opentofu"
	"formwork/conformance/realcode/source"
)

// Outcome is how one folder came out of one part.
type Outcome string

// The outcomes. Only Differs and FalseError are faults.
const (
	Same        Outcome = "same"
	Differs     Outcome = "differs"
	NoResource  Outcome = "no resource"
	Ineligible  Outcome = "not eligible"
	Unappliable Outcome = "original fails under mocks"
	NoError     Outcome = "no error"
	FalseError  Outcome = "false error"
	BothRefuse  Outcome = "both refuse"
	PlanRefuses Outcome = "a plan refuses too"
	NotJudged   Outcome = "not judged"
)

// IsFault reports whether the outcome fails a run.
func (o Outcome) IsFault() bool { return o == Differs || o == FalseError }

// Finding is an outcome with its reasons.
type Finding struct {
	Outcome Outcome
	Details []string
	// Counts has figures for the report, such as the number of values compared.
	Counts map[string]int
}

func found(outcome Outcome, details ...string) Finding {
	return Finding{Outcome: outcome, Details: details}
}

// Judge judges one folder at a time.
type Judge struct {
	Formwork Formwork
	Tofu     opentofu.Tofu
	// Pinned has every version at hand. BuiltIn has only Formwork's own version of the providers that it has built in.
	Pinned, BuiltIn Providers
}

// Part is one of Judge's three methods.
type Part func(Judge, context.Context, Folder) (Finding, error)

// Constants compares each constant, reference and expression in the printed HCL with the original's.
func (j Judge) Constants(ctx context.Context, folder Folder) (Finding, error) {
	original, unreadable := source.Read(folder.dir)
	if unreadable != nil {
		return found(NotJudged, unreadable.Error()), nil //nolint:nilerr // It is reported, and the run goes on.
	}
	if len(original.All("resource")) == 0 {
		return found(NoResource), nil
	}
	printed, fault, err := j.Formwork.generate(ctx, folder.dir)
	if err != nil || fault != "" {
		return found(Differs, fault), err
	}
	result := constants.Compare(original, printed, func(item source.Item) *tfjson.SchemaBlock {
		block, failure := j.schemaOf(ctx, original, item)
		err = errors.Join(err, failure)
		return block
	})
	finding := Finding{Outcome: Same, Counts: map[string]int{
		"constants": result.Constants, "references": result.References, "converted": result.Converted, "additions": result.Additions,
	}}
	for _, difference := range result.Differences {
		finding.Outcome, finding.Details = Differs, append(finding.Details, difference.String())
	}
	return finding, err
}

var firstNumber = regexp.MustCompile(`\d+`)

func (j Judge) schemaOf(ctx context.Context, module *source.Module, item source.Item) (*tfjson.SchemaBlock, error) {
	address := module.ProviderOf(item)
	pins := source.Require(module)[address]
	// google-beta is not at hand. It is generated from the same definitions as google, and adds to them.
	if source.WithoutHost(address) == "hashicorp/google-beta" {
		address = "hashicorp/google"
	}
	schema, _, err := j.Pinned.schema(ctx, address, pins)
	// An argument keeps its type within a major version.
	if major := firstNumber.FindString(strings.Join(pins, ",")); schema == nil && err == nil && major != "" {
		schema, _, err = j.Pinned.schema(ctx, address, []string{"~> " + major})
	}
	if schema == nil {
		return nil, err
	}
	byBlock := map[string]*tfjson.Schema{
		"provider": schema.ConfigSchema, "resource": schema.ResourceSchemas[item.Labels[0]], "data": schema.DataSourceSchemas[item.Labels[0]],
	}
	if byBlock[item.Block] == nil {
		return nil, nil
	}
	return byBlock[item.Block].Block, nil
}

// State applies an eligible original and the printed HCL under mocks, and compares their states.
func (j Judge) State(ctx context.Context, folder Folder) (Finding, error) {
	original, reason, err := j.Eligible(ctx, folder)
	if err != nil || reason != "" {
		return found(Ineligible, reason), err
	}
	world, err := j.World(ctx, folder, original)
	if err != nil {
		return Finding{}, err
	}
	before, err := world.Apply(ctx, original)
	if err != nil || len(before.Errors) > 0 {
		return found(Unappliable, before.Errors...), err
	}
	if len(before.State) == 0 {
		return found(Unappliable, "its state is empty"), nil
	}
	printed, fault, err := j.Formwork.generate(ctx, folder.dir)
	if err != nil || fault != "" {
		return found(Differs, fault), err
	}
	after, err := world.Apply(ctx, printed)
	if err != nil || len(after.Errors) > 0 {
		return found(Differs, Prefixed("does not apply: ", after.Errors)...), err
	}
	finding := Finding{Outcome: Same, Details: before.State.Differences(after.State), Counts: map[string]int{"values": len(before.State)}}
	if len(finding.Details) > 0 {
		finding.Outcome = Differs
	}
	return finding, nil
}

// Eligible returns the folder's code, or why it is not eligible.
func (j Judge) Eligible(ctx context.Context, folder Folder) (original *source.Module, reason string, err error) {
	if original, reason = folder.Candidate(); reason != "" {
		return nil, reason, nil
	}
	problems, unasked, err := j.BuiltIn.validate(ctx, folder, original)
	if len(problems) > 0 {
		return nil, "OpenTofu refuses it: " + strings.Join(problems, "; "), err
	}
	return original, unasked, err
}

// World returns the mocks that a folder runs on, with the built-in providers' schemas.
func (j Judge) World(ctx context.Context, folder Folder, original *source.Module) (mock.World, error) {
	return worldOf(ctx, j.Tofu, j.BuiltIn, folder, original)
}

// Prefixed describes each problem on a line that starts with the prefix.
func Prefixed[T any](prefix string, problems []T) (lines []string) {
	for _, problem := range problems {
		lines = append(lines, fmt.Sprintf("%s%v", prefix, problem))
	}
	return lines
}
