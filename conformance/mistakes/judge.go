package mistakes

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"formwork/conformance/realcode"
	"formwork/conformance/realcode/opentofu"
	"formwork/conformance/toolbox"
)

// Outcome says who reported a mistake.
type Outcome string

// The outcomes.
const (
	Caught Outcome = "caught"
	Missed Outcome = "missed"
	// OnlyOurs passes `tofu validate`, but OpenTofu refuses it once it has the values. For Unconfirmed it does not.
	OnlyOurs    Outcome = "only ours"
	Unconfirmed Outcome = "unconfirmed"
	// MissedByBoth is a hidden value, and so a real mistake. Unreported may be no mistake at all.
	MissedByBoth Outcome = "missed by both"
	Unreported   Outcome = "unreported"
)

// Result is what came of one mistake.
type Result struct {
	Mistake
	Outcome Outcome
	// Theirs has OpenTofu's errors, and Errors and Warnings have Formwork's that the unspoiled sample lacks.
	Theirs           []string
	Errors, Warnings []realcode.Diagnostic
	Crash            string
}

// Judge asks OpenTofu and Formwork about mistakes.
type Judge struct {
	realcode.Judge
	scratch   string
	copies    map[*Sample]realcode.Folder
	unspoiled map[*Sample]realcode.Report
}

// NewJudge returns a judge that uses the same binary and providers, and makes its copies of samples in scratch.
func NewJudge(judge realcode.Judge, scratch string) Judge {
	return Judge{judge, scratch, map[*Sample]realcode.Folder{}, map[*Sample]realcode.Report{}}
}

// Samples returns the eligible samples among the folders.
func (j Judge) Samples(ctx context.Context, folders []realcode.Folder) (samples []*Sample, err error) {
	for _, folder := range folders {
		if !folder.IsSample {
			continue
		}
		code, reason, err := j.Eligible(ctx, folder)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", folder.Name, err)
		}
		if reason == "" {
			samples = append(samples, &Sample{folder, code})
		}
	}
	return samples, nil
}

// IsRefusedInPlace reports whether `tofu validate` refuses a hidden value when it is written where it is used.
func (j Judge) IsRefusedInPlace(ctx context.Context, mistake Mistake) (bool, error) {
	problems, err := j.validateInPlace(ctx, mistake)
	return len(problems) > 0, err
}

func (j Judge) validateInPlace(ctx context.Context, mistake Mistake) (problems []string, err error) {
	err = j.inCopy(mistake.Sample, mistake.FilesWithValueInPlace(), func(folder realcode.Folder) error {
		problems, err = j.Validate(ctx, folder)
		return err
	})
	return problems, err
}

// Save writes the spoiled folder's code to dir.
func (m Mistake) Save(dir string) error {
	return errors.Join(toolbox.WriteFiles(dir, m.Sample.Code.Files), toolbox.WriteFiles(dir, m.Files()))
}

// inCopy puts the files into the sample's copy for as long as use runs.
func (j Judge) inCopy(sample *Sample, files map[string][]byte, use func(realcode.Folder) error) (err error) {
	folder, exists := j.copies[sample]
	if !exists {
		if folder, err = sample.Copy(filepath.Join(j.scratch, strconv.Itoa(len(j.copies)))); err != nil {
			return err
		}
		j.copies[sample] = folder
	}
	// Each file is removed first, since it may be a link into the repository.
	put := func(contents map[string][]byte) (err error) {
		for name := range files {
			path := filepath.Join(folder.Dir(), name)
			err = errors.Join(err, os.RemoveAll(path))
			if content, exists := contents[name]; exists && err == nil {
				err = os.WriteFile(path, content, 0o644)
			}
		}
		return err
	}
	if err := put(files); err != nil {
		return err
	}
	return errors.Join(use(folder), put(sample.Code.Files))
}

// Try puts one mistake into a copy of its sample, and judges that.
func (j Judge) Try(ctx context.Context, mistake Mistake) (result Result, err error) {
	before, known := j.unspoiled[mistake.Sample]
	if !known {
		if before, err = j.Formwork.Check(ctx, mistake.Sample.Dir()); err != nil {
			return result, err
		}
		j.unspoiled[mistake.Sample] = before
	}
	err = j.inCopy(mistake.Sample, mistake.Files(), func(folder realcode.Folder) error {
		after, err := j.Formwork.Check(ctx, folder.Dir())
		if err != nil {
			return err
		}
		result = Result{Mistake: mistake, Errors: added(before.Errors, after.Errors), Warnings: added(before.Warnings, after.Warnings), Crash: after.Crash}
		if result.Theirs, err = j.Validate(ctx, folder); err != nil {
			return err
		}
		return j.decide(ctx, folder, &result)
	})
	if err == nil && len(result.Theirs) == 0 && mistake.IsHiddenValue() {
		result.Theirs, err = j.validateInPlace(ctx, mistake)
	}
	return result, errors.Join(err, ctx.Err())
}

func (j Judge) decide(ctx context.Context, spoiled realcode.Folder, result *Result) (err error) {
	switch theirs, ours := len(result.Theirs) > 0, len(result.Errors) > 0; {
	case theirs && ours:
		result.Outcome = Caught
	case theirs:
		result.Outcome = Missed
	case result.IsHiddenValue():
		result.Outcome = MissedByBoth
		if ours {
			result.Outcome = OnlyOurs
		}
	case ours:
		result.Outcome = Unconfirmed
		if result.Theirs, err = j.addedToPlan(ctx, result.Sample.Folder, spoiled); len(result.Theirs) > 0 {
			result.Outcome = OnlyOurs
		}
	default:
		result.Outcome = Unreported
	}
	return err
}

func (j Judge) addedToPlan(ctx context.Context, unspoiled, spoiled realcode.Folder) ([]string, error) {
	before, _, err := j.Plan(ctx, unspoiled)
	if err != nil {
		return nil, err
	}
	after, _, err := j.Plan(ctx, spoiled)
	return realcode.Prefixed("", slices.DeleteFunc(after, func(d opentofu.Diagnostic) bool {
		return slices.ContainsFunc(before, func(old opentofu.Diagnostic) bool {
			return old.Summary == d.Summary && old.Detail == d.Detail
		})
	})), err
}

// added leaves lines out of the comparison, since a mistake may move them.
func added(before, after []realcode.Diagnostic) []realcode.Diagnostic {
	return slices.DeleteFunc(after, func(d realcode.Diagnostic) bool {
		return slices.ContainsFunc(before, func(old realcode.Diagnostic) bool { return old.Place == d.Place && old.Message == d.Message })
	})
}
