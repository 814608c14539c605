package mapping

import (
	"slices"
	"strings"

	"formwork/internal/hclfile"
	"formwork/internal/model"
)

// noteSlot remembers the type of a place that a variable fills as a whole.
func (t *Translation) noteSlot(slot *model.Type, v *model.Value) {
	if !v.Is(model.Reference) || len(v.Target) != 1 {
		return
	}
	if item := t.original.ItemOf(v.Target); item.InVariable() {
		t.slots[item.String()] = append(t.slots[item.String()], slot)
	}
}

// retypeVariables gives each variable the type of the inputs that it fills. Terraform converts a value
// on its way to the provider, and Pulumi's SDKs take only their own type.
func (t *Translation) retypeVariables(project *model.Project) {
	project.Variables = slices.Clone(project.Variables)
	for _, item := range project.Items(model.VariablesKey) {
		variable := project.VariableAt(item)
		own := variable.ValueType()
		// In JSON and in an output, text has to stay text.
		if own.Innermost().Kind == model.StringType && slices.ContainsFunc(t.slots[item.String()], (*model.Type).IsUntyped) {
			continue
		}
		for _, slot := range t.slots[item.String()] {
			wanted := slot.Innermost()
			if (&model.Referent{Type: own}).Fit(slot) != nil || !wanted.IsPrimitive() || (own.Element == nil) != (slot.Element == nil) {
				continue
			}
			// An expression may use a list whole, and would then find items of another type.
			if t.computes && own.Element != nil && (own.Element.Kind != model.NumberType || wanted.Kind != model.IntegerType) && t.isAllTerraform {
				continue
			}
			fallback, fallbackFits := asKind(wanted.Kind, variable.Default)
			value, valueFits := asKind(wanted.Kind, variable.Value)
			if fallbackFits && valueFits {
				variable.Type = strings.Replace(variable.Type, string(own.Innermost().Kind), string(wanted.Kind), 1)
				variable.Default, variable.Value, own = fallback, value, variable.ValueType()
			}
		}
	}
}

// asKind converts the literals in v to a kind. It reports whether each of them still gives the same text, which other uses may rely on.
func asKind(kind model.TypeKind, v *model.Value) (_ *model.Value, fits bool) {
	fits = true
	v = v.Replaced(func(literal *model.Value) *model.Value {
		if !literal.IsScalar() {
			return literal
		}
		result := converted(kind, literal)
		isOfKind := (&model.Schema{}).Member(&model.Type{Kind: kind}, result) != nil && (kind != model.IntegerType || result.IsInteger())
		if result == nil || !isOfKind || hclfile.Convert(model.StringType, result).Text != hclfile.Convert(model.StringType, literal).Text {
			fits = false
			return literal
		}
		return result
	})
	return v, fits
}
