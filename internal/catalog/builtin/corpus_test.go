package builtin_test

import (
	"compress/gzip"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode"
)

// absent stands for a fact that one side does not have.
const absent = "(absent)"

// A change is a fact's JSON in the corpus and in the built-in schema.
type change struct{ corpus, builtin string }

// azureChanges lists what changed between 1.77.0, which the corpus has, and
// 1.104.0, which we ship. Each was read from the published 1.104.0 SDKs.
func azureChanges() map[string]change {
	const app = "azure-native:app:"
	changes := map[string]change{
		app + "ContainerApp/properties/outboundIPAddresses/type":       {`"array"`, absent},
		app + "ContainerApp/properties/outboundIPAddresses/items/type": {`"string"`, absent},
		app + "ContainerApp/required/outboundIPAddresses":              {"true", absent},
		app + "ContainerApp/properties/outboundIpAddresses/type":       {absent, `"array"`},
		app + "ContainerApp/properties/outboundIpAddresses/items/type": {absent, `"string"`},
		app + "ContainerApp/required/outboundIpAddresses":              {absent, "true"},
	}
	for _, side := range []string{"", "Response"} {
		changes[app+"CustomDomain"+side+"/required/certificateId"] = change{"true", absent}
		changes[app+"Configuration"+side+"/properties/activeRevisionsMode/default"] = change{absent, `"Single"`}
		changes[app+"Dapr"+side+"/properties/appProtocol/default"] = change{absent, `"http"`}
		changes[app+"Dapr"+side+"/properties/enabled/default"] = change{absent, "false"}
		changes[app+"Ingress"+side+"/properties/allowInsecure/default"] = change{absent, "false"}
		changes[app+"Ingress"+side+"/properties/transport/default"] = change{absent, `"auto"`}
		changes[app+"Scale"+side+"/properties/maxReplicas/default"] = change{absent, "10"}
	}
	return changes
}

// The schemas are read as raw JSON, so that a fault in our own reader cannot
// hide a difference.
func TestSchemasMatchCorpus(t *testing.T) {
	corpus := os.Getenv("FORMWORK_CORPUS")
	if corpus == "" {
		t.Skip("set FORMWORK_CORPUS to a folder of real schemas to compare the built-in ones with")
	}
	for _, tc := range []struct {
		name, folder string
		resources    []string
		changes      map[string]change
	}{
		{"harness", "harness-0.5.7", []string{
			"harness:cloudprovider/kubernetes:Kubernetes",
			"harness:index/application:Application",
			"harness:index/environment:Environment",
			"harness:index/infrastructureDefinition:InfrastructureDefinition",
			"harness:index/yamlConfig:YamlConfig",
		}, nil},
		{"azure-native", "azure-native-1.77.0", []string{
			"azure-native:app:ContainerApp",
			"azure-native:app:ManagedEnvironment",
			"azure-native:resources:ResourceGroup",
		}, azureChanges()},
	} {
		t.Run(tc.name, func(t *testing.T) {
			schema := readRawSchema(t, filepath.Join("schemas", tc.name+".json"))
			if got := slices.Sorted(maps.Keys(schema.Resources)); !slices.Equal(got, tc.resources) {
				t.Fatalf("resources are %v, want %v", got, tc.resources)
			}
			ours := factsOf(t, schema, tc.resources)
			theirs := factsOf(t, readRawSchema(t, filepath.Join(corpus, "pulumi", tc.folder, "schema.json.gz")), tc.resources)

			for token := range schema.Types {
				if !ours.reached[token] {
					t.Errorf("no resource uses the type %s", token)
				}
			}
			compareFacts(t, ours, theirs, tc.changes)
			compareProse(t, ours, theirs)
		})
	}
}

