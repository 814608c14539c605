package model

// Limits on a project, far above real use. Time and memory grow with each of them.
const (
	// MaxItems counts variables, locals, resources and outputs together.
	MaxItems = 10_000
	// MaxValues counts a local's values once for each use.
	MaxValues = 150_000
	// MaxKeys is for one map or object.
	MaxKeys = 5_000
	// MaxName is for a name, a type or a key, which code and messages can repeat many times.
	MaxName = 2_000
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
		name, depth := p.longestName(item), 0
		for _, path := range Values(item) {
			_, root := p.Item(path)
			depth = max(depth, (*root).Depth())
			(*root).Walk(func(v *Value) {
				size, keys = size+1+scope.valuesBehind(v), max(keys, len(v.Entries))
				for _, entry := range v.Entries {
					name = max(name, len(entry.Key))
				}
			})
		}
		switch {
		case size > MaxValues:
			return item, MaxValues, "values"
		case keys > MaxKeys:
			return item, MaxKeys, "keys in one map or object"
		case depth > MaxDepth:
			return item, MaxDepth, "levels of values inside each other"
		case name > MaxName:
			return item, MaxName, "bytes in a name, a type or a key"
		}
	}
	return nil, 0, ""
}

func (p *Project) longestName(item Path) int {
	if item[0].Key == ResourcesKey {
		resource := &p.Resources[item[1].Index]
		return max(len(resource.Name), len(resource.LogicalName), len(resource.Type))
	}
	name, _ := p.Item(item)
	return len(*name)
}

// bytesInAValue is how much text counts as one more value.
const bytesInAValue = 100

// weight counts v without its children, with all the text that printing it repeats.
func (v *Value) weight() int {
	bytes := len(v.Text)
	for _, entry := range v.Entries {
		bytes += len(entry.Key)
	}
	for _, step := range v.Target {
		bytes += 1 + len(step.Key)
	}
	return 1 + bytes/bytesInAValue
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
