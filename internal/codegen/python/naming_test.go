package python

import (
	"testing"

	"formwork/internal/model"
)

func TestInputNames(t *testing.T) {
	for name, want := range map[string]string{
		"podCIDRs":       "pod_cidrs",
		"SHA256Hash":     "sha256_hash",
		"HTTPGet":        "http_get",
		"ipv6Address":    "ipv6_address",
		"openXJsonSerDe": "open_x_json_ser_de",
		"$ref":           "_ref",
		"lambda":         "lambda_",
		"resourceName":   "resource_name_",
		"opts":           "opts_",
		"":               "_",
	} {
		if got := inputName(name); got != want {
			t.Errorf("%q: got %q, want %q", name, got, want)
		}
	}
}

func TestOnlyAResourceRenamesWhatItsConstructorTakes(t *testing.T) {
	schema, property := &model.Schema{}, &model.Property{Name: "resourceName"}
	if got := PropertyName(schema, &schema.Definition, property); got != "resource_name_" {
		t.Errorf("an input is %s", got)
	}
	if got := PropertyName(schema, &model.Definition{}, property); got != "resource_name" {
		t.Errorf("a field is %s", got)
	}
}

func TestEnumMemberNames(t *testing.T) {
	enum := &model.Definition{Token: "p:index:TlsVersion", Underlying: model.StringType}
	for value, want := range map[string]string{
		"SystemAssigned,UserAssigned": "SYSTEM_ASSIGNED_USER_ASSIGNED",
		// The generator ends a run of capitals one letter early before an underscore too.
		"LIGHT_GREEN": "LIGH_T_GREEN",
		"1.2":         "TLS_VERSION_1_2",
		"class":       "CLASS_",
		"*":           "ASTERISK",
		"":            "",
	} {
		if got := enumMemberName(enum, &model.EnumValue{Value: model.NewString(value)}); got != want {
			t.Errorf("%q: got %q, want %q", value, got, want)
		}
	}
}
