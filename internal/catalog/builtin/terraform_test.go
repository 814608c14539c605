package builtin_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"formwork/internal/model"
)

// mappedPackage is a built-in schema, read without our own reader, and its mappings.
type mappedPackage struct {
	Resources map[string]pulumiObject
	Types     map[string]pulumiObject
	mappings  map[string]*model.TerraformMapping
}

type pulumiObject struct {
	Properties, InputProperties map[string]pulumiType
	Required, RequiredInputs    []string
}

type pulumiType struct {
	Type  string
	Ref   string `json:"$ref"`
	Items *pulumiType
}

// object returns the token of the object that t is, or is a list of.
func (p *mappedPackage) object(t pulumiType) string {
	if t.Items != nil {
		t = *t.Items
	}
	if token := strings.TrimPrefix(t.Ref, "#/types/"); p.Types[token].Properties != nil {
		return token
	}
	return ""
}

// inputs returns the properties that can be set on a resource or an object, and the required ones.
func (p *mappedPackage) inputs(token string) (map[string]pulumiType, []string) {
	if resource, ok := p.Resources[token]; ok {
		return resource.InputProperties, resource.RequiredInputs
	}
	return p.Types[token].Properties, p.Types[token].Required
}

func readMappedPackage(t *testing.T, name string) *mappedPackage {
	t.Helper()
	p := &mappedPackage{}
	if err := json.Unmarshal(readPlain(t, "schemas", name+".json"), p); err != nil {
		t.Fatal(err)
	}
	decoder := json.NewDecoder(bytes.NewReader(readPlain(t, "terraform", name+".json")))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&p.mappings); err != nil {
		t.Fatal(err)
	}
	return p
}

