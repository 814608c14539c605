package secrets

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"formwork/internal/hclfile"
	"formwork/internal/model"
)

const (
	sensitive = "sensitive"
	ephemeral = "ephemeral"
	forEach   = "for_each"
)

// hclReader turns HCL into nodes.
type hclReader struct {
	*document
	// bound holds what the names of loops stand for.
	bound map[string]*node
	// anonymous holds what each splat goes through.
	anonymous map[*hclsyntax.AnonSymbolExpr]*node
}

func (d *document) readHCL(as reading, parsed *hclfile.Cache) bool {
	r := hclReader{document: d, anonymous: map[*hclsyntax.AnonSymbolExpr]*node{}}
	if as == asTemplate {
		e, err := hclfile.ParseTemplate([]byte(d.source.Text))
		if err == nil {
			d.root = r.expression(e)
		}
		return err == nil
	}
	var body *hclsyntax.Body
	if as == asValue || as == asType {
		code := parsed.Parse(d.source.Text)
		if code.Expression != nil && as == asType {
			d.root, d.declarations = newNode(unrelated), []*declaration{{values: []*node{r.defaultsIn(code.Expression)}}}
			return true
		} else if code.Expression != nil {
			d.root = r.expression(code.Expression)
			return true
		}
		body = code.Body
	} else {
		body = hclfile.BodyIn(d.source.Text)
	}
	if body == nil {
		return false
	}
	switch d.root = newNode(unrelated); as {
	case asSection:
		d.root = r.file(body)
	case asVariable:
		r.variable("", body)
	case asValues:
		if len(body.Blocks) > 0 {
			return false
		}
		for _, value := range hclfile.Arguments(body) {
			r.giveValue(r.declare(model.VariableAddress, value.Name), value.Name, value)
		}
	case asValue:
		d.root = r.body(body)
		d.root.kind = either // the blocks bear the name of the place that they stand in
	default:
		d.root = r.body(body)
	}
	return true
}

func spanOf(where hcl.Range) span { return span{where.Start.Byte, where.End.Byte} }

func (r hclReader) with(name string, n *node) hclReader {
	bound := map[string]*node{}
	maps.Copy(bound, r.bound)
	bound[name], r.bound = n, bound
	return r
}

// iterating binds a name whose `key` and `value` are those of each element of a collection.
func (r hclReader) iterating(name string, collection *node) hclReader {
	return r.with(name, newNode(object, keyed(model.ValueKey, selected(collection, anyItem)), keyed("key", selected(collection, anyMember))))
}

func (r hclReader) file(body *hclsyntax.Body) *node {
	root := r.body(&hclsyntax.Body{Attributes: body.Attributes})
	for _, block := range body.Blocks {
		switch label := append(slices.Clone(block.Labels), block.Type)[0]; block.Type {
		case variableBlock:
			r.variable(label, block.Body)
		case "locals":
			for _, local := range r.body(block.Body).children {
				r.declare(model.LocalAddress, local.key).values = []*node{local}
			}
		case "output":
			root.children = append(root.children, r.output(label, block.Body))
		case "terraform":
			root.children = append(root.children, keyed("", r.file(block.Body)))
		case "backend", "cloud":
			root.children = append(root.children, keyed(label, r.backend(block.Body)))
		case "module":
			root.children = append(root.children, keyed(block.Type, r.call(block.Body)))
		default:
			root.children = append(root.children, keyed(label, r.body(block.Body)))
		}
	}
	return root
}

func (r hclReader) body(body *hclsyntax.Body) *node {
	n := &node{kind: object, isBlock: true}
	if each := body.Attributes[forEach]; each != nil {
		collection := r.expression(each.Expr)
		r, n.children = r.iterating("each", collection), append(n.children, keyed(forEach, collection))
	}
	for _, attribute := range hclfile.Arguments(body) {
		if attribute.Name != forEach {
			n.children = append(n.children, r.argument(attribute.Name, attribute.Expr))
		}
	}
	for _, block := range body.Blocks {
		if block.Type == "dynamic" && len(block.Labels) == 1 {
			n.children = append(n.children, keyed(block.Labels[0], r.dynamic(block)))
		} else {
			n.children = append(n.children, keyed(block.Type, r.body(block.Body)))
		}
	}
	return n
}

func (r hclReader) dynamic(block *hclsyntax.Block) *node {
	name, collection := block.Labels[0], newNode(unrelated)
	if iterator := block.Body.Attributes["iterator"]; iterator != nil {
		name = hcl.ExprAsKeyword(iterator.Expr)
	}
	if each := block.Body.Attributes[forEach]; each != nil {
		collection = r.expression(each.Expr)
	}
	n := newNode(either, newNode(unrelated, collection))
	for _, content := range block.Body.Blocks {
		n.children = append(n.children, r.iterating(name, collection).body(content.Body))
	}
	return n
}

