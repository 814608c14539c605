package terraform

import (
	"slices"
	"strings"

	"formwork/internal/hclfile"
	"formwork/internal/model"
	"formwork/internal/tfconfig"
)

const sensitiveKey = "sensitive"

// variableType returns the variable's type in the project.
func variableType(v *tfconfig.Variable) string {
	hasDefault := v.Default != nil && !v.Default.Is(model.Null)
	typeName := string(model.StringType)
	switch {
	case isTyped(v):
		typeName = constraint(v.Type)
	case hasDefault:
		typeName = typeOfLiteral(v.Default)
	}
	isEmptyList := v.Default.Is(model.List) && v.Default.Len() == 0
	defaultFits := !hasDefault || typeOfLiteral(v.Default) == typeName || isEmptyList && strings.HasPrefix(typeName, "list")
	if typeName == "" || !defaultFits {
		return model.OtherType
	}
	return typeName
}

func isTyped(v *tfconfig.Variable) bool { return v.Type != nil && v.Type.Kind != model.AnyType }

func constraint(t *tfconfig.Type) string {
	if t.Kind == model.ListType && !t.IsSet && !t.IsTuple {
		return listOf(string(t.Element.Kind))
	}
	if slices.Contains(model.VariableTypes, string(t.Kind)) {
		return string(t.Kind)
	}
	return ""
}

func listOf(element string) string {
	if list := "list<" + element + ">"; slices.Contains(model.VariableTypes, list) {
		return list
	}
	return ""
}

func typeOfLiteral(v *model.Value) string {
	switch {
	case v.Is(model.String):
		return string(model.StringType)
	case v.Is(model.Number):
		return string(model.NumberType)
	case v.Is(model.Bool):
		return string(model.BooleanType)
	case v.Is(model.List) && v.Len() > 0 && !slices.ContainsFunc(v.Items, func(item *model.Value) bool { return item.Kind != v.Items[0].Kind }):
		return listOf(typeOfLiteral(v.Items[0]))
	}
	return ""
}

func (r *reader) variable(d *declaration, variable *model.Variable) {
	declared := d.variable
	variable.Type, variable.Description, variable.Secret = variableType(declared), declared.Description, declared.Sensitive
	variable.Comment = r.files.comment(d.block.Range())
	for _, m := range membersOf(d.block.Body) {
		switch written := hclfile.Scalar(m.value); {
		case m.name == model.TypeKey && m.blocks == nil && isTyped(declared) && variable.Type != model.OtherType:
		case m.name == model.DefaultKey && m.blocks == nil && declared.Default != nil:
			variable.Default = declared.Default
			r.places.Value(variable.Default, r.files.Position(m.start))
		case m.name == model.DescriptionKey && declared.Description != "", m.name == model.DescriptionKey && written.Is(model.String):
		case m.name == sensitiveKey && m.blocks == nil && written != nil:
		case m.name == "validation" && r.validations(variable, m):
		default:
			r.keepMember(d.item, "", m)
		}
	}
	variable.Untyped = d.block.Body.Attributes[model.TypeKey] == nil
}

// validations reads the blocks, unless one has more or less than a condition and a message.
func (r *reader) validations(variable *model.Variable, m member) bool {
	all := model.NewList()
	for _, block := range m.blocks {
		condition, message := block.Body.Attributes[model.ConditionKey], block.Body.Attributes[model.MessageKey]
		if condition == nil || message == nil || len(membersOf(block.Body)) != 2 || len(block.Labels) > 0 {
			return false
		}
		test, text := r.source(condition.Expr.Range()), hclfile.Scalar(message.Expr)
		if !text.Is(model.String) {
			text = r.source(message.Expr.Range())
		}
		validation := model.NewMap(model.Entry{Key: model.ConditionKey, Value: test}, model.Entry{Key: model.MessageKey, Value: text})
		r.places.Value(validation, r.files.Position(block.TypeRange))
		r.places.Value(test, r.files.Position(condition.NameRange))
		r.places.Value(text, r.files.Position(message.NameRange))
		all.Items = append(all.Items, validation)
	}
	if all.Len() > 0 {
		variable.Validations = all
	}
	return all.Len() > 0
}
