package secrets

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"formwork/internal/lazy"
	"formwork/internal/model"
)

func (r hclReader) all(k kind, expressions ...hclsyntax.Expression) *node {
	n := newNode(k)
	for _, e := range expressions {
		if e != nil {
			n.children = append(n.children, r.expression(e))
		}
	}
	return n
}

func (r hclReader) argument(name string, e hclsyntax.Expression) *node {
	value := r.label(name, func() *node { return r.expression(e) })
	if name == model.MessageKey {
		r.messages = append(r.messages, value)
	}
	return keyed(name, value)
}

func (r hclReader) expression(expression hclsyntax.Expression) *node {
	switch e := expression.(type) {
	case *hclsyntax.LiteralValueExpr:
		return r.constant(e.Val, e.SrcRange)
	case *hclsyntax.ParenthesesExpr:
		return r.expression(e.Expression)
	case *hclsyntax.TemplateWrapExpr:
		return r.expression(e.Wrapped)
	case *hclsyntax.TemplateJoinExpr:
		return r.all(computed, e.Tuple)
	case *hclsyntax.TemplateExpr:
		return r.template(e)
	case *hclsyntax.TupleConsExpr:
		return r.all(list, e.Exprs...)
	case *hclsyntax.ObjectConsExpr:
		return r.object(e)
	case *hclsyntax.ConditionalExpr:
		return newNode(either, r.all(unrelated, e.Condition), r.all(either, e.TrueResult, e.FalseResult))
	case *hclsyntax.UnaryOpExpr:
		return r.operation(e.Op, e.Val)
	case *hclsyntax.BinaryOpExpr:
		return r.operation(e.Op, e.LHS, e.RHS)
	case *hclsyntax.ScopeTraversalExpr:
		return r.reference(e)
	case *hclsyntax.RelativeTraversalExpr:
		return selected(r.expression(e.Source), stepsOf(e.Traversal)...)
	case *hclsyntax.IndexExpr:
		return newNode(either, selected(r.expression(e.Collection), stepFor(e.Key)), r.all(unrelated, e.Key))
	case *hclsyntax.SplatExpr:
		r.anonymous[e.Item] = selected(r.expression(e.Source), anyItem)
		return listOfAny(r.expression(e.Each))
	case *hclsyntax.AnonSymbolExpr:
		return r.anonymous[e]
	case *hclsyntax.ForExpr:
		return r.loop(e)
	case *hclsyntax.FunctionCallExpr:
		return r.function(e)
	}
	// What a later release of HCL adds counts as written text, which errs on the safe side.
	n := r.literal(model.String, r.raw(spanOf(expression.Range())))
	n.span = spanOf(expression.Range())
	return n
}

func (r hclReader) constant(v cty.Value, where hcl.Range) *node {
	var n *node
	switch {
	case v.IsNull():
		return newNode(unrelated)
	case v.Type() == cty.String:
		n = r.literal(model.String, v.AsString())
	case v.Type() == cty.Bool:
		n = r.literal(model.Bool, r.raw(spanOf(where)))
	default:
		n = r.literal(model.Number, r.raw(spanOf(where)))
	}
	n.span = spanOf(where)
	return n
}

func textOf(e hclsyntax.Expression) (text *hclsyntax.LiteralValueExpr, isText bool) {
	text, isText = e.(*hclsyntax.LiteralValueExpr)
	return text, isText && text.Val.Type() == cty.String
}

func (r hclReader) template(e *hclsyntax.TemplateExpr) *node {
	// The branch of a directive is a template with no quotes around it, and spans just its parts.
	if len(e.Parts) == 1 && e.SrcRange.Start.Byte < e.Parts[0].Range().Start.Byte {
		if text, isText := textOf(e.Parts[0]); isText {
			return r.constant(text.Val, e.SrcRange)
		}
	}
	n := newNode(computed)
	for _, part := range e.Parts {
		child := r.expression(part)
		if _, isText := textOf(part); isText {
			child.isPart = true
		}
		n.children = append(n.children, child)
	}
	return fromTemplate(n.children)
}

func (r hclReader) object(e *hclsyntax.ObjectConsExpr) *node {
	n := newNode(object)
	for _, item := range e.Items {
		key := item.KeyExpr.(*hclsyntax.ObjectConsKeyExpr)
		step := model.Step{Key: hcl.ExprAsKeyword(key)}
		if step.Key == "" || key.ForceNonLiteral {
			step = stepFor(key.Wrapped)
			n.children = append(n.children, r.all(unrelated, key.Wrapped))
		}
		child := r.argument(step.Key, item.ValueExpr)
		child.hasAnyKey = step.IsIndex
		n.children = append(n.children, child)
	}
	return n
}

func (r hclReader) operation(operator *hclsyntax.Operation, operands ...hclsyntax.Expression) *node {
	if operator.Type != cty.Bool {
		return r.all(computed, operands...)
	}
	n := r.all(unrelated, operands...)
	if operator == hclsyntax.OpEqual || operator == hclsyntax.OpNotEqual {
		r.comparisons = append(r.comparisons, comparison(n.children))
	}
	return n
}