func compareFacts(t *testing.T, ours, theirs *schemaFacts, changes map[string]change) {
	t.Helper()
	paths := slices.Collect(maps.Keys(ours.values))
	paths = slices.AppendSeq(paths, maps.Keys(theirs.values))
	paths = slices.AppendSeq(paths, maps.Keys(changes))
	slices.Sort(paths)
	for _, path := range slices.Compact(paths) {
		got := change{theirs.at(path), ours.at(path)}
		want, listed := changes[path]
		switch {
		case listed && got != want:
			t.Errorf("%s: found %+v, but the listed change is %+v", path, got, want)
		case !listed && got.corpus != got.builtin:
			t.Errorf("%s: the corpus has %s, we have %s", path, got.corpus, got.builtin)
		}
	}
}

func compareProse(t *testing.T, ours, theirs *schemaFacts) {
	t.Helper()
	upstream := map[string]bool{}
	for _, text := range theirs.prose {
		upstream[wordsOf(text)] = true
	}
	for _, path := range slices.Sorted(maps.Keys(ours.prose)) {
		if upstream[wordsOf(ours.prose[path])] {
			t.Errorf("%s: %q is upstream's wording", path, ours.prose[path])
		}
	}
}

// wordsOf drops case and punctuation, which do not make a sentence our own.
func wordsOf(text string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(text), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	}), " ")
}

type rawSchema struct {
	Name, DisplayName string
	Meta              any
	Resources, Types  map[string]json.RawMessage
}

func readRawSchema(t *testing.T, path string) rawSchema {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()

	decoder := json.NewDecoder(file)
	if filepath.Ext(path) == ".gz" {
		unzipped, err := gzip.NewReader(file)
		if err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		decoder = json.NewDecoder(unzipped)
	}
	var schema rawSchema
	if err := decoder.Decode(&schema); err != nil {
		t.Fatalf("%s: %v", path, err)
	}
	return schema
}

// schemaFacts is everything that some resources reach, flattened to paths.
type schemaFacts struct {
	t       *testing.T
	schema  rawSchema
	reached map[string]bool   // type tokens
	values  map[string]string // JSON of each leaf
	prose   map[string]string // descriptions
}

func factsOf(t *testing.T, schema rawSchema, resources []string) *schemaFacts {
	t.Helper()
	f := &schemaFacts{t, schema, map[string]bool{}, map[string]string{}, map[string]string{}}
	f.walk("name", schema.Name)
	f.walk("displayName", schema.DisplayName)
	f.walk("meta", schema.Meta)
	for _, token := range resources {
		f.add(token, schema.Resources[token])
	}
	return f
}

func (f *schemaFacts) at(path string) string {
	if value, ok := f.values[path]; ok {
		return value
	}
	return absent
}

// add records one resource or type.
func (f *schemaFacts) add(token string, raw json.RawMessage) {
	var spec map[string]any
	if err := json.Unmarshal(raw, &spec); err != nil {
		f.t.Fatalf("%s is missing or malformed: %v", token, err)
	}
	// Programs give `get` no state, so it matters only whether it takes one. They set no aliases.
	if spec["stateInputs"] != nil {
		spec["stateInputs"] = true
	}
	delete(spec, "aliases")

	// The order of required names means nothing.
	for _, key := range []string{"required", "requiredInputs"} {
		names, _ := spec[key].([]any)
		for _, name := range names {
			f.values[token+"/"+key+"/"+name.(string)] = "true"
		}
		delete(spec, key)
	}
	f.walk(token, spec)
}

func (f *schemaFacts) walk(path string, node any) {
	switch node := node.(type) {
	case map[string]any:
		for key, child := range node {
			// A property named "description" is an object, so it is not taken for prose.
			if text, ok := child.(string); ok && key == "description" {
				f.prose[path] = text
				continue
			}
			f.walk(path+"/"+key, child)
		}
		ref, _ := node["$ref"].(string)
		if token, ok := strings.CutPrefix(ref, "#/types/"); ok && !f.reached[token] {
			f.reached[token] = true
			f.add(token, f.schema.Types[token])
		}
	case []any:
		for i, child := range node {
			f.walk(path+"/"+strconv.Itoa(i), child)
		}
	default:
		leaf, err := json.Marshal(node)
		if err != nil {
			f.t.Fatalf("%s: %v", path, err)
		}
		f.values[path] = string(leaf)
	}
}
