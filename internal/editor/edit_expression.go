package editor

import (
	"strings"
	"unicode/utf16"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"formwork/internal/hclfile"
	"formwork/internal/link"
	"formwork/internal/model"
)

// expressionEdits store what is typed as Terraform code, including the count or for_each that repeats something.
type expressionEdits struct{ *Editor }

// complete replaces the name before the caret with a suggestion. For a function it inserts the name and the opening parenthesis.
func (e expressionEdits) complete(f *Field, suggestion string) {
	caret := min(e.memory[f.Path].caret, len(f.Text))
	before, after := strings.TrimSuffix(f.Text[:caret], nameBefore(f.Text[:caret])), f.Text[caret:]
	if name, _, isFunction := strings.Cut(suggestion, "("); isFunction {
		suggestion, after = name+"(", strings.TrimPrefix(after, "(")
	}
	before += suggestion
	e.typeExpression(f, before+after, len(before))
	e.effects.Focus, e.effects.Caret = ControlID(f.ID), len(utf16.Encode([]rune(strings.ReplaceAll(before, "\r\n", "\n"))))
}

// writeAsExpression turns a field's control into a box for an expression, which starts as what the field holds.
func (e expressionEdits) writeAsExpression(f *Field) {
	text := ""
	if f.IsSet {
		text = link.Spell(e.scope, f.value)
	}
	e.memory.update(f.path, func(m *fieldMemory) {
		m.asExpression, m.asTemplate, m.shown, m.draft, m.draftOf = true, false, true, text, f.value
	})
	e.effects.Focus = ControlID(f.ID)
}

// typeExpression stores a box's text, with the caret that many bytes into it.
func (e expressionEdits) typeExpression(f *Field, text string, caret int) {
	switch v := f.formula.read(e, f, text); {
	case f.formula != plainExpression:
		// The box for a count, a type or kept code must not vanish when it is emptied, so a blank value is stored too.
		e.put(f.path, v)
	case v == nil:
		e.clear(f)
	default:
		e.takeAsides(f.path, asideWithin(f.path))
		e.set(f, v)
	}
	e.memory.update(f.path, func(m *fieldMemory) {
		m.asExpression, m.draft, m.draftOf, m.caret, m.formula = true, text, e.valueAt(f.path), caret, f.formula
	})
	e.typingAt = f.Path
}

// readExpression returns the value to store for typed code.
// Code that is only a literal or a reference is stored as that, since every target can write those.
func (e expressionEdits) readExpression(f *Field, text string) *model.Value {
	if text = strings.TrimSpace(text); text == "" {
		return nil
	}
	parsed, err := hclfile.ExpressionIn(text)
	if err != nil {
		return model.NewExpression(text)
	}
	literal := hclfile.Scalar(parsed)
	if number := model.NewNumber(text); number.Number() != nil {
		literal = number
	}
	if literal.IsScalar() && e.schema().Member(f.slot, literal) != nil && link.Spell(e.scope, literal) == text && !isCondition(f.path) {
		return literal
	}
	if _, isName := parsed.(*hclsyntax.ScopeTraversalExpr); isName && f.CanRefer {
		if reference := e.plainReference(f, text); reference != nil {
			return reference
		}
	}
	// A bare line break or a comment at the end would cut short the argument or the list that this stands in.
	if _, _, err := hclfile.Parse("", []byte("a = "+text+"\n")); err != nil || endsInComment(text) {
		text = "(\n" + text + "\n)"
	}
	return model.NewExpression(text)
}

// plainReference returns a model.Reference that means exactly what the text means in this field, or nil if there is none.
func (e expressionEdits) plainReference(f *Field, text string) *model.Value {
	path, _ := model.ParsePath(text) // what is no path has no address
	address, steps := path.Address()
	item := e.scope.At(address)
	if steps == 0 || item == nil || item.InResource() && e.scope.ResourceAt(item).RepeatedBy() != "" {
		return nil
	}
	reference := model.NewReference(model.Path{e.scope.Handle(item)}.Join(path[steps:]))
	referent, _ := e.scope.Resolve(reference.Target)
	if referent == nil || link.Spell(e.scope, reference) != text || referent.Fit(f.slot) == nil {
		return nil
	}
	// A local's value is judged as if it were written here, with none of Terraform's conversions.
	if item.InLocal() && !f.slot.IsUntyped() {
		if behind := e.scope.Expand(reference); !behind.IsScalar() || e.schema().Member(f.slot, behind) == nil {
			return nil
		}
	}
	return reference
}
