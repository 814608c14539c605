package model

// maxExpansion bounds the values that one use of a local may add, since locals that each use the
// one before twice would otherwise grow without end.
const maxExpansion = 10_000

// Expand returns what a Reference or Template stands for once locals are replaced by their values.
// It goes only as deep as v's own kind needs: callers expand the children as they reach them.
// A reference stays when its local cannot be replaced: it is source text, part of a cycle, too
// large, or has nothing at that path.
func (s *Scope) Expand(v *Value) *Value {
	if len(s.Project.Locals) == 0 || !v.Is(Reference, Template) {
		return v
	}
	if v.Kind == Template {
		return s.expandTemplate(v)
	}
	item := s.ItemOf(v.Target)
	if !item.InLocal() || s.extentOfLocal(item.ItemIndex()).values > maxExpansion {
		return v
	}
	value := s.Expand(s.Project.Locals[item.ItemIndex()].Value)
	for i, step := range v.Target[1:] {
		if value.Is(Reference) {
			return NewReference(value.Target.Join(v.Target[i+1:]))
		}
		if value.IsValueCall() {
			if value = NewCall(Select, NewString(step.Key), value); step.IsIndex {
				value.Items[0] = NewInteger(step.Index)
			}
			continue
		}
		if !value.Is(List, Map) || step.IsIndex != value.Is(List) {
			return v
		}
		value = s.Expand(value.Child(step))
	}
	if value.Is(Unset, Source) {
		return v
	}
	return value
}

func (s *Scope) expandTemplate(template *Value) *Value {
	parts := make([]*Value, len(template.Items))
	for i, part := range template.Items {
		switch expanded := s.Expand(part); {
		case expanded.IsScalar():
			parts[i] = NewString(expanded.Text)
		case expanded.IsOpaque() && !expanded.Is(Source):
			parts[i] = expanded
		default:
			parts[i] = part
		}
	}
	if joined := Joined("", parts); !joined.Is(Reference) {
		return joined
	}
	return Text(parts...)
}

// ExpandAll is Expand at every depth.
func (s *Scope) ExpandAll(v *Value) *Value {
	if v = s.Expand(v); len(s.Project.Locals) == 0 || !v.Is(List, Map, Call) {
		return v
	}
	result := v.ShallowCopy()
	for i := range v.Len() {
		slot := result.slot(Step{Index: i, IsIndex: true})
		*slot = s.ExpandAll(*slot)
	}
	return result
}
