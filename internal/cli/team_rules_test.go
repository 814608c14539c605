package cli_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"formwork/internal/catalog"
	"formwork/internal/model"
	"formwork/internal/reference"
)

func ruleFile(t *testing.T, dir, typeName string, rules ...string) string {
	t.Helper()
	return writeFile(t, dir, "rules.yaml", "formworkRules: 2\nrules:\n  '"+typeName+"':\n    - "+strings.Join(rules, "\n    - ")+"\n")
}

var errorPlace = regexp.MustCompile(`(?m)^\S+ error: (\S+):`)

// wantErrors checks code, and compares the places of its errors.
func (f folder) wantErrors(t *testing.T, code string, want ...string) {
	t.Helper()
	var got []string
	checked := f.run(t, code, "check", "-")
	for _, match := range errorPlace.FindAllStringSubmatch(checked.stdout, -1) {
		got = append(got, match[1])
	}
	if !slices.Equal(got, want) || (checked.status == 0) != (len(want) == 0) {
		t.Errorf("%s\nwant errors at %v, got %+v", code, want, checked)
	}
}

func resourceOf(typeName, inputs string) string {
	return "resources: {r: {type: '" + typeName + "', properties: " + inputs + "}}"
}

func TestARuleFileReplacesOnlyTheOneFromItsOwnPath(t *testing.T) {
	f, mine, theirs := newFolder(t), t.TempDir(), t.TempDir()
	pet := resourceOf("random_pet", "{prefix: abc, length: 9}")
	f.must(t, "", "add", ruleFile(t, mine, "random_pet", "{at: prefix, pattern: ^corp}"))
	other := ruleFile(t, theirs, "random_pet", "{at: length, range: {max: 3}}")
	if refused := f.run(t, "", "add", other); refused.status != 1 {
		t.Errorf("%+v", refused)
	} else {
		wantAll(t, refused.stderr, filepath.Join(mine, "rules.yaml"), "--name", "--replace")
	}
	f.wantErrors(t, pet, "r.prefix")

	wantAll(t, f.must(t, "", "add", other, "--name", "theirs"), "Added theirs.yaml (1 rule)")
	f.wantErrors(t, pet, "r.prefix", "r.length")

	wantAll(t, f.must(t, "", "add", ruleFile(t, mine, "random_pet", "{at: prefix, pattern: ^a}")), "in place of the earlier one")
	f.wantErrors(t, pet, "r.length")

	wantAll(t, f.must(t, "", "remove", "theirs"), "Removed rules:theirs.yaml")
	f.wantErrors(t, pet)
	f.must(t, "", "add", other, "--replace")
	f.wantErrors(t, pet, "r.length")
	f.must(t, "", "remove", "rules.yaml")
	if left, _ := os.ReadDir(filepath.Join(string(f), "rules")); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}

	if both := f.run(t, "", "add", filepath.Join(mine, "rules.yaml"), other); both.status != 1 || both.stdout != "" {
		t.Errorf("both at once: %+v", both)
	}
	if outside := f.run(t, "", "add", other, "--name", "../x"); outside.status != 1 {
		t.Errorf("a name with a path: %+v", outside)
	}
}

func TestARuleFileOfUnknownOriginIsNotReplacedUnasked(t *testing.T) {
	f := newFolder(t)
	if err := os.Mkdir(filepath.Join(string(f), "rules"), 0o755); err != nil {
		t.Fatal(err)
	}
	ruleFile(t, filepath.Join(string(f), "rules"), "random_pet", "{at: prefix, required: true}")
	if got := f.run(t, "", "add", ruleFile(t, t.TempDir(), "random_pet", "{at: length, required: true}")); got.status != 1 {
		t.Errorf("%+v", got)
	}
	mine := t.TempDir()
	f.must(t, "", "add", ruleFile(t, mine, "random_pet", "{at: prefix, required: true}"))
	f.must(t, "", "add", ruleFile(t, mine, "random_pet", "{at: length, required: true}"))
}

