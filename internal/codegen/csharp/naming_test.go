package csharp

import (
	"testing"

	"formwork/internal/model"
)

func TestEnumMembers(t *testing.T) {
	enum := &model.Definition{Token: "p:index:size", Underlying: model.StringType}
	for value, want := range map[string]string{
		"a,b": "A_b", "x--y": "X_y", "1x": "Size_1x", "1": "One", "*": "Asterisk", "default": "Default", "Equals": "EqualsValue", "équipe": "Équipe",
	} {
		if got := enumMember(enum, &model.EnumValue{Value: model.NewString(value)}); got != want {
			t.Errorf("%s: got %s, want %s", value, got, want)
		}
	}
}

func TestKubernetesLayout(t *testing.T) {
	pkg := model.Package{Name: "kubernetes"}
	pkg.Languages.CSharp = model.CSharpInfo{Compatibility: "kubernetes20", Namespaces: map[string]string{"batch/v1beta1": "Batch.V1Beta1"}}
	for module, want := range map[string]string{
		"batch/v1beta1": "Types.Inputs.Batch.V1Beta1.SpecArgs",
		"core/v1":       "Types.Inputs.Core.V1.SpecArgs",
	} {
		if got := argsClass(&model.Schema{Package: pkg}, &model.Definition{Token: "kubernetes:" + module + ":Spec", Module: module}); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
