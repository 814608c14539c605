package check

import (
	"maps"
	"slices"
	"strings"

	"formwork/internal/model"
)

// frameAt returns the frame of the expression at a path, or of the item when there is none.
func (i *Info) frameAt(path model.Path) *frame {
	if name, _ := i.Scope.Project.Item(path); name == nil {
		return &frame{}
	}
	if facts := i.types.concluded(path.Item()).facts[path.String()]; len(facts) > 0 {
		return facts[0].frame
	}
	return &frame{item: path.Item()}
}

// Names lists the names that an expression at a path can use, for completion. Those of its own loops come first.
func (i *Info) Names(path model.Path) []string {
	return append(i.types.namesIn(i.frameAt(path)), "path.module", "path.root", "terraform.workspace")
}

// Attributes lists the attributes of text, an expression that stands at a path, for completion after a dot.
func (i *Info) Attributes(path model.Path, text string) []string {
	expression := i.Cache.parse(text).expression
	if expression == nil {
		return nil
	}
	for _, p := range []*pass{i.types, i.values} {
		v, _ := p.evaluate(expression, i.frameAt(path)).Value.Unmark()
		switch t := v.Type(); {
		case t.IsCollectionType() && t.ElementType().IsObjectType() && strings.HasSuffix(text, "[*]"):
			return slices.Sorted(maps.Keys(t.ElementType().AttributeTypes()))
		case t.IsObjectType():
			return slices.Sorted(maps.Keys(t.AttributeTypes()))
		case t.IsMapType() && v.IsKnown() && !v.IsNull() && !isSensitive(v):
			return slices.Sorted(maps.Keys(v.AsValueMap()))
		}
	}
	return nil
}
