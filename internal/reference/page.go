// Package reference builds the reference page of a type from its schema, with the code that forms
// and generators use.
package reference

import (
	"cmp"
	"net/url"
	"slices"

	"formwork/internal/catalog"
	"formwork/internal/codegen"
	"formwork/internal/codegen/source"
	"formwork/internal/model"
	"formwork/internal/sample"
)

// Page describes one type in one language.
type Page struct {
	Type, Title string
	// Kind is what the type is, such as "Resource".
	Kind    string
	Trail   []Link
	Target  string
	Targets []model.Target
	// Partner is the page of the same type under the other tool's name.
	Partner *Link
	// Unavailable says why the other targets are missing.
	Unavailable string
	Deprecated  HTML
	Description HTML
	// Guide is a module's README from its first section on. Description has the start.
	Guide HTML
	// Playground is the type that a playground on the page starts with.
	Playground string

	Examples []Passage
	// Recipes are those that have the type.
	Recipes     []Link
	Declaration *Declaration
	// Whole is the example with every input. With IsAbridged, it fills in an object that repeats only the first times.
	Whole           *Snippet
	IsAbridged      bool
	Inputs, Outputs Fields
	// EchoesInputs means that Outputs leaves out those that repeat an input.
	EchoesInputs bool
	Existing     *Declaration
	// DataSource is the page of the Terraform data source of the same name.
	DataSource *Link
	Types      []Supporting
	// Pager leads to the other pages of a type whose supporting types are too many for one. Number counts from 1,
	// and a later page has only Types.
	Pager   []Link
	Number  int
	Import  *Import
	Package []Detail
}

// HTML is safe to put in a page.
type HTML string

// Link leads to a path of this site, to an anchor, or to another site. Without a URL it is plain text.
type Link struct{ Text, URL string }

// Passage is prose or an example.
type Passage struct {
	Prose   HTML
	Snippet *Snippet
}

// Snippet is highlighted code.
type Snippet struct {
	Lines []string
	// Editor is the path that opens its project in the editor.
	Editor string
	// Problems are the errors in the project that the code was made from.
	Problems []string
}

// Declaration is a signature, with an example if it has one.
type Declaration struct {
	Title      string
	Syntax     Snippet
	Parameters []source.Parameter
	Example    *Snippet
}

// Import says how a resource that exists is taken over.
type Import struct {
	Guide          []Passage
	Command, Block *Snippet
}

// Detail is one fact about the package.
type Detail struct {
	Name  string
	Value HTML
}

// Builder makes pages from a catalog.
type Builder struct {
	Types *catalog.Catalog
	// Number chooses among a type's pages. Anchor, if one of them has it, chooses that one instead.
	Number int
	Anchor string
}

// Page returns nil when there is no such type. It takes the first of the wanted targets that the type has, or else its own tool's.
func (b Builder) Page(typeName string, wanted ...string) (*Page, error) {
	if page, err := b.blueprintPage(typeName); page != nil || err != nil {
		return page, err
	}
	listed, err := b.Types.Lookup(typeName)
	if listed == nil {
		return nil, err
	}
	page := &Page{Type: listed.Type, Title: listed.Type, Kind: kindOf(listed), Trail: trailOf(listed.Package.Name, listed.Type), Playground: listed.Type}
	page.Targets, page.Unavailable = targetsOf(listed)
	if listed.TerraformKind != "" {
		wanted = append(slices.Clip(wanted), hclTarget)
	}
	page.Target = firstAvailable(page.Targets, wanted)
	schema, partner, err := b.describedBy(listed, page.Target)
	if err != nil {
		return nil, err
	} else if partner != "" {
		page.Partner = &Link{partner, PathOf(partner)}
	}
	w := newWriter(b.Types, schema, page.Target, anchorNames(schema, listed))
	w.page = cmp.Or(w.pageWith(b.Anchor), min(max(b.Number, 1), w.pages))
	if page.Number, page.Pager = w.page, w.pager(); w.page > 1 {
		page.Types = w.supportingTypes()
		return page, nil
	}
	page.Deprecated, page.Description = w.markdown(schema.Deprecated), w.markdown(schema.Description)
	if schema.TerraformModule != nil && schema.Guide != "" {
		page.Description, page.Guide = w.readme()
	}
	page.Inputs, page.Outputs, page.EchoesInputs = w.inputs(), w.outputs(), w.echoesInputs()
	page.Types, page.Package = w.supportingTypes(), w.packageDetails()
	if schema.Type == model.DeploymentType {
		page.Examples, page.Playground = w.builtInExamples(), blueprintModule
		return page, w.err
	}
	page.Examples = w.examples()
	if page.IsAbridged = len(schema.Definitions) > maxTypesInWhole; page.IsAbridged {
		page.Whole = w.snippet(sample.Abridged(schema))
	} else {
		page.Whole = w.snippet(sample.Project(schema, true))
	}
	page.Recipes = w.recipes()
	page.Declaration = w.declaration(w.spelling.Declare(schema))
	if schema.Options().Property(model.ExistingID) != nil {
		page.Existing, page.DataSource = w.existing()
		page.Import = w.importing()
	}
	return page, w.err
}

