package csharp

import (
	"formwork/internal/codegen/either"
	"formwork/internal/codegen/program"
	"formwork/internal/model"
)

// Collections are always assigned. The shorter `Tags = { … }` would skip the setter, which is where
// the SDK marks a secret, and would leave an empty collection unset.

func (e *emitter) list(x *program.List, t *model.Type, at place) {
	switch {
	case at.isUntyped():
		e.items("new "+at.objectType()+"[]", x, at)
	case t.Plain && at == asProperty:
		e.items("new()", x, asPlainItem)
	case t.Plain && at == asPlainItem:
		e.use(immutableNamespace)
		e.items("new "+e.inputType(t.Element)+"[]", x, asPlainItem)
		e.Write(".ToImmutableArray()")
	case either.Narrow(t.Element).Kind == model.AnyType:
		// An InputList<object> would take a list that is added to it for a run of items.
		if at != asProperty {
			e.Write("(InputList<object>)")
		}
		e.items("new object[]", x, asObject)
	case at == asProperty:
		e.items("new()", x, asItem)
	default:
		e.items("new InputList<"+e.bareType(t.Element)+">", x, asItem)
	}
}

func (e *emitter) items(creation string, x *program.List, at place) {
	e.initializer(creation, len(x.Items), func(i int) {
		e.Span(x.Items[i].Info().Path, func() {
			e.value(x.Items[i], at)
			e.Line(",")
		})
	})
}

func (e *emitter) dictionary(x *program.Map, t *model.Type, at place) {
	switch {
	case at.isUntyped():
		e.use(genericNamespace)
		e.entries("new Dictionary<string, "+at.objectType()+">", x, at)
	case t.Plain && at == asProperty:
		e.entries("new()", x, asPlainItem)
	case t.Plain && at == asPlainItem:
		e.use(genericNamespace, immutableNamespace)
		e.entries("new Dictionary<string, "+e.inputType(t.Element)+">", x, asPlainItem)
		e.Write(".ToImmutableDictionary()")
	case at == asProperty:
		e.entries("new()", x, asItem)
	default:
		e.entries("new InputMap<"+e.bareType(t.Element)+">", x, asItem)
	}
}

// new() { ["team"] = "web" }
func (e *emitter) entries(creation string, x *program.Map, at place) {
	open, between, end := "[", "] = ", ","
	if at == asItem && either.Narrow(x.Type.Element).Kind == model.UnionType {
		// Only Add converts a member to its union.
		open, between, end = "{ ", ", ", " },"
	}
	e.initializer(creation, len(x.Entries), func(i int) {
		entry := x.Entries[i]
		path := entry.Value.Info().Path
		e.Span(path, func() {
			if _, isNull := entry.Value.(*program.Null); isNull && at != asJSON {
				e.warnf(path, "The .NET SDK leaves out a map's null values, so the provider does not receive %q.", entry.Key)
				e.Comment("//", quote(entry.Key)+" is null, which Pulumi treats as unset.")
				return
			}
			e.Write(open, quote(entry.Key), between)
			e.value(entry.Value, at)
			e.Line(end)
		})
	})
}
