package editor

import (
	"strings"

	"formwork/internal/model"
)

// sharesItsName reports whether a nested section has the name of another one, so that only its path tells them apart.
func (b *builder) sharesItsName(f *Field) bool {
	if b.sectionNames == nil {
		b.sectionNames = map[string]int{}
		for queue, seen := []*model.Definition{&b.schema.Definition}, map[string]bool{}; len(queue) > 0; queue = queue[1:] {
			for _, property := range queue[0].Properties {
				if t := property.Type.Innermost(); t.Kind == model.ObjectType {
					if b.sectionNames[property.Name]++; !seen[t.Token] {
						seen[t.Token], queue = true, append(queue, b.schema.Defined(t.Token))
					}
				}
			}
		}
	}
	return f.path.Parent().IsField() && !model.InOptions(f.path) && b.sectionNames[f.path.Last().Key] > 1
}

func (b *builder) pathInCode(path model.Path) string {
	var names []string
	for i, step := range path {
		if property := b.schema.PropertyAt(path[:i+1]); !step.IsIndex && property != nil {
			names = append(names, b.nameInCode(property))
		}
	}
	return strings.Join(names, ".")
}
