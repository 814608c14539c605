package cli_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"formwork/internal/catalog"
	"formwork/internal/engine"
)

const (
	farmPulumi    = "testdata/pair/pulumi.json"
	farmTerraform = "testdata/pair/terraform.json"
	farmMetadata  = `{"auto-aliasing": {"resources": {"farm_barn": {"current": "farm:index/barn:Barn"}, "farm_field": {"current": "farm:index/meadow:Meadow"}}}}`
)

// One barn in both spellings. Pulumi has one zone where Terraform has a list, and a list of lofts where Terraform has one.
const (
	terraformBarn = `variables:
  wide: {width_cm: 240}
resources:
  red:
    type: farm_barn
    properties:
      name: red
      stall_count: 4
      labels: {cost_centre: hay}
      zones: [north]
      door: [{width_cm: 90}, "${wide}"]
      roof: {tile_kind: slate}
      loft: {hay_bales: 12}
outputs:
  serial: no. ${red.door[1].serial_number}
  bales: ${red.loft.hay_bales}
  zone: ${red.zones[0]}
  code: ${red.gate_code}
  id: ${red.id}
`
	pulumiBarn = `resources:
  red:
    type: farm:Barn
    properties:
      name: red
      stallCount: 4
      labels: {cost_centre: hay}
      zone: north
      doors: [{widthCm: 90}, {widthCm: 240}]
      roof: {tileKind: slate}
      lofts: [{hayBales: 12}]
    options: {deleteBeforeReplace: true}
outputs:
  serial: no. ${red.doors[1].serialNumber}
  bales: ${red.lofts[0].hayBales}
  zone: ${red.zone}
  code: ${red.gateCode}
  id: ${red.id}
`
)

// folder is a catalog's.
type folder string

func newFolder(t *testing.T) folder { return folder(t.TempDir()) }

func (f folder) run(t *testing.T, stdin string, args ...string) outcome {
	t.Helper()
	return run(t, stdin, append(args, "--catalog", string(f))...)
}

func (f folder) must(t *testing.T, stdin string, args ...string) string {
	t.Helper()
	got := f.run(t, stdin, args...)
	if got.status != 0 {
		t.Fatalf("%v: %+v", args, got)
	}
	return got.stdout
}

func pairedFarm(t *testing.T) folder {
	f := newFolder(t)
	f.must(t, "", "add", farmPulumi, farmTerraform, "--version", "2.0.0")
	return f
}

func writeFile(t *testing.T, dir, name, content string) string {
	t.Helper()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o755); err != nil {
		t.Fatal(err)
	}
	return filepath.Join(dir, name)
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func wantAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(regexp.MustCompile(` +`).ReplaceAllString(text, " "), part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}

func TestAPairIsListedOnceWhicheverCameFirst(t *testing.T) {
	for _, order := range [][]string{{farmPulumi, farmTerraform}, {farmTerraform, farmPulumi}} {
		f := newFolder(t)
		f.must(t, "", "add", order[0], "--version", "2.0.0")
		wantAll(t, f.must(t, "", "add", order[1], "--version", "2.0.0"), "Paired farm 2.0.0 with example/farm 2.0.0 (1 of 3 resources)")
		for _, query := range []string{"farm_barn", "farm:Barn"} {
			if got := f.must(t, "", "list", query); got != "farm:Barn     2.0.0  (farm_barn)\nfarm:getBarn  2.0.0  (data.farm_barn)\n" {
				t.Errorf("list %s: %q", query, got)
			}
		}
		// These two have only their names in common.
		wantAll(t, f.must(t, "", "list", "farm field"), "farm:Field 2.0.0 \n", "farm_field 2.0.0 \n")
		f.must(t, "", "remove", "pulumi:farm")
		wantAll(t, f.must(t, "", "list", "farm barn"), "farm_barn 2.0.0")
	}
}

func TestATerraformProjectKeepsItsMeaningAndGainsThePulumiTargets(t *testing.T) {
	f := newFolder(t)
	f.must(t, "", "add", farmTerraform, "--version", "2.0.0")
	before := f.must(t, terraformBarn, "generate", "-", "--rewrite", "--target", "hcl")
	f.must(t, "", "add", farmPulumi)
	if after := f.must(t, terraformBarn, "generate", "-", "--rewrite", "--target", "hcl"); after != before {
		t.Errorf("the HCL was\n%s\nand is\n%s", before, after)
	}
	for _, target := range []string{"yaml", "typescript", "python", "go", "csharp", "java"} {
		generated := func(project string) string {
			// A program keeps Terraform's locals, and fails as Terraform does for an output that is missing.
			if target != "yaml" {
				project, _, _ = strings.Cut(strings.Replace(project, `"${wide}"`, "{width_cm: 240}", 1), "outputs:")
			}
			return f.must(t, project, "generate", "-", "--rewrite", "-t", target)
		}
		if got, want := generated(terraformBarn), generated(pulumiBarn); got != want {
			t.Errorf("%s: got\n%s\nwant\n%s", target, got, want)
		}
	}
	wantAll(t, f.must(t, terraformBarn, "generate", "-", "-t", "typescript"), "widthCm: wide.width_cm", "[1].serialNumber", "[0].hayBales", "red.zone", "red.gateCode")
}

