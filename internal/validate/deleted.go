package validate

import (
	"slices"

	"formwork/internal/english"
	"formwork/internal/link"
	"formwork/internal/model"
)

// deletedItem reports a reference whose item was deleted. whole is the reference itself, or the template that holds it.
// A new item with the same name is offered as a fix, and never taken by itself.
func deletedItem(scope *model.Scope, reference, whole *model.Value, path model.Path) model.Diagnostic {
	name := reference.Target[0].Key
	deleted := model.Errorf(path, "This refers to %s, which was deleted.", reference.Target[:1])
	spelled := model.Path{}.Key(name)
	if reference.Target[0].IsAddress {
		spelled, _ = model.ParsePath(name) // an address is a path
	}
	if namesake := scope.Bound(spelled.Join(reference.Target[1:])); scope.ItemOf(namesake) != nil {
		return deleted.WithFix("Use the new "+namesake[:1].String(), retargeted(whole, reference, namesake))
	}
	return deleted
}

// deletedMentions reports source text that uses what is gone.
func deletedMentions(scope *model.Scope, source *model.Value, path model.Path) []model.Diagnostic {
	var names []string
	for _, mention := range source.Mentions {
		if mention.Item == model.Deleted {
			names = append(names, source.Spelling(mention))
		}
	}
	if names = slices.Compact(slices.Sorted(slices.Values(names))); len(names) == 0 {
		return nil
	}
	deleted := model.Errorf(path, "This refers to %s, which was deleted.", names[0])
	if len(names) > 1 {
		deleted = model.Errorf(path, "This refers to %s, which were deleted.", english.Series(names, "and"))
	}
	if retried := link.Retried(scope, source); retried != nil {
		deleted = deleted.WithFix("Use what has that name now", retried)
	}
	return []model.Diagnostic{deleted}
}
