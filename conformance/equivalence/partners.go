package equivalence

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/pulumi/pulumi/pkg/v3/codegen/schema"
	"github.com/zclconf/go-cty/cty"

	"formwork/conformance/clouds"
	"formwork/conformance/sdk"
	"formwork/conformance/toolbox"
)

// Partners finds Pulumi's names for Terraform's without the product's mapping. It goes by their words, and by
// the exceptions in pins/clouds.txt, which were read from what arrived through the published SDKs.
type Partners struct {
	dir     string
	pins    map[string]bool
	renames map[string]string
	sources map[string]*sdk.Source
	found   map[string]partner
}

// partner is a Pulumi resource or function. Its token is empty if there is none.
type partner struct {
	token           string
	source          *sdk.Source
	renames         map[string]string
	inputs, outputs schema.ObjectTypeSpec
}

// OpenPartners reads the pins. The folder has the schemas that were derived from the SDKs, as NAME.schema.json.
func OpenPartners(dir string) (*Partners, error) {
	root, err := toolbox.RepositoryRoot()
	if err != nil {
		return nil, err
	}
	p := &Partners{dir, map[string]bool{}, map[string]string{}, map[string]*sdk.Source{}, map[string]partner{}}
	text, err := os.ReadFile(filepath.Join(root, "conformance", "pins", "clouds.txt"))
	for line := range strings.SplitSeq(string(text), "\n") {
		p.pins[line] = true
		if parts := strings.Split(line, "\t"); parts[0] == "field" {
			p.renames[parts[1]] = parts[2]
		}
	}
	return p, err
}

const terraformData = "terraform_data"

// nullResource stands for terraform_data, of which only the triggers deploy anything.
var nullResource = &tfjson.SchemaBlock{Attributes: map[string]*tfjson.SchemaAttribute{"triggers": {AttributeType: cty.Map(cty.String)}}}

func packageOf(kind string) string {
	provider, _, _ := strings.Cut(strings.TrimPrefix(kind, "data."), "_")
	if name, isOther := map[string]string{"azurerm": "azure", "google": "gcp", "terraform": "null"}[provider]; isOther {
		return name
	}
	return provider
}

// source returns nil for a package that has no published SDK.
func (p *Partners) source(name string) (source *sdk.Source, err error) {
	source, isKnown := p.sources[name]
	if !isKnown {
		if source, err = sdk.Load(filepath.Join(p.dir, name+".schema.json"), ""); errors.Is(err, fs.ErrNotExist) {
			err = nil
		}
		p.sources[name] = source
	}
	return source, err
}

// find returns, of the types that have a fitting name, the one that shares most fields with the block.
func (p *Partners) find(kind string, block *tfjson.SchemaBlock) (partner, error) {
	if found, isKnown := p.found[kind]; isKnown {
		return found, nil
	}
	candidates, err := p.candidates(kind)
	best, bestScore := partner{}, 0.0
	for _, token := range slices.Sorted(maps.Keys(candidates)) {
		candidate := p.describe(token)
		fields := maps.Clone(candidate.outputs.Properties)
		maps.Copy(fields, candidate.inputs.Properties)
		own := blockShape(block).kind.AttributeTypes()
		shared := len(candidate.pair(kind+" ", own, fields))
		if score := float64(shared)/float64(len(own)+len(fields)-shared+1) + candidates[token]; score > bestScore {
			best, bestScore = candidate, score
		}
	}
	p.found[kind] = best
	return best, err
}

// candidates returns the tokens that a type may have, each with a bonus for how well its name fits.
func (p *Partners) candidates(kind string) (map[string]float64, error) {
	source, err := p.source(packageOf(kind))
	if source == nil {
		return nil, err
	}
	typeName, isLookup := strings.CutPrefix(strings.Replace(kind, terraformData, "null_resource", 1), "data.")
	tokens := maps.Keys(source.Spec.Resources)
	if isLookup {
		tokens = maps.Keys(source.Spec.Functions)
	}
	candidates := map[string]float64{}
	for token := range tokens {
		parts := strings.Split(token, ":")
		module, _, _ := strings.Cut(parts[1], "/")
		if isLookup {
			parts[2] = strings.TrimPrefix(parts[2], "get")
		}
		_, words, _ := strings.Cut(typeName, "_")
		switch fact := clouds.TokenFact(typeName, strings.Join(parts, ":")); {
		case clouds.SameWords(words, module+parts[2]) || clouds.SameWords(typeName, parts[2]) || p.pins[fact]:
			candidates[token] = 0.3
		case fact == "":
			candidates[token] = 0.2
		case isLookup && strings.HasPrefix(fact, "module"):
			// The pins are those of resources.
			candidates[token] = 0
		}
	}
	return candidates, nil
}

func (p *Partners) describe(token string) partner {
	source := p.sources[strings.Split(token, ":")[0]]
	found := partner{token: token, source: source, renames: p.renames}
	if resource, isResource := source.Spec.Resources[token]; isResource {
		found.inputs.Properties, found.outputs = resource.InputProperties, resource.ObjectTypeSpec
	} else if function := source.Spec.Functions[token]; function.ReturnType != nil && function.ReturnType.ObjectTypeSpec != nil {
		found.outputs = *function.ReturnType.ObjectTypeSpec
	} else if function.Outputs != nil {
		found.outputs = *function.Outputs
	}
	if inputs := source.Spec.Functions[token].Inputs; inputs != nil {
		found.inputs = *inputs
	}
	if found.outputs.Properties == nil {
		found.outputs.Properties = map[string]schema.PropertySpec{}
	}
	return found
}

// pair returns Pulumi's name for each field that has one. The place is spelled as in the pins.
func (p partner) pair(place string, fields map[string]cty.Type, properties map[string]schema.PropertySpec) map[string]string {
	pairs, open, names := map[string]string{}, slices.Sorted(maps.Keys(properties)), slices.Sorted(maps.Keys(fields))
	for _, ties := range []func(field, property string) bool{
		func(field, property string) bool { return p.renames[place+field] == property },
		func(field, property string) bool {
			// A list cannot be a text's partner, so there the name has gone to a sibling.
			return clouds.SameWords(field, property) && (!fields[field].IsPrimitiveType() || properties[property].Type != "array")
		},
		func(field, property string) bool {
			// Google's provider names labels and settings after its tool.
			return strings.Contains(field, "terraform") && clouds.SameWords(strings.ReplaceAll(field, "terraform", "pulumi"), property)
		},
		func(field, property string) bool {
			// Inflecting is slow, and never changes the first letter.
			return !fields[field].IsPrimitiveType() && field[0] == property[0] && (clouds.OtherNumber(field, property) || clouds.SameWords(field+"es", property))
		},
	} {
		for _, field := range names {
			if pairs[field] != "" {
				continue
			}
			if i := slices.IndexFunc(open, func(property string) bool { return ties(field, property) }); i >= 0 {
				pairs[field] = open[i]
				open = slices.Delete(open, i, i+1)
			}
		}
	}
	return pairs
}
