package pulumi

import (
	"strings"
	"testing"
)

func TestMarksWhatSDKsConfuseByName(t *testing.T) {
	p, err := Read(strings.NewReader(`{
		"name": "p", "meta": {"moduleFormat": "(.*)(?:/[^/]*)"},
		"types": {
			"p:m/Level:Level": {"type": "string", "enum": [{"value": "a"}]},
			"p:m/Tier:Tier": {"type": "string", "enum": [{"value": "a"}]}
		},
		"resources": {"p:m/tier:Tier": {"inputProperties": {
			"level": {"$ref": "#/types/p:m/Level:Level"},
			"tier": {"$ref": "#/types/p:m/Tier:Tier"},
			"near": {"type": "string", "$ref": "#/types/p:m/level:Level"},
			"malformed": {"type": "string", "$ref": "#/types/Level"},
			"far": {"type": "string", "$ref": "#/types/p:other/level:Level"}
		}}}
	}`), "1.0.0")
	if err != nil {
		t.Fatal(err)
	}
	schema := p.Slice("p:m/tier:Tier")
	if !schema.Definitions["p:m/Tier:Tier"].Shadowed || schema.Definitions["p:m/Level:Level"].Shadowed {
		t.Error("only the enum named like the resource is shadowed")
	}
	if !schema.Property("near").Type.Namesake || schema.Property("far").Type.Namesake {
		t.Error("only the dangling reference into the enum's module has a namesake")
	}
}
