// Package pulumiyaml reads Pulumi YAML programs. What a project cannot hold is kept as source text.
package pulumiyaml

import (
	"go.yaml.in/yaml/v3"

	"formwork/internal/importer/places"
	"formwork/internal/model"
	"formwork/internal/yamlnode"
)

type reader struct {
	project     *model.Project
	diagnostics []model.Diagnostic
	// opaque holds the names that references can use but the project has no item for.
	opaque map[string]bool
	// taken holds the names that a lookup cannot be given.
	taken  map[string]bool
	places *places.Places
	// saved holds the nodes whose comments the project has.
	saved map[*yaml.Node]bool
}

// Read reads a program. Its errors are *model.SyntaxError.
func Read(text []byte) (*model.Document, error) {
	root, err := yamlnode.Parse(text)
	if err != nil {
		return nil, err
	}
	if !isProgram(root) {
		return nil, yamlnode.Errorf(root, `This is not a Pulumi YAML program, Terraform code or a Formwork project: it has no "resources" section and no blocks.`)
	}
	project := &model.Project{}
	r := &reader{project: project, opaque: opaqueNames(root), taken: declaredNames(root), places: places.New(project, yamlnode.Position(root)), saved: map[*yaml.Node]bool{}}
	for key, value := range yamlnode.Pairs(root) {
		if err := r.section(key, value); err != nil {
			return nil, err
		}
	}
	return &model.Document{Project: r.project, Diagnostics: r.diagnostics, LostComments: r.lostComments(root), Locate: r.places.Locate}, nil
}

func isProgram(root *yaml.Node) bool {
	for key, value := range yamlnode.Pairs(root) {
		switch key.Value {
		case "resources", "variables", "outputs", "config", "configuration":
			return true
		case "runtime":
			if isYAMLRuntime(value) {
				return true
			}
		}
	}
	return false
}

func isYAMLRuntime(node *yaml.Node) bool {
	if name := yamlnode.Field(node, "name"); name != nil && len(node.Content) == 2 {
		node = name
	}
	return node.Value == "yaml"
}

func (r *reader) section(key, value *yaml.Node) error {
	switch key.Value {
	case "name":
		return readText(key, value, &r.project.Name)
	case "description":
		return readText(key, value, &r.project.Description)
	case "config", "configuration":
		return r.config(key, value)
	case "variables":
		return eachEntry(key, value, r.variable)
	case "outputs":
		return eachEntry(key, value, func(name, value *yaml.Node) error {
			r.namedValue(name, value, model.OutputsKey, &r.project.Outputs)
			return nil
		})
	case "resources":
		return eachEntry(key, value, r.resource)
	}
	if key.Value != "runtime" || !isYAMLRuntime(value) {
		r.keep(nil, &r.project.Kept, key, value)
	}
	return nil
}

func readText(key, value *yaml.Node, into *string) error {
	if value.Kind != yaml.ScalarNode {
		return yamlnode.Errorf(value, "%q must be text.", key.Value)
	}
	if *into != "" {
		return yamlnode.Errorf(key, "%q is given twice.", key.Value)
	}
	if !yamlnode.IsNull(value) {
		*into = unescaped(value.Value)
	}
	return nil
}

// unescaped reads `$$` as one dollar sign, in text that has no references.
func unescaped(text string) string {
	if v, err := model.ParseInterpolated(text); err == nil && v.Is(model.String) {
		return v.Text
	}
	return text
}

func eachEntry(key, mapping *yaml.Node, read func(key, value *yaml.Node) error) error {
	if mapping.Kind != yaml.MappingNode && !yamlnode.IsNull(mapping) {
		return yamlnode.Errorf(mapping, "%q must be a map, with one \"name: value\" on each line.", key.Value)
	}
	for key, value := range yamlnode.Pairs(mapping) {
		if err := read(key, value); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) namedValue(name, value *yaml.Node, section string, into *[]model.NamedValue) {
	item := model.ItemPath(section, len(*into))
	r.mark(item, name)
	*into = append(*into, model.NamedValue{Name: name.Value, Value: r.value(model.ValuePath(item), name, value)})
}

func (r *reader) resource(name, declaration *yaml.Node) error {
	item := r.reserveResource(name)
	resource := model.Resource{Name: name.Value, Comment: r.keepComment(name)}
	err := eachEntry(name, declaration, func(key, value *yaml.Node) error {
		switch {
		case key.Value == "type":
			r.mark(item.Key(model.TypeKey), key)
			return readText(key, value, &resource.Type)
		case key.Value == "name":
			r.mark(item.Key(model.LogicalNameKey), key)
			return readText(key, value, &resource.LogicalName)
		case key.Value == "properties" && resource.Inputs != nil:
			return yamlnode.Errorf(key, "%q is given twice.", key.Value)
		case key.Value == "properties" && (value.Kind == yaml.MappingNode || yamlnode.IsNull(value)):
			resource.Inputs = r.inputs(model.ValuePath(item), key, value)
		case key.Value == "options" && value.Kind == yaml.MappingNode:
			r.options(item, &resource, key, value)
		case key.Value == "get":
			r.existing(item, &resource, key, value)
		default:
			r.keep(item, &resource.Kept, key, value)
		}
		return nil
	})
	r.project.Resources[item[1].Index] = resource
	return err
}

func (r *reader) keep(holder model.Path, kept *[]model.Entry, key, value *yaml.Node) {
	r.mark(holder.Key(model.KeptKey).Key(key.Value), key)
	*kept = append(*kept, model.Entry{Key: key.Value, Value: r.source(value)})
}

func (r *reader) mark(path model.Path, node *yaml.Node) {
	r.places.Part(path, yamlnode.Position(node))
}