// stepFor returns the step that a key stands for, or any where that is worked out.
func stepFor(key hclsyntax.Expression) model.Step {
	if template, isTemplate := key.(*hclsyntax.TemplateExpr); isTemplate && len(template.Parts) == 1 {
		if text, isText := textOf(template.Parts[0]); isText {
			return model.Step{Key: text.Val.AsString()}
		}
	}
	return anyItem
}

func stepsOf(traversal hcl.Traversal) (steps model.Path) {
	for _, traverser := range traversal {
		step := anyItem
		switch t := traverser.(type) {
		case hcl.TraverseRoot:
			step = model.Step{Key: t.Name}
		case hcl.TraverseAttr:
			step = model.Step{Key: t.Name}
		case hcl.TraverseIndex:
			if t.Key.Type() == cty.String {
				step = model.Step{Key: t.Key.AsString()}
			} else if t.Key.Type() == cty.Number {
				index, _ := t.Key.AsBigFloat().Int64()
				step.Index = int(index)
			}
		}
		steps = append(steps, step)
	}
	return steps
}

func (r hclReader) reference(e *hclsyntax.ScopeTraversalExpr) *node {
	steps := stepsOf(e.Traversal)
	if bound := r.bound[steps[0].Key]; bound != nil {
		return selected(bound, steps[1:]...)
	}
	if len(steps) == 1 {
		// One word refers to nothing, so it is text that lacks its quotes.
		n := r.literal(model.String, steps[0].Key)
		n.span = spanOf(e.SrcRange)
		return n
	}
	return &node{kind: reference, item: r.itemAt(e.SrcRange.Start.Byte), text: steps[0].Key + "." + steps[1].Key, steps: steps[2:]}
}

// listOfAny returns a list whose items may stand at any position.
func listOfAny(items ...*node) *node {
	n := newNode(either, items...)
	n.hasAnyKey = true
	return newNode(list, n)
}

func (r hclReader) loop(e *hclsyntax.ForExpr) *node {
	collection := r.expression(e.CollExpr)
	inner := r.with(e.KeyVar, newNode(unrelated)).with(e.ValVar, selected(collection, anyItem))
	steering := inner.all(unrelated, e.KeyExpr, e.CondExpr)
	steering.children = append(steering.children, collection)
	result := listOfAny(inner.expression(e.ValExpr))
	if e.KeyExpr != nil {
		result.kind = object
	}
	return newNode(either, steering, result)
}

// steering lists, by function, the arguments that are no part of its result.
var steering = map[string][]int{
	"file": {0}, "filebase64": {0}, "templatefile": {0}, "fileexists": {0}, "filemd5": {0}, "filesha256": {0}, "filebase64sha256": {0},
	"keys": {0}, "length": {0}, "can": {0}, "contains": {0, 1}, "join": {0}, "split": {0}, "regex": {0}, "regexall": {0}, "indent": {0},
	"formatdate": {0}, "replace": {1}, "trim": {1}, "trimprefix": {1}, "trimsuffix": {1}, "substr": {1, 2}, "slice": {1, 2},
	"textencodebase64": {1}, "textdecodebase64": {1}, "bcrypt": {1}, "element": {1}, "lookup": {1}, "zipmap": {0},
}

var formatVerb = lazy.Regexp(`%[-+ #0-9.\[\]]*[a-zA-Z%]`)

func (r hclReader) function(e *hclsyntax.FunctionCallExpr) *node {
	n := r.all(computed, e.Args...)
	if (e.Name == "contains" || e.Name == "index") && len(e.Args) == 2 {
		r.comparisons = append(r.comparisons, comparison(n.children))
	}
	if e.Name == "format" && !e.ExpandFinal {
		if address := fromFormat(n.children); address != nil {
			return address
		}
	}
	for i, argument := range n.children {
		isBareFormat := i == 0 && strings.HasPrefix(e.Name, "format") && argument.kind == literal && isSeparator(formatVerb().ReplaceAllString(argument.text, ""))
		if isBareFormat || slices.Contains(steering[e.Name], i) {
			n.children[i] = newNode(unrelated, argument)
		} else if e.ExpandFinal && i == len(e.Args)-1 {
			n.children[i] = selected(argument, anyItem)
		}
	}
	if len(e.Args) == 0 {
		return n
	}
	switch e.Name {
	case sensitive:
		n.kind = marked
	case "merge", "try", "coalesce", "coalescelist", "tomap", "tolist", "nonsensitive", "ephemeralasnull":
		n.kind = either
	case "lookup", "element", "one":
		n.kind, n.children[0] = either, selected(n.children[0], stepFor(e.Args[min(1, len(e.Args)-1)]))
	case "concat", "toset", "values", "distinct", "compact", "reverse", "sort", "slice", "setunion":
		for i, argument := range n.children {
			n.children[i] = selected(argument, anyItem)
		}
		return listOfAny(n.children...)
	case "flatten":
		return listOfAny(selected(n.children[0], anyItem))
	}
	return n
}
