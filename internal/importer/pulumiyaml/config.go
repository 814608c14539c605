package pulumiyaml

import (
	"cmp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"formwork/internal/model"
	"formwork/internal/yamlnode"
)

// config makes a variable of each entry that can be one, and keeps the rest, such as providers' settings.
func (r *reader) config(key, mapping *yaml.Node) error {
	kept, overridden := &yaml.Node{Kind: yaml.MappingNode}, map[string]bool{}
	if key.Value == configurationKey {
		for name := range entriesOf(r.root, configKey) {
			overridden[name.Value] = true
		}
	}
	err := eachEntry(key, mapping, func(name, declaration *yaml.Node) error {
		switch variable, understood := variableOf(r.root, key.Value, name, declaration); {
		case overridden[name.Value]:
			r.reportAt(name, model.Warningf(nil, "Pulumi reads the %q under %q instead of this one, so it is left out.", name.Value, configKey))
		case understood:
			r.mark(model.ItemPath(model.VariablesKey, len(r.project.Variables)), name)
			variable.Comment = r.keepComment(name)
			r.project.Variables = append(r.project.Variables, variable)
		default:
			kept.Content = append(kept.Content, name, declaration)
		}
		return nil
	})
	if len(kept.Content) > 0 {
		start := *kept.Content[0]
		start.Value = key.Value
		r.keep(nil, &r.project.Kept, &start, kept)
		r.keptConfig.Content = append(r.keptConfig.Content, kept.Content...)
	}
	return err
}

// typeAliases holds the runtime's second names for types.
var typeAliases = map[string]string{"int": "integer", "bool": "boolean", "list<int>": "list<integer>", "list<bool>": "list<boolean>"}

// isWholeInputs reports whether some resource has `properties: ${name}`.
func isWholeInputs(root *yaml.Node, name string) bool {
	for _, resource := range entriesOf(root, "resources") {
		if properties := yamlnode.Field(resource, "properties"); properties != nil && properties.Value == "${"+name+"}" {
			return true
		}
	}
	return false
}

func variableOf(root *yaml.Node, section string, name, declaration *yaml.Node) (variable model.Variable, understood bool) {
	// With no type it would be taken for text.
	if declaration.Kind == yaml.MappingNode && len(declaration.Content) == 0 && isWholeInputs(root, name.Value) {
		return variable, false
	}
	variable.Name = name.Value
	itemType := ""
	if declaration.Kind != yaml.MappingNode {
		variable.Default = yamlnode.Literal(declaration)
	}
	for key, value := range yamlnode.Pairs(declaration) {
		switch literal := yamlnode.Literal(value); {
		case key.Value == "default", key.Value == "value" && variable.Default == nil:
			variable.Default = literal
		case key.Value == "type" && literal.Is(model.String):
			variable.Type = strings.ReplaceAll(strings.ToLower(literal.Text), " ", "")
		case key.Value == "items" && literal.Len() == 1 && literal.Field("type").Is(model.String):
			itemType = literal.Field("type").Text
		case key.Value == "description" && literal.IsScalar():
			variable.Description = value.Value
		case key.Value == "secret" && literal.Is(model.Bool):
			variable.Secret = literal.Text == "true"
		default:
			return variable, false
		}
	}
	if variable.Default.Is(model.Null) {
		variable.Default = nil
	}
	applyItemType(&variable, itemType)
	// The CLI takes the defaults of `config` as they are, and the runtime works out those of `configuration`.
	if section == configurationKey && !unescapeAll(variable.Default) {
		return variable, false
	}
	variable.Type = cmp.Or(typeAliases[variable.Type], variable.Type, typeOf(variable.Default))
	return variable, slices.Contains(model.VariableTypes, variable.Type) && !strings.Contains(variable.Name, ":")
}

func applyItemType(variable *model.Variable, itemType string) {
	// This is how generated code declares a variable that may stay unset.
	if variable.Type == "object" && itemType != "" && variable.Default.Len() == 1 && variable.Default.Field(model.ValueKey).Is(model.Null) {
		variable.Type, variable.Default, itemType = itemType, model.NewNull(), ""
	}
	if variable.Type == "array" || itemType != "" && strings.HasPrefix(variable.Type, "list<") {
		variable.Type = "list<" + itemType + ">"
	}
}

// unescapeAll reads `$$` as one dollar sign in each text of v. It reports false if v holds a reference or may hold a call.
func unescapeAll(v *model.Value) bool {
	isLiteral := true
	v.Walk(func(inner *model.Value) {
		parsed, err := model.ParseInterpolated(inner.Text)
		isLiteral = isLiteral && !inner.Is(model.Map) && (err != nil || parsed.Is(model.String))
		inner.Text = unescaped(inner.Text)
	})
	return isLiteral
}

// typeOf returns the type that a default implies.
func typeOf(v *model.Value) string {
	switch {
	case v.Is(model.Unset, model.String):
		return string(model.StringType)
	case v.Is(model.Bool):
		return string(model.BooleanType)
	case v.IsInteger():
		return string(model.IntegerType)
	case v.Is(model.Number):
		return string(model.NumberType)
	case v.Is(model.List) && slices.ContainsFunc(v.Items, func(item *model.Value) bool { return item.Is(model.Number) }):
		return "list<number>"
	case v.Is(model.List):
		return "list<" + typeOf(v.Nth(0)) + ">"
	}
	return ""
}
