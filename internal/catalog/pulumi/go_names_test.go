package pulumi

import (
	"maps"
	"testing"
)

func TestGoRenames(t *testing.T) {
	p, err := Parse([]byte(`{
		"name": "p",
		"language": {"go": {"generateResourceContainerTypes": true, "moduleToPackage": {"alias": "m"}}},
		"resources": {"p:m:Foo": {}, "p:m:FooMap": {}, "p:m:Pod": {}, "p:other:FooMap": {}, "p:index:Provider": {}},
		"types": {
			"p:m:Pod": {"type": "object"},
			"p:alias:FooState": {"type": "object"},
			"p:m:Rule": {"type": "object"},
			"p:m:RuleArray": {"type": "object"},
			"p:m:RuleOutput": {"type": "object"},
			"p:m:PodState": {"type": "string", "enum": [{"value": "a"}]}
		}
	}`), "1.0.0")
	if err != nil {
		t.Fatal(err)
	}
	got := map[string]string{}
	for token, resource := range p.resources {
		for key, name := range resource.SDKNames {
			got["resource "+token+" "+key] = name
		}
	}
	for token, definition := range p.definitions {
		for key, name := range definition.SDKNames {
			got[token+" "+key] = name
		}
	}
	want := map[string]string{
		"resource p:m:FooMap go":       "FooMapResource",
		"resource p:index:Provider go": "ProviderResource",
		"p:m:Pod go":                   "PodType",
		"p:alias:FooState go":          "FooStateType",
		"p:m:Rule go.Array":            "RuleArray",
		"p:m:RuleOutput go":            "RuleOutputType",
		"p:m:PodState go":              "PodStateEnum",
	}
	if !maps.Equal(got, want) {
		t.Errorf("got %v\nwant %v", got, want)
	}
}

func TestDefaultGoImportPath(t *testing.T) {
	for settings, want := range map[string]string{
		`"version": "1.0.0"`:                                                            "example.com/pulumi-my-p/sdk/go/my-p",
		`"version": "3.0.0", "namespace": "acme"`:                                       "github.com/acme/pulumi-my-p/sdk/v3/go/my-p",
		`"version": "0.1.0", "repository": "https://example.org/x"`:                     "example.org/x/sdk/go/my-p",
		`"version": "2.0.0", "meta": {"supportPack": true}`:                             "example.com/pulumi-my-p/sdk/go/v2/myp",
		`"version": "2.0.0", "language": {"go": {"importBasePath": "example.org/own"}}`: "example.org/own",
	} {
		p, err := Parse([]byte(`{"name": "my-p", "resources": {"my-p:index:A": {}}, `+settings+`}`), "")
		if err != nil {
			t.Fatal(err)
		}
		if got := p.Info.Languages.Go.ImportBasePath; got != want {
			t.Errorf("%s gives %s, want %s", settings, got, want)
		}
	}
}

func TestGoNamesOfLookups(t *testing.T) {
	const result = `"outputs": {"properties": {"a": {"type": "string"}}}`
	p, err := Parse([]byte(`{
		"name": "p",
		"resources": {"p:m:Foo": {}, "p:m:Part": {"isComponent": true}},
		"types": {"p:m:getBarResult": {"type": "object"}},
		"functions": {
			"p:m:getFoo": {"inputs": {}, `+result+`},
			"p:m:newFoo": {`+result+`},
			"p:m:getBar": {`+result+`},
			"p:m:getPart": {`+result+`},
			"p:other:getFoo": {"inputs": {}, `+result+`}
		}
	}`), "1.0.0")
	if err != nil {
		t.Fatal(err)
	}
	for token, want := range map[string]map[string]string{
		"p:m:getFoo":     {"go": "LookupFoo", "go.Args": "LookupFooArgs"},
		"p:m:newFoo":     {"go": "CreateFoo"},
		"p:m:getBar":     {"go": "LookupBar"},
		"p:m:getPart":    nil,
		"p:other:getFoo": {"go.Args": "GetFooArgs"},
	} {
		if got := p.Slice(token).SDKNames; !maps.Equal(got, want) {
			t.Errorf("%s has the names %v, want %v", token, got, want)
		}
	}
}
