package mistakes

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"formwork/conformance/realcode/source"
)

// Place is the construct that holds a mistake.
type Place string

// The places. Where several hold a mistake, the last one in this list counts.
const (
	Argument     Place = "plain argument"
	Variable     Place = "variable"
	Output       Place = "output"
	Local        Place = "local"
	Call         Place = "function call"
	Template     Place = "template"
	Repetition   Place = "count or for_each"
	Conditional  Place = "conditional"
	Loop         Place = "loop or splat"
	DynamicBlock Place = "dynamic block"
)

var places = []Place{Argument, Variable, Output, Local, Call, Template, Repetition, Conditional, Loop, DynamicBlock}

// site is a node of the syntax tree where a mistake may go.
type site struct {
	code *source.Module
	// path leads from a top-level block to the node.
	path []hclsyntax.Node
}

// sitesOf lists the sites of a folder in the order of its text.
func sitesOf(code *source.Module) (sites []site, err error) {
	for _, name := range slices.Sorted(maps.Keys(code.Files)) {
		body, err := code.Parse(name)
		if err != nil {
			return nil, err
		}
		walker := &walker{code: code}
		for _, block := range body.Blocks {
			if slices.Contains([]string{"resource", "data", "provider", "locals", "output", "variable"}, block.Type) {
				_ = hclsyntax.Walk(block, walker)
			}
		}
		slices.SortStableFunc(walker.sites, func(a, b site) int { return cmp.Compare(a.node().Range().Start.Byte, b.node().Range().Start.Byte) })
		sites = append(sites, walker.sites...)
	}
	return sites, nil
}

type walker struct {
	code  *source.Module
	path  []hclsyntax.Node
	sites []site
}

func (w *walker) Enter(node hclsyntax.Node) hcl.Diagnostics {
	// A loop's body comes wrapped in its scope, and the walk goes on inside the body.
	if scope, isScope := node.(hclsyntax.ChildScope); isScope {
		node = scope.Expr
	}
	w.path = append(w.path, node)
	switch node.(type) {
	case *hclsyntax.Attribute, *hclsyntax.Block, hclsyntax.Expression:
		s := site{w.code, slices.Clone(w.path)}
		if _, isKey := s.parent().(*hclsyntax.ObjectConsKeyExpr); !isKey && (s.top().Type != "variable" || s.argument() != "type") {
			w.sites = append(w.sites, s)
		}
	}
	return nil
}

func (w *walker) Exit(hclsyntax.Node) hcl.Diagnostics {
	w.path = w.path[:len(w.path)-1]
	return nil
}

func (s site) node() hclsyntax.Node { return s.path[len(s.path)-1] }

func (s site) parent() hclsyntax.Node { return s.path[max(0, len(s.path)-2)] }

func (s site) top() *hclsyntax.Block { return s.path[0].(*hclsyntax.Block) }

func (s site) text(r hcl.Range) string { return string(r.SliceBytes(s.code.Files[r.Filename])) }

// hasSchema reports whether a provider says what the block may hold.
func (s site) hasSchema() bool {
	return slices.Contains([]string{"resource", "data", "provider"}, s.top().Type)
}

// argument names the argument that the node is or lies in.
func (s site) argument() string {
	for _, node := range s.path {
		if attribute, isAttribute := node.(*hclsyntax.Attribute); isAttribute {
			return attribute.Name
		}
	}
	return ""
}

func (s site) within() string {
	names := []string{s.top().Type}
	if s.hasSchema() {
		names = append(names, s.top().Labels[0])
	}
	for _, node := range s.path[1:] {
		if block, isBlock := node.(*hclsyntax.Block); isBlock {
			names = slices.Concat(names, []string{block.Type}, block.Labels)
		}
	}
	return strings.TrimSuffix(strings.TrimPrefix(strings.Join(append(names, s.argument()), "."), "resource."), ".")
}

func (s site) place() Place {
	rank := 0
	for _, node := range s.path {
		rank = max(rank, slices.Index(places, placeOf(node)))
	}
	return places[rank]
}

func placeOf(node hclsyntax.Node) Place {
	switch node := node.(type) {
	case *hclsyntax.Block:
		return map[string]Place{"variable": Variable, "output": Output, "locals": Local, "dynamic": DynamicBlock}[node.Type]
	case *hclsyntax.Attribute:
		return map[string]Place{"count": Repetition, "for_each": Repetition}[node.Name]
	case *hclsyntax.FunctionCallExpr:
		return Call
	case *hclsyntax.TemplateWrapExpr:
		return Template
	case *hclsyntax.TemplateExpr:
		if _, isConstant := constant(node); !isConstant {
			return Template
		}
	case *hclsyntax.ConditionalExpr:
		return Conditional
	case *hclsyntax.ForExpr, *hclsyntax.SplatExpr:
		return Loop
	}
	return Argument
}

// isLoopVariable reports whether a `for` or a dynamic block around the site declares the name.
func (s site) isLoopVariable(name string) bool {
	return slices.ContainsFunc(s.path, func(node hclsyntax.Node) bool {
		switch node := node.(type) {
		case *hclsyntax.ForExpr:
			return node.KeyVar == name || node.ValVar == name
		case *hclsyntax.Block:
			return node.Type == "dynamic" && slices.Contains(node.Labels, name)
		}
		return false
	})
}

// reference is a traversal that starts with a declared item's address.
type reference struct {
	// block is "var", "local", "resource" or "data".
	block string
	item  source.Item
	// name is the last step of the address, and rest is what follows it.
	name hcl.Traverser
	rest hcl.Traversal
}

func (s site) traversal() hcl.Traversal {
	if expression, isTraversal := s.node().(*hclsyntax.ScopeTraversalExpr); isTraversal {
		return expression.Traversal
	}
	return nil
}

func (s site) reference() (r reference, found bool) {
	steps := s.traversal()
	if len(steps) < 2 {
		return r, false
	}
	root, length := steps.RootName(), 2
	address := "resource." + root
	switch r.block = root; root {
	case "var":
		address = "variable"
	case "local":
		address = root
	case "data":
		address, length = root+"."+stepName(steps[1]), min(3, len(steps))
	default:
		r.block = "resource"
	}
	r.name, r.rest = steps[length-1], steps[length:]
	r.item, found = s.code.Items[address+"."+stepName(r.name)]
	return r, found
}

func (r reference) isInstance() bool { return r.block == "resource" || r.block == "data" }

func (r reference) isRepeated() bool {
	return r.isInstance() && (r.item.Field("count") != nil || r.item.Field("for_each") != nil)
}

// stepName is empty for an index.
func stepName(step hcl.Traverser) string {
	attribute, _ := step.(hcl.TraverseAttr)
	return attribute.Name
}
