package mistakes

import (
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
)

func TestEachWrappingGivesTheBadValue(t *testing.T) {
	for _, wrapped := range wrappings {
		for _, bad := range []string{"", "wrong"} {
			text := strings.NewReplacer("REFERENCE", `"`+bad+`"`, "GOOD", `"right"`).Replace(wrapped.pattern)
			expression, _ := hclsyntax.ParseExpression([]byte(text), "", hcl.InitialPos)
			got, problems := expression.Value(&hcl.EvalContext{Functions: map[string]function.Function{"element": stdlib.ElementFunc}})
			if problems.HasErrors() || !got.RawEquals(cty.StringVal(bad)) {
				t.Errorf("%s gives %#v, %v", text, got, problems)
			}
		}
	}
}
