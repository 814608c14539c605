package cli_test

import (
	"path/filepath"
	"strings"
	"testing"
)

const (
	formVariables = "variable \"tier\" {\n  type    = string\n  default = \"basic\"\n}\nvariable \"zones\" {\n  type    = list(string)\n  default = []\n}\n"
	formOfTier    = "formworkForm: 1\nname: ${var.tier}-db\nfixed: {tier: gold}\nsections: [{fields: [{input: zones, choices: [a, b]}]}]\n"
)

func callOfDB(inputs string) string {
	return "module \"db\" {\n  source = \"./db\"\n" + inputs + "}\n"
}

func TestNewGivesWhatTheFormWouldAndPassesItsRules(t *testing.T) {
	rules := "rules: [{at: zones, required: true, length: {min: 2}}, {at: 'zones[*]', unique: true}]\nsource: acme/db/aws\nversion: 1.2.0\n"
	inTree(t, map[string]string{"db/variables.tf": formVariables, "db/formwork.yaml": formOfTier + rules})
	f := newFolder(t)
	f.must(t, "", "add", "db")
	project := f.must(t, "", "new", "module:db")
	wantAll(t, f.must(t, project, "generate", "-", "--target", "hcl"), `module "gold-db"`, `version = "1.2.0"`, `zones = ["a", "b"]`, `tier = "gold"`)
}

func TestCheckHoldsALocalModulesCallsToItsForm(t *testing.T) {
	inTree(t, map[string]string{
		"db/variables.tf": formVariables, "db/formwork.yaml": formOfTier,
		"main.tf": callOfDB("  tier = var.tier\n  zones = [\"c\"]\n") + "variable \"tier\" { default = \"tin\" }\n",
	})
	got := run(t, "", "check", ".")
	wantErrorsAt(t, got, "main.tf:3:3", "main.tf:4:12")
	wantAll(t, got.stdout, `The team has fixed this at "gold".`)

	writeFile(t, ".", "main.tf", callOfDB(""))
	wantAll(t, run(t, "", "check", ".").stdout, `error: db.tier: This is not set, and the team has fixed it at "gold".`)
	if got := run(t, "", "set", ".", "module.db.tier", `"gold"`); got.status != 0 || readFile(t, "db/formwork.yaml") != formOfTier || run(t, "", "check", ".").status != 0 {
		t.Errorf("set gives %+v", got)
	}
}

func TestABrokenFormStopsAddButNotItsCallersCheck(t *testing.T) {
	inTree(t, map[string]string{"db/variables.tf": formVariables, "db/formwork.yaml": "formworkForm: 1\nhidden: [zoens]\n", "main.tf": callOfDB("")})
	const fault = "formwork.yaml:2:10: The module has no input zoens. Did you mean zones?"
	if got := run(t, "", "add", "db"); got.status == 0 || !strings.Contains(got.stderr, filepath.Join("db", fault)) {
		t.Errorf("add gives %+v", got)
	}
	if got := run(t, "", "check", "."); got.status != 0 || !strings.Contains(got.stdout, fault) {
		t.Errorf("check gives %+v", got)
	}
	if got := run(t, "", "check", ".", "--strict"); got.status != 1 {
		t.Errorf("rules that are not used pass check --strict: %+v", got)
	}
}
