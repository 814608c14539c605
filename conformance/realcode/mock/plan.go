package mock

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	tfjson "github.com/hashicorp/terraform-json"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/msgpack"

	"formwork/conformance/realcode/opentofu"
	"formwork/conformance/realcode/source"
)

// Validator returns a real provider's errors for the MessagePack configuration of a "resource" or "data" block.
type Validator func(ctx context.Context, block, typeName string, config []byte) ([]string, error)

const (
	// inventedMark is in the text that a plan invents. A real provider is told that such text is not known yet.
	inventedMark = "mockinvented."
	// refusalMark starts a real provider's error. It travels as a warning, so that the plan goes on to what depends on the block.
	refusalMark = "The provider refuses it"
)

// Plan returns the errors of a plan of the original, which unlike `tofu validate` uses defaults and variables files.
// Nothing but the validation of values reaches a real provider.
func (w World) Plan(ctx context.Context) (problems []opentofu.Diagnostic, unasked string, err error) {
	tree, lacking := w.Original.Tree()
	if lacking == nil {
		lacking = opentofu.WouldFetch(tree)
	}
	if lacking != nil {
		return nil, lacking.Error(), nil //nolint:nilerr // What is lacking is an outcome, and the run goes on.
	}
	for _, module := range tree {
		if reason := readsOutside(module); reason != "" {
			return nil, reason, nil
		}
	}
	key, err := w.key(tree...)
	if err != nil {
		return nil, "", err
	}
	problems, err = opentofu.Remember(ctx, w.Tofu, "plan", key, func() (problems []opentofu.Diagnostic, err error) {
		err = w.planning(ctx, tree, func(session *opentofu.Session) error {
			output, _, err := session.Run(ctx, "test", "-json", "-test-directory=mock-tests", "-filter="+testFile)
			if err == nil {
				problems, err = readPlan(output)
			}
			return err
		})
		return problems, err
	})
	return problems, "", err
}

// Validate returns the errors of `tofu validate` for the original.
func (w World) Validate(ctx context.Context) (problems []string, err error) {
	tree, err := w.Original.Tree()
	if err != nil {
		return nil, err
	}
	err = w.planning(ctx, tree, func(session *opentofu.Session) error {
		problems, err = session.Validate(ctx)
		return err
	})
	return problems, err
}

func (w World) planning(ctx context.Context, tree []*source.Module, run func(*opentofu.Session) error) error {
	added := map[string][]byte{
		testFile:          []byte("run \"plan\" {\n  command = plan\n}\n"),
		"mock_unknown.tf": []byte("resource \"terraform_data\" \"mock_unknown\" {}\n"),
	}
	invented := variables(w.Original, inventedMark)
	standIn := func(node hclsyntax.Node) string {
		if w.isUntyped(node, invented) || readsWrittenFile(node) {
			return "jsondecode(terraform_data.mock_unknown.id)"
		}
		return ""
	}
	return w.with(ctx, stage{[]staged{{w.Original.Dir, w.Original, added}}, invented, w.planners(tree), standIn}, func(session *opentofu.Session, _ string) error {
		if refused, err := session.LinkModules(ctx, tree); err != nil || refused != nil {
			return errors.Join(fmt.Errorf("tofu get: %v", refused), err)
		}
		return run(session)
	})
}

// isUntyped reports whether the node reads a required variable with no type, for which no invented value is sure to fit.
func (w World) isUntyped(node hclsyntax.Node, invented map[string]string) bool {
	reference, isReference := node.(*hclsyntax.ScopeTraversalExpr)
	if !isReference || len(reference.Traversal) < 2 || reference.Traversal.RootName() != "var" {
		return false
	}
	step, _ := reference.Traversal[1].(hcl.TraverseAttr)
	return invented[step.Name] != "" && w.Original.Items["variable."+step.Name].Field("type") == nil
}

// readsWrittenFile reports whether the node reads a file at a data source's path. A real one may write that file, and a mock does not.
func readsWrittenFile(node hclsyntax.Node) bool {
	call, isCall := node.(*hclsyntax.FunctionCallExpr)
	return isCall && strings.HasPrefix(call.Name, "file") &&
		slices.ContainsFunc(call.Variables(), func(reference hcl.Traversal) bool { return reference.RootName() == "data" })
}

func readPlan(output string) (problems []opentofu.Diagnostic, err error) {
	passed := false
	for line := range strings.Lines(output) {
		var message struct {
			Diagnostic opentofu.Diagnostic
			Run        struct{ Status string } `json:"test_run"`
		}
		if err := json.Unmarshal([]byte(line), &message); err != nil {
			return nil, fmt.Errorf("tofu test: %w: %s", err, line)
		}
		if d := message.Diagnostic; d.Severity == "error" || d.Summary == refusalMark {
			problems = append(problems, d)
		}
		passed = passed || message.Run.Status == "pass"
	}
	if !passed && len(problems) == 0 {
		return nil, fmt.Errorf("tofu test printed neither a plan nor an error: %s", output)
	}
	return problems, nil
}

