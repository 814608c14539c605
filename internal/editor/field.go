package editor

import (
	"strings"

	"formwork/internal/model"
)

// Field is a row of the form, with the rows inside it.
type Field struct {
	Row
	// Heading starts a run of fields that belong together.
	Heading string
	// Children and Offers are empty while a section is closed.
	Children []*Field
	// Offers are an object's fields that are not shown, and MoreOffers counts those left out even here.
	Offers     []Offer
	MoreOffers int

	// nextOffer names the first of the MoreOffers.
	nextOffer string

	path  model.Path
	value *model.Value
	// slot is the declared type, and variant the alternative of it that the control is for.
	slot     *model.Type
	variant  variant
	variants []variant
	// blank is the value of a section that has nothing entered.
	blank        *model.Value
	definition   *model.Definition
	choices      []*model.Value
	choiceLabels []string
	group        []string
	nullable     bool
	// formula is an ExpressionControl's.
	formula         formula
	takesExpression bool
	// asked is set for a question about the provider's settings.
	asked *model.Questions
	// isFixed marks a value that the module's form gives every call.
	isFixed bool
	// volatile marks a field that depends on other fields' values, or holds one that does. It is never reused from the previous view.
	volatile bool
}

// Row is the part of a field that the page shows, without its children.
type Row struct {
	ID, Path string
	// Name is the field's name in the chosen language.
	Label, Name string
	// Help is one line, and Description the whole text when there is more.
	Help, Description string
	Control           Control
	Text, Placeholder string
	Options, Variants []Option
	Messages          []Message
	Menu              *Menu
	Preview           *Preview
	// Changes is set for the Version of a call that was moved.
	Changes *VersionChanges
	// Suggestions complete the text, and SuggestionsNote says how old they are.
	Suggestions     []string
	SuggestionsNote string

	Required, Secret, Deprecated, IsSet bool
	CanRefer, HasMenu                   bool
	// IsPlain marks a row of a plain form, which has no menu.
	IsPlain bool
	// OneLine marks text in which a line break would be wrong.
	OneLine bool
	// IsItem marks a list's item or a map's row. HasKey marks the latter.
	IsItem, HasKey bool
	Key            string
	// InDocument marks an item or a row that has no declared type, so that the person chooses its kind.
	InDocument bool

	// These are for a section. Inside counts the problems in it while it is closed.
	Open    bool
	Summary string
	Inside  Tally
}

// Control is a way to enter a value.
type Control string

// The controls.
const (
	TextControl     Control = "text"
	NumberControl   Control = "number"
	TemplateControl Control = "template"
	// ExpressionControl holds Terraform's code: an expression, or a setting that is kept as text.
	ExpressionControl Control = "expression"
	BooleanControl    Control = "boolean"
	SelectControl     Control = "select"
	ReferenceControl  Control = "reference"
	// ExternalControl stands for a value that comes from another deployment.
	ExternalControl Control = "external"
	// FixedControl shows what cannot be edited here: Pulumi YAML, null, or a value of the wrong shape.
	FixedControl  Control = "fixed"
	ObjectControl Control = "object"
	ListControl   Control = "list"
	MapControl    Control = "map"
	CallControl   Control = "call"
	// ValuesFileControl chooses the variables file. The page has the server read the project again with it.
	ValuesFileControl Control = "values-file"
	// PresetControl picks one of the presets of a module's form.
	PresetControl Control = "preset"
	// GroupControl chooses one of several fields of the object at its path.
	GroupControl Control = "group"
)

// IsSection reports whether the row opens to show others.
func (r *Row) IsSection() bool {
	return r.Control == ObjectControl || r.Control == ListControl || r.Control == MapControl || r.Control == CallControl
}

// IsAwaited reports whether the row has a control that must be filled in, and is not.
func (r *Row) IsAwaited() bool { return r.Required && !r.IsSet && !r.IsSection() }

// Invalid reports whether the row has an error of its own.
func (r *Row) Invalid() bool {
	for _, message := range r.Messages {
		if message.Level == ErrorLevel {
			return true
		}
	}
	return false
}

// Option is one of the things that a control offers.
type Option struct {
	Value, Label string
	Selected     bool
}

// Offer is a field that can be added.
type Offer struct{ Name, Label, Help string }

// Message is a diagnostic or a note, with what can be done about it.
type Message struct {
	Level       Level
	Text        string
	Path        string
	Excerpt     *Excerpt
	Action      Action
	ActionLabel string
	Value       string
}

// idOf returns an element ID, which may hold no white space.
func idOf(path model.Path) string { return idEscaper.Replace(path.String()) }

var idEscaper = strings.NewReplacer("%", "%25", " ", "%20", "\t", "%09", "\n", "%0A", "\f", "%0C", "\r", "%0D")

// ControlID is the ID of the element that takes the focus for a field.
func ControlID(field string) string { return field + ":control" }

// KeyID is the ID of a map row's key.
func KeyID(field string) string { return field + ":key" }

// ButtonID is the ID of a field's button.
func ButtonID(field string, action Action) string { return field + ":" + string(action) }

// OfferID is the ID of the button that adds a field to an object.
func OfferID(object, name string) string { return object + ":offer:" + idEscaper.Replace(name) }
