package mock

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/zclconf/go-cty/cty"

	"formwork/conformance/judge"
	"formwork/conformance/realcode/opentofu"
	"formwork/conformance/realcode/source"
)

// Recording is what the providers were asked and what they answered in one apply, or the errors that prevented it.
// Values are what encoding/json decodes.
type Recording struct {
	Instances []Instance
	// Settings has each provider block's arguments, by an address such as "aws" or "aws.west".
	Settings map[string]map[string]any
	Outputs  map[string]Output
	Errors   []string
}

// Instance is one of a resource or a data source.
type Instance struct {
	Address, Mode, Type, Name string
	// Module is the address of its module's instance, and Index its key, if it has those.
	Module string
	Index  any
	// Place starts the text that was invented for a resource.
	Place     string
	Arguments map[string]any
	Values    map[string]any
	// Sensitive has the shape of Values, with true at each sensitive part.
	Sensitive map[string]any `json:"sensitive_values"`
	// DependsOn has the addresses, without keys, of all that OpenTofu applies before it.
	DependsOn []string `json:"depends_on"`
	// Writes has the files that reading it makes, by name.
	Writes map[string]string
}

// Output is one of the root module's.
type Output struct {
	Value     any
	Type      cty.Type
	Sensitive bool
}

// pathVariable is added to each module, and tells it which instance of which call it is.
const pathVariable = "mock_path"

// Record applies the original, with its local modules and the given values of variables.
// Data sources get values from their arguments, and not from their addresses.
func (w World) Record(ctx context.Context, values map[string]cty.Value) (Recording, error) {
	tree, lacking := w.Original.Tree()
	if lacking == nil {
		lacking = opentofu.WouldFetch(tree)
	}
	if lacking != nil {
		return Recording{Errors: []string{lacking.Error()}}, nil //nolint:nilerr // What is lacking is an outcome, and the run goes on.
	}
	for _, module := range tree {
		if reason := runsOutside(module); reason != "" {
			return Recording{Errors: []string{reason}}, nil
		}
	}
	test := "variables {\n"
	for _, name := range slices.Sorted(maps.Keys(values)) {
		test += name + " = " + source.Literal(values[name]) + "\n"
	}
	test += "}\nrun \"apply\" {}\n"
	key, err := w.key(tree...)
	if err != nil {
		return Recording{}, err
	}
	return opentofu.Remember(ctx, w.Tofu, "recording", append(key, test), func() (recording Recording, err error) {
		notes := &notes{arguments: map[string]map[string]any{}, settings: map[string]map[string]any{}, writes: map[string]map[string]string{}}
		err = w.with(ctx, w.recording(tree, test, notes), func(session *opentofu.Session, scratch string) error {
			notes.workIn(Likeness(scratch, w.Root, w.Original.Dir))
			if recording.Errors, err = session.LinkModules(ctx, tree); err != nil || recording.Errors != nil {
				return err
			}
			var state []byte
			if state, recording.Errors, err = apply(ctx, session, scratch); state != nil {
				recording, err = notes.recording(state)
			}
			return err
		})
		return recording, err
	})
}

func (w World) recording(tree []*source.Module, test string, notes *notes) stage {
	s, read := stage{providers: map[string]tfprotov6.ProviderServer{}, standIn: inStack}, map[string]bool{}
	for _, module := range tree {
		maps.Copy(read, namesRead(module))
		path := "${var." + pathVariable + "}"
		override := addresses(module, path)
		for _, call := range module.All("module") {
			override = fmt.Appendf(override, "module %q {\n  %s = \"%s@%s%s\"\n}\n", call.Labels[0], pathVariable, path, call.Labels[0], keyOf(call))
		}
		for _, block := range module.All("provider") {
			if module != w.Original || module.ProviderOf(block) == source.BuiltIn {
				continue
			}
			alias := ""
			if len(block.Labels) > 1 {
				alias = fmt.Sprintf("alias = %q\n", block.Labels[1])
			}
			override = fmt.Appendf(override, "provider %q {\n%s%s = %q\n}\n", block.Labels[0], alias, addressArgument, strings.Join(block.Labels, "."))
		}
		added := map[string][]byte{overrideFile: override, "mock_path.tf": fmt.Appendf(nil, "variable %q {\n  default = \"\"\n}\n", pathVariable)}
		s.modules = append(s.modules, staged{module.Dir, module, added})
	}
	s.modules[0].added[testFile] = []byte(test)
	for address, schema := range w.Schemas {
		p := addressed(schema, read, tree...)
		p.settings, p.meta = withAddress(p.settings), metaOf(tree)
		s.providers[address] = recorder{p, notes}
	}
	return s
}

// inStack is steadied, and gives the workspace the name of the stack that Pulumi's programs run in.
func inStack(node hclsyntax.Node) string {
	if reference, isReference := node.(*hclsyntax.ScopeTraversalExpr); isReference && reference.Traversal.RootName() == "terraform" {
		return strconv.Quote(judge.Stack)
	}
	return steadied(node)
}

type printedModule struct {
	Address   string
	Resources []Instance
	Children  []printedModule `json:"child_modules"`
}

func (n *notes) recording(state []byte) (Recording, error) {
	n.Lock()
	defer n.Unlock()
	var printed struct {
		Values struct {
			Root    printedModule `json:"root_module"`
			Outputs map[string]Output
		}
	}
	err := json.Unmarshal(state, &printed)
	recording := Recording{Settings: n.settings, Outputs: printed.Values.Outputs}
	for name, output := range recording.Outputs {
		if dropAddresses(output.Value); output.Value == nil {
			delete(recording.Outputs, name)
		}
	}
	for modules := []printedModule{printed.Values.Root}; len(modules) > 0; modules = append(modules[1:], modules[0].Children...) {
		for _, instance := range modules[0].Resources {
			instance.Module = modules[0].Address
			instance.Place, _ = instance.Values[addressArgument].(string)
			instance.Arguments, instance.Writes = n.arguments[instance.Place], n.writes[instance.Place]
			if instance.Type == "terraform_data" {
				instance.Arguments = map[string]any{"input": instance.Values["input"], "triggers_replace": instance.Values["triggers_replace"]}
			} else if instance.Arguments == nil {
				err = errors.Join(err, fmt.Errorf("no provider was asked for %s", instance.Address))
			}
			dropAddresses(instance.Values)
			recording.Instances = append(recording.Instances, instance)
		}
	}
	return recording, err
}

// dropAddresses removes the mocks' own argument, which a reference to a whole resource carries along.
func dropAddresses(value any) {
	switch value := value.(type) {
	case map[string]any:
		delete(value, addressArgument)
		for _, field := range value {
			dropAddresses(field)
		}
	case []any:
		for _, item := range value {
			dropAddresses(item)
		}
	}
}
