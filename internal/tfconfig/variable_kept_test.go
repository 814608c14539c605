package tfconfig_test

import (
	"testing"

	"formwork/internal/model"
	"formwork/internal/tfconfig"
)

func TestKeptFlagsReadAsLoadedOnes(t *testing.T) {
	for written, want := range map[string]bool{"true": true, "false": false, `"true"`: true, `"false"`: false, "(false)": false, "false # why": false} {
		nullable, ephemeral := "nullable = "+written, "ephemeral = "+written
		module, err := tfconfig.Load(tfconfig.Given{{Name: "main.tf", Data: []byte("variable \"a\" {\n" + nullable + "\n" + ephemeral + "\n}\n")}})
		if err != nil {
			t.Fatal(err)
		}
		if loaded := module.Variables[0]; loaded.Nullable != want || loaded.Ephemeral != want {
			t.Errorf("%s loads as %t and %t", written, loaded.Nullable, loaded.Ephemeral)
		}
		kept := &model.Variable{Kept: []model.Entry{{Key: "nullable", Value: model.NewExpression(nullable)}, {Key: "ephemeral", Value: model.NewExpression(ephemeral)}}}
		if tfconfig.RefusesNull(kept) == want || tfconfig.IsEphemeral(kept) != want {
			t.Errorf("%s, once kept, refuses null: %t, and is ephemeral: %t", written, tfconfig.RefusesNull(kept), tfconfig.IsEphemeral(kept))
		}
	}
}
