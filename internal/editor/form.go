package editor

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"formwork/internal/blueprint"
	"formwork/internal/english"
	"formwork/internal/model"
)

// builder makes the rows of the selected item. Each of its parts makes one kind of row.
type builder struct {
	*session
	objects  objectRows
	controls controls
	settings settingRows
	repeats  repeatRows
	form     moduleForm
	picker   picker
	menus    menus

	schema *model.Schema
	inputs *model.Value
	// changed holds the paths whose messages differ from those in the previous view.
	changed map[string]bool
	search  *search
	// large is true for a value too big to show open.
	large bool
	// These are filled when they are first needed.
	conditions   map[string]truth
	sectionNames map[string]int
}

func newBuilder(s *session, changed map[string]bool) *builder {
	b := &builder{session: s, schema: s.schema(), changed: changed}
	b.objects, b.controls, b.settings, b.repeats = objectRows{b}, controls{b}, settingRows{b}, repeatRows{b}
	b.form, b.picker, b.menus = moduleForm{b}, picker{b}, menus{b}
	return b
}

// largeValue is how many values a form shows with all its sections open.
const largeValue = 400

// fieldContext is what is known of a field before its row is built.
type fieldContext struct {
	path     model.Path
	property *model.Property
	value    *model.Value
	// unsetDepth counts the sections around it that have no value.
	unsetDepth int
	// matched is true inside a section that the filter names.
	matched bool
	// When the filter is a dotted path, pending holds the steps of it that are still to be matched.
	pending []string
	// previous is the same field in the view before, if that may be reused.
	previous *Field
}

func (b *builder) body(previous *Field) *Field {
	if b.selected == nil || b.isLoading(b.selected) {
		return nil
	}
	_, root := b.project.Item(b.selected)
	at := fieldContext{path: model.ValuePath(b.selected), value: *root, previous: previous}
	b.large = sizeUpTo(at.value, largeValue+1) > largeValue
	switch {
	case b.selected.InVariable():
		_, t := b.variableForm()
		at.property = &model.Property{Name: "default", Type: t, Description: "Used when the deployment gives no value."}
	case !b.selected.InResource():
		at.property = &model.Property{Name: "value", Type: model.Any, Required: true}
	default:
		b.inputs, b.search = cmp.Or(at.value, model.NewMap()), newSearch(b.schema, b.filter)
		inputs := &Field{path: at.path, value: at.value, definition: &b.schema.Definition, blank: blankObject(&b.schema.Definition), slot: model.Any}
		inputs.Row = Row{ID: idOf(at.path), Path: at.path.String(), Control: ObjectControl, Open: true}
		inputs.Messages = b.messages(inputs)
		b.objects.fill(inputs, at)
		return inputs
	}
	return b.field(at)
}

// givenValue returns the field for the selected variable's value, or nil.
func (b *builder) givenValue() *Field {
	if !b.selected.InVariable() {
		return nil
	}
	variable := b.project.VariableAt(b.selected)
	b.large = sizeUpTo(variable.Value, largeValue+1) > largeValue
	_, t := b.variableForm()
	property := &model.Property{Name: model.ValueKey, Type: t, Description: b.settings.valueHelp(b.selected)}
	return b.field(fieldContext{path: b.selected.Key(model.ValueKey), property: property, value: variable.Value})
}

// sizeUpTo counts the values in v, and stops at most.
func sizeUpTo(v *model.Value, most int) int {
	size := 1
	for i := 0; i < v.Len() && size < most; i++ {
		size += sizeUpTo(v.Nth(i), most-size)
	}
	return size
}

