package tfcondition

import (
	"github.com/zclconf/go-cty/cty"

	"formwork/internal/expr"
	"formwork/internal/model"
)

const (
	atDeployment  expr.Gap = "it depends on a value that is known only at deployment"
	fromElsewhere expr.Gap = "it depends on another deployment's output"
)

// inputOf returns the value that the variable has in Terraform when the call gives it entered.
func inputOf(scope *model.Scope, evaluator *expr.Evaluator, v *variable, entered *model.Value) expr.Result {
	if v.unreadable {
		return expr.Unknown(expr.Gap("Formwork cannot read the declaration of var." + v.name))
	}
	entered = scope.Expand(entered)
	if !entered.IsSet() || entered.Is(model.Null) && !v.nullable {
		if v.fallback == nil {
			return expr.Unknown(expr.NotEntered)
		}
		return evaluator.Convert(*v.fallback, v.constraint)
	}
	t := translator{scope: scope, budget: evaluator.Budget}
	result := evaluator.Convert(t.value(entered, v.constraint.Type), v.constraint)
	result.Gap = result.Gap.Or(t.gap)
	return result
}

// translator gives a value as generated code would, with unknowns for the parts that are blank, wrong or deferred.
type translator struct {
	scope  *model.Scope
	budget *expr.Budget
	gap    expr.Gap
}

func (t *translator) unknown(gap expr.Gap, want cty.Type) cty.Value {
	t.gap = t.gap.Or(gap)
	return cty.UnknownVal(want.WithoutOptionalAttributesDeep())
}

func (t *translator) value(v *model.Value, want cty.Type) cty.Value {
	if !t.budget.Spend(1) {
		return cty.DynamicVal
	}
	isAny := want == cty.DynamicPseudoType
	switch v = t.scope.Expand(v); {
	case !v.IsSet():
		return t.unknown(expr.NotEntered, want)
	case v.IsOpaque():
		return t.unknown(atDeployment, want)
	case v.Is(model.Null):
		return cty.NullVal(cty.DynamicPseudoType)
	case v.IsScalar() && want == cty.String, v.Is(model.String) && isAny:
		return cty.StringVal(v.Text)
	case v.Is(model.Bool) && (isAny || want == cty.Bool):
		return cty.BoolVal(v.Text == "true")
	case v.Number() != nil && (isAny || want == cty.Number):
		return cty.MustParseNumberVal(v.Text)
	case v.Is(model.List) && (isAny || holdsItems(want, v.Len())):
		items := make([]cty.Value, v.Len())
		for i, item := range v.Items {
			items[i] = t.value(item, elementType(want, i))
		}
		return cty.TupleVal(items)
	case v.Is(model.Map) && want.IsObjectType():
		return t.object(v, want)
	case v.Is(model.Map) && (isAny || want.IsMapType()):
		return t.rows(v, want)
	}
	return t.unknown(expr.WrongType, want)
}

func holdsItems(t cty.Type, count int) bool {
	return t.IsListType() || t.IsSetType() || t.IsTupleType() && t.Length() == count
}

func elementType(of cty.Type, i int) cty.Type {
	switch {
	case of.IsTupleType():
		return of.TupleElementType(i)
	case of.IsCollectionType():
		return of.ElementType()
	}
	return cty.DynamicPseudoType
}

func (t *translator) object(v *model.Value, want cty.Type) cty.Value {
	fields := map[string]cty.Value{}
	for _, entry := range v.Entries {
		if want.HasAttribute(entry.Key) && entry.Value.IsSet() {
			fields[entry.Key] = t.value(entry.Value, want.AttributeType(entry.Key))
		}
	}
	t.budget.Spend(len(want.AttributeTypes()))
	for name, attributeType := range want.AttributeTypes() {
		if _, isSet := fields[name]; !isSet && !want.AttributeOptional(name) {
			fields[name] = t.unknown(expr.NotEntered, attributeType)
		}
	}
	return cty.ObjectVal(fields)
}

func (t *translator) rows(v *model.Value, want cty.Type) cty.Value {
	rows := map[string]cty.Value{}
	for _, entry := range v.Entries {
		key := cty.NormalizeString(entry.Key)
		switch _, isRepeated := rows[key]; {
		case key == "" && !entry.Value.IsSet():
			return t.unknown(expr.NotEntered, want)
		case isRepeated:
			return t.unknown(expr.WrongType, want)
		}
		rows[key] = t.value(entry.Value, elementType(want, 0))
	}
	return cty.ObjectVal(rows)
}
