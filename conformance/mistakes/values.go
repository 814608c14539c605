package mistakes

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"formwork/conformance/realcode/source"
)

const addedFile = "moved.tf"

// hider returns a reference to the bad value, and what must be added to files for it.
type hider func(kind, good, bad string) (reference string, appended map[string]string)

func declaration(kind, value string) string {
	return fmt.Sprintf("variable \"moved\" {\n  type    = %s\n  default = %s\n}\n", kind, value)
}

func inDefault(kind, _, bad string) (string, map[string]string) {
	return "var.moved", map[string]string{addedFile: declaration(kind, bad)}
}

func inValues(kind, good, bad string) (string, map[string]string) {
	return "var.moved", map[string]string{addedFile: declaration(kind, good), "terraform.tfvars": "moved = " + bad + "\n"}
}

func inLocal(_, _, bad string) (string, map[string]string) {
	return "local.moved", map[string]string{addedFile: "locals {\n  moved = " + bad + "\n}\n"}
}

// wrapping is an expression that gives the value of REFERENCE, and not GOOD.
type wrapping struct {
	place   Place
	pattern string
}

// Half of the hidden values are used as they are.
var wrappings = []wrapping{
	{Call, "element([REFERENCE, GOOD], 0)"},
	{Template, `"%{if true}${REFERENCE}%{endif}"`},
	{Conditional, "REFERENCE != null ? REFERENCE : GOOD"},
	{Loop, "[for each_one in [REFERENCE] : each_one][0]"},
}

// hideBadValue spoils a literal argument, and moves it behind a name. Whether the provider checks it is asked later.
func hideBadValue(hide hider) func(site, dice) *change {
	return func(s site, d dice) *change {
		attribute, isAttribute := s.node().(*hclsyntax.Attribute)
		if !isAttribute || s.top().Type != "resource" && s.top().Type != "data" || slices.Contains([]string{"count", "provider"}, attribute.Name) {
			return nil
		}
		good, isConstant := constant(attribute.Expr)
		if !isConstant || good.Type() != cty.String && good.Type() != cty.Number {
			return nil
		}
		bad := source.Literal(spoilValue(good, d))
		reference, appended := hide(good.Type().FriendlyName(), source.Literal(good), bad)
		c := &change{Range: attribute.Expr.Range(), text: reference, appended: appended, inPlace: bad}
		if d.IntN(2) == 0 {
			wrapped := oneOf(d, wrappings...)
			c.place, c.text = wrapped.place, strings.NewReplacer("REFERENCE", reference, "GOOD", source.Literal(good)).Replace(wrapped.pattern)
		}
		return c
	}
}

func spoilValue(good cty.Value, d dice) cty.Value {
	if good.Type() == cty.Number {
		return cty.NumberIntVal(oneOf[int64](d, -5, 9999999))
	}
	text := good.AsString()
	return cty.StringVal(oneOf(d, strings.ToValidUTF8(d.misspell(text), ""), text+" (old)", ""))
}
