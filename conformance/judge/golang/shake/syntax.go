package shake

import (
	"go/ast"
	"slices"
	"strconv"
)

// mentions lists the names that a node may take from its own package or from an imported one, and
// the import specs that it needs for them.
func mentions(node ast.Node, ownPath string, imports map[string]string) (symbols []symbol, specs []string) {
	seen := map[symbol]bool{}
	add := func(mentioned symbol) {
		if !seen[mentioned] {
			seen[mentioned] = true
			symbols = append(symbols, mentioned)
		}
	}
	// The names of fields and methods are not the package's.
	members := map[*ast.Ident]bool{}
	ast.Inspect(node, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			members[node.Name] = true
		case *ast.Field:
			for _, name := range node.Names {
				members[name] = true
			}
		case *ast.SelectorExpr:
			members[node.Sel] = true
			if qualifier, ok := node.X.(*ast.Ident); ok && imports[qualifier.Name] != "" {
				add(symbol{imports[qualifier.Name], node.Sel.Name})
				if spec := qualifier.Name + " " + strconv.Quote(imports[qualifier.Name]); !slices.Contains(specs, spec) {
					specs = append(specs, spec)
				}
			}
		case *ast.Ident:
			if !members[node] {
				add(symbol{ownPath, node.Name})
			}
		}
		return true
	})
	return symbols, specs
}

func declaredNames(declaration *ast.GenDecl) []string {
	var names []string
	for _, spec := range declaration.Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			names = append(names, spec.Name.Name)
		case *ast.ValueSpec:
			for _, name := range spec.Names {
				names = append(names, name.Name)
			}
		}
	}
	return names
}

func receiverName(method *ast.FuncDecl) string {
	for node := range ast.Preorder(method.Recv.List[0].Type) {
		if name, ok := node.(*ast.Ident); ok {
			return name.Name
		}
	}
	return ""
}

func onlyCalls(body *ast.BlockStmt) bool {
	return !slices.ContainsFunc(body.List, func(statement ast.Stmt) bool {
		_, isCall := statement.(*ast.ExprStmt)
		return !isCall
	})
}
