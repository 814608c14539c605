package suite

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"formwork/conformance/sdk"
	"formwork/internal/catalog"
	"formwork/internal/importer"
	"formwork/internal/model"
	"formwork/internal/validate"
)

// Repository holds the cases that need nothing but this repository.
type Repository struct {
	root             string
	types            *catalog.Catalog
	testing, builtIn map[string]*sdk.Source
}

// Open reads the test schemas into a catalog in the scratch folder.
func Open(root, scratch string) (*Repository, error) {
	r := &Repository{root: root, types: catalog.Open(scratch)}
	schemas := filepath.Join(root, "internal", "codegen", "testdata", "schemas")
	paths, err := filepath.Glob(filepath.Join(schemas, "*.json"))
	for _, path := range paths {
		_, failed := r.types.Add(path, "")
		err = errors.Join(err, failed)
	}
	if err != nil {
		return nil, err
	}
	if r.testing, err = loadSources(schemas); err != nil {
		return nil, err
	}
	r.builtIn, err = loadSources(filepath.Join(root, "internal", "catalog", "builtin", "schemas"))
	return r, err
}

// OnTestSchemas returns the awkward cases, and count random projects from consecutive seeds.
func (r *Repository) OnTestSchemas(seed uint64, count int) (Batch, error) {
	cases, err := r.read(Awkward, filepath.Join(r.root, "internal", "codegen", "testdata", "cases"))
	if err != nil {
		return Batch{}, err
	}
	schemas, err := r.testSchemas()
	for i := range uint64(count) {
		project := randomProject(seed+i, schemas)
		c, failed := r.valid(Random, project.Name, project)
		cases, err = append(cases, c), errors.Join(err, failed)
	}
	return Batch{Cases: cases, sources: r.testing, whole: true}, err
}

func (r *Repository) testSchemas() ([]*model.Schema, error) {
	listings, err := r.types.Packages()
	var schemas []*model.Schema
	for _, listing := range listings {
		for _, entry := range listing.Entries {
			if r.testing[listing.Name] != nil && !model.IsProviderType(entry.Type) {
				schema, failed := r.types.Lookup(entry.Type)
				schemas, err = append(schemas, schema), errors.Join(err, failed)
			}
		}
	}
	return schemas, err
}

// OnBuiltInSchemas returns the examples and the negative controls.
func (r *Repository) OnBuiltInSchemas() (Batch, error) {
	cases, err := r.read(Examples, filepath.Join(r.root, "examples"))
	if err != nil {
		return Batch{}, err
	}
	wrong, err := controls(cases)
	snippets, failed := r.referenceSnippets()
	return Batch{Cases: slices.Concat(cases, wrong, snippets), sources: r.builtIn, whole: true}, errors.Join(err, failed)
}

// referenceSnippets returns the programs on the built-in resources' reference pages.
func (r *Repository) referenceSnippets() ([]Case, error) {
	var cases []Case
	for _, name := range slices.Sorted(maps.Keys(r.builtIn)) {
		for _, token := range slices.Sorted(maps.Keys(r.builtIn[name].Spec.Resources)) {
			schema, err := r.types.Lookup(token)
			if err != nil {
				return nil, err
			}
			if schema.Type != model.DeploymentType {
				cases = slices.Concat(cases, samples(Docs, schema), lookupSnippet(Docs, schema))
			}
		}
	}
	return cases, nil
}

// OwnCases returns the projects that one target's judge brings.
func (r *Repository) OwnCases(target string, projects []*model.Project) (Batch, error) {
	batch := Batch{Only: target, sources: r.builtIn, whole: true}
	for _, project := range projects {
		schemas, err := r.types.SchemasFor(project)
		if err != nil {
			return Batch{}, err
		}
		batch.Cases = append(batch.Cases, Case{Group: Own, Name: project.Name, Scope: model.NewScope(project, schemas)})
	}
	return batch, nil
}

// AsDownloaded returns the first example that uses only the named built-in package, if there is one.
func (r *Repository) AsDownloaded(target, name string) (batch Batch, found bool, err error) {
	cases, err := r.read(Published, filepath.Join(r.root, "examples"))
	for _, c := range cases {
		if !slices.ContainsFunc(c.Scope.Project.Resources, func(resource model.Resource) bool {
			return c.Scope.Schemas.ByType[resource.SchemaKey()].Package.Name != name
		}) {
			return Batch{Cases: []Case{c}, Only: target, AsDownloaded: true, sources: r.builtIn}, true, nil
		}
	}
	return Batch{}, false, err
}

func (r *Repository) read(group, dir string) ([]Case, error) {
	paths, err := filepath.Glob(filepath.Join(dir, "*.yaml"))
	var cases []Case
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		document, err := importer.Read(r.types, text)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		c, err := r.valid(group, baseName(path), document.Project)
		if err != nil {
			return nil, err
		}
		cases = append(cases, c)
	}
	return cases, err
}

// valid makes a case of a project that the validator accepts, since the promise covers only those.
func (r *Repository) valid(group, name string, project *model.Project) (Case, error) {
	schemas, err := r.types.SchemasFor(project)
	c := Case{Group: group, Name: name, Scope: model.NewScope(project, schemas)}
	for _, diagnostic := range validate.Project(c.Scope) {
		if diagnostic.Severity == model.Error {
			err = errors.Join(err, fmt.Errorf("%s is not valid: %s: %s", c.ID(), project.Place(diagnostic.Path), diagnostic.Message))
		}
	}
	return c, err
}
