package yamlnode

import (
	"go.yaml.in/yaml/v3"

	"formwork/internal/model"
)

// maxDepth leaves room for the levels of a file that lie above its values.
const maxDepth = model.MaxDepth + 4

// maxLevels leaves room for keys, and for the levels of a file above its values.
const maxLevels = 2 * model.MaxLevels

// expander replaces a tree's aliases and merge keys.
type expander struct {
	// ownsTree lets it change the tree itself, and copy only what aliases repeat.
	ownsTree        bool
	aliased, levels int
}

func (e *expander) expand(node *yaml.Node, depth int, inAlias bool) (*yaml.Node, error) {
	if node.Kind == yaml.AliasNode {
		return e.expand(node.Alias, depth, true)
	}
	if inAlias {
		e.aliased += 1 + len(node.Value)/100
	}
	switch e.levels += depth; {
	case e.levels > maxLevels:
		return nil, Errorf(node, "A project may have at most %d levels of nesting, added up over all values.", model.MaxLevels)
	case depth > maxDepth:
		return nil, Errorf(node, "Values may nest at most %d levels deep.", model.MaxDepth)
	case e.aliased > MaxAliased:
		return nil, Errorf(node, "Aliases may add at most %d values to a file.", MaxAliased)
	}
	result := node
	if inAlias || !e.ownsTree {
		result = new(yaml.Node)
		*result = *node
		result.Content = make([]*yaml.Node, len(node.Content))
	}
	result.Anchor = ""
	for i, child := range node.Content {
		var err error
		if result.Content[i], err = e.expand(child, depth+1, inAlias); err != nil {
			return nil, err
		}
	}
	if result.Kind == yaml.MappingNode {
		return merged(result)
	}
	return result, nil
}

// merged replaces each `<<` key by those of its entries that the mapping does not have.
func merged(mapping *yaml.Node) (*yaml.Node, error) {
	var sources []*yaml.Node
	own := mapping.Content[:0]
	for key, value := range Pairs(mapping) {
		switch {
		case key.Kind != yaml.ScalarNode:
			return nil, Errorf(key, "A key must be text. If this is a {{ placeholder }}, put it in quotes.")
		case key.ShortTag() != "!!merge":
			own = append(own, key, value)
		case value.Kind == yaml.SequenceNode:
			sources = append(sources, value.Content...)
		default:
			sources = append(sources, value)
		}
	}
	if mapping.Content = own; len(sources) == 0 {
		return mapping, nil
	}
	present := map[string]bool{}
	for key := range Pairs(mapping) {
		present[key.Value] = true
	}
	for _, source := range sources {
		if source.Kind != yaml.MappingNode {
			return nil, Errorf(source, "Only a map can be merged with <<.")
		}
		for key, value := range Pairs(source) {
			if !present[key.Value] {
				present[key.Value] = true
				mapping.Content = append(mapping.Content, key, value)
			}
		}
	}
	return mapping, nil
}
