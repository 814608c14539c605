// Package pulumiyaml reads Pulumi YAML programs. What a project cannot hold is kept as source text.
package pulumiyaml

import (
	"bytes"
	"cmp"
	"strings"

	"go.yaml.in/yaml/v3"

	"formwork/internal/importer/places"
	"formwork/internal/model"
	"formwork/internal/yamlnode"
)

// Types finds schemas, which say what becomes of a reference to a whole resource.
type Types interface {
	SchemasFor(project *model.Project) (model.Schemas, error)
}

type reader struct {
	root        *yaml.Node
	project     *model.Project
	diagnostics []model.Diagnostic
	names       map[string]meaning
	// taken holds the names that a lookup cannot be given.
	taken map[string]bool
	// keptConfig holds the entries of configuration that stay source text.
	keptConfig *yaml.Node
	places     *places.Places
	// written holds the node that each value was read from, except for plain text.
	written map[*model.Value]*yaml.Node
	// saved holds the nodes whose comments the project has.
	saved map[*yaml.Node]bool
}

// Read reads a program. Its errors are *model.SyntaxError, or those of types.
func Read(types Types, text []byte) (*model.Document, error) {
	root, err := yamlnode.Parse(text)
	if err != nil {
		return nil, err
	}
	project := &model.Project{}
	r := &reader{
		root: root, project: project, keptConfig: &yaml.Node{Kind: yaml.MappingNode}, places: places.New(project, yamlnode.Position(root)),
		written: map[*model.Value]*yaml.Node{}, saved: map[*yaml.Node]bool{},
	}
	r.places.Expect(bytes.Count(text, []byte("\n")))
	if !isProgram(root) {
		return nil, yamlnode.Errorf(root, `This is not a Pulumi YAML program, Terraform code or a Formwork project: it has no "resources" section and no blocks.`)
	}
	r.spellKeys(root)
	settings, err := takeProviderSettings(types, root)
	if err != nil {
		return nil, err
	}
	dropOwnNamespace(root)
	r.names, r.taken = declaredNames(root), takenNames(root)
	for key, value := range yamlnode.Pairs(root) {
		if err := r.section(key, value); err != nil {
			return nil, err
		}
	}
	r.defaultProviders(settings)
	r.refusedNames()
	if len(project.Locals) > 0 {
		if _, excess := project.Measure(); excess != nil {
			// The caller refuses this project, and settling would first expand its locals.
			return &model.Document{Project: project, Locate: r.places.Locate}, nil
		}
	}
	if err := r.settle(types); err != nil {
		return nil, err
	}
	return &model.Document{Project: r.project, Language: model.YAMLSource, Diagnostics: r.diagnostics, LostComments: r.lostComments(root), Locate: r.places.Locate}, nil
}

func isProgram(root *yaml.Node) bool {
	// A CloudFormation template has `Resources` and `Outputs` too.
	if yamlnode.Field(root, "AWSTemplateFormatVersion") != nil {
		return false
	}
	for key, value := range yamlnode.Pairs(root) {
		switch strings.ToLower(key.Value) {
		case "resources", "variables", "outputs", configKey, configurationKey:
			return true
		case "runtime":
			if runtimeName(value) == "yaml" {
				return true
			}
		}
	}
	// This is how Pulumi writes a program that has nothing in it.
	return root.Kind == yaml.MappingNode && len(root.Content) == 0
}

func runtimeName(node *yaml.Node) string {
	return cmp.Or(yamlnode.Field(node, "name"), node).Value
}

func (r *reader) section(key, value *yaml.Node) error {
	switch key.Value {
	case "name":
		return readText(key, value, &r.project.Name)
	case "description":
		return readText(key, value, &r.project.Description)
	case configKey, configurationKey:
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
	if hasOptions := len(value.Content) > 2; key.Value != "runtime" || runtimeName(value) != "yaml" || hasOptions {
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
	*into = append(*into, model.NamedValue{Name: name.Value, Comment: r.keepComment(name), Value: r.value(model.ValuePath(item), name, value)})
}

func (r *reader) resource(name, declaration *yaml.Node) error {
	item := r.reserveResource(name)
	resource := model.Resource{Name: name.Value, Comment: r.keepComment(name)}
	typeName := cmp.Or(yamlnode.Field(declaration, "type"), &yaml.Node{}).Value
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
			r.options(item, &resource, typeName, key, value)
		case key.Value == "defaultProvider" && model.IsProviderType(typeName) && yamlnode.Literal(value).Is(model.Bool):
			resource.Options = resource.Options.With(model.Path{}.Key(model.DefaultProvider), r.value(model.OptionsPath(item).Key(model.DefaultProvider), key, value))
		case key.Value == "get":
			r.existing(item, &resource, key, value)
		default:
			r.keep(item, &resource.Kept, key, value)
		}
		return nil
	})
	r.project.Resources[item.ItemIndex()] = resource
	return err
}

func (r *reader) keep(holder model.Path, kept *[]model.Entry, key, value *yaml.Node) {
	r.mark(holder.Key(model.KeptKey).Key(key.Value), key)
	*kept = append(*kept, model.Entry{Key: key.Value, Value: r.source(value)})
}

func (r *reader) report(diagnostic model.Diagnostic) {
	r.diagnostics = append(r.diagnostics, diagnostic)
}

// reportAt is for a place that the project has no path for.
func (r *reader) reportAt(node *yaml.Node, diagnostic model.Diagnostic) {
	at := yamlnode.Position(node)
	diagnostic.At = &at
	r.report(diagnostic)
}

func (r *reader) mark(path model.Path, node *yaml.Node) {
	r.places.Part(path, yamlnode.Position(node))
}
