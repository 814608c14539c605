package model

// Limits on a project, far above real use. Time and memory grow with each of them.
const (
	// MaxItems counts variables, locals, resources and outputs together.
	MaxItems = 10_000
	// MaxValues counts a local's values once for each use.
	MaxValues = 150_000
	// MaxKeys is for one map or object.
	MaxKeys = 5_000
)

// Excess returns the item at which the project passes a limit, and what it has too many of.
func (p *Project) Excess() (item Path, most int, things string) {
	items := p.Items(Sections...)
	if len(items) > MaxItems {
		return items[MaxItems], MaxItems, "variables, locals, resources and outputs"
	}
	scope, size, keys := NewScope(p, Schemas{}), 0, len(p.Kept)
	for _, item := range items {
		keys = max(keys, len(*p.KeptBy(item)))
		for _, path := range Values(item) {
			_, root := p.Item(path)
			(*root).Walk(func(v *Value) { size, keys = size+1+scope.valuesBehind(v), max(keys, len(v.Entries)) })
		}
		if size > MaxValues {
			return item, MaxValues, "values"
		} else if keys > MaxKeys {
			return item, MaxKeys, "keys in one map or object"
		}
	}
	return nil, 0, ""
}

// valuesBehind counts what a reference to a local is replaced with.
func (s *Scope) valuesBehind(v *Value) int {
	if v.Kind != Reference {
		return 0
	}
	if item := s.Named(v.Target[0].Key); item != nil && item[0].Key == LocalsKey && s.expandedSize(item[1].Index) <= maxExpansion {
		return s.expandedSize(item[1].Index)
	}
	return 0
}
