package shake

import (
	"go/ast"
	"maps"
	"slices"
	"strings"
)

// Reached is the part of a Source that some programs need.
type Reached struct {
	symbols map[symbol]bool
	pieces  map[*piece]bool
}

// Reach follows the programs' references into the SDKs. It goes by names alone, and so may keep too much.
func (s *Source) Reach(programs ...*ast.File) Reached {
	var pending []symbol
	selected := map[string]bool{"": true}
	for _, program := range programs {
		mentioned, _ := mentions(program, "", s.importsByName(program))
		pending = append(pending, mentioned...)
		for node := range ast.Preorder(program) {
			if call, ok := node.(*ast.CallExpr); ok {
				if method, ok := call.Fun.(*ast.SelectorExpr); ok {
					selected[method.Sel.Name] = true
				}
			}
		}
	}

	reached := Reached{symbols: map[symbol]bool{}, pieces: map[*piece]bool{}}
	for ; len(pending) > 0; pending = pending[1:] {
		if reached.symbols[pending[0]] {
			continue
		}
		reached.symbols[pending[0]] = true
		for _, p := range s.declared[pending[0]] {
			if selected[p.accessor] {
				reached.pieces[p] = true
				pending = append(pending, p.needs...)
			}
		}
	}
	return reached
}

// Lines counts the lines of the reached declarations.
func (r Reached) Lines() (count int) {
	for p := range r.pieces {
		count += p.last - p.first + 1
	}
	return count
}

// Covers reports whether a line of a file lies in a reached declaration.
func (r Reached) Covers(fileName string, line int) bool {
	for p := range r.pieces {
		if p.first <= line && line <= p.last && p.file.name == fileName {
			return true
		}
	}
	return false
}

// Files returns every file of the SDKs, named by import path, holding only what was reached.
func (s *Source) Files(reached Reached) map[string][]byte {
	isGone := func(name symbol) bool { return len(s.declared[name]) > 0 && !reached.symbols[name] }
	files := map[string][]byte{}
	for _, f := range s.files {
		var body strings.Builder
		imports, line := map[string]bool{}, 1
		for _, p := range f.pieces {
			if !reached.pieces[p] && (!p.registers || slices.ContainsFunc(p.needs, isGone)) {
				continue
			}
			body.WriteString(strings.Repeat("\n", p.first-line) + p.text)
			line = p.last
			for _, spec := range p.imports {
				imports[spec] = true
			}
		}
		specs := strings.Join(slices.Sorted(maps.Keys(imports)), "; ")
		files[f.name] = []byte("package " + s.packageNames[f.importPath] + "; import (" + specs + ")" + body.String() + "\n")
	}
	return files
}
