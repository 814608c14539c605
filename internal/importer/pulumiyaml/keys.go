package pulumiyaml

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"formwork/internal/model"
	"formwork/internal/yamlnode"
)

// The two sections of configuration. The Pulumi CLI reads the first too, and only the runtime reads the second.
const (
	configKey        = "config"
	configurationKey = "configuration"
)

// The keys that the runtime reads in any case, as its documentation spells them.
var (
	programKeys     = strings.Fields("name namespace description version pulumi config configuration variables resources outputs components")
	declarationKeys = strings.Fields("type name secret default value items")
	resourceKeys    = strings.Fields("type name defaultProvider properties options get")
	getKeys         = strings.Fields("id state")
	invokeKeys      = strings.Fields("function arguments options return")
	optionKeys      = strings.Fields(`additionalSecretOutputs aliases customTimeouts deleteBeforeReplace deletedWith dependsOn envVarMappings
		hideDiffs ignoreChanges import parent pluginDownloadURL protect provider providers replaceOnChanges replaceWith replacementTrigger
		retainOnDelete version`)
)

// spellKeys gives each of the runtime's own keys its usual spelling, so that the rest of the reader knows only that.
func (r *reader) spellKeys(root *yaml.Node) {
	for key := range yamlnode.Pairs(root) {
		// The Pulumi CLI reads only `config` in lower case. Any other spelling reaches the runtime, which treats it as `configuration`.
		if key.Value != configKey && strings.EqualFold(key.Value, configKey) && yamlnode.Field(root, configKey) == nil && yamlnode.Field(root, configurationKey) == nil {
			key.Value = configurationKey
		}
	}
	r.spell(root, programKeys)
	for _, declaration := range entriesOf(root, configKey, configurationKey) {
		r.spell(declaration, declarationKeys)
		r.spell(yamlnode.Field(declaration, "items"), declarationKeys)
	}
	for _, resource := range entriesOf(root, "resources") {
		r.spell(resource, resourceKeys)
		r.spell(yamlnode.Field(resource, "options"), optionKeys)
		r.spell(yamlnode.Field(resource, "get"), getKeys)
	}
	for _, value := range entriesOf(root, valueSections...) {
		walk(value, func(node *yaml.Node) {
			if isCall(node) && strings.EqualFold(node.Content[0].Value, functionPrefix+"invoke") {
				r.spell(node.Content[1], invokeKeys)
			}
		})
	}
}

// spell respells the keys of one mapping, which may be missing. Of two spellings of a key, the runtime reads the later.
func (r *reader) spell(mapping *yaml.Node, keys []string) {
	if mapping == nil || mapping.Kind != yaml.MappingNode {
		return
	}
	var content []*yaml.Node
	positions, written := map[string]int{}, map[string]string{}
	for key, value := range yamlnode.Pairs(mapping) {
		if i := slices.IndexFunc(keys, func(known string) bool { return strings.EqualFold(known, key.Value) }); i >= 0 {
			spelling, earlier := key.Value, written[keys[i]]
			key.Value, written[keys[i]] = keys[i], spelling
			if at := positions[key.Value]; earlier != "" && earlier != spelling {
				r.reportAt(content[at], model.Warningf(nil, "Pulumi reads the %q on line %d instead of this %q, so it is left out.", spelling, key.Line, earlier))
				content[at], content[at+1] = key, value
				continue
			} else if earlier != "" {
				r.reportAt(key, model.Errorf(nil, "%q is given twice. Join the two.", spelling))
			}
			positions[key.Value] = len(content)
		}
		content = append(content, key, value)
	}
	mapping.Content = content
}
