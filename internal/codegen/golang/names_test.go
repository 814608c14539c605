package golang

import (
	"testing"

	"formwork/internal/model"
)

func TestMemberNames(t *testing.T) {
	for _, test := range []struct {
		underlying        model.TypeKind
		name, value, want string
	}{
		{model.StringType, "", "basic", "TierBasic"},
		{model.StringType, "Free", "f0", "TierFree"},
		{model.StringType, "", "SystemAssigned,UserAssigned", "Tier_SystemAssigned_UserAssigned"},
		{model.StringType, "", "a, b", "Tier_A_b"},
		{model.StringType, "", "read-only", "Tier_Read_Only"},
		{model.StringType, "", "1.2", "Tier_1_2"},
		{model.StringType, "", "*", "TierAsterisk"},
		{model.StringType, "", "$default", "TierDefault"},
		{model.IntegerType, "", "3", "TierThree"},
		{model.IntegerType, "", "5000000", "Tier_5000000"},
		{model.NumberType, "", "0.50", "Tier_0_5"},
	} {
		enum := &model.Definition{Token: "p:index:Tier", Underlying: test.underlying}
		if got := memberName(enum, &model.EnumValue{Name: test.name, Value: model.NewString(test.value)}); got != test.want {
			t.Errorf("%q is spelled %s, want %s", test.value, got, test.want)
		}
	}
}

func TestPropertyNames(t *testing.T) {
	for name, want := range map[string][3]string{
		"maxAge":      {"MaxAge", "MaxAge", "MaxAge"},
		"$ref":        {"Ref", "Ref", "Ref"},
		"x-list-type": {"XListType", "XListType", "XListType"},
		"elementType": {"ElementType_", "GetElementType_", "ElementTypeProp"},
		"isSecret":    {"IsSecret", "GetIsSecret", "IsSecretProp"},
		"URN":         {"URN_", "URN_", "URN"},
	} {
		property := &model.Property{Name: name}
		if got := [3]string{fieldName(property, ""), accessorName(property, false), accessorName(property, true)}; got != want {
			t.Errorf("%s has the field and accessors %v, want %v", name, got, want)
		}
	}
}

func TestImportPaths(t *testing.T) {
	for _, test := range []struct {
		info                          model.GoInfo
		module                        string
		importPath, modulePath, alias string
	}{
		{model.GoInfo{ImportBasePath: "h.io/p/sdk/v5/go/p"}, "", "h.io/p/sdk/v5/go/p", "h.io/p/sdk/v5", "p"},
		{model.GoInfo{ImportBasePath: "h.io/p/sdk/go/my-p"}, "", "h.io/p/sdk/go/my-p", "h.io/p/sdk", "myp"},
		{model.GoInfo{ImportBasePath: "h.io/p/sdk/go/v2/p"}, "Net", "h.io/p/sdk/go/v2/p/net", "h.io/p/sdk/go/v2", "net"},
		{model.GoInfo{ImportBasePath: "h.io/p/sdk/go/p", ModulePath: "h.io/p"}, "core/v1", "h.io/p/sdk/go/p/core/v1", "h.io/p", "corev1"},
		{model.GoInfo{ImportBasePath: "h.io/flat", RootPackageName: "p"}, "", "h.io/flat", "h.io/flat", "p"},
		{model.GoInfo{ImportBasePath: "h.io/p", ImportPathPattern: "h.io/p/{module}"}, "app", "h.io/p/app", "h.io/p/app", "app"},
		{model.GoInfo{ImportBasePath: "h.io/p/v2", ImportPathPattern: "h.io/p/{module}/v2"}, "app/v2024", "h.io/p/app/v2/v2024", "h.io/p/app/v2", "appv2024"},
	} {
		got := locate(&model.Package{Name: "p", Languages: model.Languages{Go: test.info}}, test.module)
		if got.importPath != test.importPath || got.modulePath != test.modulePath || packageIdentifier(got.alias) != test.alias {
			t.Errorf("module %q of %+v is %+v", test.module, test.info, got)
		}
	}
}
