package tfprovider_test

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"formwork/internal/catalog/tfprovider"
	"formwork/internal/model"
)

func archiveOf(t *testing.T, provider *tfprovider.Provider) []byte {
	t.Helper()
	archive, err := provider.Archive()
	if err != nil {
		t.Fatal(err)
	}
	return archive
}

func open(t *testing.T, archive []byte) (fs.FS, *tfprovider.Index) {
	t.Helper()
	files, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	if err != nil {
		t.Fatal(err)
	}
	index, err := tfprovider.ReadIndex(files)
	if err != nil {
		t.Fatal(err)
	}
	return files, index
}

func asJSON(t *testing.T, schema *model.Schema) string {
	t.Helper()
	text, err := json.Marshal(schema)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// everyShape returns a provider with a resource and a data source of each shape, which is more than one shard holds.
func everyShape(t *testing.T) *tfprovider.Provider {
	t.Helper()
	var types []string
	for name, shape := range shapes {
		types = append(types, fmt.Sprintf(`"shop_%s": {"block": %s}`, strings.ReplaceAll(name, " ", "_"), shape.block))
	}
	provider, err := convert(t, "example/shop", "1.2.3", fmt.Sprintf(`{"provider": {"block": %s}, "resource_schemas": {%s}, "data_source_schemas": {%[2]s}}`,
		shapes["required single block"].block, strings.Join(types, ",")))
	if err != nil {
		t.Fatal(err)
	}
	provider.Rules = map[string][]model.Rule{"shop_string": {{At: model.Path{}.Key("a"), Allowed: []*model.Value{model.NewString("x")}}}}
	return provider
}

func TestAnArchiveGivesEveryTypeBack(t *testing.T) {
	provider := everyShape(t)
	archive := archiveOf(t, provider)
	if !bytes.Equal(archive, archiveOf(t, everyShape(t))) {
		t.Error("equal providers gave different bytes")
	}
	files, index := open(t, archive)
	if len(index.Types) != 2*len(shapes)+1 || index.Types[len(index.Types)-1].Shard == 0 {
		t.Fatalf("listed %v", index.Types)
	}
	for _, entry := range index.Types {
		stored, err := index.Slice(files, entry)
		if err != nil {
			t.Fatal(err)
		}
		if got, want := asJSON(t, stored), asJSON(t, provider.Slice(entry.Type)); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestWithoutProseDropsOnlyDescriptions(t *testing.T) {
	block := func(prose string) string {
		return fmt.Sprintf(`{"description": %[1]q, "block_types": {"b": {"nesting_mode": "list", "block": {"description": %[1]q,
			"attributes": {"a": {"type": "string", "required": true, "description": %[1]q}}}}}}`, prose)
	}
	described, bare := everywhere(t, block("Some words.")), everywhere(t, block(""))
	if !bytes.Equal(archiveOf(t, described.WithoutProse()), archiveOf(t, bare)) {
		t.Errorf("got %s", asJSON(t, described.WithoutProse().Slice("shop_till")))
	}
	if got := described.Slice("shop_till").Property("b").Description; got != "Some words." {
		t.Errorf("the original now has %q", got)
	}
}

func TestADamagedOrNewerArchiveIsRefused(t *testing.T) {
	newer := fstest.MapFS{"provider.json": {Data: []byte(`{"formworkProvider": 99, "types": {}}`)}}
	if _, err := tfprovider.ReadIndex(newer); err == nil || !strings.Contains(err.Error(), "not 99") {
		t.Errorf("a newer archive gave %v", err)
	}
	for fault, shard := range map[string]string{
		"no root":         `{"shapes": [{}]}`,
		"a missing shape": `{"roots": {"shop_till": 1}, "shapes": [{}]}`,
		"a cycle":         `{"roots": {"shop_till": 0}, "shapes": [{"fields": [{"name": "a", "type": "object"}]}]}`,
	} {
		files := fstest.MapFS{"shards/0.json": {Data: []byte(shard)}}
		if _, err := new(tfprovider.Index).Slice(files, tfprovider.IndexEntry{Type: "shop_till"}); err == nil || !strings.Contains(err.Error(), "does not hold the whole") {
			t.Errorf("%s gave %v", fault, err)
		}
	}
}
