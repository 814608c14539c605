// Package places remembers where the parts of a project were written.
package places

import "formwork/internal/model"

// partDepth is the length of the longest path to a part, which is that of an item's kept setting.
const partDepth = model.PartSteps + 1

// Places records positions in a file. Items and their settings are found by the text of their paths, and values by their pointers.
type Places struct {
	project *model.Project
	parts   map[string]model.Position
	values  map[*model.Value]model.Position
}

// New returns the places of a project whose text begins at start.
func New(project *model.Project, start model.Position) *Places {
	return &Places{project, map[string]model.Position{"": start}, map[*model.Value]model.Position{}}
}

// Expect makes room for about that many values, before any is recorded.
func (p *Places) Expect(values int) { p.values = make(map[*model.Value]model.Position, values) }

// Part records where an item, or a setting of one, is written.
func (p *Places) Part(path model.Path, at model.Position) { p.parts[path.String()] = at }

// Value records where v is written.
func (p *Places) Value(v *model.Value, at model.Position) { p.values[v] = at }

// Locate returns where a path is written, or else the nearest thing that holds it.
func (p *Places) Locate(path model.Path) model.Position {
	var position model.Position
	for end := range min(len(path), partDepth) + 1 {
		if part, marked := p.parts[path[:end].String()]; marked {
			position = part
		}
	}
	if _, root := p.project.Item(path); root != nil && path.HasPrefix(model.ValuePath(path)) {
		for end := model.PartSteps; end <= len(path); end++ {
			if written, marked := p.values[(*root).At(path[:end].Field())]; marked {
				position = written
			}
		}
	}
	return position
}
