package editor

import (
	"slices"
	"strings"
	"unicode/utf16"

	"formwork/internal/edit"
	"formwork/internal/model"
)

// referenceEdits point a field at another item, and add that item where it is new.
type referenceEdits struct{ *Editor }

func (e referenceEdits) pick(f *Field, targetText string, picker *openMenu) {
	target, err := model.ParsePath(targetText)
	if err != nil || len(target) == 0 || target[0].IsIndex {
		return
	}
	reference := model.NewReference(target)
	if !picker.insert || f.Text == "" {
		e.referTo(f, target)
		return
	}
	before, after := splitAtCaret(f.Text, picker.caret)
	parts := []*model.Value{model.NewString(before), reference, model.NewString(after)}
	if f.Control == TemplateControl {
		parts[0], parts[2] = readNotation(before), readNotation(after)
	}
	e.refer(f, model.Concatenate(parts...))
}

// splitAtCaret counts as browsers do: in UTF-16 units, and a CRLF as one.
func splitAtCaret(text string, caret int) (before, after string) {
	for offset, letter := range text {
		if caret <= 0 {
			return text[:offset], text[offset:]
		}
		if !strings.HasPrefix(text[offset:], "\r\n") {
			caret -= utf16.RuneLen(letter)
		}
	}
	return text, ""
}

// referTo makes the field a reference, or adds one to it if it is a list and the referent is not.
func (e referenceEdits) referTo(f *Field, reference model.Path) {
	v := model.NewReference(reference)
	if referent, _ := e.scope.Resolve(e.scope.Bound(reference)); referent != nil && fitsAsItem(referent, f.slot) {
		var items []*model.Value
		if f.value.Is(model.List) {
			items = slices.DeleteFunc(slices.Clone(f.value.Items), func(item *model.Value) bool { return !item.IsSet() })
		}
		v = model.NewList(append(items, v)...)
		e.keepOpen(f.path)
	}
	e.refer(f, v)
}

func (e referenceEdits) refer(f *Field, v *model.Value) {
	e.takeAsides(f.path, asideWithin(f.path))
	e.set(f, v)
	e.memory.update(f.path, func(m *fieldMemory) { m.asTemplate, m.asExpression = false, false })
	e.effects.Focus = ControlID(f.ID)
}

// TypeSearch is a search of the catalog for what the field at Path could refer to.
type TypeSearch struct {
	Path  string `json:"path"`
	Query string `json:"query"`
	// Type is set when there is no need to search.
	Type string `json:"type,omitempty"`
}

// queryFor guesses the type from the field's name: `resourceGroupName` wants a resource group.
func (e referenceEdits) queryFor(f *Field) string {
	words := slices.DeleteFunc(e.namedAfter(f), func(word string) bool { return slices.Contains(outputWords, word) })
	if from := e.schema().Package.Name; from != "" && e.schema().TerraformModule == nil {
		words = slices.Insert(words, 0, "provider:"+from)
	}
	return strings.Join(words, " ")
}

// referToNew adds a resource, and fills the field with a reference to it. If it is unclear which output is meant, it opens the picker.
func (e referenceEdits) referToNew(f *Field, typeName string) {
	schema := e.schemas.ByType[typeName]
	if schema == nil || (&model.Resource{Type: typeName}).IsSetup() {
		return
	}
	name := edit.NameForType(e.project, typeName)
	item := e.added(edit.AddResource(e.project, model.Resource{Name: name, Type: typeName, Inputs: e.linkedInputs(schema)}))
	e.calls.awaitForm(item)
	b := newBuilder(e.session, nil)
	fitting := b.picker.rank(f, f.slot, b.picker.outputsOf(item, b.picker.linksOf(f)))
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

// linkedInputs returns the first inputs of a new resource. A required input gets a reference when the project has exactly
// one resource of the type that it usually takes, such as a resource group.
func (e referenceEdits) linkedInputs(schema *model.Schema) *model.Value {
	inputs, dependents := blankObject(&schema.Definition), e.dependents()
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
