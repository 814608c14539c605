package pulumiyaml

import (
	"strings"

	"go.yaml.in/yaml/v3"

	"formwork/internal/link"
	"formwork/internal/model"
	"formwork/internal/yamlnode"
)

// builtIn is the runtime's own variable, as in `${pulumi.stack}`.
const builtIn = "pulumi"

// meaning says what a name in a reference leads to.
type meaning int

const (
	undeclared meaning = iota
	// configValue is configuration that the project holds as a variable, and keptValue one that stays source text.
	configValue
	keptValue
	// optionalValue is a variable whose default is null. Generated YAML declares that as an object, and reads it as `${name.value}`.
	optionalValue
	localValue
	// resourceValue is a resource or a lookup.
	resourceValue
)

func (m meaning) isConfig() bool { return m == configValue || m == keptValue || m == optionalValue }

// declaredNames says what each name in a reference leads to. If two things share a name, it holds the one that the project would find.
func declaredNames(root *yaml.Node) map[string]meaning {
	names := map[string]meaning{}
	declare := func(name *yaml.Node, m meaning) {
		if names[name.Value] == undeclared {
			names[name.Value] = m
		}
	}
	for _, section := range []string{configKey, configurationKey} {
		for name, declaration := range entriesOf(root, section) {
			if variable, understood := variableOf(root, section, name, declaration); understood && variable.Default.Is(model.Null) {
				declare(name, optionalValue)
			} else if understood {
				declare(name, configValue)
			}
			declare(name, keptValue)
		}
	}
	for name, value := range entriesOf(root, "variables") {
		if isLookup(value) {
			declare(name, resourceValue)
		}
		declare(name, localValue)
	}
	for name := range entriesOf(root, "resources") {
		declare(name, resourceValue)
	}
	return names
}

// isOpaque reports whether the runtime can read a name that the project has no item for. One with
// a namespace, such as `aws:region`, needs no declaration: it comes from the stack's configuration.
func (r *reader) isOpaque(name string) bool {
	return r.names[name] == keptValue || r.names[name] == undeclared && (name == builtIn || strings.Contains(name, ":"))
}

// dropOwnNamespace spells `demo:size` as `size` in the project demo, in declarations and in references.
// Both are one key to Pulumi, and only the short one survives a change of the project's name.
func dropOwnNamespace(root *yaml.Node) {
	project := yamlnode.Field(root, "name")
	if project == nil || project.Value == "" {
		return
	}
	prefix, names := project.Value+":", declaredNames(root)
	for key := range entriesOf(root, configKey, configurationKey) {
		short, isOwn := strings.CutPrefix(key.Value, prefix)
		if isOwn && short != "" && short != builtIn && !strings.Contains(short, ":") && !names[short].isConfig() {
			key.Value, key.Tag = short, "!!str"
		}
	}
	names = declaredNames(root)
	shorten := func(m model.Mention, spelling string) (model.Mention, string) {
		if path, err := model.ParsePath(spelling); err == nil && len(path) == 1 && names[path[0].Key] == undeclared {
			if short, isOwn := strings.CutPrefix(path[0].Key, prefix); isOwn && names[short].isConfig() {
				return m, strings.Replace(spelling, prefix, "", 1)
			}
		}
		return m, spelling
	}
	for _, value := range entriesOf(root, valueSections...) {
		walk(value, func(node *yaml.Node) {
			if strings.Contains(node.Value, prefix) {
				text := &model.Value{Text: node.Value, Mentions: link.Scan(model.YAMLSource, node.Value)}
				node.Value = text.Respelled(shorten).Text
			}
		})
	}
}

// refusedNames reports names that a project allows and Pulumi YAML does not: there, configuration, variables and resources
// cannot share a name. A clash between two of one kind is left to the validator.
func (r *reader) refusedNames() {
	type holder struct {
		section, typeName string
		line              int
	}
	first := map[string]holder{}
	for name := range yamlnode.Pairs(r.keptConfig) {
		first[name.Value] = holder{section: model.VariablesKey, line: name.Line}
	}
	for _, item := range r.project.Items(model.Referable...) {
		name, _ := r.project.Item(item)
		this := holder{section: item.Section(), line: r.places.Locate(item).Line}
		if this.section == model.ResourcesKey {
			this.typeName = r.project.ResourceAt(item).Type
		}
		switch other, taken := first[*name]; {
		case *name == builtIn:
			r.report(model.Errorf(item.Key(model.NameKey), "Pulumi YAML keeps the name %q for itself. Choose a different name.", builtIn))
		case !taken:
			first[*name] = this
		case other.section != this.section || other.typeName != this.typeName:
			r.report(model.Errorf(item.Key(model.NameKey),
				"Line %d also declares %q. In Pulumi YAML, configuration, variables and resources must all have different names.", other.line, *name))
		}
	}
}
