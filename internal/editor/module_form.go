package editor

import (
	"slices"

	"formwork/internal/link"
	"formwork/internal/model"
)

// moduleForm applies a module's formwork.yaml to the rows of its call.
type moduleForm struct{ *builder }

// slot is a field to show in an object. A module's form can list an attribute from deeper inside, so at may have several steps.
type slot struct {
	at       model.Path
	property *model.Property
}

// slotsOf lists an object's fields in the order in which they show.
func (b moduleForm) slotsOf(object *Field) (slots []slot) {
	form := b.schema.Form()
	if form == nil || object.definition != &b.schema.Definition {
		for _, property := range inFormOrder(object.definition.Properties) {
			slots = append(slots, slot{model.Path{}.Key(property.Name), property})
		}
		return slots
	}
	for _, field := range form.Fields {
		if next := b.slotFor(field.At); !slices.ContainsFunc(slots, func(s slot) bool { return slices.Equal(s.at, next.at) }) {
			next.property.Section = b.schema.PropertyAt(field.At).Section
			slots = append(slots, next)
		}
	}
	return b.addUnlisted(slots, object.definition, nil)
}

// slotFor returns the slot for the input at a path.
// If an object on the way is an expression or has unknown keys, it returns that object's slot instead.
func (b moduleForm) slotFor(at model.Path) slot {
	isNeeded := true
	for end := 1; end < len(at); end++ {
		v, object := b.inputs.At(at[:end]), b.schema.PropertyAt(at[:end])
		isUnknown := func(entry model.Entry) bool { return b.schema.PropertyAt(at[:end].Key(entry.Key)) == nil }
		if !v.Is(model.Unset, model.Map) || v.Is(model.Map) && slices.ContainsFunc(v.Entries, isUnknown) {
			at = at[:end]
			break
		}
		isNeeded = v.IsSet() || isNeeded && object.Required
	}
	property := *b.schema.PropertyAt(at)
	if property.Required = property.Required && isNeeded; len(at) > 1 && !b.schema.PropertyAt(at[:1]).Secret {
		property.Default = b.schema.DefaultAt(b.inputs, at)
	}
	property.Secret = b.schema.PropertyAt(at[:1]).Secret
	return slot{at, &property}
}

func (b moduleForm) addUnlisted(slots []slot, object *model.Definition, within model.Path) []slot {
	for _, property := range inFormOrder(object.Properties) {
		at := within.Key(property.Name)
		switch i := slices.IndexFunc(slots, func(s slot) bool { return s.at.HasPrefix(at) }); {
		case i < 0:
			slots = append(slots, b.slotFor(at))
		case len(slots[i].at) > len(at):
			slots = b.addUnlisted(slots, b.schema.Definitions[property.Type.Token], at)
		}
	}
	return slots
}

// asOffer returns the property to offer. A nested attribute is named by its whole path.
func (s slot) asOffer() *model.Property {
	if len(s.at) == 1 {
		return s.property
	}
	offer := *s.property
	offer.Name, offer.Title = s.at.String(), labelOf(s.property)
	return &offer
}

// maxListedHelp is how many bytes of help a listed field shows without being asked for more.
const maxListedHelp = 200

// lists reports whether the form lists the input at path, or something inside it.
func (b moduleForm) lists(path model.Path) bool {
	form := b.formAround(path)
	return form != nil && slices.ContainsFunc(form.Fields, func(field model.FormField) bool { return field.At.HasPrefix(path.Field()) })
}

// places reports whether the form lists or withholds the input, which then cannot be part of a one-of group.
func (b moduleForm) places(path model.Path) bool { return b.lists(path) || b.withholds(path) }

// withholds reports whether the form does not ask for the input: it is hidden, it is fixed and not listed, or its
// condition does not hold.
func (b moduleForm) withholds(path model.Path) bool {
	form := b.formAround(path)
	if form == nil {
		return false
	}
	return form.Hides(path.Field()) || form.Fixes(path.Field()) && !b.lists(path) || b.conditionAt(form, path) >= blank
}

