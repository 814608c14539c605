package snippet

import (
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"slices"
	"strings"

	"formwork/internal/lazy"
)

var goProgram = program{
	header:  "package ",
	imports: lazy.Regexp(`^import \($|^\)$|^\t(\S+) "|^\t"(?:.*/)?(.+)"$`),
	names:   goPackagesIn,
	closes:  "}",
}

func splitGo(l *listing, s *Snippet) {
	scopeErrors(l)
	main := l.find("func main() {", 0)
	end := l.find(goProgram.closes, main)
	l.cut(end-2, end-1) // `return nil` and `})`
	// The line that runs the program differs where its expressions may fail.
	frame := goProgram
	frame.opens = l.lines[min(main+1, l.last())]
	frame.split(l, s)
	if types := l.text(l.find(")", 0)+1, main-1); types != "" {
		s.Helpers = strings.TrimSpace(types+"\n"+s.Helpers) + "\n"
	}
	if s.Imports = strings.Replace(strings.Replace(s.Imports, "(\n\n", "(\n", 1), "\n\n)", "\n)", 1); s.Imports == "import (\n)\n" {
		s.Imports = ""
	}
}

// goPackagesIn leaves out text and comments, because Go refuses an import that the code does not use.
func goPackagesIn(code string) map[string]bool {
	var tokens scanner.Scanner
	tokens.Init(token.NewFileSet().AddFile("", -1, len(code)), []byte(code), nil, 0)
	names, before := map[string]bool{}, ""
	for _, kind, text := tokens.Scan(); kind != token.EOF; _, kind, text = tokens.Scan() {
		if kind == token.PERIOD {
			names[before] = true
		}
		before = text
	}
	return names
}

// scopeErrors moves each statement that assigns only err into the `if` after it, which compiles
// whether the program has declared err or not.
func scopeErrors(l *listing) {
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, "", l.file.Text, parser.SkipObjectResolution)
	if err != nil {
		return // wrong input is printed as well as it can be
	}
	line := func(at token.Pos) int { return positions.PositionFor(at, false).Line }
	isNamed := func(e ast.Expr) bool {
		name, isName := e.(*ast.Ident)
		return !isName || name.Name != "_" && name.Name != "err"
	}
	isFound := false
	ast.Inspect(file, func(node ast.Node) bool {
		run, isFunction := node.(*ast.FuncLit)
		if !isFunction || isFound {
			return !isFound
		}
		isFound = true
		for i, statement := range run.Body.List[1:] {
			check, isIf := statement.(*ast.IfStmt)
			assignment, assigns := run.Body.List[i].(*ast.AssignStmt)
			if !isIf || check.Init != nil || !assigns || slices.ContainsFunc(assignment.Lhs, isNamed) {
				continue
			}
			first := line(assignment.Pos())
			results, call, _ := strings.Cut(strings.TrimSpace(l.lines[first]), " "+assignment.Tok.String()+" ")
			l.lines[first] = "\t\tif " + results + " := " + call
			l.lines[line(assignment.End())] += "; err != nil {"
			l.cut(line(check.Pos()), line(check.Pos()))
		}
		return false
	})
}
