package csharp

import (
	"slices"

	"formwork/internal/codegen/either"
	"formwork/internal/codegen/layout"
	"formwork/internal/codegen/program"
	"formwork/internal/model"
)

// Collections are always assigned. The shorter `Tags = { … }` would skip the setter, which is where
// the SDK marks a secret, and would leave an empty collection unset.

func (e *emitter) list(x *program.List, t *model.Type, at slotKind) code {
	switch {
	case slices.ContainsFunc(x.Items, program.IsRepeated):
		return e.repeatedList(x, t, at)
	case at.isUntyped():
		return e.items("new "+at.objectType()+"[]", x, at)
	case t.Plain && at == asProperty:
		return e.items("new()", x, asPlainItem)
	case t.Plain && at == asPlainItem:
		e.use(immutableNamespace)
		return e.items("new "+e.inputType(t.Element)+"[]", x, asPlainItem).method("ToImmutableArray")
	case either.Narrow(t.Element).Kind == model.AnyType && at == asProperty:
		// An InputList<object> would take a list that is added to it for a run of items.
		return e.items("new object[]", x, asObject)
	case either.Narrow(t.Element).Kind == model.AnyType:
		return prefixed("(InputList<object>)", e.items("new object[]", x, asObject))
	case at == asProperty:
		return e.items("new()", x, asItem)
	}
	return e.items("new InputList<"+e.bareType(t.Element)+">", x, asItem)
}

func (e *emitter) items(creation string, x *program.List, at slotKind) code {
	rows := make([]layout.Doc, len(x.Items))
	for i, item := range x.Items {
		rows[i] = line("", e.spanned(item, at), ",")
	}
	return initializer(creation, rows)
}

func (e *emitter) dictionary(x *program.Map, t *model.Type, at slotKind) code {
	switch {
	case at.isUntyped():
		e.use(genericNamespace)
		return e.entries("new Dictionary<string, "+at.objectType()+">", x, at)
	case t.Plain && at == asProperty:
		return e.entries("new()", x, asPlainItem)
	case t.Plain && at == asPlainItem:
		e.use(genericNamespace, immutableNamespace)
		return e.entries("new Dictionary<string, "+e.inputType(t.Element)+">", x, asPlainItem).method("ToImmutableDictionary")
	case at == asProperty:
		return e.entries("new()", x, asItem)
	}
	return e.entries("new InputMap<"+e.bareType(t.Element)+">", x, asItem)
}

// new() { ["team"] = "web" }
func (e *emitter) entries(creation string, x *program.Map, at slotKind) code {
	open, between, end := "[", "] = ", ","
	if at == asItem && either.Narrow(x.Type.Element).Kind == model.UnionType {
		// Only Add converts a member to its union.
		open, between, end = "{ ", ", ", " },"
	}
	rows := make([]layout.Doc, len(x.Entries))
	for i, entry := range x.Entries {
		path := entry.Value.Info().Path
		if _, isNull := entry.Value.(*program.Null); isNull && at != asJSON {
			e.warnf(path, "The .NET SDK leaves out a map's null values, so the provider does not receive %q.", entry.Key)
			rows[i] = layout.Span(path, layout.Text("// ", quote(entry.Key), " is null, which Pulumi treats as unset."))
		} else {
			rows[i] = line(open+quote(entry.Key)+between, e.spanned(entry.Value, at), end)
		}
	}
	return initializer(creation, rows)
}
