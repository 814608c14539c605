package server

import (
	"cmp"
	"slices"

	"formwork/internal/codegen"
	"formwork/internal/codegen/source"
	"formwork/internal/editor"
	"formwork/internal/engine"
	"formwork/internal/model"
	"formwork/internal/proposal"
)

// outcome is a project's code as a page shows it, with where it can go.
type outcome struct {
	source.Result
	// problems has the checks' and the target's.
	problems []model.Diagnostic
	// path is the main file's in a repository, if that is known.
	path     string
	proposal *proposal.Proposal
	// mistake says why the page's options give no proposal.
	mistake error
}

func (s *server) outcomeOf(job *engine.Job, target string, options *embedOptions) outcome {
	project, isPlain := job.Scope.Project, options.limits.Plain
	item := options.limits.Subject(job.Scope)
	isCall := item != nil && job.Scope.ResourceAt(item).IsModule() && target == model.HCLSource
	var o outcome
	if isPlain && isCall && !job.IsOwn(target) {
		o.Result = codegen.Part(job.Scope)
	} else {
		job.ForDisplay()
		o.Result = job.Generate(target)
	}
	o.problems = options.limits.Relevant(project, job.CheckWith(o.Result))

	isOffered := isCall && (isPlain || project.Own == nil && len(project.Resources) == 1) || options.proposal.Repository.URL != ""
	if item == nil || len(o.Files) == 0 || !isOffered {
		return o
	}
	change := proposal.Change{Info: job.Expressions(), Item: item, Scope: job.Scope, Text: o.Files[0].Text, Name: o.Files[0].Name, Problems: o.problems}
	if isCall {
		change.Name = job.Scope.ResourceAt(item).Name + ".tf"
	}
	if isCall && job.IsOwn(target) {
		asItWas(job, &change, o.Files, options.limits)
	} else if isCall && !isPlain {
		change.Text = codegen.Part(job.Scope).Files[0].Text
	}
	o.path, _ = change.Path(options.proposal) // the proposal says why there is none
	o.proposal, o.mistake = change.Propose(options.proposal)
	return o
}

// asItWas makes a change one to a file that exists, whose path stays although an input that named it may change.
func asItWas(job *engine.Job, change *proposal.Change, files []source.File, limits editor.Limits) {
	project := change.Scope.Project
	name := project.FileOf(change.Item)
	change.Text = files[max(slices.IndexFunc(files, func(file source.File) bool { return file.Name == name }), 0)].Text
	change.Exists, change.IsAsItWas = true, change.Text == cmp.Or(project.Own.File(name), &model.OwnFile{}).Text
	if before, err := job.AsRead(); err == nil && limits.Subject(before.Scope) != nil {
		change.Info, change.Item = before.Expressions(), limits.Subject(before.Scope)
	}
}