func TestACatalogThatIsNamedMustExistExceptForAdding(t *testing.T) {
	missing := filepath.Join(t.TempDir(), "catalgo")
	for _, call := range []string{"check -", "generate - --target hcl", "list", "new random_pet", "remove x", "serve --addr 127.0.0.1:0", "edit . --no-open", "set . a.b.c 1", "unset . a.b.c"} {
		byFlag := run(t, "variables: {a: 1}", append(strings.Fields(call), "--catalog", missing)...)
		if byFlag.status != 1 || !strings.Contains(byFlag.stderr, missing+" does not exist") {
			t.Errorf("%s: %+v", call, byFlag)
		}
	}
	if got := run(t, "", "list", "--catalog", ""); got.status != 2 {
		t.Errorf("an empty name: %+v", got)
	}
	t.Setenv("FORMWORK_CATALOG", missing)
	wantAll(t, run(t, "", "new", "random_pet").stderr, "does not exist")
	for _, call := range [][]string{{"version"}, {"add", ruleFile(t, t.TempDir(), "random_pet", "{at: prefix, required: true}")}, {"new", "random_pet"}} {
		if got := run(t, "", call...); got.status != 0 {
			t.Errorf("%s: %+v", call, got)
		}
	}
	// A server's volume can go while it runs.
	serving := catalog.OpenNamed(missing)
	if _, err := serving.Lookup("random_pet"); err != nil || os.RemoveAll(missing) != nil {
		t.Fatal(err)
	}
	if _, err := serving.Lookup("random_pet"); err == nil {
		t.Error("a catalog whose folder has gone still answers")
	}
}

func TestARuleForPulumisNameHoldsInTerraformsNamesAndShapes(t *testing.T) {
	f := pairedFarm(t)
	f.must(t, "", "add", ruleFile(t, t.TempDir(), "farm:Barn",
		`{at: "doors[*].widthCm", range: {min: 60}}`,
		`{at: zone, allowed: [north, south]}`,
		`{at: "lofts[*]", atMostOneOf: [hayBales, strawBales]}`,
		`{at: "lofts[*].hayBales", atMost: $.stallCount}`,
		`{at: stallCount, required: true, when: {field: zone, is: [south]}}`,
		`{at: labels.Owner, pattern: ^team-}`,
	))
	for inputs, want := range map[string][]string{
		"zones: [north]":                        nil,
		"door: [{width_cm: 59}]":                {"r.door[0].width_cm"},
		"zones: [east]":                         {"r.zones[0]"},
		"loft: {hay_bales: 1, straw_bales: 1}":  {"r.loft.straw_bales"},
		"loft: {hay_bales: 2}, stall_count: 1":  {"r.loft.hay_bales"},
		"zones: [south]":                        {"r.stall_count"},
		"labels: {owner: me, Owner: team-blue}": nil,
		"labels: {Owner: me}":                   {"r.labels.Owner"},
	} {
		f.wantErrors(t, resourceOf("farm_barn", "{name: a, "+inputs+"}"), want...)
	}
	if got := f.run(t, resourceOf("farm_barn", "{name: a, zones: [east]}"), "generate", "-", "--target", "go"); strings.Count(got.stderr, "error:") != 1 {
		t.Errorf("translation repeats the error: %s", got.stderr)
	}
}

func TestARuleWhoseTypeMatchesBothNamesHoldsOnce(t *testing.T) {
	f := pairedFarm(t)
	f.must(t, "", "add", ruleFile(t, t.TempDir(), "farm*", "{at: name, pattern: ^corp-}"))
	for _, typeName := range []string{"farm_barn", "farm:Barn"} {
		schema, err := catalog.Open(string(f)).Lookup(typeName)
		if team := slices.DeleteFunc(slices.Clone(schema.Rules), func(rule model.Rule) bool { return !rule.FromTeam }); err != nil || len(team) != 1 {
			t.Errorf("%s: %v, %+v", typeName, err, team)
		}
	}
}

// providerSchema returns a file with one resource, whose attributes are optional.
func providerSchema(t *testing.T, source, typeName string, attributes ...string) string {
	t.Helper()
	for i, attribute := range attributes {
		name, kind, _ := strings.Cut(attribute, " ")
		attributes[i] = `"` + name + `": {"optional": true, "type": "` + kind + `"}`
	}
	return writeFile(t, t.TempDir(), "schema.json", `{"format_version": "1.0", "provider_schemas": {"registry.terraform.io/`+source+
		`": {"resource_schemas": {"`+typeName+`": {"block": {"attributes": {`+strings.Join(attributes, ", ")+`}}}}}}}`)
}

