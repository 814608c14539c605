package terraform

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"formwork/internal/model"
)

const sensitiveKey = "sensitive"

var primitiveTypes = map[string]model.TypeKind{"string": model.StringType, "number": model.NumberType, "bool": model.BooleanType}

// variableType returns the variable's type in the project, or "" when it has none that fits.
func (r *reader) variableType(body *hclsyntax.Body) string {
	declared, initial := body.Attributes[model.TypeKey], body.Attributes[model.DefaultKey]
	hasDefault := initial != nil && !constant(initial.Expr).Is(model.Null)
	typeName := string(model.StringType)
	switch {
	case declared != nil && hcl.ExprAsKeyword(declared.Expr) != "any":
		typeName = constraint(declared.Expr)
	case hasDefault:
		typeName = typeOfLiteral(r.expression(anywhere, initial.Expr))
	}
	if hasDefault && typeName != "" && typeOfLiteral(r.defaultOf(typeName, initial.Expr)) != typeName {
		if items, isTuple := itemsOf(initial.Expr); !isTuple || len(items) > 0 {
			return ""
		}
	}
	return typeName
}

func constraint(e hclsyntax.Expression) string {
	if element := callOf(e, "list", 1); element != nil {
		return listOf(string(primitiveTypes[hcl.ExprAsKeyword(element[0])]))
	}
	return string(primitiveTypes[hcl.ExprAsKeyword(e)])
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

func (r *reader) defaultOf(typeName string, e hclsyntax.Expression) *model.Value {
	return r.expression(anywhere.with((&model.Variable{Type: typeName}).ValueType()), e)
}

func (r *reader) variable(d *declaration, variable *model.Variable) {
	variable.Type = r.variableType(d.block.Body)
	isTyped := false
	for _, m := range membersOf(d.block.Body) {
		switch written := constant(m.value); {
		case m.name == model.TypeKey && m.blocks == nil:
			isTyped = isTyped || constraint(m.value) != ""
		case m.name == model.DefaultKey && m.blocks == nil && !written.Is(model.Null):
			variable.Default, isTyped = r.defaultOf(variable.Type, m.value), true
			r.places.Value(variable.Default, r.files.position(m.start))
		case m.name == model.DescriptionKey && written.Is(model.String):
			variable.Description = written.Text
		case m.name == sensitiveKey && written.Is(model.Bool):
			variable.Secret = written.Text == "true"
		default:
			r.keepMember(d.item, "", m)
		}
	}
	// Forms take it for text, and Terraform still takes anything.
	if !isTyped {
		variable.Kept = append(variable.Kept, model.Entry{Key: model.TypeKey, Value: &model.Value{Kind: model.Source, Language: model.HCLSource, Text: "type = any"}})
	}
}

func (r *reader) output(d *declaration, output *model.NamedValue) {
	for _, m := range membersOf(d.block.Body) {
		switch {
		case m.name == model.ValueKey && m.blocks == nil:
			output.Value = r.value(anywhere, m.start, m.value)
		case m.name != sensitiveKey || !constant(m.value).Is(model.Bool):
			r.keepMember(d.item, "", m)
		}
	}
}

// markSensitiveOutputs makes each of them secret, unless what it holds already does.
func (r *reader) markSensitiveOutputs() {
	scope := model.NewScope(r.project, r.schemas)
	for _, d := range r.held {
		if d.item[0].Key != model.OutputsKey || textIn(d.block.Body, sensitiveKey) != "true" {
			continue
		}
		output := &r.project.Outputs[d.item[1].Index]
		switch v := scope.ExpandAll(output.Value); {
		case isSecret(scope, v):
		case scope.IsText(v):
			output.Value = model.NewCall(model.Secret, output.Value)
		default:
			r.keep(d.item, sensitiveKey, d.block.Body.Attributes[sensitiveKey].Range())
		}
	}
}

func isSecret(scope *model.Scope, v *model.Value) (found bool) {
	v.Walk(func(inner *model.Value) {
		if inner.Is(model.Reference) {
			target, _ := scope.Resolve(inner.Target)
			found = found || target != nil && target.Secret
		}
		found = found || inner.Is(model.Call) && inner.Text == model.Secret
	})
	return found
}