func TestAPulumiProjectIsWrittenInTerraformsNamesAndShapes(t *testing.T) {
	wantAll(t, pairedFarm(t).must(t, pulumiBarn, "generate", "-", "--target", "hcl"),
		`source = "example/farm"`, `resource "farm_barn" "red"`, "stall_count = 4", `cost_centre = "hay"`, `zones = ["north"]`,
		"door {\n width_cm = 90\n }", "door {\n width_cm = 240\n }", "roof {\n tile_kind", "loft {\n hay_bales = 12",
		"farm_barn.red.door[1].serial_number", "tolist(farm_barn.red.loft)[0].hay_bales", "one(farm_barn.red.zones)", "gate_code\n sensitive = true")
}

func TestWhatOneSideLacksIsReportedForItsTargetsOnly(t *testing.T) {
	f := pairedFarm(t)
	f.must(t, "", "add", writeFile(t, t.TempDir(), "bridge-metadata.json", farmMetadata))
	for _, c := range []struct{ resource, fine, refused, message string }{
		{"type: farm_barn, properties: {name: a, solar: true}", "hcl", "go", `r.solar: "solar" is left out`},
		{"type: farm_barn, properties: {name: a, zones: [x, y]}", "hcl", "go", "r.zones[1]: This item is left out"},
		{"type: farm_barn, properties: {name: a, door: [{width_cm: 0.5}]}", "hcl", "go", "r.door[0].width_cm: In farm:Barn 2.0.0"},
		{`type: farm_barn, properties: {name: a}}, s: {type: farm_barn, properties: {name: b, labels: {k: "${r.solar}"}}`, "hcl", "go", `s.labels.k: Formwork knows no output in farm:Barn 2.0.0 that holds what "solar" does`},
		{"type: farm:Barn, properties: {name: a, weathervane: true}", "go", "hcl", `r.weathervane: "weathervane" is only a comment`},
		{"type: farm:Barn, properties: {name: a, hatches: [{widthCm: 1, glazed: true}]}", "go", "hcl", `r.hatches[0].glazed: "glazed" is only a comment`},
		{"type: farm:Meadow, properties: {crop: rye}", "go", "hcl", "r.acres: Terraform requires this"},
		{"type: farm:Meadow, properties: {crop: rye, acres: 2}", "go", "hcl", "Terraform requires soil here"},
	} {
		project := "resources: {r: {" + c.resource + "}}"
		f.must(t, project, "generate", "-", "--target", c.fine)
		if got := f.run(t, project, "generate", "-", "--target", c.refused); got.status != 1 || !strings.Contains(got.stderr, c.message) {
			t.Errorf("%s: %+v", c.resource, got)
		}
	}
}

func TestPulumiCodeIsMarkedWithTheProjectsOwnPaths(t *testing.T) {
	job, err := engine.Load(catalog.Open(string(pairedFarm(t))), []byte(terraformBarn))
	if err != nil {
		t.Fatal(err)
	}
	file := job.Generate("typescript").Files[0]
	marked := map[string]string{}
	for _, span := range file.Spans {
		marked[span.Path.String()] = strings.Split(file.Text, "\n")[span.First-1]
	}
	for path, want := range map[string]string{"stall_count": "stallCount", "door[0].width_cm": "widthCm: 90", "loft.hay_bales": "hayBales", "zones": "north"} {
		wantAll(t, marked["resources[0].inputs."+path], want)
	}
}

func TestTheProvidersRulesHoldInPulumisNamesAndShapes(t *testing.T) {
	f := pairedFarm(t)
	f.must(t, "", "add", writeFile(t, t.TempDir(), "rules.yaml", `formworkRules: 1
rules:
  farm_barn:
    - {at: "door[*].width_cm", range: {min: 60}}
    - {at: "zones[*]", allowed: [north, south]}
    - {at: zones, length: {max: 1}}
    - {at: loft, atMostOneOf: [hay_bales, straw_bales]}
    - {at: loft.hay_bales, atMost: $.stall_count}
    - {at: stall_count, required: true, when: {field: roof.tile_kind, is: [thatch]}}
    - {exactlyOneOf: [solar, labels, roof]}
`))
	for inputs, want := range map[string][]string{
		"{zone: north}":                             nil,
		"{doors: [{widthCm: 59}]}":                  {"r.doors[0].widthCm"},
		"{doors: [{widthCm: 60, serialNumber: a}]}": {"r.doors[0].serialNumber"},
		"{zone: east}":                              {"r.zone"},
		"{lofts: [{hayBales: 1, strawBales: 1}]}":   {"r.lofts[0].strawBales"},
		"{lofts: [{hayBales: 2}], stallCount: 1}":   {"r.lofts[0].hayBales"},
		"{lofts: [{}, {hayBales: 1}]}":              {"r.lofts"},
		"{roof: {tileKind: thatch}}":                {"r.stallCount"},
		"{labels: {}, roof: {}}":                    {"r.roof"},
	} {
		var got []string
		report := f.run(t, "resources: {r: {type: farm:Barn, properties: "+inputs+"}}", "check", "-").stdout
		for _, match := range regexp.MustCompile(`error: (\S+):`).FindAllStringSubmatch(report, -1) {
			got = append(got, match[1])
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: %s", inputs, report)
		}
	}
}