func (r hclReader) isSensitive(body *hclsyntax.Body) bool {
	return slices.ContainsFunc([]string{sensitive, ephemeral}, func(name string) bool {
		flag := body.Attributes[name]
		return flag != nil && isOn(r.raw(spanOf(flag.Expr.Range())))
	})
}

// isOn reports whether the text of a flag may mean true.
func isOn(flag string) bool { return flag != "false" && flag != `"false"` && flag != "null" }

func (r hclReader) output(name string, body *hclsyntax.Body) *node {
	value := body.Attributes[model.ValueKey]
	switch {
	case value == nil:
		return newNode(unrelated)
	case r.isSensitive(body):
		return keyed(name, newNode(marked, r.argument(name, value.Expr)))
	}
	return keyed("", r.argument(name, value.Expr))
}

func (r hclReader) declare(prefix, label string) *declaration {
	declared := &declaration{names: []string{prefix + "." + label}}
	r.declarations = append(r.declarations, declared)
	return declared
}

func (r hclReader) giveValue(declared *declaration, label string, attribute *hclsyntax.Attribute) {
	before, value := len(r.literals), r.expression(attribute.Expr)
	for _, n := range r.literals[before:] {
		n.label = label // all of the value goes, whichever part is secret
	}
	declared.values, r.cuts = append(declared.values, value), append(r.cuts, cut{span: spanOf(attribute.SrcRange), value: value, declared: declared})
}

func (r hclReader) variable(label string, body *hclsyntax.Body) {
	declared := r.declare(model.VariableAddress, label)
	declared.isSecret = r.isSensitive(body)
	if value := body.Attributes[model.DefaultKey]; value != nil {
		r.giveValue(declared, label, value)
	}
	if constraint := body.Attributes[model.TypeKey]; constraint != nil {
		declared.values = append(declared.values, r.label(label, func() *node { return r.defaultsIn(constraint.Expr) }))
	}
	// A validation is read only for its comparisons and its message. It gives no place a value.
	for _, validation := range body.Blocks {
		r.label(label, func() *node { return r.body(validation.Body) })
	}
}

// defaultsIn returns the defaults of a type's optional attributes, in the shape of that type.
// An attribute that loses its default becomes required.
func (r hclReader) defaultsIn(constraint hclsyntax.Expression) *node {
	n := newNode(either)
	switch e := constraint.(type) {
	case *hclsyntax.ObjectConsExpr:
		n.kind = object
		for _, item := range e.Items {
			n.children = append(n.children, keyed(hcl.ExprAsKeyword(item.KeyExpr), r.defaultsIn(item.ValueExpr)))
		}
	case *hclsyntax.TupleConsExpr:
		n.kind = list
		for _, item := range e.Exprs {
			n.children = append(n.children, r.defaultsIn(item))
		}
	case *hclsyntax.FunctionCallExpr:
		if len(e.Args) == 0 {
			break
		}
		inner := r.defaultsIn(e.Args[0])
		switch n.children = append(n.children, inner); {
		case e.Name == "map":
			n.kind, inner.hasAnyKey = object, true
		case e.Name == "list" || e.Name == "set":
			n.kind, inner.hasAnyKey = list, true
		case e.Name == "optional" && len(e.Args) == 2:
			value, call, kept := r.expression(e.Args[1]), spanOf(e.Range()), spanOf(e.Args[0].Range())
			n.children = append(n.children, value)
			r.cuts = append(r.cuts, cut{span: span{call.start, kept.start}, value: value}, cut{span: span{kept.end, call.end}, value: value})
		}
	}
	return n
}

// backend reads settings that take no variables, and that `terraform init` takes from its options instead.
func (r hclReader) backend(body *hclsyntax.Body) *node {
	n := r.body(&hclsyntax.Body{Blocks: body.Blocks})
	for _, attribute := range hclfile.Arguments(body) {
		value := r.argument(attribute.Name, attribute.Expr)
		n.children = append(n.children, value)
		r.cuts = append(r.cuts, cut{span: spanOf(attribute.SrcRange), value: value, replacement: "/* " + attribute.Name + " was left out. Give it to terraform init. */"})
	}
	return n
}

func (r hclReader) call(body *hclsyntax.Body) *node {
	n := r.body(body)
	for _, argument := range n.children {
		if argument.key == model.SourceKey && len(argument.children) == 1 && argument.children[0].kind == literal {
			r.addresses = append(r.addresses, argument.children[0])
		}
	}
	return n
}