// maxTypesInWhole is how many objects a type may have for its example to fill in each. With 6,000 that takes 2 MB.
const maxTypesInWhole = 1000

const hclTarget = model.HCLSource

func kindOf(schema *model.Schema) string {
	switch {
	case schema.TerraformModule != nil:
		return "Module"
	case schema.Lookup:
		return "Function"
	case schema.TerraformKind == model.TerraformData:
		return "Data source"
	case model.IsProviderType(schema.Type), schema.TerraformKind == model.TerraformBackend, schema.Type == model.DeploymentType:
		return "Settings"
	}
	return "Resource"
}

func targetsOf(schema *model.Schema) (targets []model.Target, unavailable string) {
	for _, target := range model.Targets {
		if schema.Gives(target.Name) && (target.Name != model.InfraManager || schema.Type == model.DeploymentType) {
			targets = append(targets, target)
		}
	}
	switch {
	case schema.TerraformModule != nil:
		return targets, "This page has the module's call in HCL. The editor also writes it in Pulumi's languages."
	case len(targets) == len(model.LanguageNames()), kindOf(schema) == "Settings":
		return targets, ""
	case schema.Gives(hclTarget):
		return targets, "This type has only HCL, because no Pulumi type in the catalog matches it."
	}
	return targets, "This type has no HCL, because no Terraform type in the catalog matches it."
}

func firstAvailable(targets []model.Target, wanted []string) string {
	for _, name := range wanted {
		if slices.ContainsFunc(targets, func(target model.Target) bool { return target.Name == name }) {
			return name
		}
	}
	return targets[0].Name
}

// PathOf returns the path of a type's page, or of an index.
func PathOf(name string) string { return (&url.URL{Path: "/docs/" + name}).EscapedPath() }

// writer writes the parts of one page. It keeps its first error.
type writer struct {
	types    *catalog.Catalog
	schema   *model.Schema
	target   string
	spelling *source.Spelling
	rendered map[string]HTML
	rules    map[place][]string
	// names holds the page's spelling of each field, for prose.
	names map[string]string
	// reached lists the supporting types, nearest first.
	reached []*reached
	byToken map[string]*reached
	// page is the one being written, of so many pages.
	page, pages int
	// taken holds the anchors so far.
	taken map[string]bool
	// anchorNames holds the names that anchors use in place of the schema's own.
	anchorNames map[place]string
	err         error
}

func newWriter(types *catalog.Catalog, schema *model.Schema, target string, anchorNames map[place]string) *writer {
	w := &writer{
		types: types, schema: schema, target: target, spelling: cmp.Or(codegen.SpellingOf(target), codegen.SpellingOf(model.YAMLSource)),
		rendered: map[string]HTML{}, byToken: map[string]*reached{}, taken: map[string]bool{}, anchorNames: anchorNames, page: 1,
	}
	w.names, w.rules = w.spelledNames(), w.rulesByPlace()
	w.findTypes()
	return w
}

func (w *writer) packageDetails() []Detail {
	pkg := w.schema.Package
	name, version := pkg.Name, pkg.Version
	var sdk, repository string
	switch {
	case w.schema.TerraformModule != nil:
		details := []Detail{{"Source", code(w.schema.TerraformModule.Source)}}
		if version := w.schema.TerraformModule.CatalogVersion; version != "" {
			details = append(details, Detail{"Version", code(version)})
		}
		return details
	case w.target == hclTarget:
		name, version = w.schema.Terraform.Provider.Source, w.schema.Terraform.Provider.Version
		pkg = model.Package{}
	case w.spelling.SDK != nil:
		sdk = w.spelling.SDK(pkg)
	}
	if pkg.Repository != "" {
		repository = "<" + pkg.Repository + ">"
	}
	details := []Detail{
		{"Package", code(name)}, {"Version", code(version)}, {"SDK", code(sdk)},
		{"Repository", w.markdown(repository)}, {"License", w.markdown(pkg.License)}, {"Notes", w.markdown(pkg.Attribution)},
	}
	if w.schema.Credit != "" {
		details = append(details, Detail{"Descriptions", "From " + code(w.schema.Credit) + ", under Apache-2.0, with this language's names."})
	}
	if w.schema.DocsURL != "" {
		details = append(details, Detail{"Upstream", w.markdown("[Its own page](<" + w.schema.DocsURL + ">)")})
	}
	return slices.DeleteFunc(details, func(detail Detail) bool { return detail.Value == "" })
}
