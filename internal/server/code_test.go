package server_test

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"testing"
)

func codeReply(t *testing.T, query, project string, reply any) {
	t.Helper()
	if response := send(http.MethodPost, "/ui/code?"+query, project); json.Unmarshal(response.Body.Bytes(), reply) != nil {
		t.Fatalf("%d %s", response.Code, response.Body)
	}
}

func TestCodeNamesTheFilesThatItNeeds(t *testing.T) {
	const (
		alone      = `resource "random_pet" "p" {}`
		withHelper = "variable \"range\" { type = string }\nresource \"random_pet\" \"p\" { prefix = cidrhost(var.range, 1) }"
	)
	for target, helpers := range map[string]string{"typescript": "helpers.ts", "python": "helpers.py", "go": "helpers.go", "csharp": "Fn.cs", "java": "Fn.java", "hcl": ""} {
		var first, second struct{ Needs []string }
		codeReply(t, "target="+target, alone, &first)
		codeReply(t, "target="+target, withHelper, &second)
		if len(first.Needs) > 0 || len(second.Needs) != min(len(helpers), 1) || !slices.ContainsFunc(append(second.Needs, ""), func(name string) bool { return strings.HasSuffix(name, helpers) }) {
			t.Errorf("%s needs %v alone, and %v with a helper", target, first.Needs, second.Needs)
		}
	}
	var withValue struct{ Needs []string }
	codeReply(t, "target=yaml", `{"formwork": 1, "variables": [{"name": "v", "type": "string", "value": "a"}], "outputs": [{"name": "o", "value": {"$ref": "v"}}]}`, &withValue)
	if !slices.Equal(withValue.Needs, []string{"Pulumi.dev.yaml"}) {
		t.Errorf("with a value it needs %v", withValue.Needs)
	}
}
