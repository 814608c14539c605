package translate

import (
	"math"
	"slices"
	"strconv"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"formwork/internal/codegen/term"
	"formwork/internal/hclfile"
	"formwork/internal/mapping"
	"formwork/internal/model"
)

// entered translates a value as the project holds it: a literal, a reference, a call or source text.
func (t *Translator) entered(v *model.Value) Value {
	if !v.IsSet() {
		return t.refuse("A value is missing here.")
	}
	switch v.Kind {
	case model.List, model.Map:
		return t.enteredCollection(v)
	case model.Reference:
		return t.reference(v.Target)
	case model.Template:
		parts := make([]Value, len(v.Items))
		for i, part := range v.Items {
			parts[i] = t.entered(part)
		}
		return t.concatenated(parts...)
	case model.Call:
		return t.enteredCall(v)
	case model.Source:
		return t.source(v)
	case model.Unset, model.Null, model.Bool, model.Number, model.String:
	}
	return t.literal(v)
}

func (t *Translator) enteredCollection(v *model.Value) Value {
	var items []item
	for _, inner := range v.Items {
		if inner.IsSet() {
			items = append(items, item{value: t.entered(inner)})
		}
	}
	if v.Kind == model.List {
		return t.bounded(t.written(listKind, items))
	}
	for _, entry := range v.Entries {
		if entry.Value.IsSet() {
			items = withEntry(items, item{entry.Key, t.entered(entry.Value)})
		}
	}
	return t.bounded(t.written(mapKind, items))
}

// withEntry adds an entry, which replaces one with the same key.
func withEntry(items []item, entry item) []item {
	if i := slices.IndexFunc(items, func(other item) bool { return other.key == entry.key }); i >= 0 {
		items[i] = entry
		return items
	}
	return append(items, entry)
}

func (t *Translator) enteredCall(v *model.Value) Value {
	if v.IsAssetCall() {
		return t.refuse("An expression cannot use an asset or an archive.")
	} else if text, isKnown := t.scope.AboutResource(v); isKnown {
		return t.text(text)
	} else if v.Text == model.Unsecret {
		return t.nonsensitive(func() Value { return t.entered(v.Items[0]) })
	}
	arguments := make([]Value, len(v.Items))
	for i := range v.Items {
		arguments[i] = t.entered(v.Argument(i))
	}
	if v.Text == model.Select {
		return t.index(arguments[1], arguments[0])
	} else if model.TakesFile(v.Text) && v.Text != model.ReadWorkingFile && t.folder != "." {
		arguments[0] = t.concatenated(t.modulePath(), t.text("/"), arguments[0])
	}
	return t.call(model.FunctionNamed(v.Text).Terraform, arguments...)
}

func (t *Translator) source(v *model.Value) Value {
	if inner := mapping.Unwrapped(v); inner != v {
		return t.entered(inner)
	} else if !v.IsHCL() {
		return t.refuse("Formwork can only write this back as %s. Translate it by hand.", v.Language)
	}
	parsed := t.code.Parse(v.Text).Expression
	if parsed == nil {
		return t.refuse("Formwork cannot read this as one expression, or as blocks that Pulumi has a place for.")
	}
	if t.root == nil {
		t.root = bare(parsed)
	}
	return t.expression(parsed)
}

// bare takes off the parentheses and the `"${…}"` around an expression.
func bare(e hclsyntax.Expression) hclsyntax.Expression {
	switch e := e.(type) {
	case *hclsyntax.ParenthesesExpr:
		return bare(e.Expression)
	case *hclsyntax.TemplateWrapExpr:
		return bare(e.Wrapped)
	}
	return e
}

func (t *Translator) expression(e hclsyntax.Expression) Value {
	if t.Failed() {
		return t.refuse("")
	}
	outer := t.at
	t.at = e.Range().Ptr()
	defer func() { t.at = outer }()
	return t.bounded(t.construct(bare(e)))
}

func (t *Translator) construct(e hclsyntax.Expression) Value {
	switch e := e.(type) {
	case *hclsyntax.LiteralValueExpr:
		return t.primitive(e.Val)
	case *hclsyntax.TemplateExpr:
		return t.concatenated(t.expressions(e.Parts)...)
	case *hclsyntax.TemplateJoinExpr:
		return t.call("join", t.text(""), t.expression(e.Tuple))
	case *hclsyntax.TupleConsExpr:
		return t.tuple(t.expressions(e.Exprs)...)
	case *hclsyntax.ObjectConsExpr:
		return t.object(e)
	case *hclsyntax.ObjectConsKeyExpr:
		if word := hcl.ExprAsKeyword(e.Wrapped); word != "" && !e.ForceNonLiteral {
			return t.text(word)
		}
		return t.expression(e.Wrapped)
	case *hclsyntax.ScopeTraversalExpr:
		return t.traversal(e.Traversal)
	case *hclsyntax.RelativeTraversalExpr:
		return t.steps(t.expression(e.Source), e.Traversal)
	case *hclsyntax.IndexExpr:
		return t.index(t.expression(e.Collection), t.expression(e.Key))
	case *hclsyntax.SplatExpr:
		return t.splat(e)
	case *hclsyntax.AnonSymbolExpr:
		return t.names.find(splatItem).value()
	case *hclsyntax.ForExpr:
		return t.loop(e)
	case *hclsyntax.ConditionalExpr:
		return t.conditional(e)
	case *hclsyntax.BinaryOpExpr:
		return t.binary(e)
	case *hclsyntax.UnaryOpExpr:
		return t.unary(e)
	case *hclsyntax.FunctionCallExpr:
		return t.functionCall(e)
	}
	return t.refuse("Formwork cannot translate this kind of expression.")
}

