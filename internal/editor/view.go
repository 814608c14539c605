package editor

import (
	"path"
	"slices"
	"strings"

	"formwork/internal/model"
	"formwork/internal/modulesource"
	"formwork/internal/prose"
)

// View describes the whole editor.
type View struct {
	Bar     Bar
	Outline []OutlineSection
	Finder  ItemFinder
	Heading Heading
	// Presets is the row with the presets of the selected call's form, or nil.
	Presets *Field
	// Settings are the rows for the selected item's name and the like. Body is its value.
	// For a variable, Given is the value that the deployment gives it, and ValuesFile chooses the file for that.
	// All but Settings may be nil.
	Settings                                      []*Field
	Body, ValuesFile, Given, Validations, Options *Field
	Diagram                                       Diagram
	Target                                        string
	Targets                                       []Tab
	Problems                                      Problems
}

// overview builds the parts of the view around the form: the heading, the tabs and the diagram.
type overview struct{ *session }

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
	// IsFixed means that the items cannot be reordered, because files give their order.
	// Folder is the folder of the local module that the item calls, or "".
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
	outline, page := outliner{e.session}, overview{e.session}
	view := &View{
		Bar:      Bar{ProjectName: e.project.Title(), Selected: e.selected == nil, CanUndo: len(e.history.past) > 0, CanRedo: len(e.history.future) > 0},
		Target:   e.target,
		Finder:   ItemFinder{IsShown: outline.isLarge() || e.itemFilter != "", Query: e.itemFilter},
		Problems: Problems{Tally: e.problems.within[""]},
	}
	for _, d := range e.problems.all[:min(len(e.problems.all), maxProblems)] {
		view.Problems.List = append(view.Problems.List, ProblemOf(e.project, d))
	}
	view.Problems.Checked, view.Problems.Unchecked = page.coverage()
	b := newBuilder(e.session, changed)
	var previousBody *Field
	if previous != nil {
		previousBody, view.Heading, view.Diagram, view.Targets = previous.Body, previous.Heading, previous.Diagram, previous.Targets
		view.Outline = outline.updatedOutline(previous.Outline, changed)
	} else {
		view.Heading, view.Diagram, view.Outline, view.Targets = page.heading(), page.diagram(), outline.outline(), page.tabs()
	}
	view.Settings, view.Body, view.Given, view.Validations = b.settings.rows(), b.body(previousBody), b.givenValue(), b.validations()
	view.Presets, view.ValuesFile = b.settings.presets(), b.settings.valuesFileSwitch()
	if len(e.limits.Fields) == 0 {
		view.Options = b.options()
	}
	if e.limits.Plain {
		page.makeViewPlain(view)
	}
	e.view = view
}

var sectionDescriptions = map[string]string{
	model.VariablesKey: "A value that is given when you deploy.",
	model.LocalsKey:    "A value that has a name, so that several places can use it.",
	model.OutputsKey:   "A value that the deployment reports when it is done.",
}

func (o overview) heading() Heading {
	if o.selected == nil {
		return Heading{Title: "Project", Description: "These name the folder and the manifests that you download."}
	}
	heading := Heading{
		Path:        o.selected.String(),
		Title:       label(strings.TrimSuffix(o.selected.Section(), "s")),
		Description: sectionDescriptions[o.selected.Section()],
		UsedBy:      o.usersOf(o.selected),
		Loading:     o.isLoading(o.selected),
		CanRepeat:   o.offersRepeat(),
		Filter:      o.filter,
		Mode:        o.mode,
		IsFixed:     o.project.Own != nil,
		Folder:      o.folderCalledBy(o.selected),
	}
	if o.selected.InResource() {
		schema := o.schema()
		heading.Title, heading.Detail = model.TokenName(o.typeOf(o.selected)), o.typeOf(o.selected)
		if !slices.ContainsFunc(o.project.Modules, func(own model.Module) bool { return model.ModulePrefix+own.Name == schema.Type }) {
			heading.Documented = schema.Type
			if module := schema.TerraformModule; module != nil && module.Unmet == "" && slices.Index(module.CatalogVersions, module.CatalogVersion) > 0 {
				heading.Documented = o.project.ResourceAt(o.selected).SchemaKey()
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

// folderCalledBy returns the folder of the module that an item calls, if that is among the project's own files.
func (o overview) folderCalledBy(item model.Path) string {
	own := o.project.Own
	if own == nil || !item.InResource() || !o.project.ResourceAt(item).IsModule() {
		return ""
	}
	source := o.scope.SourceOf(o.project.ResourceAt(item))
	if folder := path.Join(own.Folder, source); modulesource.IsLocal(source) && len(own.In(folder)) > 0 {
		return folder
	}
	return ""
}

func (o overview) offersRepeat() bool {
	return o.canRepeat() && o.schema().Options().Property(model.CountOption) != nil && o.scope.ResourceAt(o.selected).RepeatedBy() == "" && len(o.limits.Fields) == 0
}
