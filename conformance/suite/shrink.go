package suite

import (
	"cmp"
	"slices"

	"formwork/internal/model"
	"formwork/internal/projectfile"
	"formwork/internal/validate"
)

// Shrink returns a smaller valid case that still fails. A toolchain takes seconds to start, so each
// round offers firstFailing a whole batch of candidates, smallest first; it returns -1 if none fails.
func Shrink(c Case, rounds int, firstFailing func([]Case) int) Case {
	const maxCandidates = 40
	for range rounds {
		var candidates []Case
		for _, project := range smallerProjects(c.Scope.Project) {
			scope := model.NewScope(project, c.Scope.Schemas)
			if len(candidates) < maxCandidates && !model.HasErrors(validate.Project(scope)) {
				candidates = append(candidates, Case{Group: c.Group, Name: c.Name, Scope: scope})
			}
		}
		i := firstFailing(candidates)
		if i < 0 {
			break
		}
		c = candidates[i]
	}
	return c
}

func smallerProjects(project *model.Project) []*model.Project {
	var smaller []*model.Project
	sizes := map[*model.Project]int{project: len(projectfile.Compact(project))}
	try := func(change func(*model.Project)) {
		clone := cloneProject(project)
		change(clone)
		if sizes[clone] = len(projectfile.Compact(clone)); sizes[clone] < sizes[project] {
			smaller = append(smaller, clone)
		}
	}
	for i := range project.Variables {
		try(func(p *model.Project) { p.Variables = slices.Delete(p.Variables, i, i+1) })
	}
	for i := range project.Outputs {
		try(func(p *model.Project) { p.Outputs = slices.Delete(p.Outputs, i, i+1) })
	}
	for i := range project.Resources {
		try(func(p *model.Project) { p.Resources = slices.Delete(p.Resources, i, i+1) })
		try(func(p *model.Project) { p.Resources[i].Comment = "" })
	}
	for _, item := range project.Items(model.ResourcesKey, model.OutputsKey) {
		try(func(p *model.Project) { keepOnly(p, item) })
		_, value := project.Item(item)
		for _, simpler := range smallerValues(*value) {
			try(func(p *model.Project) {
				_, value := p.Item(item)
				*value = simpler
			})
		}
	}
	slices.SortStableFunc(smaller, func(a, b *model.Project) int { return cmp.Compare(sizes[a], sizes[b]) })
	return smaller
}

// keepOnly removes everything but an item and what it refers to.
func keepOnly(p *model.Project, item model.Path) {
	scope := model.NewScope(p, model.Schemas{})
	needed := map[string]bool{}
	var need func(model.Path)
	need = func(item model.Path) {
		if name, _ := p.Item(item); !item.InOutput() {
			needed[*name] = true
		}
		for _, dependency := range scope.Dependencies(item) {
			need(dependency)
		}
	}
	need(item)
	if item.InOutput() {
		p.Outputs = p.Outputs[item.ItemIndex():][:1]
	} else {
		p.Outputs = nil
	}
	p.Variables = slices.DeleteFunc(p.Variables, func(v model.Variable) bool { return !needed[v.Name] })
	p.Resources = slices.DeleteFunc(p.Resources, func(r model.Resource) bool { return !needed[r.Name] })
}

func smallerValues(v *model.Value) []*model.Value {
	var smaller []*model.Value
	switch {
	case v.Is(model.String) && v.Text != "":
		runes := []rune(v.Text)
		return []*model.Value{model.NewString(string(runes[:len(runes)/2])), model.NewString(string(runes[len(runes)/2:]))}
	case v.Is(model.Template):
		return v.Items
	case !v.Is(model.List, model.Map):
		return nil
	}
	for i := range v.Len() {
		without, alone := v.ShallowCopy(), v.ShallowCopy()
		if v.Kind == model.List {
			without.Items, alone.Items = slices.Delete(without.Items, i, i+1), v.Items[i:i+1]
		} else {
			without.Entries, alone.Entries = slices.Delete(without.Entries, i, i+1), v.Entries[i:i+1]
		}
		smaller = append(smaller, without, alone)
		step := model.Path{}.Index(i)
		for _, child := range smallerValues(v.At(step)) {
			smaller = append(smaller, v.With(step, child))
		}
	}
	return smaller
}
