package prose_test

import (
	"testing"

	"formwork/internal/prose"
)

func TestVisitorsGetNoAdviceToRunACommand(t *testing.T) {
	for message, want := range map[string]string{
		"It is left out. Run `formwork add pulumi:aws`, or use the target hcl.":                                        "It is left out.",
		"Nothing in aws 7.1.0 matches it. If it is new, run `formwork add a.json` there. Otherwise use hcl. It stays.": "Nothing in aws 7.1.0 matches it. It stays.",
		"Must be a number. Otherwise remove it. ":                                                                      "Must be a number. Otherwise remove it. ",
	} {
		if got := prose.ForVisitors(message); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
