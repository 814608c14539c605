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
	kept := &yaml.Node{Kind: yaml.MappingNode}
	err := eachEntry(key, mapping, func(name, declaration *yaml.Node) error {
		variable, understood := variableOf(name, declaration)
		if !understood {
			kept.Content = append(kept.Content, name, declaration)
			return nil
		}
		// The CLI takes the defaults of `config` as they are; only the runtime reads `configuration`.
		if key.Value == "configuration" {
			variable.Default.Walk(func(v *model.Value) { v.Text = unescaped(v.Text) })
		}
		r.mark(model.ItemPath(model.VariablesKey, len(r.project.Variables)), name)
		r.project.Variables = append(r.project.Variables, variable)
		return nil
	})
	if len(kept.Content) > 0 {
		start := *kept.Content[0]
		start.Value = "config"
		r.keep(nil, &r.project.Kept, &start, kept)
	}
	return err
}

// opaqueNames lists Pulumi's own `pulumi` unless a resource has that name, and the config entries that are kept as source.
func opaqueNames(root *yaml.Node) map[string]bool {
	names := map[string]bool{"pulumi": true}
	for section, mapping := range yamlnode.Pairs(root) {
		if section.Value == "resources" && yamlnode.Field(mapping, "pulumi") != nil {
			delete(names, "pulumi")
		}
		if section.Value != "config" && section.Value != "configuration" {
			continue
		}
		for name, declaration := range yamlnode.Pairs(mapping) {
			if _, understood := variableOf(name, declaration); !understood {
				names[name.Value] = true
			}
		}
	}
	return names
}

func variableOf(name, declaration *yaml.Node) (variable model.Variable, understood bool) {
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
			variable.Type = strings.ToLower(literal.Text)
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
	if variable.Type == "array" || itemType != "" && strings.HasPrefix(variable.Type, "list<") {
		variable.Type = "list<" + itemType + ">"
	}
	variable.Type = strings.NewReplacer("integer", "integer", "int", "integer").Replace(cmp.Or(variable.Type, typeOf(variable.Default)))
	return variable, slices.Contains(model.VariableTypes, variable.Type) && !strings.Contains(variable.Name, ":")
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
		return "list<" + typeOf(v.Child(model.Step{IsIndex: true})) + ">"
	}
	return ""
}
