package hcl_test

import (
	"testing"

	"formwork/internal/catalog"
	"formwork/internal/codegen/hcl"
	"formwork/internal/model"
)

func TestPropertyName(t *testing.T) {
	for _, tc := range []struct{ typeName, owner, property, want string }{
		{"harness:InfrastructureDefinition", "", "awsSsh", "aws_ssh"},
		{"harness:InfrastructureDefinition", "awsSsh", "tags", "tag"},
		{"harness:InfrastructureDefinition", "", "addedLater", ""},
		{"azure-native:app:ContainerApp", "", "template", "body.properties.template"},
		{"azure-native:app:ContainerApp", "template", "revisionSuffix", "revisionSuffix"},
	} {
		schema, err := catalog.Open("").Lookup(tc.typeName)
		if err != nil {
			t.Fatal(err)
		}
		owner := &schema.Definition
		if tc.owner != "" {
			owner = schema.Definitions[schema.Property(tc.owner).Type.Token]
		}
		if got := hcl.PropertyName(schema, owner, &model.Property{Name: tc.property}); got != tc.want {
			t.Errorf("%+v: got %q", tc, got)
		}
	}
	if got := hcl.PropertyName(&model.Schema{}, &model.Definition{}, &model.Property{Name: "name"}); got != "" {
		t.Errorf("with no mapping, got %q", got)
	}
}
