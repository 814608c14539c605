package secrets

import (
	"slices"

	"formwork/internal/model"
)

// locator gives paths to what a search has found.
type locator struct {
	*search
	// written holds what was found in each value.
	written map[*model.Value]*Secret
	list    []Secret
}

func (s *search) secrets() []Secret {
	l, project := &locator{search: s, written: s.byValue()}, s.scope.Project
	for _, item := range project.Items(model.Sections...) {
		for _, path := range model.Values(item) {
			if len(l.written) > 0 {
				l.root(path)
			}
		}
		if item.InResource() {
			l.source(item)
		}
		l.kept(item)
	}
	l.kept(nil)
	return l.list
}

// byValue sums up the literals of each value, in the order of its text.
func (s *search) byValue() map[*model.Value]*Secret {
	written := map[*model.Value]*Secret{}
	note := func(v *model.Value, found traits) *Secret {
		if written[v] == nil {
			written[v] = &Secret{IsDoubtful: true}
		}
		written[v].IsDoubtful = written[v].IsDoubtful && found.isDoubtful
		return written[v]
	}
	for n, found := range s.found {
		note(n.written, found)
	}
	for _, v := range s.repositories {
		_, isDoubtful := withoutCredentials(v.Text)
		note(v, traits{isDoubtful: isDoubtful})
	}
	for _, d := range s.documents {
		for _, n := range d.addresses {
			if safe, isDoubtful := withoutCredentials(n.text); safe != n.text {
				secret := note(d.source, traits{isDoubtful: isDoubtful})
				secret.Names = append(secret.Names, model.SourceKey)
			}
		}
		if secret := written[d.source]; secret != nil {
			secret.Names = slices.Compact(slices.Sorted(slices.Values(append(secret.Names, s.namesIn(d)...))))
		}
	}
	return written
}

// namesIn lists what a document calls its secrets.
func (s *search) namesIn(d *document) (names []string) {
	for _, n := range d.literals {
		if _, isFound := s.found[n]; isFound && n.label != "" {
			names = append(names, n.label)
		}
	}
	return names
}

func (l *locator) root(path model.Path) {
	project, before := l.scope.Project, len(l.list)
	var p destination
	if path.InResource() && !model.InOptions(path) {
		p = inputsOf("", l.scope.Schemas.For(project.ResourceAt(path)))
	}
	l.value(project.ValueAt(path), path, path, p)
	if inside := l.list[before:]; path.InVariable() && len(inside) > 0 {
		isDoubtful := !slices.ContainsFunc(inside, func(secret Secret) bool { return !secret.IsDoubtful })
		l.list = append(l.list[:before], Secret{Path: path, IsDoubtful: isDoubtful})
	}
}

// value walks by position, and leaves it to formPath to spell the few paths that are needed.
func (l *locator) value(v *model.Value, root, path model.Path, inputs destination) {
	found := l.written[v]
	for i := range v.Len() {
		step := model.Step{Index: i, IsIndex: true}
		if v.Kind != model.Template {
			l.value(v.Child(step), root, append(path, step), inputs)
		} else if part := l.written[v.Items[i]]; part != nil && (found == nil || found.IsDoubtful) {
			found = part
		}
	}
	if found != nil {
		secret := *found
		secret.Path = root.Join(formPath(inputs, l.scope.Project.ValueAt(root), path[len(root):]))
		if !model.IsKept(secret.Path) && len(secret.Names) == 1 && secret.Names[0] == secret.Path.Last().Key {
			secret.Names = nil
		}
		l.list = append(l.list, secret)
	}
}

// formPath turns positions into the path of a form's control, in which an object's fields go by key.
func formPath(inputs destination, v *model.Value, positions model.Path) model.Path {
	path, t := slices.Clone(positions), model.Any
	if inputs.schema != nil {
		t = inputsType
	}
	for i, step := range positions {
		if t.Kind == model.UnionType {
			if t = inputs.schema.Member(t, v); t == nil {
				t = model.Any
			}
		}
		switch {
		case t.Kind == model.ObjectType && v.Is(model.Map):
			key := v.Entries[step.Index].Key
			property := inputs.definition(t).Property(key)
			if path[i], t = (model.Step{Key: key}), model.Any; property != nil {
				t = property.Type
			}
			if v.Position(path[i]) != step.Index {
				return path[:i+1] // a field that is given twice has one control
			}
		case t.Element != nil:
			t = t.ElementAt(step.Index)
		default:
			t = model.Any
		}
		v = v.Child(step)
	}
	return path
}

func (l *locator) kept(holder model.Path) {
	for _, entry := range *l.scope.Project.KeptBy(holder) {
		if found := l.written[entry.Value]; found != nil {
			secret := *found
			secret.Path = holder.Key(model.KeptKey).Key(entry.Key)
			l.list = append(l.list, secret)
		}
	}
}

func (l *locator) source(item model.Path) {
	address := l.scope.ResourceAt(item).Source
	if safe, isDoubtful := withoutCredentials(address); safe != address {
		l.list = append(l.list, Secret{Path: item.Key(model.SourceKey), IsDoubtful: isDoubtful})
	}
}
