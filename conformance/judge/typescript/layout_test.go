package typescript

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"formwork/conformance/toolbox"
	"formwork/internal/codegen/source"
	emitter "formwork/internal/codegen/typescript"
	"formwork/internal/codegen/typescript/js"
)

var layouts = flag.Int("layouts", 200, "how many random statements Prettier must leave as they are")

// checkAlone has the compiler and Prettier judge each text as a file by itself.
func checkAlone(t *testing.T, texts ...string) {
	t.Helper()
	cache, err := toolbox.OpenCache()
	if err != nil {
		t.Fatal(err)
	}
	tools, err := fetchTools(t.Context(), cache)
	if err != nil {
		t.Fatal(err)
	}
	scratch, jobs := t.TempDir(), make([]job, len(texts))
	if err := os.Symlink(tools.module(""), filepath.Join(scratch, "node_modules")); err != nil {
		t.Fatal(err)
	}
	for i, text := range texts {
		jobs[i] = job{Dir: filepath.Join(scratch, fmt.Sprint(i)), Sources: []string{"index.ts"}}
		if err := toolbox.WriteFiles(jobs[i].Dir, map[string][]byte{"index.ts": []byte(text)}); err != nil {
			t.Fatal(err)
		}
	}
	verdicts, err := tools.script(t.Context(), "check.js", scratch, jobs)
	if err != nil {
		t.Fatal(err)
	}
	for i, verdict := range verdicts {
		if verdict.Failed != "" {
			t.Errorf("%s\nin\n%.2000s", verdict.Message, texts[i])
		}
	}
}

func TestHelpersPassTheCompilerAndPrettier(t *testing.T) { checkAlone(t, emitter.AllHelpers().Text) }

func TestPrettierLeavesRandomStatementsAsTheyAre(t *testing.T) {
	texts := make([]string, *layouts)
	for i := range texts {
		w := source.NewWriter(js.Indent)
		js.Write(w, js.Line("// @ts-nocheck"), syntax{rand.New(rand.NewPCG(1, uint64(i)))}.statement(1+i%4))
		texts[i] = w.File("").Text
	}
	checkAlone(t, texts...)
}

// syntax draws trees that parse, and mean nothing.
type syntax struct{ *rand.Rand }

func pick[T any](s syntax, choices ...T) T { return choices[s.IntN(len(choices))] }

func (s syntax) name() string {
	return pick(s, "v", "tf", "zone", "Object", "subnets", "privateSubnet", "databaseSubnetGroupName", "createMultiplePublicRouteTablesForZones")
}

func (s syntax) statement(depth int) js.Statement {
	switch e := s.expr(depth); s.IntN(9) {
	case 0:
		return js.If(e, s.statement(depth-1))
	case 1:
		return js.Count("index", e, s.statement(depth-1))
	case 2:
		return js.ForOf(pick(s, js.Name("item"), js.Array(js.Name("key"), js.Name("value"))), e, s.statement(depth-1))
	case 3:
		return js.Assign(pick(s, js.This.Dot(s.name()), js.Name(s.name()).Index(js.Name(s.name()))), e)
	case 4:
		return js.Do(js.Name(s.name()).Method("push", e))
	case 5:
		return js.Const(s.name(), s.typed(3), e)
	default:
		return js.Const(s.name(), nil, e)
	}
}

func (s syntax) typed(depth int) *js.Type {
	switch s.IntN(1 + 4*min(depth, 1)) {
	case 1:
		return js.ArrayOf(s.typed(depth - 1))
	case 2:
		return js.Named("Record", js.Named("string"), s.typed(depth-1))
	case 3:
		return js.Named("pulumi.Output", s.typed(depth-1))
	case 4:
		return js.Union(s.typed(depth-1), js.Named("undefined"))
	}
	return js.Named(pick(s, "string", "any", "aws.ec2.RouteTableAssociation"))
}

func (s syntax) several(draw func() *js.Expr) []*js.Expr {
	items := make([]*js.Expr, s.IntN(3))
	for i := range items {
		items[i] = draw()
	}
	return items
}

func (s syntax) leaf() *js.Expr {
	return pick(s, js.Name(s.name()), js.Name(s.name()), js.Name(s.name()).Dot(s.name()), js.String(s.name()), js.String(strings.Repeat("text ", 9)),
		js.Number(pick(s, "0", "-1", "65535")), js.Bool(true), js.Undefined, js.Null, js.Regex(pick(s, "a", "^[a-z]+-[0-9]{4}$")))
}

func (s syntax) expr(depth int) *js.Expr {
	if depth <= 0 {
		return s.leaf()
	}
	inner := func() *js.Expr { return s.expr(depth - 1 - s.IntN(2)) }
	item := func() *js.Expr { return pick(s, inner(), inner(), inner(), js.Spread(inner())) }
	switch s.IntN(16) {
	case 0:
		return js.Array(s.several(item)...)
	case 1, 2:
		return pick(s, js.Object, js.TallObject)(s.several(func() *js.Expr {
			return pick(s, js.Property(s.name(), inner()), js.Property(s.name(), inner()), js.Computed(inner(), inner()), js.Spread(inner()))
		})...)
	case 3:
		return js.Template(pick(s, "", "pulumi.interpolate"), []string{pick(s, "", "arn:", "a\nb\n", "a\n   b"), "-"}, []*js.Expr{inner()})
	case 4, 5:
		return js.Binary(inner(), pick(s, "&&", "||", "??", "===", "!=", "<=", "+", "-", "*", "%"), inner())
	case 6, 7:
		return js.Conditional(inner(), inner(), inner())
	case 8:
		return pick(s, js.Unary(pick(s, "!", "-"), inner()), inner().As(s.typed(1)), js.Name(s.name()).Dot(s.name()).NonNull())
	case 9:
		return pick(s, inner().Dot(s.name()), inner().Index(inner()), inner().Index(js.Number("0")).Dot("id"))
	case 10:
		return js.Name("aws").Dot("ec2", "Subnet").New(s.several(inner)...)
	case 11, 12:
		return js.Name("tf").Dot(s.name()).CallOf(pick(s, nil, nil, s.typed(2)), s.several(func() *js.Expr { return pick(s, inner(), inner(), js.Arrow(nil, nil, inner())) })...)
	}
	parameters := pick(s, []*js.Expr{js.Name(s.name())}, []*js.Expr{js.Name("_"), js.Name(s.name())}, []*js.Expr{js.Array(js.Name("key"), js.Name(s.name()))})
	return inner().Method(pick(s, "map", "apply"), js.Arrow(parameters, pick(s, nil, nil, s.typed(2)), inner()))
}
