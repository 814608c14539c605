package editor

import (
	"cmp"
	"slices"
	"strings"

	"formwork/internal/model"
	"formwork/internal/prose"
	"formwork/internal/tfconfig"
)

// View describes the whole editor.
type View struct {
	Bar     Bar
	Outline []OutlineSection
	Finder  ItemFinder
	Heading Heading
	// Presets are those of the selected call's form, or nil.
	Presets *Field
	// Settings are the selected item's own, such as its name. Body is its value, and Given what a
	// deployment gives a variable. ValuesFile chooses where that comes from. All but Settings may be nil.
	Settings                                      []*Field
	Body, ValuesFile, Given, Validations, Options *Field
	Diagram                                       Diagram
	Target                                        string
	Targets                                       []Tab
	Problems                                      Problems
}

// Bar is the top of the page.
type Bar struct {
	ProjectName      string
	Selected         bool
	CanUndo, CanRedo bool
}

// Heading introduces the selected item.
type Heading struct {
	// Path is empty for the project itself.
	Path                       string
	Title, Detail, Description string
	// Documented is the type, if it has a reference page.
	Documented string
	UsedBy     []string
	Loading    bool
	// HasInputs is true when the item has fields to filter.
	HasInputs bool
	// CanRepeat is true for a resource that could repeat, and does not.
	CanRepeat bool
	// IsFixed is true where files give the order of the items. Folder is that of a local module which the item calls.
	IsFixed bool
	Folder  string
	Filter  string
	Mode    Mode
}

// Problems lists what is wrong anywhere in the project.
type Problems struct {
	Tally Tally
	// List is cut at maxProblems.
	List []Problem
	// Checked and Unchecked say how far the list can be trusted.
	Checked, Unchecked string
}

// Problem is a message with where it belongs.
type Problem struct {
	Message
	Place string
}

const maxProblems = 100

// Mode says which fields a form shows.
type Mode string

// The modes. Each shows what the one before it does.
const (
	ShowRequired Mode = "Required"
	ShowSet      Mode = "Set"
	ShowAll      Mode = "All"
)

// Modes lists the modes in order.
var Modes = []Mode{ShowRequired, ShowSet, ShowAll}

// redraw builds the view. It reuses the fields of previous, if given, whose value and messages are as they were.
func (e *Editor) redraw(previous *View) {
	changed := e.problems.collect(e)
	view := &View{
		Bar:      Bar{ProjectName: e.project.Title(), Selected: e.selected == nil, CanUndo: len(e.history.past) > 0, CanRedo: len(e.history.future) > 0},
		Target:   e.target,
		Finder:   ItemFinder{IsShown: e.isLarge() || e.itemFilter != "", Query: e.itemFilter},
		Problems: Problems{Tally: e.problems.within[""]},
	}
	for _, d := range e.problems.all[:min(len(e.problems.all), maxProblems)] {
		view.Problems.List = append(view.Problems.List, ProblemOf(e.project, d))
	}
	view.Problems.Checked, view.Problems.Unchecked = e.coverage()
	b := &builder{Editor: e, schema: e.schema(), changed: changed}
	var previousBody *Field
	if previous != nil {
		previousBody, view.Heading, view.Diagram, view.Targets = previous.Body, previous.Heading, previous.Diagram, previous.Targets
		view.Outline = e.updatedOutline(previous.Outline, changed)
	} else {
		view.Heading, view.Diagram, view.Outline, view.Targets = e.heading(), e.diagram(), e.outline(), e.tabs()
	}
	view.Settings, view.Body, view.Given, view.Validations = b.settings(), b.body(previousBody), b.givenValue(), b.validations()
	view.Presets, view.ValuesFile = b.presets(), b.valuesFileSwitch()
	if len(e.limits.Fields) == 0 {
		view.Options = b.options()
	}
	if e.limits.Plain {
		e.makeViewPlain(view)
	}
	e.view = view
}

func (e *Editor) typeOf(item model.Path) string {
	switch i := item.ItemIndex(); item.Section() {
	case model.ResourcesKey:
		return e.project.Resources[i].Type
	case model.VariablesKey:
		variable := &e.project.Variables[i]
		name := variable.Type
		if name == model.OtherType {
			name, _, _ = strings.Cut(cmp.Or(tfconfig.ConstraintOf(variable), "any"), "(")
		}
		if variable.Secret {
			return "secret " + name
		}
		return name
	}
	return ""
}

var sectionDescriptions = map[string]string{
	model.VariablesKey: "A value that is given when you deploy.",
	model.LocalsKey:    "A value that has a name, so that several places can use it.",
	model.OutputsKey:   "A value that the deployment reports when it is done.",
}

func (e *Editor) heading() Heading {
	if e.selected == nil {
		return Heading{Title: "Project", Description: "These name the folder and the manifests that you download."}
	}
	heading := Heading{
		Path:        e.selected.String(),
		Title:       label(strings.TrimSuffix(e.selected.Section(), "s")),
		Description: sectionDescriptions[e.selected.Section()],
		UsedBy:      e.usersOf(e.selected),
		Loading:     e.isLoading(e.selected),
		CanRepeat:   e.offersRepeat(),
		Filter:      e.filter,
		Mode:        e.mode,
		IsFixed:     e.project.Own != nil,
		Folder:      e.folderCalledBy(e.selected),
	}
	if e.selected.InResource() {
		schema := e.schema()
		heading.Title, heading.Detail = model.TokenName(e.typeOf(e.selected)), e.typeOf(e.selected)
		if !slices.ContainsFunc(e.project.Modules, func(own model.Module) bool { return model.ModulePrefix+own.Name == schema.Type }) {
			heading.Documented = schema.Type
			if module := schema.TerraformModule; module != nil && module.Unmet == "" && slices.Index(module.CatalogVersions, module.CatalogVersion) > 0 {
				heading.Documented = e.project.ResourceAt(e.selected).SchemaKey()
			}
		}
		if heading.Detail == heading.Title {
			heading.Detail = strings.TrimSpace(schema.Package.Name + " " + schema.Package.Version)
		}
		heading.Description, heading.HasInputs = prose.Summary(schema.Description), len(schema.Properties) > 0
	}
	return heading
}

// Roots lists the form's outermost fields.
func (v *View) Roots() []*Field {
	return slices.DeleteFunc(slices.Concat([]*Field{v.Presets}, v.Settings, []*Field{v.Body, v.ValuesFile, v.Given, v.Validations, v.Options}), func(f *Field) bool { return f == nil })
}

// field returns the field that is shown for path, or nil.
func (v *View) field(path model.Path) *Field {
	if trail := v.trail(path); len(trail) > 0 && len(trail[len(trail)-1].path) == len(path) {
		return trail[len(trail)-1]
	}
	return nil
}

// trail returns the shown fields that hold path, outermost first.
func (v *View) trail(path model.Path) []*Field {
	var trail []*Field
	for f := holderAmong(v.Roots(), path); f != nil; f = holderAmong(f.Children, path) {
		trail = append(trail, f)
	}
	return trail
}

func holderAmong(fields []*Field, path model.Path) *Field {
	for _, f := range fields {
		if f.Control == GroupControl {
			f = holderAmong(f.Children, path)
		}
		if f != nil && path.HasPrefix(f.path) {
			return f
		}
	}
	return nil
}
