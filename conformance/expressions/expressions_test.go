// Package expressions_test compares Formwork's evaluator with OpenTofu's on seeded random expressions.
package expressions_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"formwork/internal/expr"
	"formwork/internal/expr/exprtest"
	"formwork/internal/expr/funcs"
)

var (
	count = flag.Int("expressions", 1500, "how many expressions to compare")
	seed  = flag.Uint64("seed", 1, "which expressions to compare")
)

const perRun = 500

// OpenTofu's templatestring panics when its variables are sensitive as a whole. We render the template.
var crashesTofu = regexp.MustCompile(`^templatestring\("[^"]*", sensitive\(`)

func outcomeOf(result expr.Result) outcome {
	if result.Err != nil {
		return outcome{refused: true}
	}
	plain, marks := result.Value.UnmarkDeep()
	if _, err := ctyjson.Marshal(plain, plain.Type()); err != nil {
		return outcome{}
	}
	items := []any{}
	for _, x := range itemsOf(result.Value) {
		inner := []bool{}
		for _, y := range itemsOf(x) {
			inner = append(inner, y.HasMark(funcs.Sensitive))
		}
		items = append(items, []any{x.HasMark(funcs.Sensitive), inner})
	}
	where, _ := json.Marshal([]any{result.Value.HasMark(funcs.Sensitive), items, marks.Has(funcs.Sensitive)}) // these always encode
	return outcome{value: plain, marks: string(where)}
}

func itemsOf(v cty.Value) []cty.Value {
	if v, _ = v.Unmark(); v.IsNull() || !v.CanIterateElements() {
		return nil
	}
	return v.AsValueSlice()
}

// difference says how our result differs from OpenTofu's, or returns "".
func difference(c exprtest.Case, ours expr.Result, theirs outcome) string {
	if ours.Err == nil && !ours.Known() {
		if c.Impure && !theirs.refused && theirs.value.Type() == ours.Value.Type() {
			return ""
		}
		return fmt.Sprintf("OpenTofu gives %s, and to us it is unknown, because %s", theirs, ours.Gap)
	}
	if outcomeOf(ours).String() != theirs.String() {
		return fmt.Sprintf("OpenTofu gives %s\n    and we give %s %v", theirs, outcomeOf(ours), ours.Err)
	}
	if ours.Err != nil && strings.Contains(strings.ToLower(ours.Err.Detail), "hunter") {
		return "our error quotes a secret: " + ours.Err.Detail
	}
	return ""
}

func TestValuesAndRefusalsEqualOpenTofus(t *testing.T) {
	t.Parallel()
	m := exprtest.NewModule(t)
	succeeds, isRefused := map[string]bool{}, map[string]bool{}
	var refusals, tooCostly, crashes int
	for cases := range slices.Chunk(exprtest.Cases(*seed, *count), perRun) {
		for i, theirs := range applied(t, m, cases) {
			c := cases[i]
			ours := m.Evaluate(t, c.Source, m.Values, true)
			switch found := difference(c, ours, theirs); {
			case found == "" && theirs.refused:
				isRefused[c.Function], refusals = true, refusals+1
			case found == "":
				succeeds[c.Function] = true
			case ours.Gap == expr.TooCostly && !ours.Known():
				tooCostly++
				t.Logf("too costly: %s", c.Source)
			case theirs.refused && crashesTofu.MatchString(c.Source):
				crashes++
				t.Logf("OpenTofu crashes: %s", c.Source)
			default:
				t.Errorf("%s\n%s", c.Source, found)
			}
		}
	}
	if tooCostly > *count/1000 {
		t.Error("more than one in a thousand is too costly")
	}
	names := tofuFunctions(t)
	if !slices.Equal(names, expr.FunctionNames()) {
		t.Errorf("OpenTofu has %v, and we have %v", names, expr.FunctionNames())
	}
	for _, name := range names {
		if !succeeds[name] || !isRefused[name] {
			t.Errorf("%s succeeds in some case: %t, and is refused in some: %t", name, succeeds[name], isRefused[name])
		}
	}
	t.Logf("%d expressions over %d functions: %d refused by both, %d too costly for us, %d that crash OpenTofu", *count, len(names), refusals, tooCostly, crashes)
}

func TestRefusalsOfUnknownValuesEqualValidates(t *testing.T) {
	t.Parallel()
	m, refusals := exprtest.NewModule(t), 0
	for cases := range slices.Chunk(exprtest.Cases(*seed, *count), perRun) {
		for i, theirs := range validated(t, m, cases) {
			c := cases[i]
			switch ours := m.Evaluate(t, c.Source, m.Unknowns, false); {
			case ours.Err == nil && theirs == "":
			case ours.Err != nil && theirs != "":
				refusals++
			case ours.Err != nil && c.Impure:
				t.Logf("validate does not run it: %s", c.Source)
			case ours.Err == nil && (ours.Gap == expr.TooCostly || crashesTofu.MatchString(c.Source)):
				t.Logf("too costly, or OpenTofu crashes: %s", c.Source)
			default:
				t.Errorf("%s\nOpenTofu says: %.300s\nwe say: %v", c.Source, theirs, ours.Err)
			}
		}
	}
	t.Logf("%d expressions: %d refused by both", *count, refusals)
}

func TestAnyDifferenceIsNoticed(t *testing.T) {
	m := exprtest.NewModule(t)
	var cases []exprtest.Case
	for _, source := range []string{`["a"]`, `["b"]`, `tolist(["a"])`, `[sensitive("a")]`, `sensitive(["a"])`, `["a"][1]`, `[1 / 0]`} {
		cases = append(cases, exprtest.Case{Source: source})
	}
	for i, theirs := range applied(t, m, cases) {
		for j, c := range cases {
			if found := difference(c, m.Evaluate(t, c.Source, m.Values, true), theirs); (found == "") != (i == j) {
				t.Errorf("our %s against their %s: %q", c.Source, cases[i].Source, found)
			}
		}
	}
}
