package expr_test

import (
	"flag"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"formwork/internal/expr/exprtest"
	"formwork/internal/expr/funcs"
	"formwork/internal/hclfile"
)

var soundCases = flag.Int("expressions", 6000, "how many random expressions test inference")

// covers reports whether a real value is one of those that an inferred one stands for.
// Like Terraform, inference takes the result of a conditional for text if the other one, which may turn out null, is.
func covers(inferred, actual cty.Value, isConditional bool) bool {
	if isConditional && inferred.Type() == cty.String && actual.Type().IsPrimitiveType() {
		actual, _ = convert.Convert(actual, cty.String)
	}
	coversPart := func(inferred, actual cty.Value) bool { return covers(inferred, actual, isConditional) }
	t, a := inferred.Type(), actual.Type()
	switch {
	case inferred.IsNull() || actual.IsNull():
		return actual.IsNull() && (inferred.IsNull() || !inferred.IsKnown())
	case t == cty.DynamicPseudoType:
		return true
	case t.IsPrimitiveType():
		return t == a && (!inferred.IsKnown() || !actual.IsKnown() || inferred.RawEquals(actual))
	case funcs.IsSequence(t) != funcs.IsSequence(a) || funcs.IsMapping(t) != funcs.IsMapping(a):
		return false
	case t.IsSetType() != a.IsSetType() && !t.Equals(cty.List(cty.DynamicPseudoType)) && actual.LengthInt() > 0:
		return false
	case t.IsCollectionType() && (!inferred.IsKnown() || t.IsSetType()):
		return !slices.ContainsFunc(actual.AsValueSlice(), func(item cty.Value) bool { return !coversPart(cty.UnknownVal(t.ElementType()), item) })
	}
	return slices.EqualFunc(funcs.Parts(inferred), funcs.Parts(actual), coversPart)
}

// worksOnlyOnNothing finds the one kind of case that inference may misjudge. It takes a loop to have an item and
// a value to be there, so it refuses what works only because a part is empty or null, or fails unseen.
func worksOnlyOnNothing(t *testing.T, m *exprtest.Module, source string) (found bool) {
	t.Helper()
	syntax, _ := hclfile.ParseExpression([]byte(source))
	_ = hclsyntax.VisitAll(syntax, func(node hclsyntax.Node) hcl.Diagnostics {
		switch node.(type) {
		case *hclsyntax.ForExpr, *hclsyntax.SplatExpr, *hclsyntax.FunctionCallExpr, *hclsyntax.RelativeTraversalExpr, *hclsyntax.IndexExpr:
			part := string(node.Range().SliceBytes([]byte(source)))
			if _, err := hclfile.ParseExpression([]byte(part)); err == nil {
				result := m.Evaluate(t, part, m.Values, true)
				found = found || result.Err != nil || len(funcs.Parts(result.Value)) == 0
			}
		}
		return nil
	})
	return found
}

func TestInferenceIsSound(t *testing.T) {
	m, random := exprtest.NewModule(t), rand.New(rand.NewPCG(1, 0))
	inferences, misjudged := 0, 0
	for _, c := range exprtest.Cases(2, *soundCases) {
		actual := m.Evaluate(t, c.Source, m.Values, true)
		if !actual.Known() {
			continue
		}
		values := maps.Clone(m.Unknowns)
		for _, name := range slices.Sorted(maps.Keys(values)) {
			if random.IntN(4) == 0 {
				values[name] = m.Values[name]
			}
		}
		plain, inferred := m.Evaluate(t, c.Source, values, false), m.Evaluate(t, c.Source, values, true)
		if plain.Err != nil {
			continue // Terraform refuses it before it has the values
		}
		if !plain.Value.Type().Equals(inferred.Value.Type()) {
			inferences++
		}
		want, _ := actual.Value.UnmarkDeep()
		got, _ := inferred.Value.UnmarkDeep()
		switch isConditional := strings.Contains(c.Source, " ? "); {
		case inferred.Err == nil && covers(got, want, isConditional):
		case (inferred.Err != nil || isConditional) && worksOnlyOnNothing(t, m, c.Source):
			misjudged++
		default:
			t.Errorf("%s\nis %#v\nand inferred as %#v %v", c.Source, want, got, inferred.Err)
		}
	}
	t.Logf("inference typed %d cases, and misjudged %d that work only on nothing", inferences, misjudged)
	if inferences < *soundCases/50 || misjudged > *soundCases/1000 {
		t.Error("too few were typed, or too many misjudged")
	}
}
