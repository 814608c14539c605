package catalog_test

import (
	"runtime"
	"testing"

	"formwork/internal/catalog"
)

func TestTypesInUseAreLoadedOnceEvenIfTheCacheCannotHoldThem(t *testing.T) {
	types := catalog.Open("")
	listings, err := types.Packages()
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, listing := range listings {
		for _, entry := range listing.Entries {
			names = append(names, entry.Type)
		}
	}
	names = names[:2000]
	first, err := types.Schemas(names...)
	if err != nil {
		t.Fatal(err)
	}
	runtime.GC()
	second, _ := types.Schemas(names...) // a failure leaves types out
	for name, schema := range first.ByType {
		if second.ByType[name] != schema {
			t.Fatalf("%s was loaded again", name)
		}
	}
}
