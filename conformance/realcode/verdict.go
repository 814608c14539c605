package realcode

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"formwork/conformance/realcode/opentofu"
	"formwork/conformance/realcode/source"
)

// Verdict asks OpenTofu about a folder in which `check` finds an error.
func (j Judge) Verdict(ctx context.Context, folder Folder) (Finding, error) {
	report, err := j.Formwork.Check(ctx, folder.dir)
	switch {
	case err != nil || report.Crash != "":
		return found(FalseError, "Formwork: "+report.Crash), err
	case len(report.Errors) == 0:
		return found(NoError), nil
	}
	ours := Prefixed("Formwork: ", report.Errors)
	original, unreadable := source.Read(folder.dir)
	if unreadable != nil {
		return found(NotJudged, slices.Insert(ours, 0, unreadable.Error())...), nil //nolint:nilerr // It is reported, and the run goes on.
	}
	theirs, unasked, err := j.Pinned.validate(ctx, folder, original)
	switch {
	case err != nil || unasked != "":
		return found(NotJudged, slices.Insert(ours, 0, unasked)...), err
	case len(theirs) > 0:
		return found(BothRefuse, slices.Concat(Prefixed("OpenTofu: ", theirs), ours)...), nil
	}
	planned, unasked, err := j.Plan(ctx, folder)
	if err != nil || unasked != "" {
		return found(FalseError, append(ours, "no plan can confirm it: "+unasked)...), err
	}
	unconfirmed := slices.DeleteFunc(report.Errors, func(d Diagnostic) bool {
		return slices.ContainsFunc(planned, func(p opentofu.Diagnostic) bool {
			item := itemAt(folder.dir, p.Range.Filename, p.Range.Start.Line)
			return item != "" && slices.Contains(itemsOf(folder.dir, d), item)
		})
	})
	if len(unconfirmed) > 0 {
		return found(FalseError, slices.Concat(Prefixed("Formwork: ", unconfirmed), Prefixed("The plan: ", planned))...), nil
	}
	return found(PlanRefuses, slices.Concat(ours, Prefixed("The plan: ", planned))...), nil
}

// Validate returns the errors of `tofu validate` with the newest providers that meet the folder's pins.
func (j Judge) Validate(ctx context.Context, folder Folder) ([]string, error) {
	module, err := source.Read(folder.dir)
	if err != nil {
		return nil, err
	}
	problems, unasked, err := j.Pinned.validate(ctx, folder, module)
	if unasked != "" {
		return nil, errors.New(unasked)
	}
	return problems, err
}

// Plan returns the errors of a mocked plan with the same providers, or else why there can be none.
func (j Judge) Plan(ctx context.Context, folder Folder) (problems []opentofu.Diagnostic, unasked string, err error) {
	module, err := source.Read(folder.dir)
	if err != nil {
		return nil, "", err
	}
	world, err := worldOf(ctx, j.Tofu, j.Pinned, folder, module)
	if err != nil {
		return nil, "", err
	}
	return world.Plan(ctx)
}

var inCalledModule = regexp.MustCompile(`^In (\S+):(\d+),`)

// itemsOf names where an error stands. One that stands at a module's call also names its place in that module.
func itemsOf(dir string, d Diagnostic) []string {
	items := []string{itemAt(dir, d.File, d.Line)}
	if named := inCalledModule.FindStringSubmatch(d.Message); named != nil {
		line, _ := strconv.Atoi(named[2])
		items = append(items, itemAt(dir, named[1], line))
	}
	return items
}

// itemAt names the block, local or variable that a line belongs to. A value in a variables file belongs to its variable.
func itemAt(dir, file string, line int) string {
	if !filepath.IsAbs(file) {
		file = filepath.Join(dir, file)
	}
	module, err := source.Read(filepath.Dir(file))
	if err != nil {
		return ""
	}
	body, err := module.Parse(filepath.Base(file))
	if err != nil {
		return ""
	}
	for name, value := range body.Attributes {
		if value.Range().Start.Line <= line && line <= value.Range().End.Line {
			return fmt.Sprint(module.Dir, " variable.", name)
		}
	}
	for _, block := range body.Blocks {
		if line < block.Range().Start.Line || block.Range().End.Line < line {
			continue
		}
		for name, value := range block.Body.Attributes {
			if block.Type == "locals" && value.Range().Start.Line <= line && line <= value.Range().End.Line {
				return fmt.Sprint(module.Dir, " local.", name)
			}
		}
		return fmt.Sprint(module.Dir, " ", block.Type, ".", strings.Join(block.Labels, "."))
	}
	return ""
}
