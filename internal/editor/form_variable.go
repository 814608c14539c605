package editor

import (
	"cmp"
	"slices"

	"formwork/internal/model"
	"formwork/internal/tfconfig"
)

// otherTypes are the usual ones among Terraform's further types. Each can then be edited as text.
var otherTypes = []string{
	"map(string)", "map(number)", "set(string)", "object({ name = string })", "list(object({ name = string }))", "map(object({ name = string }))", "any",
}

func (b settingRows) variableSettings(name *Field) []*Field {
	item, variable := b.selected, b.project.VariableAt(b.selected)
	names, current, help := slices.Concat(model.VariableTypes, model.BuiltInTypes), variable.Type, ""
	if own := b.project.Own; own == nil || own.Language == model.HCLSource {
		names = slices.Insert(names, len(model.VariableTypes), otherTypes...)
	}
	if variable.Type == model.OtherType {
		if current = cmp.Or(tfconfig.ConstraintOf(variable), "any"); !slices.Contains(names, current) {
			current, names = model.OtherType, append(names, model.OtherType)
		}
	} else if variable.TakesAnything() {
		help = "In Terraform it takes any value, until you choose another type here."
	}
	var types []*model.Value
	for _, typeName := range names {
		types = append(types, model.NewString(typeName))
	}
	fields := []*Field{name, b.choiceSetting(item.Key(model.TypeKey), SelectControl, types, model.NewString(current), help)}
	if variable.Type == model.OtherType && !variable.Untyped {
		fields = append(fields, b.constraint(variable))
	}
	return append(fields,
		b.choiceSetting(item.Key(model.SecretKey), BooleanControl, booleans, model.NewBool(variable.Secret), "A secret is stored encrypted or marked sensitive, and stays out of the code."),
		b.textSetting(item.Key(model.DescriptionKey), "Description", ""),
	)
}

func (b settingRows) constraint(variable *model.Variable) *Field {
	f := b.newSetting(b.selected.Key(model.KeptKey).Key(model.TypeKey), "Type in full", "The fields below follow it. optional(number, 1) is an attribute with a default.")
	f.Control, f.formula, f.value, f.Text, f.IsSet = ExpressionControl, typeConstraint, b.valueAt(f.path), tfconfig.ConstraintOf(variable), true
	b.showDraft(f)
	f.Suggestions = nil
	return f
}

var validations = &model.Property{
	Name: model.ValidationsKey, Type: &model.Type{Kind: model.ListType, Element: &model.Type{Kind: model.ObjectType, Token: model.Validation.Token}},
	Description: "Conditions that Terraform holds the value to.",
}

// validations returns the section with the selected variable's, or nil.
func (b *builder) validations() *Field {
	if !b.selected.InVariable() {
		return nil
	}
	variable := b.project.VariableAt(b.selected)
	if own := b.project.Own; variable.Validations.Len() == 0 && (variable.IsBuiltIn() || own != nil && own.Language != model.HCLSource) {
		return nil
	}
	return b.field(fieldContext{path: b.selected.Key(model.ValidationsKey), property: validations, value: variable.Validations})
}
