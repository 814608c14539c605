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
	item := s.Named(v.Target[0].Key)
	if item == nil || item[0].Key != LocalsKey || s.expandedSize(item[1].Index) > maxExpansion {
		return v
	}
	value := s.Expand(s.Project.Locals[item[1].Index].Value)
	for i, step := range v.Target[1:] {
		if value.Is(Reference) {
			return NewReference(value.Target.Join(v.Target[i+1:]))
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
		case expanded.Is(Reference, Template), expanded.IsTextCall():
			parts[i] = expanded
		default:
			parts[i] = part
		}
	}
	return Joined("", parts)
}

// expandedSize counts the values in a local with all its locals replaced. A cycle counts as too many.
func (s *Scope) expandedSize(local int) int {
	if size, known := s.localSizes[local]; known {
		return size
	}
	s.localSizes[local] = maxExpansion + 1
	size := 0
	s.Project.Locals[local].Value.Walk(func(v *Value) {
		size += v.weight()
		if v.Kind != Reference {
			return
		}
		if item := s.Named(v.Target[0].Key); item != nil && item[0].Key == LocalsKey {
			size += s.expandedSize(item[1].Index)
		}
	})
	s.localSizes[local] = min(size, maxExpansion+1)
	return s.localSizes[local]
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

// WrittenAt returns where the value at path is written: there, or in the local that a value on the way stands for.
func (s *Scope) WrittenAt(path Path) Path {
	for range len(s.Project.Locals) {
		further := s.intoLocal(path)
		if further == nil {
			break
		}
		path = further
	}
	return path
}

func (s *Scope) intoLocal(path Path) Path {
	_, root := s.Project.Item(path)
	for end := 3; root != nil && end <= len(path); end++ {
		if v := (*root).At(path[3:end]); v.Is(Reference) {
			if item := s.Named(v.Target[0].Key); item != nil && item[0].Key == LocalsKey {
				return ValuePath(item).Join(v.Target[1:]).Join(path[end:])
			}
		}
	}
	return nil
}
