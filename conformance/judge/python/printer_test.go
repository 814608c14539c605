package python

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"formwork/conformance/judge"
	"formwork/conformance/toolbox"
	emitter "formwork/internal/codegen/python"
	"formwork/internal/codegen/python/syntax"
)

var statementCount = flag.Int("statements", 1500, "how many random statements Ruff formats")

func testTools(t *testing.T) tools {
	t.Helper()
	cache, err := toolbox.OpenCache()
	if err != nil {
		t.Fatal(err)
	}
	found, err := fetchTools(t.Context(), cache)
	if err != nil {
		t.Fatal(err)
	}
	return found
}

// A helper that is picked alone shows whether it brings all that it needs, and no more imports.
func TestHelpersPassTheCheckers(t *testing.T) {
	found, dir, names := testTools(t), t.TempDir(), emitter.Helpers().Names()
	var jobs []*job
	for i := range len(names) + 1 {
		wanted := names
		if i > 0 {
			wanted = names[i-1 : i]
		}
		file := emitter.HelperFile(wanted)
		name := filepath.Join(fmt.Sprint("p", i), file.Name)
		if err := toolbox.WriteFiles(dir, map[string][]byte{name: []byte(file.Text)}); err != nil {
			t.Fatal(err)
		}
		jobs = append(jobs, &job{Main: filepath.Join(dir, name), Project: wanted[0], sources: []string{file.Name}, verdict: &judge.Verdict{}})
	}
	if err := found.typeCheck(t.Context(), dir, environment{venv: found.venv}, jobs[:1]); err != nil {
		t.Fatal(err)
	}
	if err := found.checkStyle(t.Context(), dir, jobs); err != nil {
		t.Fatal(err)
	}
	for _, job := range jobs {
		if job.verdict.Failed != "" {
			t.Errorf("%s: %s", job.Project, job.verdict.Message)
		}
	}
}

func TestRuffLeavesRandomStatementsAsTheyAre(t *testing.T) {
	found, dir := testTools(t), t.TempDir()
	page, random := syntax.NewPage(), randomCode{rand.New(rand.NewPCG(1, 2))}
	for range *statementCount {
		random.statement(page)
		page.Gap()
	}
	page.Line("pass")
	if err := os.WriteFile(filepath.Join(dir, "random.py"), []byte(page.File("").Text), 0o644); err != nil {
		t.Fatal(err)
	}
	if output, err := toolbox.Run(t.Context(), dir, filepath.Join(found.venv, "bin", "ruff"), "format", "--diff", "--isolated", "--no-cache"); err != nil {
		t.Errorf("%s\n%v", output, err)
	}
}

type randomCode struct{ *rand.Rand }

func (r randomCode) word() string { return strings.Repeat("w", 1+r.IntN(1+r.IntN(40))) }

func (r randomCode) statement(page *syntax.Page) {
	body := func() { page.Assign(r.word(), nil, r.expression(2)) }
	switch depth := 1 + r.IntN(4); r.IntN(6) {
	case 0:
		page.Do(syntax.Name(r.word()).Call(r.expression(depth)).Dot(r.word()).Call(r.function(depth)))
	case 1:
		page.If(r.expression(depth), body)
	case 2:
		page.For(r.clause(depth), body)
	case 3:
		annotation := syntax.Name("Mapping").Index(syntax.Name("str"), syntax.Name(r.word()))
		if r.IntN(2) == 0 {
			annotation = syntax.Binary(annotation, "|", syntax.None)
		}
		page.Assign(r.word(), annotation, r.expression(depth))
	default:
		page.Assign(r.word(), nil, r.expression(depth))
	}
}

func (r randomCode) clause(depth int) syntax.Clause {
	clause := syntax.Clause{Targets: []string{r.word()}, Over: r.expression(depth - 1)}
	if r.IntN(3) == 0 {
		clause.Targets = append(clause.Targets, r.word())
	}
	if r.IntN(3) == 0 {
		clause.If = r.expression(depth - 1)
	}
	return clause
}

func (r randomCode) function(depth int) syntax.Expr {
	return syntax.Lambda(r.expression(depth), r.word())
}

func (r randomCode) leaf() syntax.Expr {
	switch r.IntN(12) {
	case 0:
		return syntax.String("two\nlines")
	case 1:
		return syntax.List()
	case 2:
		return syntax.FString([]string{[]string{"a", `"`, "a\nb"}[r.IntN(3)], ""}, []syntax.Expr{syntax.Name(r.word()).Index(syntax.String("key"))})
	case 3, 4:
		return syntax.String(r.word())
	}
	return syntax.Name(r.word())
}

func (r randomCode) expression(depth int) syntax.Expr {
	if depth <= 0 {
		return r.leaf()
	}
	part := func() syntax.Expr { return r.expression(depth - 1 - r.IntN(2)) }
	switch r.IntN(16) {
	case 0:
		return part().Dot(r.word())
	case 1:
		return part().Index(part().AsLabel())
	case 2:
		return part().Dot(r.word()).Call(r.function(depth - 1))
	case 3:
		return syntax.Name(r.word()).CallWith(syntax.Keyword(r.word(), part())).Tall(r.IntN(2) == 0)
	case 4:
		return syntax.Name(r.word()).Call(part(), part())
	case 5:
		return syntax.Concat(part(), syntax.List(syntax.Plain(part())...))
	case 6:
		return syntax.Merge(syntax.Name(r.word()), syntax.Dict(syntax.Pair(part(), part())))
	case 7:
		return syntax.ListOf(part(), r.clause(depth))
	case 8:
		return syntax.DictOf(part(), part(), r.clause(depth))
	case 9:
		return syntax.Name(r.word()).Consume(syntax.ListOf(syntax.Tuple(part(), part()), r.clause(depth)))
	case 10:
		return syntax.Conditional(part(), part(), part())
	case 11:
		return syntax.Not(part())
	case 12:
		return syntax.Name(r.word()).Dot(r.word()).Call()
	}
	return syntax.Binary(part(), []string{"or", "and", "==", "in", "+", "*"}[r.IntN(6)], part())
}
