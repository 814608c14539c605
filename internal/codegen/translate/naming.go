package translate

import (
	"cmp"
	"strings"

	"formwork/internal/codegen/term"
	"formwork/internal/naming"
)

// itemName suggests what to call an item of a collection. A resource is called by its type.
func itemName(collection term.Term) string {
	name, held := singular(nameOf(collection)), collection.Type().Element
	if name == "item" && held.Kind == term.ResourceKind {
		return lastWord(naming.Snake(held.Schema.Name()))
	}
	return name
}

// nameOf suggests what to call a term's value.
func nameOf(of term.Term) string {
	name := ""
	term.Walk(of, func(inner term.Term) {
		if name != "" {
			return
		} else if read, isRead := inner.(*term.Read); isRead {
			name = read.Binding.Name
		} else if field, isField := inner.(*term.Field); isField {
			name = field.Property.Name
		} else if member, isMember := inner.(*term.Member); isMember {
			name = member.Field.Name
		}
	})
	return cmp.Or(name, "value")
}

func plural(name string) string {
	if strings.HasSuffix(name, "s") {
		return name
	}
	return name + "s"
}

// singular names an item of a collection. It gives up on a name that is not plainly a plural.
func singular(name string) string {
	stem, isPlural := strings.CutSuffix(lastWord(name), "s")
	if !isPlural || len(stem) < 2 || strings.HasSuffix(stem, "s") || strings.HasSuffix(stem, "se") || strings.HasSuffix(stem, "u") || stem == "thi" {
		return "item"
	} else if start, endsInY := strings.CutSuffix(stem, "ie"); endsInY {
		return start + "y"
	}
	return stem
}

func lastWord(name string) string { return name[strings.LastIndexAny(name, "_- ")+1:] }
