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

func TestNumbersLoseOnlyPadding(t *testing.T) {
	for typed, want := range map[string]string{
		"100": "100", "1.50": "1.5", "10.0": "10", "0.0": "0", "1.05": "1.05",
		"1E+05": "1e5", "1.0e-010": "1e-10", "20e0": "20", "1e100": "1e100",
	} {
		if got := number(typed); got != want {
			t.Errorf("%s: got %s, want %s", typed, got, want)
		}
	}
}
