// Package formfile reads formwork.yaml, the definition of a module's form, which docs/form-file.md describes.
package formfile

import (
	"slices"

	"go.yaml.in/yaml/v3"

	"formwork/internal/catalog/rulefile"
	"formwork/internal/check"
	"formwork/internal/model"
	"formwork/internal/yamlnode"
)

// The key that marks a definition, and the version of the format that this release reads.
const (
	VersionKey = "formworkForm"
	Version    = "1"
)

// Bounds on a definition, which also comes from browsers.
const (
	maxSize    = 128 << 10
	maxNodes   = 20_000
	maxPresets = 20
	// maxPlaces is for each of the listed, hidden and fixed inputs, a preset's values, a field's choices and the rules.
	maxPlaces = 500
)

var topKeys = []string{VersionKey, "source", "version", "name", "file", "propose", "sections", "hidden", "fixed", "presets", "rules"}

type reader struct {
	schema *model.Schema
	form   *model.Form
	root   *yaml.Node
	module check.Modules
	// Expressions are tried on a call with nothing known, and on one with nothing entered.
	unknown, blank *check.Info
	// around gives all those trials one budget.
	around check.Surroundings
	// written holds the node that each fixed value, preset's value and choice was read from.
	written map[*model.Value]*yaml.Node
	// listed holds the node of each of the form's fields.
	listed []*yaml.Node
}

// Apply reads a definition into the schema of its module. Its errors are *model.SyntaxError, and leave the schema unfit for use.
func Apply(text []byte, schema *model.Schema, module check.Modules) error {
	root, err := parse(text)
	if err != nil {
		return err
	}
	r := &reader{schema: schema, form: &model.Form{}, root: root, module: module, written: map[*model.Value]*yaml.Node{}}
	r.around = check.Surroundings{Budget: check.NewBudget(), Cache: &check.Cache{}}
	r.unknown, r.blank = r.withInputsUnknown(), check.New(callOf(schema, nil), r.around)
	// Later keys are checked against earlier ones.
	for _, part := range []struct {
		key  string
		read func(*yaml.Node) error
	}{
		{"source", r.source}, {"version", r.version}, {"name", r.name}, {"file", r.file}, {"propose", r.propose},
		{"sections", r.sections}, {"rules", r.rules}, {"fixed", r.fixed}, {"hidden", r.hidden}, {"presets", r.presets},
	} {
		if node := yamlnode.Field(root, part.key); node != nil {
			if err := part.read(node); err != nil {
				return err
			}
		}
	}
	schema.TerraformModule.Form = r.form
	r.arrange(&schema.Definition, nil)
	return r.checkConditions()
}

func parse(text []byte) (*yaml.Node, error) {
	if len(text) > maxSize {
		return nil, yamlnode.Errorf(&yaml.Node{Line: 1, Column: 1}, "A form's definition may take at most %d KB.", maxSize>>10)
	}
	root, err := yamlnode.Parse(text)
	if err != nil {
		return nil, err
	} else if err := yamlnode.CheckVersion(root, VersionKey, Version, "form definition"); err != nil {
		return nil, err
	} else if countNodes(root) > maxNodes {
		return nil, yamlnode.Errorf(root, "A form's definition may hold at most %d values.", maxNodes)
	}
	return root, yamlnode.CheckKeys(root, topKeys)
}

// countNodes counts a long text as several, since an alias repeats it.
func countNodes(node *yaml.Node) int {
	count := 1 + len(node.Value)/100
	for _, child := range node.Content {
		count += countNodes(child)
	}
	return count
}

func (r *reader) rules(list *yaml.Node) error {
	if err := wantList(list, "rules"); err != nil {
		return err
	}
	for _, node := range list.Content {
		rule, err := rulefile.ParseRule(node)
		if err != nil {
			return err
		} else if missing := r.schema.MissingPath(&rule); missing != nil {
			return r.missingInRule(node, missing)
		}
		if rule.FromTeam = true; rule.Required && len(rule.At) > 0 && !rule.IsConditional() && rule.Severity != model.Warning {
			r.demand(rule.At)
		}
		r.schema.Rules = append(r.schema.Rules, rule)
	}
	return nil
}

// demand makes an input required, for when the team does not accept its default.
// A new form then asks for a value, and does not open with an error.
func (r *reader) demand(at model.Path) {
	if property := r.schema.Property(at[0].Key); len(at) == 1 {
		property.Required, property.Default = true, nil
	}
}

func (r *reader) missingInRule(node *yaml.Node, missing model.Path) error {
	if last := missing.Last().Key; len(missing) > 1 && r.schema.Property(last) != nil {
		return yamlnode.Errorf(node, "The module has no input %s. A path to another field starts beside the checked one, so write $.%s for the input.", missing, last)
	}
	if len(missing) == 1 {
		return r.unknownInput(node, missing)
	}
	return yamlnode.Errorf(node, "The module has no input %s.", missing)
}

func wantList(node *yaml.Node, key string) error {
	if node.Kind != yaml.SequenceNode {
		return yamlnode.Errorf(node, "%s must be a list.", key)
	} else if len(node.Content) > maxPlaces {
		return yamlnode.Errorf(node, "%s may have at most %d items.", key, maxPlaces)
	}
	return nil
}

// wantMap also refuses a key that is given twice.
func wantMap(node *yaml.Node, key, shape string) error {
	if node.Kind != yaml.MappingNode {
		return yamlnode.Errorf(node, "%s must map %s.", key, shape)
	} else if len(node.Content) > 2*maxPlaces {
		return yamlnode.Errorf(node, "%s may have at most %d entries.", key, maxPlaces)
	}
	var seen []string
	for name := range yamlnode.Pairs(node) {
		if slices.Contains(seen, name.Value) {
			return yamlnode.Errorf(name, "%q is given twice.", name.Value)
		}
		seen = append(seen, name.Value)
	}
	return nil
}

// textOf takes a number as it is written, so that `version: 2.10` keeps its zero. A nil node gives "".
func textOf(node *yaml.Node, key string) (string, error) {
	if node == nil {
		return "", nil
	} else if node.Kind != yaml.ScalarNode || yamlnode.IsNull(node) || node.Value == "" {
		return "", yamlnode.Errorf(node, "%s must be text, and not empty.", key)
	}
	return node.Value, nil
}