func TestMetadataNamesWhatNoMatchFinds(t *testing.T) {
	beside := t.TempDir()
	metadata := writeFile(t, beside, "bridge-metadata.json", farmMetadata)
	for _, sources := range [][]string{{writeFile(t, beside, "schema.json", readFile(t, farmPulumi))}, {metadata, farmPulumi}} {
		f := pairedFarm(t)
		f.must(t, "", append([]string{"add"}, sources...)...)
		wantAll(t, f.must(t, "", "list", "farm_field"), "farm:Meadow 2.0.0 (farm_field)")
		f.must(t, "", "add", farmPulumi)
		wantAll(t, f.must(t, "", "list", "farm_field"), "farm_field 2.0.0")
	}
	wantAll(t, newFolder(t).run(t, "", "add", metadata).stderr, "add that package with it")
}

func TestANativePackageIsNeverPaired(t *testing.T) {
	dir, f := t.TempDir(), newFolder(t)
	writeFile(t, dir, "bridge-metadata.json", strings.ReplaceAll(farmMetadata, "farm:", "ranch:"))
	native := writeFile(t, dir, "schema.json", strings.Replace(readFile(t, farmPulumi), `"attribution"`, `"description"`, 1))
	if got := f.must(t, "", "add", native, farmTerraform, "--version", "2.0.0"); strings.Contains(got, "Paired") {
		t.Error(got)
	}
	wantAll(t, f.run(t, pulumiBarn, "generate", "-", "--target", "hcl").stderr, "is left out", "farm does not bridge a Terraform provider")
}

func TestAProviderReachesPulumiThroughThePluginUntilItsPackageIsAdded(t *testing.T) {
	f, out := newFolder(t), t.TempDir()
	f.must(t, "", "add", farmTerraform, "--version", "2.0.0")
	f.must(t, terraformBarn, "generate", "-", "-t", "typescript", "--out", out)
	file := func(name string) string { return readFile(t, filepath.Join(out, name)) }
	wantAll(t, file("index.ts"), `new farm.Barn(`, `zones: ["north"]`, "doors: [", "loft: {")
	wantAll(t, file("Pulumi.yaml"), "packages:\n \"farm\":\n source: \"terraform-provider\"", `parameters: ["example/farm", "2.0.0"]`)
	if wantAll(t, file("README.md"), "pulumi install"); strings.Contains(file("package.json"), "farm") {
		t.Errorf("no registry has this:\n%s", file("package.json"))
	}
	wantAll(t, f.must(t, f.must(t, terraformBarn, "generate", "-", "-t", "yaml"), "generate", "-", "-t", "hcl"), `resource "farm_barn" "red"`, "door {")

	f.must(t, "", "add", farmPulumi)
	f.must(t, terraformBarn, "generate", "-", "-t", "typescript", "--out", out)
	if wantAll(t, file("package.json"), `"@pulumi/farm": "2.0.0"`); strings.Contains(file("Pulumi.yaml"), "packages") {
		t.Errorf("the plugin is still used:\n%s", file("Pulumi.yaml"))
	}
}

func TestAParameterizedPackageIsDeclaredAndNotPinned(t *testing.T) {
	f := newFolder(t)
	f.must(t, "", "add", "testdata/parameterized-schema.json")
	for target, manifest := range map[string]string{
		"yaml": "README.md", "typescript": "package.json", "python": "requirements.txt", "go": "go.mod", "csharp": "Infrastructure.csproj", "java": "pom.xml",
	} {
		out := t.TempDir()
		f.must(t, "resources: {z: {type: 'netlify:DnsZone'}}", "generate", "-", "--rewrite", "-t", target, "--out", out)
		wantAll(t, readFile(t, filepath.Join(out, "Pulumi.yaml")), `version: "0.10.0"`, `parameters: ["registry.opentofu.org/netlify/netlify", "0.2.2"]`)
		if text := readFile(t, filepath.Join(out, manifest)); strings.Contains(strings.ToLower(text), "netlify") {
			t.Errorf("%s has\n%s", manifest, text)
		}
	}
}
