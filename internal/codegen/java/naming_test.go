package java

import (
	"testing"

	"formwork/internal/model"
)

func TestEnumMembers(t *testing.T) {
	enum := &model.Definition{Token: "p:index:Size", Underlying: model.StringType}
	for value, want := range map[string]string{
		"a,b": "A_b", "x--y": "Xy", "1x": "_1x", "1": "One", "*": "Asterisk", "default": "Default_", "$ref": "$Ref", "a. b": "A_b",
	} {
		if got := enumMember(enum, &model.EnumValue{Value: model.NewString(value)}); got != want {
			t.Errorf("%s: got %s, want %s", value, got, want)
		}
	}
}

func TestModulePackages(t *testing.T) {
	pkg := model.Package{Name: "my-cloud", Namespace: "acme-corp"}
	pkg.Languages.Java.Packages = map[string]string{"apps/v1": "apps.v1"}
	for module, want := range map[string]string{
		"":        "com.acmecorp.mycloud",
		"apps/v1": "com.acmecorp.mycloud.apps.v1",
		"core/v1": "com.acmecorp.mycloud.core_v1",
		"native":  "com.acmecorp.mycloud.native_",
	} {
		if got := modulePackage(pkg, module); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