func readPlain(t *testing.T, path ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func decodeCorpusFile(t *testing.T, name string, into any) {
	t.Helper()
	corpus := os.Getenv("FORMWORK_CORPUS")
	if corpus == "" {
		t.Skip("set FORMWORK_CORPUS to a folder of real schemas to compare the Terraform mappings with")
	}
	unzipped, err := gzip.NewReader(bytes.NewReader(readPlain(t, corpus, name)))
	if err != nil {
		t.Fatal(err)
	}
	data, err := io.ReadAll(unzipped)
	if err == nil {
		err = json.Unmarshal(data, into)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

func TestMappingsCoverTheBuiltInSchemas(t *testing.T) {
	for _, name := range []string{"harness", "azure-native"} {
		p := readMappedPackage(t, name)
		if got, want := sortedKeys(p.mappings), sortedKeys(p.Resources); !slices.Equal(got, want) {
			t.Fatalf("mappings exist for %v, want %v", got, want)
		}
		for token, mapping := range p.mappings {
			reached := map[string]bool{}
			var visit func(token string)
			visit = func(token string) {
				reached[token] = true
				properties, _ := p.inputs(token)
				if got, want := sortedKeys(mapping.Fields[token]), sortedKeys(properties); !slices.Equal(got, want) {
					t.Errorf("%s maps %v, want %v", token, got, want)
				}
				for _, property := range properties {
					if inner := p.object(property); inner != "" {
						visit(inner)
					}
				}
			}
			visit(token)
			if got, want := sortedKeys(mapping.Fields), sortedKeys(reached); !mapping.Exhaustive || !slices.Equal(got, want) {
				t.Errorf("%s must be exhaustive and map %v, but maps %v", token, want, got)
			}
			for output := range p.Resources[token].Properties {
				if _, exists := mapping.Output(token, output); !exists {
					t.Errorf("%s: the output %s is not mapped", token, output)
				}
			}
		}
	}
}

type terraformBlock struct {
	Attributes map[string]struct {
		Type               any
		Required, Optional bool
	}
	BlockTypes map[string]struct {
		NestingMode string `json:"nesting_mode"`
		MaxItems    int    `json:"max_items"`
		Block       terraformBlock
	} `json:"block_types"`
}

func TestHarnessMappingsMatchTheProvider(t *testing.T) {
	p := readMappedPackage(t, "harness")
	var bridge struct {
		AutoAliasing struct {
			Resources map[string]struct{ Current string }
		} `json:"auto-aliasing"`
	}
	decodeCorpusFile(t, "pulumi/harness-0.5.7/bridge-metadata.json.gz", &bridge)
	for token, mapping := range p.mappings {
		var schemas struct {
			Providers map[string]struct {
				Resources map[string]struct{ Block terraformBlock } `json:"resource_schemas"`
			} `json:"provider_schemas"`
		}
		decodeCorpusFile(t, "terraform/harness-"+mapping.Provider.Version+".json.gz", &schemas)
		if bridged := bridge.AutoAliasing.Resources[mapping.Type].Current; bridged != token {
			t.Errorf("%s is bridged to %q, not to %s", mapping.Type, bridged, token)
		}
		block := schemas.Providers["registry.terraform.io/"+mapping.Provider.Source].Resources[mapping.Type].Block
		compareBlock(t, p, mapping, token, block)
		for name := range mapping.Outputs {
			output, _ := mapping.Output(token, name)
			if _, exists := block.Attributes[output.At.String()]; !exists || !sameWords(name, output.At.String()) {
				t.Errorf("%s: the output %s is not %s", token, name, output.At)
			}
		}
	}
}

// sameWords allows for the plural that Pulumi gives to the names of lists.
func sameWords(pulumi, terraform string) bool {
	joined := strings.ReplaceAll(terraform, "_", "")
	return strings.EqualFold(pulumi, joined) || strings.EqualFold(pulumi, joined+"s")
}

func compareBlock(t *testing.T, p *mappedPackage, mapping *model.TerraformMapping, token string, block terraformBlock) {
	t.Helper()
	properties, required := p.inputs(token)
	var written []string
	for name, property := range properties {
		field, _ := mapping.Field(token, name)
		at := field.At.String()
		written = append(written, at)
		want := model.TerraformField{}
		nested, isBlock := block.BlockTypes[at]
		collection, _ := block.Attributes[at].Type.([]any)
		switch {
		case nested.MaxItems == 1:
			want.Collection = model.TerraformListOfOne
		case nested.NestingMode == "set", len(collection) > 0 && collection[0] == "set":
			want.Collection = model.TerraformSet
		}
		if block.Attributes[at].Required && !slices.Contains(required, name) {
			want.Fallback = model.FallBackToName
		}
		if !sameWords(name, at) || field.Block != isBlock || field.Collection != want.Collection || field.Fallback != want.Fallback {
			t.Errorf("%s.%s is mapped as %+v; the provider has block %v and %+v", token, name, field, isBlock, want)
		}
		if isBlock {
			compareBlock(t, p, mapping, p.object(property), nested.Block)
		}
	}
	accepted := sortedKeys(block.BlockTypes)
	for name, attribute := range block.Attributes {
		if attribute.Required || attribute.Optional {
			accepted = append(accepted, name)
		}
	}
	slices.Sort(written)
	slices.Sort(accepted)
	if !slices.Equal(written, accepted) {
		t.Errorf("%s is written as %v, but the provider accepts %v", token, written, accepted)
	}
}

type armSchema struct {
	Ref        string `json:"$ref"`
	OneOf      []*armSchema
	Items      *armSchema
	Properties map[string]*armSchema
	Required   []string
	Enum       []string
}

type armFile struct{ ResourceDefinitions, Definitions map[string]*armSchema }

// at follows keys, looking through lists, references and the alternative of a template expression.
func (f *armFile) at(s *armSchema, path model.Path) *armSchema {
	switch {
	case s == nil:
		return nil
	case s.OneOf != nil:
		return f.at(s.OneOf[0], path)
	case s.Items != nil:
		return f.at(s.Items, path)
	case s.Ref != "":
		return f.at(f.Definitions[strings.TrimPrefix(s.Ref, "#/definitions/")], path)
	case len(path) > 0:
		return f.at(s.Properties[path[0].Key], path[1:])
	}
	return s
}

// The corpus has no schema of resource groups, and none of responses.
func TestAzureMappingsMatchResourceManager(t *testing.T) {
	p := readMappedPackage(t, "azure-native")
	var file armFile
	decodeCorpusFile(t, "arm/Microsoft.App-2022-03-01.json.gz", &file)
	for token, definition := range map[string]string{"azure-native:app:ContainerApp": "containerApps", "azure-native:app:ManagedEnvironment": "managedEnvironments"} {
		mapping, resource := p.mappings[token], file.ResourceDefinitions[definition]
		if want := resource.Properties["type"].Enum[0] + "@" + resource.Properties["apiVersion"].Enum[0]; mapping.Constants["type"] != want {
			t.Errorf("%s has the type %s, want %s", token, mapping.Constants["type"], want)
		}
		always, written := []string{"apiVersion", "type"}, []string{}
		for _, path := range mapping.Objects {
			always = append(always, path[1:].String())
		}
		for name, property := range p.Resources[token].InputProperties {
			field, _ := mapping.Field(token, name)
			if field.ID != nil {
				continue
			}
			// azapi has arguments of its own for some fields, and takes the rest in `body`.
			path := field.At
			if path[0].Key == "body" {
				path = path[1:]
			}
			if field.Fallback != "" {
				always = append(always, path.String())
			}
			if len(path) > 1 {
				written = append(written, path.Last().Key)
			}
			if file.at(resource, path) == nil || path.Last().Key != name && field.Fallback != model.FallBackToName {
				t.Fatalf("%s.%s does not belong at %s", token, name, field.At)
			}
			compareBody(t, p, mapping, p.object(property), &file, file.at(resource, path))
		}
		slices.Sort(always)
		slices.Sort(written)
		if want := slices.Sorted(slices.Values(resource.Required)); !slices.Equal(always, want) {
			t.Errorf("%s always has %v, but %v are required", token, always, want)
		}
		if want := sortedKeys(file.at(resource, model.Path{}.Key("properties")).Properties); !slices.Equal(written, want) {
			t.Errorf("%s has the properties %v, want %v", token, written, want)
		}
	}
}

func compareBody(t *testing.T, p *mappedPackage, mapping *model.TerraformMapping, token string, file *armFile, object *armSchema) {
	t.Helper()
	var written []string
	for name, property := range p.Types[token].Properties {
		field, _ := mapping.Field(token, name)
		written = append(written, field.At.String())
		if inner := file.at(object, field.At); inner != nil {
			compareBody(t, p, mapping, p.object(property), file, inner)
		}
	}
	slices.Sort(written)
	if want := sortedKeys(object.Properties); !slices.Equal(written, want) {
		t.Errorf("%s is written as %v, but Resource Manager has %v", token, written, want)
	}
}
