package model

// A path into a project always has the same form, and the methods here name its pieces:
//
//	resources[0].inputs.tags[1]
//	└─ item ───┘ └part┘ └field┘
//
// The item is a section and a position in it. The part is one of the item's settings or values.

// ItemPath is the path of the i-th variable, local, resource or output.
func ItemPath(section string, i int) Path { return Path{{Key: section}, {Index: i, IsIndex: true}} }

// itemSteps is the length of an item's path.
const itemSteps = 2

// PartSteps is the length of a part's path, and so the position of the first step of a field.
const PartSteps = 3

// Section returns the first key, such as ResourcesKey. It is "" for an empty path.
func (p Path) Section() string {
	if len(p) == 0 {
		return ""
	}
	return p[0].Key
}

// InVariable reports whether p is a variable's path, or lies inside one.
func (p Path) InVariable() bool { return p.Section() == VariablesKey }

// InLocal reports whether p is a local's path, or lies inside one.
func (p Path) InLocal() bool { return p.Section() == LocalsKey }

// InResource reports whether p is a resource's path, or lies inside one.
func (p Path) InResource() bool { return p.Section() == ResourcesKey }

// InOutput reports whether p is an output's path, or lies inside one.
func (p Path) InOutput() bool { return p.Section() == OutputsKey }

// IsItem reports whether p names a whole item, as `resources[0]` does.
func (p Path) IsItem() bool { return len(p) == itemSteps }

// Item returns the path of the item that p lies in.
func (p Path) Item() Path { return p[:itemSteps] }

// ItemIndex returns the position of that item in its section.
func (p Path) ItemIndex() int { return p[itemSteps-1].Index }

// WithinItem returns the steps after the item, such as `inputs.tags[1]`.
func (p Path) WithinItem() Path { return p[itemSteps:] }

// IsPart reports whether p names a whole part of an item, as `resources[0].inputs` and `variables[0].name` do.
func (p Path) IsPart() bool { return len(p) == PartSteps }

// Part returns the key of the part that p lies in, such as InputsKey. It is "" for a shorter path.
func (p Path) Part() string {
	if len(p) < PartSteps {
		return ""
	}
	return p[PartSteps-1].Key
}

// IsField reports whether p leads to something inside a part, at any depth.
func (p Path) IsField() bool { return len(p) > PartSteps }

// IsTopField reports whether p ends one step inside a part, as `resources[0].inputs.tags` does.
func (p Path) IsTopField() bool { return len(p) == PartSteps+1 }

// Field returns the steps after the part, such as `tags[1]`.
func (p Path) Field() Path { return p[PartSteps:] }

// IsInput reports whether p leads to one of a resource's inputs, or to something inside one.
func (p Path) IsInput() bool { return p.IsField() && p.InResource() && p.Part() == InputsKey }
