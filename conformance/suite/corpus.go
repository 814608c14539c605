package suite

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"

	"formwork/conformance/sdk"
	"formwork/internal/model"
	"formwork/internal/sample"
)

// CorpusVariable is the environment variable that names the folder of real schemas.
const CorpusVariable = "FORMWORK_CORPUS"

// CorpusPackage is a real schema, at pulumi/NAME-VERSION/schema.json.gz in the corpus.
type CorpusPackage struct {
	Name, Version, Path string
}

var nameAndVersion = regexp.MustCompile(`^(.+?)-(\d+\.\d+\.\d+.*)$`)

// ListCorpus lists the packages in a corpus.
func ListCorpus(dir string) ([]CorpusPackage, error) {
	paths, err := filepath.Glob(filepath.Join(dir, "pulumi", "*", "schema.json.gz"))
	var packages []CorpusPackage
	for _, path := range paths {
		match := nameAndVersion.FindStringSubmatch(filepath.Base(filepath.Dir(path)))
		if match == nil {
			return nil, fmt.Errorf("the folder of %s is not named NAME-VERSION", path)
		}
		packages = append(packages, CorpusPackage{Name: match[1], Version: match[2], Path: path})
	}
	if len(packages) == 0 {
		return nil, fmt.Errorf("%s holds no pulumi/*/schema.json.gz", dir)
	}
	return packages, err
}

// resourcesPerBatch weighs each toolchain's start-up against the memory that a large SDK takes.
const resourcesPerBatch = 160

// All returns every resource, once with its required inputs and once with all.
func (c CorpusPackage) All() ([]Batch, error) {
	p, err := readProvider(c.Path, c.Version)
	if err != nil {
		return nil, err
	}
	tokens := p.product.Tokens()
	count := (len(tokens) + resourcesPerBatch - 1) / resourcesPerBatch
	var batches []Batch
	for tokens := range slices.Chunk(tokens, (len(tokens)+count-1)/count) {
		batch := Batch{sources: map[string]*sdk.Source{c.Name: p.source}}
		for _, token := range tokens {
			schema := p.product.Slice(token)
			batch.Cases = slices.Concat(batch.Cases, samples(Corpus, schema), lookupSnippet(Lookups, schema))
		}
		batches = append(batches, batch)
	}
	return batches, nil
}

// maxSampledTypes leaves to the full run the few resources whose SDK alone takes minutes to compile.
const maxSampledTypes = 60

// Sample returns one batch with a seeded choice of each package's resources.
func Sample(packages []CorpusPackage, seed uint64, each int) (Batch, error) {
	batch := Batch{sources: map[string]*sdk.Source{}}
	for _, c := range packages {
		p, err := readProvider(c.Path, c.Version)
		if err != nil {
			return Batch{}, err
		}
		batch.sources[c.Name] = p.source
		tokens, chosen := p.product.Tokens(), 0
		for _, i := range rand.New(rand.NewPCG(seed, 0)).Perm(len(tokens)) {
			if chosen == each {
				break
			}
			if schema := p.product.Slice(tokens[i]); len(schema.Definitions) <= maxSampledTypes {
				batch.Cases, chosen = slices.Concat(batch.Cases, samples(Corpus, schema), lookupSnippet(Lookups, schema)), chosen+1
			}
		}
	}
	return batch, nil
}

// AsDownloaded returns the resource with the most inputs, to be run on the package's published SDK.
func (c CorpusPackage) AsDownloaded(target string) (Batch, error) {
	p, err := readProvider(c.Path, c.Version)
	if err != nil {
		return Batch{}, err
	}
	inputs := func(token string) int { return len(p.source.Spec.Resources[token].InputProperties) }
	token := slices.MaxFunc(p.product.Tokens(), func(a, b string) int { return inputs(a) - inputs(b) })
	cases := samples(Published, p.product.Slice(token))
	return Batch{Cases: cases[1:], Only: target, AsDownloaded: true, sources: map[string]*sdk.Source{c.Name: p.source}}, nil
}

// samples returns a resource with its required inputs, then with all of them and some outputs exported.
func samples(group string, schema *model.Schema) []Case {
	schemas := model.Schemas{ByType: map[string]*model.Schema{schema.Type: schema}}
	required, all := sample.Project(schema, false), sample.Project(schema, true)
	primitives := slices.DeleteFunc(slices.Clone(schema.Outputs), func(output *model.Property) bool { return !output.Type.IsPrimitive() })
	const exported = 3
	for i := 0; i < len(primitives); i += (len(primitives) + exported - 1) / exported {
		target := model.Path{}.Key(all.Resources[0].Name).Key(primitives[i].Name)
		all.Outputs = append(all.Outputs, model.NamedValue{Name: primitives[i].Name, Value: model.NewReference(target)})
	}
	return []Case{
		{Group: group, Name: schema.Type + "/required", Scope: model.NewScope(required, schemas)},
		{Group: group, Name: schema.Type + "/all", Scope: model.NewScope(all, schemas)},
	}
}

// lookupSnippet returns what a resource's reference page shows for reading one that exists, if it shows that.
func lookupSnippet(group string, schema *model.Schema) []Case {
	if schema.Options().Property(model.ExistingID) == nil {
		return nil
	}
	schemas := model.Schemas{ByType: map[string]*model.Schema{schema.Type: schema}}
	return []Case{{Group: group, Name: schema.Type + "/existing", Scope: model.NewScope(sample.Existing(schema), schemas)}}
}
