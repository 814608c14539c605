// Package check works out what a project's expressions come to, as far as that can be known before deployment.
//
// The first pass finds each expression's type, whatever the variables are.
// The second finds its value in each instance, from the variables' values in force. Package validate then judges those values.
//
// A third runs only where the first fails, to learn whether `terraform validate` would fail too.
// A fourth supposes an instance of each resource that has none, for a team's rules.
// All passes are lazy, and work out each item at most once.
package check

import (
	"cmp"
	"io/fs"

	"formwork/internal/expr"
	"formwork/internal/expr/funcs"
	"formwork/internal/history"
	"formwork/internal/model"
	"formwork/internal/pins"
	"formwork/internal/secrets"
)

// Bounds on the work for one project, with all the modules that it calls.
const (
	stepsPerProject = 5_000_000
	// stepsPerValue keeps one costly expression from using up the budget of all others.
	stepsPerValue = 500_000
	// maxInstances is for one resource or block. Past it, one instance with an unknown key stands for all.
	maxInstances = 1000
	// instanceSteps is what each value of an instance costs, for copying and judging it.
	instanceSteps = 50
	// instanceValues is what an instance costs by itself, in values.
	instanceValues = 2
	// maxChain is how many items deep a value is followed.
	maxChain = 200
)

// Surroundings are the things outside a project that its expressions can reach. The browser has none of them.
type Surroundings struct {
	// Files is the root module's folder.
	Files fs.FS
	// Functions are those that are too large for the browser.
	Functions map[string]funcs.Function
	// Modules finds the modules that the project calls.
	Modules Modules
	// Cache, if set, spares parsing the texts that an earlier Info has parsed.
	Cache *Cache
	// Proceed, if set, is told of the work as it is done, in steps. It may wait, and reports false to have it all given up.
	Proceed func(steps int) bool
	// Budget, if set, is shared with other checks.
	Budget *expr.Budget
}

// NewBudget returns what one project may spend.
func NewBudget() *expr.Budget { return expr.NewBudget(stepsPerProject) }

// Modules returns the module that a resource calls. With no error, nil means that its files are not at hand.
type Modules func(call *model.Resource) (*Module, error)

// Module is a called module, read as a project of its own.
type Module struct {
	Scope *model.Scope
	// Weight counts its values, which each call pays for.
	Weight int
	// Folder leads from the root module to it. It is empty for a module that is not in the person's own tree,
	// of which Formwork may have only some files.
	Folder string
	// IsFromCatalog means that its files are the catalog's, and not the person's. No code may hold its secret defaults.
	IsFromCatalog bool
	Locate        func(model.Path) model.Position
	Modules       Modules
	// Verdicts is for package validate, to judge only once what is the same in every call.
	Verdicts struct{ Structure, Uncalled func() []model.Diagnostic }

	static  *Info
	history *history.History
	// isWithheld is worked out when it is first needed.
	isWithheld *bool
	places     map[string]string
}

// Place spells a path for people. Each call of the module may ask again, and spelling it looks at all the items.
func (m *Module) Place(path model.Path) string {
	if m.places == nil {
		m.places = map[string]string{}
	}
	key := path.String()
	if m.places[key] == "" {
		m.places[key] = m.Scope.Project.Place(path)
	}
	return m.places[key]
}

// Info holds what is known of the expressions of one project, or of one call of a module. It is for one goroutine.
type Info struct {
	Scope *model.Scope
	// Module is nil for the project itself.
	Module *Module

	*shared
	modules Modules
	// These are the passes. literally sees only what `terraform validate` does: neither the values of variables nor the types of resources.
	literally, types, values *pass
	// supposing is made when first needed. Its variables are unknown, and each of its resources has an instance.
	supposing *pass
	pins      *pins.Pins
	// kept holds the addresses that kept blocks declare.
	kept    map[string]bool
	secrets *secrets.Review
	history *history.History
}

// shared is what a project has in common with the modules that it calls.
type shared struct {
	Surroundings
	root        *Info
	budget      *expr.Budget
	constraints map[string]constraint
	shapes      shapes
	chain       int
	reachedOut  bool
}

// New starts on a project.
func New(scope *model.Scope, around Surroundings) *Info {
	if around.Cache == nil {
		around.Cache = &Cache{}
	}
	common := &shared{Surroundings: around, budget: cmp.Or(around.Budget, NewBudget()), constraints: map[string]constraint{}, shapes: shapes{}}
	common.budget.Proceed = around.Proceed
	common.root = common.info(scope, around.Modules)
	return common.root
}

// IsGivenUp reports whether nobody waits for the results any more. They are then incomplete.
func (i *Info) IsGivenUp() bool { return i.Proceed != nil && !i.Proceed(0) }

func (s *shared) info(scope *model.Scope, modules Modules) *Info {
	info := &Info{Scope: scope, shared: s, modules: modules}
	info.literally, info.types, info.values = info.newPass(literally), info.newPass(typesOnly), info.newPass(withValues)
	return info
}

// Secrets returns the result of searching the project for secrets.
func (i *Info) Secrets() *secrets.Review {
	if i.secrets == nil {
		finder := i.Cache.Finder()
		if i.Module != nil {
			finder = &secrets.Finder{Code: &i.Cache.Code}
		}
		review := finder.Review(i.Scope)
		i.secrets = &review
	}
	return i.secrets
}

// Doubt returns a sentence that says why our schema of an item may not be the one that Terraform uses, or "".
func (i *Info) Doubt(item model.Path) string {
	if !item.InResource() {
		return ""
	}
	resource := i.Scope.ResourceAt(item)
	schema := i.Scope.Schemas.For(resource)
	if schema != nil && schema.TerraformModule != nil && schema.TerraformModule.Unmet != "" {
		return "Formwork checked this against another version of the module."
	}
	if schema == nil || schema.Terraform == nil || schema.TerraformModule != nil || resource.IsBackend() {
		return ""
	}
	if schema.TerraformKind == model.TerraformSettings && !i.uses(schema.Terraform.Provider) {
		return "Terraform checks this only once a resource uses the provider."
	}
	provider := schema.Terraform.Provider
	doubt := i.pinned().Doubt(i.pinned().NameUsedBy(resource, provider), provider)
	if doubt == "" && i.Module != nil {
		// A whole tree has one version of each provider, which its root may pin.
		return i.root.pinned().Doubt(provider.Name, provider)
	}
	return doubt
}

func (i *Info) pinned() *pins.Pins {
	if i.pins == nil {
		i.pins = pins.Of(i.Scope.Project)
	}
	return i.pins
}

func (i *Info) uses(provider model.TerraformProvider) bool {
	for _, resource := range i.Scope.Project.Resources {
		schema := i.Scope.Schemas.For(&resource)
		if schema != nil && schema.Terraform != nil && schema.TerraformKind != model.TerraformSettings && schema.Terraform.Provider.Name == provider.Name {
			return true
		}
	}
	return false
}

// History returns the `moved` and `import` blocks that name single instances.
func (i *Info) History() *history.History {
	kept := &i.history
	if i.Module != nil {
		kept = &i.Module.history // all its calls share it
	}
	if *kept == nil {
		*kept = history.Of(i.Scope)
	}
	return *kept
}