func (b *builder) field(at fieldContext) *Field {
	if old := at.previous; old != nil && old.value == at.value && !old.volatile && !b.changed[old.Path] {
		return old
	}
	property, help := at.property, b.helpOf(at.property)
	f := &Field{path: at.path, value: at.value, slot: property.Type, nullable: property.Nullable}
	f.Row = Row{
		ID: idOf(at.path), Path: at.path.String(),
		Label:    cmp.Or(labelOf(property), strconv.Quote(property.Name)),
		Help:     help.summary,
		Required: property.Required && property.Default == nil, Secret: property.Secret, Deprecated: property.Deprecated != "",
		IsSet:    at.value.IsSet(),
		CanRefer: property.Constant == nil && b.controls.takesReferences(at.path),
		HasMenu:  true,
	}
	if at.path.Last().IsIndex {
		f.Label = property.Name
	} else if name := b.nameInCode(property); at.path.IsField() && !model.InOptions(at.path) && !strings.EqualFold(name, f.Label) {
		f.Name = name
	}
	if len(help.whole) <= maxListedHelp && b.form.lists(f.path) {
		f.Help = help.whole
	} else if help.whole != f.Help {
		f.Description = help.whole
	}
	f.Messages = b.messages(f)
	if b.limits.Plain {
		f.IsPlain, f.Name = true, ""
	}
	if b.form.showFixed(f) {
		return f
	}
	b.controls.choose(f, property)
	b.preview(f)
	if b.showExternal(f); b.limits.Plain {
		b.makePlain(f)
	}
	if f.IsSection() {
		if b.sharesItsName(f) && !f.IsPlain {
			f.Name = b.pathInCode(f.path.Field())
		}
		b.fillSection(f, at)
	}
	if b.menu != nil && slices.Equal(b.menu.path, f.path) {
		f.Menu = b.menus.open(f)
	}
	return f
}

func (b *builder) nameInCode(property *model.Property) string {
	if model.IsTerraformTarget(b.target) {
		return cmp.Or(property.SDKNames[model.HCLSource], property.Name)
	}
	return cmp.Or(property.SDKNames[b.target], property.Name)
}

func (b *builder) messages(f *Field) []Message {
	var messages []Message
	found := b.problems.byPath[f.Path]
	for _, d := range found[:min(len(found), maxMessages)] {
		message := messageOf(d)
		message.Excerpt = excerptOf(b.valueAt(f.path), d.Within)
		if message.Level == MissingLevel && b.memory[f.Path].touched && !f.value.IsSet() {
			message.Level = ErrorLevel
		}
		// Until a required field is touched, its mark says enough.
		if message.Level != MissingLevel || !f.Required || f.value.Is(model.Map) || d.Fix != nil {
			messages = append(messages, message)
		}
	}
	// A section that is missing has one diagnostic, and none for the fields inside it.
	isLeftEmpty := f.Required && !f.value.IsSet() && b.memory[f.Path].touched
	if len(messages) == 0 && isLeftEmpty && !b.valueAt(f.path.Parent()).IsSet() && b.isNeeded(f.path.Parent()) {
		messages = append(messages, Message{Level: ErrorLevel, Text: "A value is required.", Path: f.Path})
	}
	return messages
}

// maxMessages is for one field. The list of problems has the rest.
const maxMessages = 20

// isNeeded reports whether a section is set or reported as missing, so that its required fields must be filled in.
func (b *builder) isNeeded(section model.Path) bool {
	if section.IsPart() || b.valueAt(section).IsSet() {
		return true
	}
	return slices.ContainsFunc(b.problems.byPath[section.String()], func(d model.Diagnostic) bool { return d.Missing })
}

// maxUnsetDepth stops required sections, which can recurse, from opening without end.
const maxUnsetDepth = 3

func (b *builder) fillSection(f *Field, at fieldContext) {
	remembered := b.memory[f.Path]
	switch {
	case remembered.toggled:
		f.Open = remembered.open
	case b.search != nil:
		f.Open = b.search.opens(f, at)
	case f.IsSet:
		f.Open = !b.large
	default:
		isNeeded := f.Required || b.objects.asksWithin(f.path) || b.objects.isDemanded(f.path) || b.problems.within[f.Path].Missing > 0
		isListed := b.limits.standingOf(f.path) == listed || b.form.lists(f.path)
		isChosen := remembered.chosen || remembered.variant != ""
		f.Open = (isNeeded || isListed || isChosen || f.path.IsPart()) && at.unsetDepth < maxUnsetDepth
	}
	if f.Summary = summary(f); b.search != nil && f.Open && f.value.Len() == 0 && f.Control != ObjectControl {
		f.Summary = "Add one to reach what you are looking for"
	}
	if !f.Open {
		f.Inside = b.problems.within[f.Path]
		return
	}
	if !f.IsSet {
		at.unsetDepth++
	}
	if f.Control == ObjectControl {
		b.objects.fill(f, at)
	} else {
		b.fillItems(f, at)
	}
}

