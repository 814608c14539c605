package hclfile_test

import (
	"testing"

	"formwork/internal/hclfile"
	"formwork/internal/model"
)

func TestAKeptArgumentStartsAfterItsComments(t *testing.T) {
	for _, text := range []string{"count = a == b", "# n = how many\n// m = 2\ncount = a == b", "/* n\n= 1 */ count=a == b\n"} {
		if got := hclfile.KeptArgument([]model.Entry{{Key: "count", Value: model.NewExpression(text)}}, "count"); got != "a == b" {
			t.Errorf("%q gives %q", text, got)
		}
	}
}
