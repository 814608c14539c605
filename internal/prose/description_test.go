package prose_test

import (
	"testing"

	"formwork/internal/prose"
)

func TestSummaryIsTheFirstSentence(t *testing.T) {
	for description, want := range map[string]string{
		"<!-- A note -->\n\nSends `<!-- x -->`.":        "Sends <!-- x -->.",
		"One `code` [link](https://example.com).\nTwo.": "One code link.",
		"For e.g. Azure. Next.":                         "For e.g. Azure.",
		"No full stop\n\nMore":                          "No full stop",
	} {
		if got := prose.Summary(description); got != want {
			t.Errorf("%q gives %q, want %q", description, got, want)
		}
	}
}