func (b *builder) fillItems(f *Field, at fieldContext) {
	if f.Control == CallControl {
		for i, argument := range model.FunctionNamed(f.variant.id).Arguments {
			f.adopt(b.field(at.inside(model.Step{Index: i, IsIndex: true}, argument, i)))
		}
		return
	}
	for i := range f.value.Len() {
		item := &model.Property{Name: itemLabel(f, i), Type: f.variant.of.ElementAt(i), Secret: f.Secret}
		inner := at.inside(model.Step{Index: i, IsIndex: true}, item, i)
		child := b.field(inner)
		if child != inner.previous {
			child.IsItem, child.HasKey, child.InDocument = true, f.Control == MapControl, f.holdsUntyped(i)
			if child.InDocument && child.IsSection() {
				child.Summary = summary(child)
			}
			if child.InDocument && child.Control == TextControl && !child.IsSet {
				child.Placeholder = cmp.Or(child.Placeholder, documentHint)
			}
			if child.HasKey {
				child.Key = f.value.Entries[i].Key
			}
		}
		f.adopt(child)
	}
}

// inside returns the context of a child. position is where that child probably is among the previous view's children.
func (at fieldContext) inside(step model.Step, property *model.Property, position int) fieldContext {
	return at.along(model.Path{step}, property, position)
}

func (at fieldContext) along(steps model.Path, property *model.Property, position int) fieldContext {
	inner := at
	inner.path, inner.property, inner.value, inner.previous = at.path.Join(steps), property, at.value.At(steps), nil
	if at.previous != nil && position < len(at.previous.Children) {
		if old := at.previous.Children[position]; old.Control != GroupControl && slices.Equal(old.path, inner.path) {
			inner.previous = old
		}
	}
	return inner
}

func (f *Field) adopt(child *Field) {
	f.Children = append(f.Children, child)
	f.volatile = f.volatile || child.volatile
}

// maxSummary is about how many characters a section's summary has.
const maxSummary = 80

func summary(f *Field) string {
	switch {
	case !f.IsSet:
		return "Not set"
	case f.value.Is(model.Call) && !f.value.IsAssetCall():
		return f.variant.label
	case f.Control == CallControl:
		return ""
	case f.value.Len() == 0:
		return "Empty"
	case f.Open && !f.InDocument:
		return ""
	case f.Control == ListControl:
		return english.Count(f.value.Len(), "item")
	case f.Control == MapControl && (f.Open || !f.holdsUntyped(0)):
		return english.Count(f.value.Len(), "row")
	}
	text := ""
	for _, entry := range f.value.Entries {
		if len(text) > maxSummary {
			return text + ", …"
		}
		if text != "" {
			text += ", "
		}
		if entry.Key == model.BlockForEach && f.Control == ObjectControl {
			text += "repeated"
		} else if text += entry.Key; entry.Value.IsScalar() && len(entry.Value.Text) < maxSummary && entry.Value.Text != "" {
			text += ": " + entry.Value.Text
		}
	}
	return text
}

func (b *builder) showExternal(f *Field) {
	origin := b.externalOf(f.path)
	if origin == nil || f.IsSet {
		return
	}
	other, _ := blueprint.ParseDeploymentName(origin.Field(blueprint.FromDeployment).Literal())
	f.Control, f.Variants, f.CanRefer, f.HasMenu = ExternalControl, nil, false, false
	f.Text = cmp.Or(origin.Field(blueprint.FromOutput).Literal(), "An output") + " of " + cmp.Or(other.ID, "another deployment")
}

// noteAside adds a note to the row if the field at path has a value of that kind set aside.
func (b *builder) noteAside(row *Row, path model.Path, kind, name string) {
	if slices.ContainsFunc(b.asidesOf(path), asideAt(path, kind)) {
		row.Messages = append(row.Messages, Message{
			Level: NoteLevel, Text: "What you entered under “" + name + "” is kept for switching back.",
			Path: path.String(), Action: DiscardAside, ActionLabel: "Discard it", Value: kind,
		})
	}
}
