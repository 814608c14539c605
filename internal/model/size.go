package model

// Limits on a project, above real use. Time and memory grow with each of them.
const (
	// MaxItems counts variables, locals, resources and outputs together.
	MaxItems = 10_000
	// MaxValues counts the values that are written in it.
	MaxValues = 60_000
	// MaxExpanded counts a local's values again for each use. Those are checked, but seldom printed.
	MaxExpanded = 150_000
	// MaxLevels adds up how deep each of the latter lies.
	MaxLevels = levelsPerValue * MaxExpanded
	// MaxKeys is for one map or object.
	MaxKeys = 5_000
	// MaxName is for a name, a type or a key, which code and messages can repeat many times.
	MaxName = 2_000
)

// levelsPerValue is how many levels of nesting cost as much as one more value.
const levelsPerValue = 10

// Excess is a limit that a project passes.
type Excess struct {
	// Item is the first one past it.
	Item Path
	// Most is how many of the Things a project may have.
	Most   int
	Things string
	// CountsCopies means that the limit counts a local again for each use.
	CountsCopies bool
}

// Measure returns the project's weight, or else the limit that it passes.
// The weight counts its values, a local's once for each use, and a deep one for more.
func (p *Project) Measure() (weight int, _ *Excess) {
	items := p.Items(Sections...)
	if len(items) > MaxItems {
		return 0, &Excess{items[MaxItems], MaxItems, "variables, locals, resources and outputs", false}
	}
	scope, keys := NewScope(p, Schemas{}), len(p.Kept)
	var size extent
	var source sourceSize
	written := 0
	NewMap(p.Kept...).Walk(source.add)
	if excess := source.excessAt(Path{}.Key(KeptKey)); excess != nil {
		return 0, excess
	}
	for _, item := range items {
		keys = max(keys, len(*p.KeptBy(item)))
		name := p.longestName(item)
		p.Contents(item).Walk(source.add)
		scope.measure(item, &size, func(v *Value) {
			written++
			keys = max(keys, len(v.Entries))
			for _, entry := range v.Entries {
				name = max(name, len(entry.Key))
			}
		})
		if excess := source.excessAt(item); excess != nil {
			return 0, excess
		}
		switch {
		case written > MaxValues:
			return 0, &Excess{item, MaxValues, "values", false}
		case size.values > MaxExpanded:
			return 0, &Excess{item, MaxExpanded, "values, counting those of a local for each use", true}
		case keys > MaxKeys:
			return 0, &Excess{item, MaxKeys, "keys in one map or object", false}
		case size.depth > MaxDepth:
			return 0, &Excess{item, MaxDepth, "levels of values inside each other, counting those of the locals that they use", false}
		case size.levels > MaxLevels:
			return 0, &Excess{item, MaxLevels, "levels of nesting, added up over all values", true}
		case name > MaxName:
			return 0, &Excess{item, MaxName, "bytes in a name, a type or a key", false}
		}
	}
	return size.values + size.levels/levelsPerValue, nil
}

// sourceSize adds up a project's source text, which is parsed when it is checked.
type sourceSize struct{ pieces, bytes int }

func (s *sourceSize) add(v *Value) {
	if v.Is(Source) {
		count, _ := Pieces(v.Text, MaxPieces)
		s.pieces, s.bytes = s.pieces+count, s.bytes+len(v.Text)
	}
}

func (s *sourceSize) excessAt(item Path) *Excess {
	switch {
	case s.pieces > MaxPieces:
		return &Excess{item, MaxPieces, "words, punctuation marks and lines of source text", false}
	case s.bytes > MaxModuleSize:
		return &Excess{item, MaxModuleSize >> 20, "MB of source text", false}
	}
	return nil
}

// measure adds an item's values to a size, and visits each.
func (s *Scope) measure(item Path, size *extent, visit func(*Value)) {
	for _, path := range Values(item) {
		_, root := s.Project.Item(path)
		walkLevels(*root, 0, func(v *Value, level int) {
			size.include(extent{values: 1}, level)
			if behind := s.extentBehind(v); behind.values <= maxExpansion {
				size.include(behind, level)
			}
			visit(v)
		})
	}
}

func (p *Project) longestName(item Path) int {
	if item.InResource() {
		resource := p.ResourceAt(item)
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
		bytes += len(step.Key)
	}
	// A reference through a chain of locals gathers the steps of them all.
	return max(1, len(v.Target)) + bytes/bytesInAValue
}

// extent is how large a value is once its locals are replaced by their values.
type extent struct {
	values, depth int
	// levels adds up how deep each value lies. Paths and indentation grow with it.
	levels int
}

// include adds something that lies level steps down.
func (e *extent) include(inner extent, level int) {
	e.values += inner.values
	e.levels += inner.levels + level*inner.values
	e.depth = max(e.depth, level+inner.depth)
}

// walkLevels visits v and all inside it, each with the number of steps down to it.
func walkLevels(v *Value, level int, visit func(v *Value, level int)) {
	if v == nil {
		return
	}
	visit(v, level)
	if v.Kind != Template {
		level++
	}
	for _, item := range v.Items {
		walkLevels(item, level, visit)
	}
	for _, entry := range v.Entries {
		walkLevels(entry.Value, level, visit)
	}
}

// extentBehind measures the local that v refers to, and is zero for any other value.
func (s *Scope) extentBehind(v *Value) extent {
	if v.Kind != Reference {
		return extent{}
	}
	if item := s.ItemOf(v.Target); item.InLocal() {
		return s.extentOfLocal(item.ItemIndex())
	}
	return extent{}
}

// extentOfLocal counts a cycle as too large, and stops counting at too large, since such a local is never replaced.
func (s *Scope) extentOfLocal(local int) extent {
	if size, known := s.localSizes[local]; known {
		return size
	}
	if s.Project.Locals[local].Value.Is(Source) {
		return extent{} // its uses stay references
	}
	s.localSizes[local] = extent{values: maxExpansion + 1}
	var size extent
	walkLevels(s.Project.Locals[local].Value, 0, func(v *Value, level int) {
		size.include(extent{values: v.weight()}, level)
		size.include(s.extentBehind(v), level)
	})
	if size.values <= maxExpansion {
		s.localSizes[local] = size
	}
	return s.localSizes[local]
}

// ValuesBehind counts the values that a use of the local stands for.
func (s *Scope) ValuesBehind(local Path) int { return s.extentOfLocal(local.ItemIndex()).values }
