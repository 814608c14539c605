package catalog_test

import (
	"bytes"
	"compress/gzip"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"formwork/internal/catalog"
	"formwork/internal/model"
)

func file(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func add(t *testing.T, types *catalog.Catalog, path, version string) {
	t.Helper()
	if _, err := types.Add(path, version); err != nil {
		t.Fatal(err)
	}
}

func lookup(t *testing.T, types *catalog.Catalog, typeName string) *model.Schema {
	t.Helper()
	schema, err := types.Lookup(typeName)
	if err != nil || schema == nil {
		t.Fatalf("%s: %v, %v", typeName, schema, err)
	}
	return schema
}

const untidySchema = `{
  "name": "demo", "meta": {"moduleFormat": "(.*)(?:/[^/]*)"},
  "resources": {"demo:net/route:Route": {
    "description": "Uses <span pulumi-lang-go=\"` + "`Hop`" + `\">hop</span>.\n\n{{% examples %}}code{{% /examples %}}",
    "requiredInputs": ["next"],
    "inputProperties": {
      "next": {"$ref": "#/types/demo:net%2FHop:Hop"},
      "lost": {"$ref": "#/types/demo:net/Gone:Gone"},
      "labels": {"type": "object", "secret": true}
    }}},
  "types": {
    "demo:net/Hop:Hop": {"type": "object", "properties": {"hops": {"type": "array", "items": {"$ref": "#/types/demo:net/Hop:Hop"}}}},
    "demo:net/Unused:Unused": {"type": "object"}}}`

func TestAnAddedSchemaIsSeenAtOnceByEveryCatalogOnTheFolder(t *testing.T) {
	var gzipped bytes.Buffer
	writer := gzip.NewWriter(&gzipped)
	_, _ = writer.Write([]byte("\uFEFF" + untidySchema))
	_ = writer.Close()
	dir := t.TempDir()
	running := catalog.Open(dir)
	if schema, err := running.Lookup("demo:net:Route"); schema != nil || err != nil {
		t.Fatalf("before adding: %v, %v", schema, err)
	}
	add(t, catalog.Open(dir), file(t, "schema.json.gz", gzipped.String()), "v1.2.3")

	schema := lookup(t, running, "demo:net:Route")
	var inputs []string
	for _, input := range schema.Properties {
		inputs = append(inputs, input.Name+" "+input.Type.String())
	}
	if got := strings.Join(inputs, ", "); got != "next Hop, labels map<string>, lost any" {
		t.Errorf("the inputs are %s", got)
	}
	if schema.Description != "Uses hop." || schema.Package.Version != "1.2.3" || schema.Module != "net" || len(schema.Definitions) != 1 {
		t.Errorf("the slice is %+v", schema)
	}
}

func TestAnAddedPackageWinsAndKeepsTheRulesThatFit(t *testing.T) {
	types := catalog.Open(t.TempDir())
	add(t, types, file(t, "harness.json", `{"name": "harness", "version": "9.0.0", "meta": {"moduleFormat": "(.*)(?:/[^/]*)"},
		"resources": {"harness:index/environment:Environment": {"inputProperties": {"type": {"type": "string"}}}}}`), "")
	schema := lookup(t, types, "harness:index:Environment")
	if schema.Package.Version != "9.0.0" || len(schema.Rules) != 1 || schema.Rules[0].At.String() != "type" || schema.Terraform == nil {
		t.Errorf("version %s has the rules %+v", schema.Package.Version, schema.Rules)
	}
}

func TestATeamsRulesJoinTheBuiltInOnes(t *testing.T) {
	types := catalog.Open(t.TempDir())
	before := len(lookup(t, types, "harness:Application").Rules)
	add(t, types, file(t, "team.yaml", "formworkRules: 1\r\nrules:\r\n  harness:Application:\r\n    - {at: name, pattern: '^team-'}\r\n"), "")
	if rules := lookup(t, types, "harness:Application").Rules; len(rules) != before+1 || rules[before].Pattern != "^team-" {
		t.Errorf("the rules are %+v", rules)
	}
}

func TestARefusedFileSaysWhyAndChangesNothing(t *testing.T) {
	rule := func(text string) string { return "formworkRules: 1\nrules:\n  harness:Application:\n    - " + text }
	for content, want := range map[string]string{
		untidySchema:                       "states no version",
		"{\n  \"name\": }":                 "f:2:11: This is not valid JSON",
		`{"name": "x"}`:                    "not a Pulumi package schema",
		"\x1f\x8b\x08\x00\x00\x00\x00\x00": "gzip",
		"name: x":                          "neither a Pulumi package schema",
		"formworkRules: 3":                 "f:1:16: This release reads version 2",
		`{"name": "../x", "version": "1.0.0", "resources": {"x:index:A": {}}}`: "may hold only letters",
		`{"name": "x", "version": "1\"", "resources": {"x:index:A": {}}}`:      "not a version",
		`{"name": "x", "version": "1.0.0", "resources": {"A": {}}}`:            "under a token such as",

		rule("{at: name, patern: a}"):       `f:4:18: Unknown key "patern". Did you mean pattern?`,
		rule("{at: nam, required: true}"):   "f:4:7: harness:Application has no input nam.",
		rule("{at: name, pattern: '('}"):    "missing closing )",
		rule("{at: name, range: {min: a}}"): "must be numbers",
		rule("{at: name, range: {mn: 1}}"):  `unknown field "mn"`,
		rule("{at: name, required: yes}"):   "required cannot be this string",
		rule("{at: name, unique: true}"):    "needs a [*]",
		rule("{at: name}"):                  "checks nothing",
	} {
		dir := t.TempDir()
		_, err := catalog.Open(dir).Add(file(t, "f", content), "")
		if left, _ := os.ReadDir(dir); err == nil || !strings.Contains(err.Error(), want) || len(left) > 0 {
			t.Errorf("%.60q: %v, leaving %v; want %q", content, err, left, want)
		}
	}
}

func TestSearchHasTheCloudsTypeInItsTopThree(t *testing.T) {
	for query, want := range map[string]string{
		"s3 bucket":              "aws_s3_bucket",
		"container app":          "azurerm_container_app",
		"gcs bucket":             "google_storage_bucket",
		"storage acount":         "azurerm_storage_account",
		"ec2":                    "aws_instance",
		"gke":                    "google_container_cluster",
		"nsg":                    "azurerm_network_security_group",
		"lamda function":         "aws_lambda_function",
		"aws_iam_role":           "aws_iam_role",
		"provider:google bucket": "google_storage_bucket",
	} {
		matches, err := catalog.Open("").Search(query)
		var top []string
		for _, match := range matches[:min(len(matches), 3)] {
			top = append(top, match.Type)
		}
		if err != nil || !slices.Contains(top, want) {
			t.Errorf("%q finds %v (%v), want %s", query, top, err, want)
		}
	}
}

func BenchmarkSearch(b *testing.B) {
	types := catalog.Open("")
	for _, query := range []string{"s3 bucket", "container app", "gcs bucket", "storage acount", "a"} {
		b.Run(query, func(b *testing.B) {
			for b.Loop() {
				if _, err := types.Search(query); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestSearchPutsTheMeantTypeFirst(t *testing.T) {
	for query, want := range map[string]string{
		"native container app": "azure-native:app:ContainerApp",
		"native contaner":      "azure-native:app:ContainerApp",
		"harness environment":  "harness:Environment",
		"infra def":            "harness:InfrastructureDefinition",
		"native resourcegroup": "azure-native:resources:ResourceGroup",
		"harness:YamlCon":      "harness:YamlConfig",
	} {
		if matches, err := catalog.Open("").Search(query); err != nil || len(matches) == 0 || matches[0].Type != want {
			t.Errorf("%q finds %v (%v), want %s", query, matches, err, want)
		}
	}
}
