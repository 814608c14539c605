package js

import "testing"

func TestNumbersLoseOnlyPadding(t *testing.T) {
	for typed, want := range map[string]string{
		"100": "100", "1.50": "1.5", "10.0": "10", "0.0": "0", "1.05": "1.05",
		"1E+05": "1e5", "1.0e-010": "1e-10", "20e0": "20", "1e100": "1e100",
	} {
		if got := Number(typed).text; got != want {
			t.Errorf("%s: got %s, want %s", typed, got, want)
		}
	}
}