func TestARuleHoldsUnderEitherNameWhateverIsAddedOrRemoved(t *testing.T) {
	const terraform = "resource \"harness_application\" \"r\" {\n  name = \"a\"\n  is_manual_trigger_authorized = true\n}\n"
	harness := providerSchema(t, "harness/harness", "harness_application", "name string", "description string", "is_manual_trigger_authorized bool")
	for typeName, field := range map[string]string{"harness:Application": "isManualTriggerAuthorized", "harness_application": "is_manual_trigger_authorized", "harness_*": "is_manual_trigger_authorized"} {
		f := newFolder(t)
		for _, step := range [][]string{
			{"add", ruleFile(t, t.TempDir(), typeName, "{at: "+field+", allowed: [false], message: No manual triggers.}")},
			{"add", harness, "--version", "0.35.8"},
			{"remove", "terraform:harness"},
		} {
			if changed := f.run(t, "", step...); changed.status != 0 || changed.stderr != "" {
				t.Fatalf("%s, %s: %+v", typeName, step, changed)
			}
			for _, code := range []string{terraform, resourceOf("harness:Application", "{name: a, isManualTriggerAuthorized: true}")} {
				if got := f.run(t, code, "check", "-"); got.status != 1 || strings.Count(got.stdout, "No manual triggers.") != 1 {
					t.Errorf("a rule for %s, after %s, on\n%s\n%+v", typeName, step, code, got)
				}
			}
		}
	}
}

func TestARuleForOneAzureTypeFollowsItIntoAzapiAndNoOther(t *testing.T) {
	f := newFolder(t)
	f.must(t, "", "add", ruleFile(t, t.TempDir(), "azure-native:app:ContainerApp", `{at: "template.containers[*].image", pattern: ":[0-9]"}`))
	f.must(t, "", "add", providerSchema(t, "Azure/azapi", "azapi_resource", "name string", "type string", "body dynamic"), "--version", "2.12.0")
	const body = ", body: {properties: {template: {containers: [{name: a, image: nginx}]}}}}"
	f.wantErrors(t, resourceOf("azapi_resource", "{type: Microsoft.App/containerApps@2022-03-01"+body), "r.body.properties.template.containers[0].image")
	f.wantErrors(t, resourceOf("azapi_resource", "{type: Microsoft.App/jobs@2023-05-01"+body))
}

func TestAnAddedPackageEndsNoRuleInSilence(t *testing.T) {
	f := newFolder(t)
	f.must(t, "", "add", ruleFile(t, t.TempDir(), "random:RandomPet", "{at: prefix, pattern: ^corp}"))
	other := writeFile(t, t.TempDir(), "schema.json", `{"name": "random", "version": "9.0.0", "description": "Based on the Terraform provider.",
		"resources": {"random:index/animal:Animal": {"inputProperties": {"prefix": {"type": "string"}}}}}`)
	wantAll(t, f.run(t, "", "add", other).stderr, "rules.yaml:4:7: warning: This rule no longer fits")
	f.wantErrors(t, resourceOf("random_pet", "{prefix: a}"), "r.prefix")
}

func TestAnotherVersionOfAProviderKeepsTheRulesThatFitAsWarnings(t *testing.T) {
	f, key := newFolder(t), resourceOf("tls_private_key", "{algorithm: ROT13}")
	f.wantErrors(t, key, "r.algorithm")
	for _, version := range []string{"98.0.0", "99.0.0"} {
		wantAll(t, f.must(t, "", "add", providerSchema(t, "hashicorp/tls", "tls_private_key", "algorithm string"), "--version", version), "1 warning from the rules of")
		wantAll(t, f.must(t, key, "check", "-"), "warning: r.algorithm:", "ROT13")
	}
	f.must(t, "", "add", providerSchema(t, "someone/tls", "tls_private_key", "algorithm string"), "--version", "1.0.0")
	if got := f.must(t, key, "check", "-"); got != "" {
		t.Errorf("another publisher's provider has rules: %s", got)
	}
}