func (w World) planners(tree []*source.Module) map[string]tfprotov6.ProviderServer {
	servers, words, read := map[string]tfprotov6.ProviderServer{}, opentofu.Words(tree), map[string]bool{}
	for _, module := range tree {
		maps.Copy(read, namesRead(module))
	}
	used := func(schemas map[string]*tfjson.Schema) map[string]*tfjson.SchemaBlock {
		blocks := map[string]*tfjson.SchemaBlock{}
		for name, schema := range schemas {
			if words[name] {
				blocks[name] = schema.Block
			}
		}
		return blocks
	}
	for address, schema := range w.Schemas {
		servers[address] = planner{
			&provider{settings: schema.ConfigSchema.Block, meta: metaOf(tree), resources: used(schema.ResourceSchemas), dataSources: used(schema.DataSourceSchemas), read: read},
			w.Validators[address],
		}
	}
	return servers
}

// planner is a mock whose resources' computed attributes stay unknown, as they do in a real plan.
type planner struct {
	*provider
	validator Validator
}

// metaOf returns a schema that fits the code's provider_meta blocks. OpenTofu does not print the real one.
func metaOf(tree []*source.Module) *tfjson.SchemaBlock {
	meta := &tfjson.SchemaBlock{Attributes: map[string]*tfjson.SchemaAttribute{}}
	for _, module := range tree {
		for _, setting := range module.All("terraform") {
			if setting.Labels[0] != "provider_meta" {
				continue
			}
			for _, block := range setting.Items {
				for name := range block.Fields {
					meta.Attributes[name] = &tfjson.SchemaAttribute{AttributeType: cty.DynamicPseudoType, Optional: true}
				}
			}
		}
	}
	return meta
}

func (p planner) ValidateResourceConfig(ctx context.Context, request *tfprotov6.ValidateResourceConfigRequest) (*tfprotov6.ValidateResourceConfigResponse, error) {
	refusals, err := p.validate(ctx, "resource", request.TypeName, p.resources[request.TypeName], request.Config)
	return &tfprotov6.ValidateResourceConfigResponse{Diagnostics: refusals}, err
}

func (p planner) ValidateDataResourceConfig(ctx context.Context, request *tfprotov6.ValidateDataResourceConfigRequest) (*tfprotov6.ValidateDataResourceConfigResponse, error) {
	refusals, err := p.validate(ctx, "data", request.TypeName, p.dataSources[request.TypeName], request.Config)
	return &tfprotov6.ValidateDataResourceConfigResponse{Diagnostics: refusals}, err
}

func (p planner) validate(ctx context.Context, block, typeName string, schema *tfjson.SchemaBlock, config *tfprotov6.DynamicValue) (warnings []*tfprotov6.Diagnostic, err error) {
	if p.validator == nil {
		return nil, nil
	}
	config, err = rewrite(schema, config, func(value cty.Value) cty.Value {
		value, _ = cty.Transform(value, func(_ cty.Path, v cty.Value) (cty.Value, error) {
			if v.Type() == cty.String && v.IsKnown() && !v.IsNull() && strings.Contains(v.AsString(), inventedMark) {
				return cty.UnknownVal(cty.String), nil
			}
			return v, nil
		})
		return value
	})
	if err != nil {
		return nil, err
	}
	refusals, err := p.validator(ctx, block, typeName, config.MsgPack)
	for _, refusal := range refusals {
		warnings = append(warnings, &tfprotov6.Diagnostic{Severity: tfprotov6.DiagnosticSeverityWarning, Summary: refusalMark, Detail: refusal})
	}
	return warnings, err
}

// ReadDataSource invents values, since a data source may not leave any unknown.
func (p planner) ReadDataSource(_ context.Context, request *tfprotov6.ReadDataSourceRequest) (*tfprotov6.ReadDataSourceResponse, error) {
	schema := p.dataSources[request.TypeName]
	state, err := rewrite(schema, request.Config, func(value cty.Value) cty.Value {
		return p.complete(schema, value, inventedMark+request.TypeName, Invent)
	})
	return &tfprotov6.ReadDataSourceResponse{State: state}, err
}

func (p planner) PlanResourceChange(_ context.Context, request *tfprotov6.PlanResourceChangeRequest) (*tfprotov6.PlanResourceChangeResponse, error) {
	schema := p.resources[request.TypeName]
	state, err := rewrite(schema, request.Config, func(value cty.Value) cty.Value {
		return p.complete(schema, value, "", func(kind cty.Type, _ string) cty.Value { return cty.UnknownVal(kind) })
	})
	return &tfprotov6.PlanResourceChangeResponse{PlannedState: state, UnsafeToUseLegacyTypeSystem: true}, err
}

// rewrite changes a block's value, unless that is null.
func rewrite(block *tfjson.SchemaBlock, config *tfprotov6.DynamicValue, change func(cty.Value) cty.Value) (*tfprotov6.DynamicValue, error) {
	kind := BlockType(block)
	value, err := msgpack.Unmarshal(config.MsgPack, kind)
	if err != nil || value.IsNull() {
		return config, err
	}
	data, err := msgpack.Marshal(change(value), kind)
	return &tfprotov6.DynamicValue{MsgPack: data}, err
}
