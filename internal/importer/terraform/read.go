// Package terraform reads a Terraform root module. What a project cannot hold is kept as source text.
//
// It first declares every block, so that a reference may point at a later one.
// It then reads their values, and last checks each reference against the field that holds it.
package terraform

import (
	"slices"
	"sync"

	"github.com/hashicorp/hcl/v2"

	"formwork/internal/importer/places"
	"formwork/internal/link"
	"formwork/internal/model"
	"formwork/internal/pins"
	"formwork/internal/tfconfig"
)

// Types finds schemas. A block's shape cannot be told without its schema.
type Types interface {
	SchemasFor(project *model.Project) (model.Schemas, error)
	// MappedTo returns the Pulumi types that are written as that Terraform type.
	MappedTo(terraformType string) ([]*model.Schema, error)
	// ModuleFrom returns the type of the module that has that source, or "".
	ModuleFrom(source string) (string, error)
}

// The keywords of top-level blocks, beside those of model.TerraformKind.
const (
	variableBlock  = "variable"
	localsBlock    = "locals"
	moduleBlock    = "module"
	outputBlock    = "output"
	importBlock    = "import"
	movedBlock     = "moved"
	terraformBlock = "terraform"
)

type reader struct {
	files    files
	project  *model.Project
	schemas  model.Schemas
	places   *places.Places
	declared map[string]*declaration
	// held lists the declarations that are items of the project.
	held []*declaration
	uses []use
	// keptKeys counts the uses of each key of kept text.
	keptKeys map[string]int
	pins     *pins.Pins
	// versions lists the constraints on Terraform's own version so far.
	versions []string
	// providers holds those that the project's resources need, by local name.
	providers map[string]model.TerraformProvider
	// implied holds the addresses of the data sources that generated code adds by itself.
	implied     map[string]bool
	diagnostics []model.Diagnostic
}

// Read reads a root module. An error about its files is a *model.SyntaxError.
func Read(types Types, module *tfconfig.Module) (*model.Document, error) {
	files := files{module, map[model.Position]bool{}}
	project := &model.Project{Description: files.heading()}
	r := &reader{
		files:     files,
		project:   project,
		places:    places.New(project, model.Position{File: module.Files[0].Name, Line: 1, Column: 1}),
		declared:  map[string]*declaration{},
		keptKeys:  map[string]int{},
		implied:   map[string]bool{},
		providers: map[string]model.TerraformProvider{},
	}
	r.readPins()
	if err := r.declareAll(types); err != nil {
		return nil, err
	}
	for _, d := range r.held {
		r.item(d)
	}
	_, excess := project.Measure()
	if excess != nil && excess.CountsCopies {
		r.keepLargeLocals()
		_, excess = project.Measure()
	}
	if excess != nil {
		// The caller refuses this project, and what follows would first expand its locals.
		return &model.Document{Project: project, Locate: r.places.Locate}, nil
	}
	r.checkUses()
	r.markSensitiveOutputs()
	mentioned := sync.OnceValue(r.mentioned) // few modules need it
	for _, d := range r.held {
		if len(d.response) > 0 && !mentioned()[tfconfig.Address(d.block)] {
			r.dropRequests(d)
		}
	}
	r.otherBlocks(mentioned)
	r.leaveUnpinned()
	r.givenValues()
	link.Read(project, r.schemas)
	r.reportJSONObjects()
	r.reportFiles()
	return &model.Document{Project: project, Language: model.HCLSource, Diagnostics: r.diagnostics, LostComments: files.lostComments(), Locate: r.places.Locate}, nil
}

// smallLocal is the most values that a local may stand for in a module that uses its locals very often.
const smallLocal = 20

// keepLargeLocals turns each local of more than smallLocal values into an expression. That is worked out once, where a local that is written out is copied to each use.
func (r *reader) keepLargeLocals() {
	scope := model.NewScope(r.project, r.schemas)
	large := slices.DeleteFunc(slices.Clone(r.held), func(d *declaration) bool { return !d.item.InLocal() || scope.ValuesBehind(d.item) <= smallLocal })
	for _, d := range large {
		*r.project.Locals[d.item.ItemIndex()].Value = *r.source(d.local.Range())
	}
}

func (r *reader) item(d *declaration) {
	r.mark(d.item, d.start)
	switch i := d.item.ItemIndex(); d.item.Section() {
	case model.VariablesKey:
		r.variable(d, &r.project.Variables[i])
	case model.LocalsKey:
		r.project.Locals[i].Value = r.value(anywhere, d.start, d.local)
		r.project.Locals[i].Comment = r.localComment(d)
	case model.ResourcesKey:
		r.resource(d, &r.project.Resources[i])
	case model.OutputsKey:
		r.output(d, &r.project.Outputs[i])
	}
}

func (r *reader) mark(path model.Path, start hcl.Range) {
	r.places.Part(path, r.files.Position(start))
}
