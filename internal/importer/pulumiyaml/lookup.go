package pulumiyaml

import (
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"formwork/internal/model"
	"formwork/internal/naming"
	"formwork/internal/yamlnode"
)

// variable reads an entry of `variables`: a lookup where it calls a provider's function, and else a local.
func (r *reader) variable(name, value *yaml.Node) error {
	if isLookup(value) {
		call, _ := invocationOf(value)
		r.lookup(name.Value, name, call)
		return nil
	}
	r.namedValue(name, value, model.LocalsKey, &r.project.Locals)
	return nil
}

func isLookup(value *yaml.Node) bool {
	call, ok := invocationOf(value)
	return ok && call.result == ""
}

// unnamedLookup adds a lookup for a call inside a value, and returns the name that it made up.
func (r *reader) unnamedLookup(start *yaml.Node, call invocation) string {
	name := r.freeName(naming.Camel(strings.TrimPrefix(model.TokenName(call.function.Value), "get")))
	r.lookup(name, start, call)
	return name
}

// freeName makes up a name that nothing else has.
func (r *reader) freeName(stem string) string {
	name := stem
	for n := 2; r.taken[name]; n++ {
		name = stem + strconv.Itoa(n)
	}
	r.taken[name] = true
	return name
}

func (r *reader) lookup(name string, start *yaml.Node, call invocation) {
	item := r.reserveResource(start)
	r.mark(item.Key(model.TypeKey), call.function)
	lookup := model.Resource{Name: name, Type: call.function.Value, Comment: r.keepComment(start)}
	if call.arguments != nil && len(call.arguments.Content) > 0 {
		lookup.Inputs = r.inputs(model.ValuePath(item), call.arguments, call.arguments)
	}
	for key, value := range yamlnode.Pairs(&yaml.Node{Kind: yaml.MappingNode, Content: call.others}) {
		if key.Value == "options" && value.Kind == yaml.MappingNode {
			r.options(item, &lookup, lookup.Type, key, value)
		} else {
			r.keep(item, &lookup.Kept, key, value)
		}
	}
	r.project.Resources[item.ItemIndex()] = lookup
}

// reserveResource fixes a resource's position before its values are read, as those can add lookups.
func (r *reader) reserveResource(start *yaml.Node) model.Path {
	item := model.ItemPath(model.ResourcesKey, len(r.project.Resources))
	r.project.Resources = append(r.project.Resources, model.Resource{})
	r.mark(item, start)
	return item
}

// takenNames lists the keys of every section, which made-up names must avoid.
func takenNames(root *yaml.Node) map[string]bool {
	names := map[string]bool{builtIn: true}
	for _, section := range yamlnode.Pairs(root) {
		for name := range yamlnode.Pairs(section) {
			names[name.Value] = true
		}
	}
	return names
}
