package cli_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// validatingTofu allows only slate and tin as a roof's tile_kind, and says so as the plugin SDK does.
const validatingTofu = `case $1 in
version) echo '{"terraform_version": "1.11.5"}' ;;
providers) printf %s "$SCHEMA" ;;
validate)
	printf '{"format_version": "1.0", "diagnostics": [{"severity": "error", "summary": "Invalid operand", "range": {"filename": "canary.tf"}}'
	for file in p*.tf; do
		number=0
		while read -r line; do
			number=$((number + 1))
			case $line in
			'tile_kind = "slate"' | 'tile_kind = "tin"') ;;
			tile_kind*) printf ', {"severity": "error", "summary": "%s", "range": {"filename": "%s", "start": {"line": %d, "column": 13}, "end": {"byte": 1}}}' \
				'expected roof.0.tile_kind to be one of [\"slate\" \"tin\"], got another' "$file" $number ;;
			esac
		done <"$file"
	done
	echo ']}' ;;
esac`

// initialisedFarm returns a folder with the farm provider, whose tile_kind has a description.
func initialisedFarm(t *testing.T, tofu string) string {
	schema := strings.Replace(readFile(t, farmTerraform), `"tile_kind": {`, `"tile_kind": {"description": "Valid values are 'slate' and 'thatch'.", `, 1)
	t.Setenv("SCHEMA", schema)
	onlyPrograms(t, map[string]string{"tofu": tofu})
	dir := t.TempDir()
	writeFile(t, dir, ".terraform.lock.hcl", `provider "registry.terraform.io/example/farm" { version = "2.0.0" }`)
	if err := os.MkdirAll(filepath.Join(dir, ".terraform", "providers"), 0o755); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestAddAsksTheProviderForItsRulesAndItsPairGetsThem(t *testing.T) {
	f := newFolder(t)
	added := f.run(t, "", "add", initialisedFarm(t, validatingTofu), farmPulumi)
	wantAll(t, added.stdout+added.stderr, "Probing farm: round 1", ", 1 rule)", "Paired")
	for _, barn := range []string{terraformBarn, pulumiBarn} {
		if got := f.run(t, strings.Replace(barn, "slate", "tin", 1), "check", "-"); got.status != 0 || strings.Contains(got.stdout, `"tin"`) {
			t.Errorf("tin: %+v", got)
		}
		if got := f.run(t, strings.Replace(barn, "slate", "thatch", 1), "check", "-"); got.status != 1 || !strings.Contains(got.stdout, `"thatch" is not allowed`) {
			t.Errorf("thatch: %+v", got)
		}
	}
}

func TestAProviderThatIsNotAskedWarnsByItsDescriptions(t *testing.T) {
	failing := strings.Replace(validatingTofu, "validate)", "validate) echo 'out of memory' >&2; exit 2", 1)
	for _, c := range []struct{ tofu, flag, progress string }{
		{validatingTofu, "--no-probe", "Reading the schema"},
		{failing, "--no-probe=false", "gets only the rules in its descriptions"},
	} {
		f := newFolder(t)
		if added := f.run(t, "", "add", initialisedFarm(t, c.tofu), c.flag); added.status != 0 || !strings.Contains(added.stderr, c.progress) || strings.Contains(added.stdout, "rule") {
			t.Fatalf("%s: %+v", c.flag, added)
		}
		if got := f.run(t, strings.Replace(terraformBarn, "slate", "tin", 1), "check", "-"); got.status != 0 || !strings.Contains(got.stdout, "warning") || !strings.Contains(got.stdout, `"tin"`) {
			t.Errorf("%s: %+v", c.flag, got)
		}
	}
}
