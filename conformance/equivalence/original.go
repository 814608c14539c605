package equivalence

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"

	"formwork/conformance/realcode"
	"formwork/conformance/realcode/mock"
	"formwork/conformance/realcode/source"
)

// original is Terraform code with what it deployed.
type original struct {
	mock.Recording
	tree []*source.Module
	// given has the values in variables files, and invented those of the other required variables.
	given, invented map[string]cty.Value
	instances       []*instance
}

// instance is one of a resource or a data source, with its place in the code and in Pulumi.
type instance struct {
	mock.Instance
	partner
	scope *scope
	// calls are the module calls that lead to it, each with its key.
	calls [][2]string
	// settings is the schema of its provider's block.
	block, settings *tfjson.SchemaBlock
}

func (j Judge) apply(ctx context.Context, folder realcode.Folder) (_ *original, unjudged []string, _ error) {
	code, lacking := source.Read(folder.Dir())
	o, world := &original{}, mock.World{}
	if lacking == nil {
		o.tree, lacking = code.Tree()
	}
	if lacking == nil {
		world, lacking = j.Originals.World(ctx, folder, code)
	}
	if lacking != nil {
		return nil, []string{lacking.Error()}, ctx.Err()
	}
	values, err := stackValues(code.Dir)
	if err != nil {
		return nil, nil, err
	}
	o.given = maps.Clone(values)
	for _, item := range code.All("tfvars") {
		if _, isReplaced := values[item.Labels[0]]; !isReplaced && item.Syntax != nil {
			o.given[item.Labels[0]], _ = item.Syntax.Value(nil) // OpenTofu reports a bad one
		}
	}
	o.invented = inventVariables(code, o.given, world.Schemas)
	maps.Copy(values, o.invented)
	if o.Recording, err = world.Record(ctx, values); err != nil || o.Errors != nil {
		return nil, realcode.Prefixed("the original does not apply: ", o.Errors), err
	}
	for _, recorded := range o.Instances {
		in, err := o.place(recorded, world.Schemas)
		if err != nil {
			return nil, nil, err
		}
		if in.partner, err = j.Partners.find(in.kind(), in.block); err != nil {
			return nil, nil, err
		}
		if in.token == "" {
			return nil, []string{"no published SDK has " + in.kind()}, nil
		}
		o.instances = append(o.instances, in)
	}
	return o, nil, nil
}

func (o *original) place(recorded mock.Instance, schemas map[string]*tfjson.ProviderSchema) (*instance, error) {
	in := &instance{Instance: recorded, scope: &scope{tree: o.tree, module: o.tree[0]}}
	steps := stepsOf(recorded.Module)
	for len(steps) > 1 {
		call := [2]string{steps[1].text}
		if steps = steps[2:]; len(steps) > 0 && steps[0].isIndex {
			call[1], steps = "-"+steps[0].text, steps[1:]
		}
		in.calls, in.scope = append(in.calls, call), in.scope.child(call[0])
	}
	if in.Type == terraformData {
		in.block, in.settings = nullResource, &tfjson.SchemaBlock{}
		return in, nil
	}
	provider := schemas[in.scope.module.ProviderOf(in.item())]
	if provider == nil {
		return nil, fmt.Errorf("%s has no provider", in.Address)
	}
	types := provider.ResourceSchemas
	if in.isLookup() {
		types = provider.DataSourceSchemas
	}
	in.block, in.settings = types[in.Type].Block, provider.ConfigSchema.Block
	return in, nil
}

// step is part of an address or of a reference.
type step struct {
	text    string
	isIndex bool
}

func stepsOf(address string) (steps []step) {
	traversal, _ := hclsyntax.ParseTraversalAbs([]byte(address), "", hcl.InitialPos) // the root module's is empty
	for _, part := range traversal {
		switch part := part.(type) {
		case hcl.TraverseRoot:
			steps = append(steps, step{text: part.Name})
		case hcl.TraverseAttr:
			steps = append(steps, step{text: part.Name})
		case hcl.TraverseIndex:
			steps = append(steps, step{(&source.Node{Kind: source.Constant, Value: part.Key}).Text(), true})
		}
	}
	return steps
}

func (in *instance) isLookup() bool { return in.Mode == "data" }

// kind is its type, after "data." for a data source.
func (in *instance) kind() string {
	if in.isLookup() {
		return "data." + in.Type
	}
	return in.Type
}

// blockAddress is its address without any keys.
func (in *instance) blockAddress() string { return in.scope.address + in.kind() + "." + in.Name }

func (in *instance) item() source.Item { return in.scope.block(in.kind() + "." + in.Name) }

// logicalName is the name that it must have in Pulumi: those of its calls, its own and its key, with dashes between.
func (in *instance) logicalName() string {
	name := ""
	for _, call := range in.calls {
		name += call[0] + call[1] + "-"
	}
	switch key := in.Index.(type) {
	case string:
		return name + in.Name + "-" + key
	case float64:
		return name + in.Name + "-" + strconv.Itoa(int(key))
	}
	return name + in.Name
}

// providerAddress names the root module's provider block that configures it.
func (in *instance) providerAddress() string {
	address, _, _ := strings.Cut(in.Type, "_")
	if chosen := in.item().Field("provider"); chosen != nil {
		address = spelled(chosen)
	}
	for s := in.scope; s.parent != nil; s = s.parent {
		passed := s.call.Field("providers")
		if given := passed.Field(address); given != nil {
			address = spelled(given)
			continue
		}
		// With a key such as aws.west, keys and values take turns.
		for i := 0; passed != nil && i < len(passed.Items); i += 2 {
			if spelled(passed.Items[i]) == address {
				address = spelled(passed.Items[i+1])
				break
			}
		}
	}
	return address
}

func spelled(n *source.Node) string { return n.Text() + n.Name }

// calls reports whether the code calls any of the functions.
func (o *original) calls(functions ...string) (found bool) {
	for _, module := range o.tree {
		for _, item := range module.Items {
			item.Walk(func(n *source.Node) {
				found = found || n.Kind == source.Operation && slices.Contains(functions, strings.TrimSuffix(n.Name, "()"))
			})
		}
	}
	return found
}

// HoldsExpressions reports whether code has more than literals, references, templates and jsonencode.
func HoldsExpressions(code *source.Module) (found bool) {
	for _, item := range code.Items {
		if item.Block == "variable" {
			found = found || item.Field("validation") != nil
			continue
		}
		found = found || item.Block == "module" || item.Field("count") != nil || item.Field("for_each") != nil
		item.Walk(func(n *source.Node) {
			found = found || n.Kind == source.Body && n.Name == source.Dynamic ||
				n.Kind == source.Operation && n.Name != "template" && n.Name != "jsonencode()" ||
				n.Kind == source.Reference && strings.HasPrefix(n.Name, "path.")
		})
	}
	return found
}

// Kinds lists the types of the code's resources, and of its data sources after "data.".
func Kinds(code ...*source.Module) (kinds []string) {
	for _, module := range code {
		for _, item := range module.All("resource", "data") {
			kinds = append(kinds, strings.TrimPrefix(item.Block+"."+item.Labels[0], "resource."))
		}
	}
	return kinds
}
