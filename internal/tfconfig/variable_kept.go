package tfconfig

import (
	"strings"

	"formwork/internal/hclfile"
	"formwork/internal/model"
)

// These read the arguments of a `variable` block that a project keeps as source text.

// ConstraintOf returns a variable's `type`, where its model.Variable.Type cannot express that. Otherwise it returns "".
func ConstraintOf(v *model.Variable) string { return hclfile.KeptArgument(v.Kept, model.TypeKey) }

// TypeMayHoldDefaults reports whether a variable's type has an optional attribute, which may come with a default.
func TypeMayHoldDefaults(v *model.Variable) bool {
	return strings.Contains(ConstraintOf(v), "optional")
}

// RefusesNull reports whether a variable has `nullable = false`. Giving it null then gives it its default.
func RefusesNull(v *model.Variable) bool { return !keptFlag(v, "nullable", true) }

// IsEphemeral reports whether Terraform keeps a variable's value out of plans and state.
func IsEphemeral(v *model.Variable) bool { return keptFlag(v, "ephemeral", false) }

// keptFlag reads a boolean argument as loading the block does.
func keptFlag(v *model.Variable, name string, otherwise bool) bool {
	text := hclfile.KeptArgument(v.Kept, name)
	if text == "" {
		return otherwise
	}
	m, e, err := parseAlone(text)
	if err != nil {
		return otherwise // it is being typed, and the checks say what is wrong with it
	}
	isOn, _ := m.truthOf(e)
	return isOn
}
