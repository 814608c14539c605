package pulumiyaml

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"formwork/internal/model"
	"formwork/internal/yamlnode"
)

// providerSetting is an entry of configuration, such as `aws:region`, that is an input of a default provider.
type providerSetting struct {
	schema     *model.Schema
	input      string
	key, value *yaml.Node
}

// takeProviderSettings removes the providers' settings, such as `aws:region`, from the `config` section, and returns them.
// It leaves those of a provider whose settings the program itself reads, since these must stay configuration.
func takeProviderSettings(types Types, root *yaml.Node) ([]providerSetting, error) {
	config, wanted := yamlnode.Field(root, configKey), &model.Project{}
	if config == nil || config.Kind != yaml.MappingNode {
		return nil, nil
	}
	for key := range yamlnode.Pairs(config) {
		if name, _, found := strings.Cut(key.Value, ":"); found && !readsNamespace(root, name) {
			wanted.Resources = append(wanted.Resources, model.Resource{Type: model.PulumiProviderPrefix + name})
		}
	}
	if len(wanted.Resources) == 0 {
		return nil, nil
	}
	schemas, err := types.SchemasFor(wanted)
	var settings []providerSetting
	var others []*yaml.Node
	for key, value := range yamlnode.Pairs(config) {
		name, input, _ := strings.Cut(key.Value, ":")
		schema, given := schemas.ByType[model.PulumiProviderPrefix+name], value
		if value.Kind == yaml.MappingNode {
			if given = yamlnode.Field(value, model.ValueKey); len(value.Content) != 2 {
				given = nil
			}
		}
		if schema == nil || given == nil || schema.Property(input) == nil {
			others = append(others, key, value)
		} else {
			settings = append(settings, providerSetting{schema, input, key, given})
		}
	}
	config.Content = others
	return settings, err
}

// readsNamespace reports whether the program reads a package's configuration, as in `${aws:region}`.
// It is also true when the program declares a default provider for that package, since that provider ignores the configuration.
func readsNamespace(root *yaml.Node, name string) (reads bool) {
	for _, value := range entriesOf(root, valueSections...) {
		walk(value, func(node *yaml.Node) { reads = reads || strings.Contains(node.Value, "${"+name+":") })
		if declared := yamlnode.Field(value, "type"); declared != nil && declared.Value == model.PulumiProviderPrefix+name {
			reads = reads || yamlnode.Field(value, "defaultProvider") != nil
		}
	}
	return reads
}

// defaultProviders adds a resource for each provider that has settings.
func (r *reader) defaultProviders(settings []providerSetting) {
	for _, setting := range settings {
		i := slices.IndexFunc(r.project.Resources, func(other model.Resource) bool {
			return other.Type == setting.schema.Type && other.IsOn(model.StackConfig)
		})
		if i < 0 {
			i = r.reserveResource(setting.key).ItemIndex()
			r.project.Resources[i] = model.Resource{
				Name: r.freeName(setting.schema.Package.Name), Type: setting.schema.Type, Inputs: model.NewMap(),
				Options: model.NewMap(model.Entry{Key: model.StackConfig, Value: model.NewBool(true)}),
			}
		}
		v := settingValue(setting.schema.Property(setting.input).Type, setting.value)
		r.places.Value(v, yamlnode.Position(setting.key))
		inputs := r.project.Resources[i].Inputs
		inputs.Entries = append(inputs.Entries, model.Entry{Key: setting.input, Value: v})
	}
}

// settingValue reads a setting as its provider does. Configuration is all text to Pulumi, with JSON for the other types.
func settingValue(t *model.Type, node *yaml.Node) *model.Value {
	v := yamlnode.Literal(node)
	switch {
	case t.Kind == model.StringType && v.IsScalar():
		return model.NewString(v.Text)
	case v.Is(model.String) && !t.Contains(model.EnumType) && t.Kind != model.UnionType && !t.IsUntyped():
		if parsed, err := yamlnode.Parse([]byte(v.Text)); err == nil {
			return yamlnode.Literal(parsed)
		}
	}
	return v
}