func (t *Translator) expressions(all []hclsyntax.Expression) []Value {
	values := make([]Value, len(all))
	for i, e := range all {
		values[i] = t.expression(e)
	}
	return values
}

func (t *Translator) primitive(v cty.Value) Value {
	if v.IsNull() {
		return t.literal(model.NewNull())
	} else if written := hclfile.Primitive(v); written != nil {
		return t.literal(written)
	}
	return t.refuse("This number is too large for a program, which holds numbers as doubles.")
}

// maxInteger leaves room to add two integers in 32 bits.
const maxInteger = 1<<30 - 1

func (t *Translator) literal(v *model.Value) Value {
	switch {
	case v.Is(model.String):
		return t.text(v.Text)
	case v.Is(model.Bool):
		return Value{term: term.NewBool(v.Text == "true"), shape: booleanShape}
	case !v.Is(model.Number):
		return Value{term: &term.Null{Typed: term.Typed{Is: term.Dynamic}}, shape: nullShape}
	}
	number := v.Number()
	if _, survives := model.AsDouble(v.Text); number == nil || !survives {
		return t.refuse("A program holds numbers as doubles, which do not keep all the digits of this one. Make it text.")
	}
	double, _ := number.Float64()
	if number.IsInt() && math.Abs(double) <= maxInteger {
		return Value{term: term.NewInteger(int(double)), shape: integerShape}
	}
	shape := numberShape.with(func(s *Shape) { s.isWhole = number.IsInt() })
	notation := byte('f')
	if size := math.Abs(double); size >= 1e21 || size < 1e-7 {
		notation = 'g'
	}
	return Value{term: &term.Numeral{Typed: term.Typed{Is: term.Number}, Text: strconv.FormatFloat(double, notation, -1, 64)}, shape: shape}
}

func (t *Translator) text(text string) Value {
	return Value{term: term.NewString(text), shape: textShape}
}

func (t *Translator) tuple(values ...Value) Value {
	items := make([]item, len(values))
	for i, v := range values {
		items[i].value = v
	}
	return t.written(listKind, items)
}

func (t *Translator) object(e *hclsyntax.ObjectConsExpr) Value {
	keys, values, element := make([]term.Term, len(e.Items)), make([]Value, len(e.Items)), nothingShape
	var items []item
	isPlain := true
	for i, entry := range e.Items {
		keys[i], values[i] = t.convert(t.expression(entry.KeyExpr), textShape).term, t.expression(entry.ValueExpr)
		element = join(element, values[i].shape)
		if key, isLiteral := keys[i].(*term.String); isLiteral {
			items = withEntry(items, item{key.Text, values[i]})
		} else {
			isPlain = false
		}
	}
	if isPlain {
		return t.written(mapKind, items)
	}
	shape := mapOf(element).withForm(structuralForm)
	result := &term.Map{Typed: term.Typed{Is: shape.natural()}}
	for i, key := range keys {
		if !slices.ContainsFunc(keys[i+1:], func(other term.Term) bool { return isSamePlace(key, other) }) {
			result.Entries = append(result.Entries, term.Entry{Key: key, Value: t.convert(values[i], element).term})
		}
	}
	return Value{term: result, shape: shape}
}

// concatenated returns the values as one text.
func (t *Translator) concatenated(values ...Value) Value {
	var parts []term.Term
	add := func(part term.Term) {
		text, isText := part.(*term.String)
		if last := len(parts) - 1; isText && last >= 0 {
			if before, followsText := parts[last].(*term.String); followsText {
				parts[last] = term.NewString(before.Text + text.Text)
				return
			}
		}
		if !isText || text.Text != "" {
			parts = append(parts, part)
		}
	}
	for _, v := range values {
		part := t.convert(v, textShape).term
		if inner, isTemplate := part.(*term.Template); isTemplate {
			for _, innerPart := range inner.Parts {
				add(innerPart)
			}
		} else {
			add(part)
		}
	}
	switch len(parts) {
	case 0:
		return t.text("")
	case 1:
		return Value{term: parts[0], shape: textShape}
	}
	return Value{term: &term.Template{Typed: term.Typed{Is: term.Text}, Parts: parts}, shape: textShape}
}
