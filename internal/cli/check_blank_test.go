package cli_test

import (
	"path/filepath"
	"testing"
)

func TestBlankTextMeetsRequiredOnlyInTheFirstVersion(t *testing.T) {
	for version, wantStatus := range map[string]int{"1": 0, "2": 1} {
		dir := terraformFolder(t, "main.tf", queue(" "), "rules.yaml", "formworkRules: "+version+"\nrules:\n  aws_sqs_queue:\n    - {at: name, required: true}\n")
		if got := run(t, "", "check", dir, "--rules", filepath.Join(dir, "rules.yaml")); got.status != wantStatus {
			t.Errorf("version %s: %+v", version, got)
		}
	}
}
