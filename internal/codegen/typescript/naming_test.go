package typescript

import (
	"testing"

	"formwork/internal/model"
)

func TestEnumMemberNames(t *testing.T) {
	enum := &model.Definition{Token: "p:index:mode", Underlying: model.StringType}
	for value, want := range map[string]string{
		"SystemAssigned,UserAssigned":  "SystemAssigned_UserAssigned",
		"SystemAssigned, UserAssigned": "SystemAssigned_UserAssigned",
		"read-only":                    "Read_only",
		"1.2":                          "Mode_1_2",
		"_hidden":                      "Mode_hidden",
		"*":                            "Asterisk",
		"7":                            "Seven",
		"":                             "",
	} {
		if got := enumMemberName(enum, &model.EnumValue{Value: model.NewString(value)}); got != want {
			t.Errorf("%q: got %q, want %q", value, got, want)
		}
	}
}
