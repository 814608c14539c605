package golang

import (
	"cmp"
	"go/ast"
	"go/token"
	"slices"
	"strconv"

	"formwork/conformance/judge"
)

// trial is one program on its way through the stages.
type trial struct {
	judge.Program
	files  *token.FileSet
	syntax *ast.File
	// binary runs the program when given its ID.
	binary  string
	verdict judge.Verdict
}

func (t *trial) text() string { return t.Files[0].Text }

func (t *trial) fail(stage judge.Stage, err error) {
	t.verdict.Failed, t.verdict.Message = stage, err.Error()
}

// standing returns the trials that have not failed.
func standing(trials []*trial) []*trial {
	return slices.DeleteFunc(slices.Clone(trials), func(t *trial) bool { return t.verdict.Failed != "" })
}

func importPath(spec *ast.ImportSpec) string {
	path, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
	return path
}

type replacement struct {
	node ast.Node
	text string
}

// mocked returns the program with package mocks in the place of pulumi.Run, which takes no mocks
// from outside, and with any further replacements.
func (t *trial) mocked(mocksImport string, replacements ...replacement) []byte {
	replacements = append(replacements, replacement{t.syntax.Name, t.syntax.Name.Name + "; import judge_mocks " + strconv.Quote(mocksImport)})
	ast.Inspect(t.syntax, func(node ast.Node) bool {
		if selector, ok := node.(*ast.SelectorExpr); ok && selector.Sel.Name == "Run" && qualifier(selector) == "pulumi" {
			replacements = append(replacements, replacement{selector.X, "judge_mocks"})
		}
		return true
	})
	slices.SortFunc(replacements, func(a, b replacement) int { return cmp.Compare(a.node.Pos(), b.node.Pos()) })

	file := t.files.File(t.syntax.Pos())
	var text []byte
	copied := 0
	for _, r := range replacements {
		text = append(append(text, t.text()[copied:file.Offset(r.node.Pos())]...), r.text...)
		copied = file.Offset(r.node.End())
	}
	return append(text, t.text()[copied:]...)
}

// qualifier returns the x of `x.y`, or "" when more than a name stands before the dot.
func qualifier(selector *ast.SelectorExpr) string {
	if name, ok := selector.X.(*ast.Ident); ok {
		return name.Name
	}
	return ""
}
