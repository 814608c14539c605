package editor

import (
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"formwork/internal/hclfile"
	"formwork/internal/model"
)

// formula says how the text in a box for an expression becomes the value that is stored.
type formula string

const (
	plainExpression formula = ""
	// The ways to repeat are also the values of their choice.
	byCount        formula = "count"
	byItem         formula = "each"
	onlyWhen       formula = "when"
	blockOnlyWhen  formula = "block-when"
	typeConstraint formula = "type"
	keptCode       formula = "kept"
)

// conditionEnds holds the code that turns a condition into a count or a for_each, so that something exists once or not at all.
var conditionEnds = map[formula]string{onlyWhen: " ? 1 : 0", blockOnlyWhen: " ? [1] : []"}

func (kind formula) read(e expressionEdits, f *Field, text string) *model.Value {
	trimmed := strings.TrimSpace(text)
	switch {
	case kind == plainExpression:
		return e.readExpression(f, text)
	case kind == typeConstraint:
		return model.NewExpression(model.TypeKey + " = " + trimmed)
	case kind == keptCode:
		return model.NewExpression(trimmed)
	case trimmed == "":
		return &model.Value{}
	case conditionEnds[kind] == "":
		return e.readExpression(f, text)
	case isChoice(trimmed) || strings.Contains(trimmed, "\n") || endsInComment(trimmed):
		return model.NewExpression("(\n" + trimmed + "\n)" + conditionEnds[kind])
	}
	return model.NewExpression(trimmed + conditionEnds[kind])
}

// conditionIn returns the condition in a value such as `CONDITION ? 1 : 0`.
func (kind formula) conditionIn(v *model.Value) (condition string, has bool) {
	if !v.IsHCL() {
		return "", false
	}
	condition, has = strings.CutSuffix(v.Text, conditionEnds[kind])
	return condition, has && !isChoice(condition)
}

// isChoice reports whether text is itself `a ? b : c`. Such a condition needs parentheses before `? 1 : 0` is added.
func isChoice(text string) bool {
	parsed, _ := hclfile.ExpressionIn(text)
	_, is := parsed.(*hclsyntax.ConditionalExpr)
	return is
}
