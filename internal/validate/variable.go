package validate

import (
	"slices"
	"strings"

	"formwork/internal/model"
	"formwork/internal/tfconfig"
)

func (c *checker) variable(item model.Path, variable *model.Variable) {
	c.validations(variable.Validations, item.Key(model.ValidationsKey))
	if variable.IsBuiltIn() {
		c.builtIn(item, variable)
		return
	}
	if variable.Type != model.OtherType && !slices.Contains(model.VariableTypes, variable.Type) {
		types := slices.Concat(model.VariableTypes, model.BuiltInTypes, []string{model.OtherType})
		c.report(model.Errorf(item.Key(model.TypeKey), "The type must be one of %s.", strings.Join(types, ", ")))
		return
	}
	schema, t, err := tfconfig.FormOf(variable)
	if err != nil {
		c.report(model.Errorf(item.Key(model.KeptKey).Key(model.TypeKey), "%s", err.Message))
	}
	c.schema = schema
	if v := variable.Default; isConstant(variable, v) {
		c.constant(t, v, model.ValuePath(item))
	} else {
		c.report(model.Errorf(model.ValuePath(item), "A default must be a plain value, with no references and no null inside it."))
	}
	if v := variable.Value; isConstant(variable, v) || v.Is(model.Source) {
		c.constant(t, v, item.Key(model.ValueKey))
	} else {
		c.report(model.Errorf(item.Key(model.ValueKey), "This is given before anything is deployed, so it must be a plain value, with no references."))
	}
}

func (c *checker) constant(t *model.Type, v *model.Value, path model.Path) {
	if !v.Is(model.Unset, model.Null) {
		c.value(t, v, path)
	}
}

// isConstant reports whether a variable can have the value.
// Only a variable of OtherType can hold source text, or null inside a collection.
func isConstant(variable *model.Variable, v *model.Value) bool {
	if variable.Type == model.OtherType {
		return len(v.References()) == 0
	}
	return v.Is(model.Null) || isLiteral(v)
}

func isLiteral(v *model.Value) bool {
	return !v.Contains(func(inner *model.Value) bool { return inner.Is(model.Null) || isComputed(inner) })
}

func isComputed(v *model.Value) bool { return v.IsOpaque() || v.Is(model.Call) }

func (c *checker) builtIn(item model.Path, variable *model.Variable) {
	for _, key := range []string{model.DefaultKey, model.ValueKey} {
		if _, value := c.scope.Project.Item(item.Key(key)); (*value).IsSet() {
			c.report(model.Errorf(item.Key(key), "The deployment knows %s by itself, so this is never used.", variable.Type).WithFix("Remove it", nil))
		}
	}
	if variable.Secret {
		c.report(model.Errorf(item.Key(model.SecretKey), "%s cannot be a secret.", variable.Type).WithFix("Make it plain", model.NewBool(false)))
	}
}

func (c *checker) validations(all *model.Value, path model.Path) {
	for i := range all.Len() {
		c.object(model.Validation, all.Items[i].OrEmpty(), path.Index(i))
	}
}
