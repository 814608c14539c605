package editor

import (
	"slices"
	"strings"

	"formwork/internal/model"
)

var withoutSeparators = strings.NewReplacer("_", "", "-", "")

// isSpelledAs reports whether typed is the name in some language's casing.
func isSpelledAs(typed, name string) bool {
	return strings.EqualFold(withoutSeparators.Replace(typed), withoutSeparators.Replace(name))
}

// asMeant returns text with each reference that is spelled as in the code pane, such as
// `${myBucket.websiteEndpoint}`, leading to its item and its output.
func asMeant(scope *model.Scope, text *model.Value) *model.Value {
	return text.Replaced(func(part *model.Value) *model.Value {
		if !part.Is(model.Reference) {
			return part
		} else if meant := meantBy(scope, scope.Bound(part.Target)); meant != nil {
			return model.NewReference(meant)
		}
		return part
	})
}

// meantBy returns nil for a reference that leads nowhere in any spelling.
func meantBy(scope *model.Scope, reference model.Path) model.Path {
	reference = slices.Clone(reference)
	if scope.ItemOf(reference) == nil {
		items := slices.DeleteFunc(scope.Project.Items(model.Referable...), func(item model.Path) bool {
			name, _ := scope.Project.Item(item)
			return !isSpelledAs(reference[0].Key, *name)
		})
		if len(items) != 1 {
			return nil
		}
		reference[0] = scope.Handle(items[0])
	}
	for {
		_, astray := scope.Resolve(reference)
		if astray == nil {
			return reference
		} else if astray.Step == 0 || astray.Step == len(reference) {
			return nil
		}
		// Terraform has a list of one where a schema has only that item, and Java reads an output by calling it.
		step := &reference[astray.Step]
		if step.IsIndex && step.Index == 0 && astray.Step > 1 {
			reference = slices.Delete(reference, astray.Step, astray.Step+1)
			continue
		}
		i := slices.IndexFunc(astray.Choices, func(name string) bool { return !step.IsIndex && isSpelledAs(strings.TrimSuffix(step.Key, "()"), name) })
		if i < 0 || astray.Choices[i] == step.Key {
			return nil
		}
		step.Key = astray.Choices[i]
	}
}
