package golang

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"slices"
	"strconv"

	"formwork/conformance/judge"
)

// trial is one program on its way through the stages.
type trial struct {
	judge.Program
	files *token.FileSet
	// syntax holds the files of Go code.
	syntax []*ast.File
	// binary runs the program when given its ID.
	binary  string
	verdict judge.Verdict
}

func (t *trial) parse() error {
	for _, file := range t.Files {
		if path.Ext(file.Name) != ".go" {
			continue
		}
		parsed, err := parser.ParseFile(t.files, file.Name, file.Text, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		t.syntax = append(t.syntax, parsed)
	}
	return nil
}

func (t *trial) source(syntax *ast.File) judge.File {
	name := t.files.File(syntax.Pos()).Name()
	return t.Files[slices.IndexFunc(t.Files, func(file judge.File) bool { return file.Name == name })]
}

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

// mocked returns the program's files by name, with package mocks in the place of pulumi.Run, which takes
// no mocks from outside, and with any further replacements.
func (t *trial) mocked(mocksImport string, replacements ...replacement) map[string][]byte {
	for _, syntax := range t.syntax {
		for node := range ast.Preorder(syntax) {
			if selector, ok := node.(*ast.SelectorExpr); ok && selector.Sel.Name == "Run" && qualifier(selector) == "pulumi" {
				replacements = append(replacements, replacement{selector.X, "judge_mocks"},
					replacement{syntax.Name, syntax.Name.Name + "; import judge_mocks " + strconv.Quote(mocksImport)})
			}
		}
	}
	slices.SortFunc(replacements, func(a, b replacement) int { return cmp.Compare(a.node.Pos(), b.node.Pos()) })

	files := map[string][]byte{}
	for _, syntax := range t.syntax {
		original, file := t.source(syntax), t.files.File(syntax.Pos())
		var text []byte
		copied := 0
		for _, r := range replacements {
			if t.files.File(r.node.Pos()) == file {
				text = append(append(text, original.Text[copied:file.Offset(r.node.Pos())]...), r.text...)
				copied = file.Offset(r.node.End())
			}
		}
		files[original.Name] = append(text, original.Text[copied:]...)
	}
	return files
}

// qualifier returns the x of `x.y`, or "" when more than a name stands before the dot.
func qualifier(selector *ast.SelectorExpr) string {
	if name, ok := selector.X.(*ast.Ident); ok {
		return name.Name
	}
	return ""
}
