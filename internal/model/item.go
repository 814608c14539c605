package model

import "slices"

// Items returns the paths of the items in those sections.
func (p *Project) Items(sections ...string) []Path {
	count := 0
	for _, section := range sections {
		count += p.sectionLength(section)
	}
	if count == 0 {
		return nil
	}
	// Nearly every step asks for these, so all the paths share one array.
	items, steps := make([]Path, 0, count), make([]Step, 0, count*itemSteps)
	for _, section := range sections {
		for i := range p.sectionLength(section) {
			steps = append(steps, ItemPath(section, i)...)
			items = append(items, slices.Clip(steps[len(steps)-itemSteps:]))
		}
	}
	return items
}

func (p *Project) sectionLength(section string) int {
	switch section {
	case VariablesKey:
		return len(p.Variables)
	case LocalsKey:
		return len(p.Locals)
	case ResourcesKey:
		return len(p.Resources)
	case OutputsKey:
		return len(p.Outputs)
	}
	return 0
}

// Item returns pointers to the name and the value of the item that path lies in. Both are nil when there is no such item.
// The value is the one that path leads into, such as a resource's options.
// By default it is a resource's inputs, a variable's default, or the value of a local or an output.
func (p *Project) Item(path Path) (name *string, value **Value) {
	if len(path) < 2 || !path[1].IsIndex || path.ItemIndex() < 0 {
		return nil, nil
	}
	switch section, i := path.Section(), path.ItemIndex(); {
	case InGivenValue(path) && i < len(p.Variables):
		return &p.Variables[i].Name, &p.Variables[i].Value
	case InValidations(path) && i < len(p.Variables):
		return &p.Variables[i].Name, &p.Variables[i].Validations
	case section == VariablesKey && i < len(p.Variables):
		return &p.Variables[i].Name, &p.Variables[i].Default
	case section == LocalsKey && i < len(p.Locals):
		return &p.Locals[i].Name, &p.Locals[i].Value
	case InOptions(path) && i < len(p.Resources):
		return &p.Resources[i].Name, &p.Resources[i].Options
	case section == ResourcesKey && i < len(p.Resources):
		return &p.Resources[i].Name, &p.Resources[i].Inputs
	case section == OutputsKey && i < len(p.Outputs):
		return &p.Outputs[i].Name, &p.Outputs[i].Value
	}
	return nil, nil
}

// ResourceAt returns the resource that a path lies in.
func (p *Project) ResourceAt(path Path) *Resource { return &p.Resources[path.ItemIndex()] }

// VariableAt returns the variable that a path lies in.
func (p *Project) VariableAt(path Path) *Variable { return &p.Variables[path.ItemIndex()] }

// itemFields points at the fields that every kind of item has.
type itemFields struct {
	id       *ItemID
	comment  *string
	kept     *[]Entry
	setAside *[]Aside
	origin   *Origin
}

// fieldsOf gives only nil pointers when path lies in no item.
func (p *Project) fieldsOf(path Path) itemFields {
	if name, _ := p.Item(path); name == nil {
		return itemFields{}
	}
	var named *NamedValue
	switch path.Section() {
	case VariablesKey:
		v := p.VariableAt(path)
		return itemFields{&v.ID, &v.Comment, &v.Kept, &v.SetAside, &v.Origin}
	case ResourcesKey:
		r := p.ResourceAt(path)
		return itemFields{&r.ID, &r.Comment, &r.Kept, &r.SetAside, &r.Origin}
	case LocalsKey:
		named = &p.Locals[path.ItemIndex()]
	default:
		named = &p.Outputs[path.ItemIndex()]
	}
	return itemFields{&named.ID, &named.Comment, &named.Kept, &named.SetAside, &named.Origin}
}

// ID returns a pointer to the ID of the item that path lies in, or nil when there is no such item.
func (p *Project) ID(path Path) *ItemID { return p.fieldsOf(path).id }

// CommentOf returns a pointer to an item's comment.
func (p *Project) CommentOf(item Path) *string { return p.fieldsOf(item).comment }

// OriginOf returns a pointer to an item's origin.
func (p *Project) OriginOf(item Path) *Origin { return p.fieldsOf(item).origin }

// KeptBy returns a pointer to an item's kept settings. For a path that lies in no item, it returns the project's.
func (p *Project) KeptBy(item Path) *[]Entry {
	if kept := p.fieldsOf(item).kept; kept != nil {
		return kept
	}
	return &p.Kept
}

// SetAsideBy returns a pointer to what an item has set aside, or nil when path lies in no item.
// Copies of a project share the list, so replace it instead of changing it.
func (p *Project) SetAsideBy(path Path) *[]Aside { return p.fieldsOf(path).setAside }
