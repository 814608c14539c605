package program_test

import (
	"strings"
	"testing"

	"formwork/internal/catalog"
	"formwork/internal/engine"
)

func TestAWholeObjectHasTheFieldsOfItsProvidersEdition(t *testing.T) {
	types := catalog.Open(t.TempDir())
	for provider, hasField := range map[string]bool{"google": false, "google-beta": true} {
		job, err := engine.Load(types, []byte(`data "google_storage_bucket" "b" {
  provider = `+provider+`
  name     = "b"
}
output "bucket" { value = data.google_storage_bucket.b }
`))
		if err != nil {
			t.Fatal(err)
		}
		code := job.Generate("typescript").Files[0].Text
		if !strings.Contains(code, "with_state") || strings.Contains(code, "size_above_bytes") != hasField {
			t.Errorf("with %s:\n%s", provider, code)
		}
	}
}