func TestAProviderThatWasAskedHandsItsRulesToItsNextVersion(t *testing.T) {
	f := newFolder(t)
	f.must(t, "", "add", initialisedFarm(t, validatingTofu))
	f.must(t, "", "add", farmTerraform, "--version", "2.1.0")
	wantAll(t, f.must(t, strings.Replace(terraformBarn, "slate", "thatch", 1), "check", "-"), "warning: red.roof.tile_kind:")
}

func teamRuleAt(t *testing.T, types *catalog.Catalog, typeName, at string) model.Rule {
	t.Helper()
	schema, err := types.Lookup(typeName)
	if err != nil {
		t.Fatal(err)
	}
	i := slices.IndexFunc(schema.Rules, func(rule model.Rule) bool { return rule.FromTeam && rule.At.String() == at })
	if i < 0 {
		t.Fatalf("%s has no rule at %s: %+v", typeName, at, schema.Rules)
	}
	return schema.Rules[i]
}

var requiredInBarn = []string{
	"{at: labels.Owner, required: true}", "{at: loft.hay_bales, required: true}", `{at: "door[*].width_cm", required: true}`,
	"{at: roof.tile_kind, required: true, when: {field: $.solar, set: true}}",
}

func TestRequiredReachesParentsUnderEitherNameAndWhenPublished(t *testing.T) {
	f := pairedFarm(t)
	if added := f.run(t, "", "add", ruleFile(t, t.TempDir(), "farm_barn", requiredInBarn...)); added.status != 0 || added.stderr != "" {
		t.Fatalf("%+v", added)
	}
	stored := catalog.Open(string(f))
	files, err := stored.Publish("farm", "terraform:farm")
	if err != nil {
		t.Fatal(err)
	}
	for _, types := range []*catalog.Catalog{stored, catalog.OpenPublished(func(name string) ([]byte, error) { return files[name], nil })} {
		for place, want := range map[string]bool{
			"farm_barn labels.Owner": true, "farm_barn loft.hay_bales": true, "farm_barn door[*].width_cm": false, "farm_barn roof.tile_kind": false,
			"farm:Barn labels.Owner": true, "farm:Barn lofts": false, "farm:Barn lofts[*].hayBales": false,
		} {
			typeName, at, _ := strings.Cut(place, " ")
			if rule := teamRuleAt(t, types, typeName, at); !rule.Required || rule.WithParents != want {
				t.Errorf("%s: %+v", place, rule)
			}
		}
	}
	page, err := reference.Builder{Types: stored}.Page("farm_barn", model.HCLSource)
	if err != nil {
		t.Fatal(err)
	}
	labels := page.Inputs.List[slices.IndexFunc(page.Inputs.List, func(field reference.Field) bool { return field.Name == "labels" })]
	if want := []reference.HTML{"Its <code>Owner</code> must be set, and so <code>labels</code> too."}; !slices.Equal(labels.Notes, want) {
		t.Errorf("the page says %q", labels.Notes)
	}
	f.wantErrors(t, resourceOf("farm_barn", "{name: a}"), "r.labels", "r.loft.hay_bales")
	f.wantErrors(t, resourceOf("farm:Barn", "{name: a}"), "r.labels", "r.lofts")
	sample := f.must(t, "", "new", "farm_barn")
	wantAll(t, sample, `"Owner"`, `"hay_bales"`)
	f.wantErrors(t, sample)
}

func TestARuleFileOfVersion1KeepsItsMeaningAndSaysSo(t *testing.T) {
	f := pairedFarm(t)
	added := f.run(t, "", "add", "testdata/rules-v1.yaml")
	if want := "testdata/rules-v1.yaml:4:7: warning: In version 1 of rule files, labels.Owner is required only where labels is set. Write formworkRules: 2 to require both.\n"; added.status != 0 || added.stderr != want {
		t.Errorf("%+v", added)
	}
	f.wantErrors(t, resourceOf("farm_barn", "{name: a, stall_count: 1}"))
	f.wantErrors(t, resourceOf("farm_barn", "{name: a, stall_count: 1, labels: {a: b}}"), "r.labels")
}
