package hcl

import (
	"cmp"

	"formwork/internal/model"
)

// Expression spells a literal value. It uses no heredocs, so it can stand anywhere, also as an argument.
func Expression(v *model.Value) string { return render(literalSyntax(v)) }

func literalSyntax(v *model.Value) syntax {
	switch v.Kind {
	case model.String:
		return code(quote(v.Text))
	case model.List:
		items := tuple{}
		for _, item := range v.Items {
			items = append(items, &member{value: literalSyntax(item)})
		}
		return items
	case model.Map:
		entries := &object{}
		for _, entry := range v.Entries {
			entries.set(key(entry.Key), literalSyntax(entry.Value))
		}
		return entries
	}
	return code(cmp.Or(v.Text, "null"))
}