// showsAnyway reports whether a field that the form withholds has something that the reader must see.
func (b moduleForm) showsAnyway(at *fieldContext) bool {
	unfixed := b.inputs
	for _, fixed := range b.schema.Form().Fixed {
		unfixed = unfixed.With(fixed.At, nil)
		// The objects that held nothing else go too.
		for holder := fixed.At.Parent(); len(holder) > 0 && isEmptyMap(unfixed.At(holder)); holder = holder.Parent() {
			unfixed = unfixed.With(holder, nil)
		}
	}
	// One that is being retyped is empty for a moment.
	isRetyped := b.memory[at.path.String()].touched && !b.schema.Form().Fixes(at.path.Field())
	isWorthIt := unfixed.At(at.path.Field()).IsSet() || isRetyped || b.problems.within[at.path.String()].Total() > 0 || b.externalOf(at.path) != nil
	return isWorthIt && (b.search == nil || at.matched || b.search.shows(at))
}

func (b moduleForm) conditionAt(form *model.Form, path model.Path) truth {
	i := slices.IndexFunc(form.Fields, func(field model.FormField) bool { return field.When != "" && slices.Equal(field.At, path.Field()) })
	if i < 0 {
		return holds
	}
	field := form.Fields[i]
	if _, isKnown := b.conditions[field.When]; !isKnown {
		if b.conditions == nil {
			b.conditions = map[string]truth{}
		}
		b.conditions[field.When] = truthOf(b.problems.info, path.Item(), field)
	}
	return b.conditions[field.When]
}

// showFixed makes the row of a fixed value, if f is one.
func (b moduleForm) showFixed(f *Field) bool {
	form := b.formAround(f.path)
	if f.isFixed = form != nil && form.Fixes(f.path.Field()); !f.isFixed {
		return false
	}
	v := f.value
	if !v.IsSet() {
		v = b.schema.DefaultAt(b.inputs, f.path.Field())
	}
	f.Control, f.Text, f.CanRefer, f.HasMenu, f.Required = FixedControl, v.Literal(), false, false, false
	if v.IsOpaque() {
		f.Text = link.Spell(b.scope, v)
	} else if v.IsSet() && !v.IsScalar() {
		f.Text = v.PlainJSON()
	}
	if len(f.Messages) == 0 {
		f.Messages = []Message{{Level: NoteLevel, Text: "The team has fixed this value."}}
	}
	return true
}

// withNotes says why a field shows although its condition does not hold. The first field from inside
// an object also gets that object's messages, since the object has no row.
func (b moduleForm) withNotes(f, object *Field) *Field {
	form := b.formAround(f.path)
	if form == nil || object.path.IsField() {
		return f
	}
	var notes []Message
	for end := model.PartSteps + 1; end < len(f.path); end++ {
		if !slices.ContainsFunc(object.Children, func(earlier *Field) bool { return earlier.path.HasPrefix(f.path[:end]) }) {
			holder := &Field{path: f.path[:end], Row: Row{Path: f.path[:end].String()}}
			notes = append(notes, slices.DeleteFunc(b.messages(holder), func(m Message) bool { return m.Level == MissingLevel })...)
		}
	}
	if f.IsSet && b.conditionAt(form, f.path) == fails {
		notes = append(notes, Message{Level: NoteLevel, Text: "The form would not ask for this now, but the code sets it.", Path: f.Path, Action: Unset, ActionLabel: "Unset it"})
	}
	// Such a field is volatile, so it is never shared with the previous view and can be changed here.
	if f.path.Parent().IsField() || slices.ContainsFunc(form.Fields, func(field model.FormField) bool { return field.When != "" && slices.Equal(field.At, f.path.Field()) }) {
		f.volatile, f.Messages = true, append(f.Messages, notes...)
	}
	return f
}
