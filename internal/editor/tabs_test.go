package editor_test

import (
	"testing"

	"formwork/internal/catalog"
	"formwork/internal/editor"
	"formwork/internal/engine"
	"formwork/internal/model"
)

func TestAModuleHasPulumisLanguagesWhereItsCodeIsAtHand(t *testing.T) {
	own := func(text string) string {
		return `{"formwork": 1, "resources": [{"name": "m", "type": "module:m"}], "modules": [{"name": "m", "files": [{"name": "main.tf", "text": "` + text + `"}]}]}`
	}
	for name, c := range map[string]struct{ project, opensIn string }{
		"built in":       {`{"formwork": 1, "resources": [{"name": "m", "type": "module:example-network"}]}`, "python"},
		"whole":          {own(`resource \"random_pet\" \"p\" {}`), "python"},
		"only variables": {own(`variable \"v\" {}`), model.HCLSource},
		"unknown":        {`{"formwork": 1, "resources": [{"name": "m", "type": "module:m", "source": "acme/vpc/aws"}]}`, model.HCLSource},
	} {
		job, err := engine.Load(catalog.Open(""), []byte(c.project))
		if err != nil {
			t.Fatal(name, err)
		}
		if got := editor.New(job.Scope.Project, job.Scope.Schemas, "python").Limit(editor.Limits{}).View().Target; got != c.opensIn {
			t.Errorf("%s: it opens in %s, want %s", name, got, c.opensIn)
		}
	}
}
