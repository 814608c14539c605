package editor

import (
	"slices"
	"strings"

	"formwork/internal/edit"
	"formwork/internal/model"
	"formwork/internal/suggest"
)

// TypeSearch is a search of the catalog for what the field at Path could refer to.
type TypeSearch struct {
	Path  string `json:"path"`
	Query string `json:"query"`
	// Type is set when there is no need to search.
	Type string `json:"type,omitempty"`
}

// namedAfter returns the words of the field's name, of its key in a map, or of the list that it is an item of.
func (e *Editor) namedAfter(f *Field) []string {
	if holder := e.valueAt(f.path.Parent()); f.path.Last().IsIndex && holder.Is(model.Map) && holder.Position(f.path.Last()) >= 0 {
		return suggest.Words(holder.Entries[f.path.Last().Index].Key)
	} else if f.path.Last().IsIndex {
		return suggest.Words(singular(f.path.Parent().Last().Key))
	} else if f.slot.Kind == model.ListType {
		return suggest.Words(singular(f.path.Last().Key))
	}
	return suggest.Words(f.path.Last().Key)
}

const maxNewTypes = 2

// offerNewResource names the types that the field is known to take. The usual one comes before the
// project's own outputs when none of those is known to fit.
func (b *builder) offerNewResource(menu *Menu, f *Field, hasLinked bool) {
	if f.slot.Plain {
		return
	}
	links := b.linksOf(f)
	for i, link := range links[:min(len(links), maxNewTypes)] {
		item := MenuItem{Label: "New " + link.ProjectType(), Action: FindType, Value: link.ProjectType()}
		if i == 0 && !hasLinked && menu.Query == "" {
			menu.Items = slices.Insert(menu.Items, 0, item)
		} else {
			menu.New = append(menu.New, item)
		}
	}
	other := MenuItem{Label: "New resource…", Action: FindType}
	if len(links) > 0 {
		other.Label = "Another type…"
	}
	menu.New = append(menu.New, other)
}

// outputWords end the names of fields that point at another resource.
var outputWords = []string{"id", "name", "arn", "self", "link", "identifier"}

// queryFor guesses the type from the field's name: `resourceGroupName` wants a resource group.
func (e *Editor) queryFor(f *Field) string {
	words := slices.DeleteFunc(e.namedAfter(f), func(word string) bool { return slices.Contains(outputWords, word) })
	if from := e.schema().Package.Name; from != "" && e.schema().TerraformModule == nil {
		words = slices.Insert(words, 0, "provider:"+from)
	}
	return strings.Join(words, " ")
}

// referToNew adds a resource, and fills the field with the output that it takes. Where that is not known, it asks.
func (e *Editor) referToNew(f *Field, typeName string) {
	schema := e.schemas.ByType[typeName]
	if schema == nil || (&model.Resource{Type: typeName}).IsSetup() {
		return
	}
	name := edit.NameForType(e.project, typeName)
	item := e.added(edit.AddResource(e.project, model.Resource{Name: name, Type: typeName, Inputs: e.linkedInputs(schema)}))
	e.awaitForm(item)
	b := &builder{Editor: e, schema: e.schema()}
	fitting := b.rank(f, f.slot, b.outputsOf(item, b.linksOf(f)))
	if len(fitting) == 0 {
		e.effects = Effects{Changed: true, Announce: "Added " + name + ", but none of its outputs fits here."}
		return
	}
	if len(fitting) > 1 && fitting[0].score < linkedScore && !fitting[0].isNamed {
		e.menu = &openMenu{path: f.path, isPicker: true, query: e.scope.Handle(item).Key + "."}
		e.effects = Effects{Changed: true, Focus: MenuID, Announce: "Added " + name + ". Choose the output to use."}
		return
	}
	e.referTo(f, fitting[0].target)
	e.effects.Announce = "Added " + name + "."
}

// linkedInputs starts a new resource with each required input whose usual type the project has exactly one of, such as its resource group.
func (e *Editor) linkedInputs(schema *model.Schema) *model.Value {
	inputs, dependents := blankObject(&schema.Definition), (&builder{Editor: e}).dependents()
	for _, property := range schema.Properties {
		if !property.Required || len(property.Takes) == 0 || property.Type.Kind != model.StringType {
			continue
		}
		usual := property.Takes[0]
		sources := slices.DeleteFunc(e.project.Items(model.ResourcesKey), func(item model.Path) bool { return e.typeOf(item) != usual.ProjectType() })
		if output, err := model.ParsePath(usual.Outputs[0]); err == nil && len(sources) == 1 && !dependents[sources[0].String()] {
			inputs = inputs.With(model.Path{}.Key(property.Name), model.NewReference(model.Path{e.scope.Handle(sources[0])}.Join(output)))
		}
	}
	return inputs
}
