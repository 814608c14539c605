package terraform

import (
	"slices"
	"strconv"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"formwork/internal/hclfile"
	"formwork/internal/model"
)

// step is one of a traversal.
type step struct {
	model.Step
	// only marks the step that `one(…)` takes. That equals [0] only for a list with at most one item.
	only bool
}

func plainSteps(steps []step) model.Path {
	path := make(model.Path, len(steps))
	for i, s := range steps {
		path[i] = s.Step
	}
	return path
}

// chainOf returns the steps of a traversal whose keys are all written out, or nil.
func chainOf(e hclsyntax.Expression) []step {
	switch e := e.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		return extended([]step{{Step: model.Step{Key: e.Traversal.RootName()}}}, e.Traversal[1:])
	case *hclsyntax.RelativeTraversalExpr:
		if set := hclfile.CallArguments(e.Source, "tolist", 1); set != nil {
			return extended(chainOf(set[0]), e.Traversal)
		}
		return extended(chainOf(e.Source), e.Traversal)
	}
	if list := hclfile.CallArguments(e, "one", 1); list != nil {
		if steps := chainOf(list[0]); steps != nil {
			return append(steps, step{model.Step{IsIndex: true}, true})
		}
	}
	return nil
}

func extended(steps []step, traversal hcl.Traversal) []step {
	if steps == nil {
		return nil
	}
	for _, next := range traversal {
		var key *model.Value
		switch next := next.(type) {
		case hcl.TraverseAttr:
			key = model.NewString(next.Name)
		case hcl.TraverseIndex:
			key = hclfile.Primitive(next.Key)
		}
		if index, err := strconv.Atoi(key.Literal()); key.Is(model.Number) && err == nil {
			steps = append(steps, step{Step: model.Step{Index: index, IsIndex: true}})
		} else if key.Is(model.String) {
			steps = append(steps, step{Step: model.Step{Key: key.Text}})
		} else {
			return nil
		}
	}
	return steps
}

func addressOf(steps []step) (address string, rest []step) {
	parsed, length := plainSteps(steps).Address()
	if length == 0 || parsed.Prefix == model.OutputAddress || parsed.Prefix == string(model.TerraformSettings) {
		return "", nil
	}
	return parsed.String(), steps[length:]
}

// declarationAt returns the declaration that a traversal starts with, or nil, and the remaining steps.
func (r *reader) declarationAt(steps []step) (*declaration, []step) {
	address, rest := addressOf(steps)
	return r.declared[address], rest
}

// reference returns nil for a traversal that the project has no path for.
func (r *reader) reference(where hcl.Range, steps []step) *model.Value {
	if plainSteps(steps).String() == "terraform.workspace" {
		return r.workspace(where)
	}
	d, rest := r.declarationAt(steps)
	if d == nil || d.item == nil {
		return nil
	}
	path, isPlain := plainSteps(rest), !slices.ContainsFunc(rest, func(s step) bool { return s.only })
	if d.typeName != "" {
		if len(rest) == 0 || d.isRepeated() {
			return nil
		}
		if d.schema != nil {
			path, isPlain = d.output(rest), true
		}
	}
	if !isPlain || path == nil {
		return nil
	}
	return model.NewReference(d.handle().Join(path))
}

// workspace refers to the variable that stands for the workspace's name, and adds that at its first use.
func (r *reader) workspace(where hcl.Range) *model.Value {
	i := slices.IndexFunc(r.project.Variables, func(variable model.Variable) bool { return variable.IsBuiltIn() })
	if i < 0 {
		name := "workspace"
		for r.declared[model.VariableAddress+"."+name] != nil || r.declared[model.LocalAddress+"."+name] != nil {
			name = "current_" + name
		}
		i, r.project.Variables = len(r.project.Variables), append(r.project.Variables, model.Variable{ID: model.NewItemID(), Name: name, Type: model.StackName})
		r.mark(model.ItemPath(model.VariablesKey, i), where)
	}
	return model.NewReference(model.Path{{Key: r.project.Variables[i].Name, Item: r.project.Variables[i].ID}})
}

func (d *declaration) isRepeated() bool {
	return d.block.Body.Attributes["count"] != nil || d.block.Body.Attributes["for_each"] != nil
}

// output returns the path in the resource's schema that the steps read, or nil.
func (d *declaration) output(steps []step) model.Path {
	s := shapeOf(d.schema)
	path := s.follow(s.AllOutputs(), s.outputField, steps, true)
	if response := s.mapping.Response; path != nil && response != nil && steps[0].Key == response.Attribute {
		d.response = append(d.response, plainSteps(steps[1:]))
	}
	// Where the schema is Terraform's own, an unknown output is a mistake for the validator to name.
	isOwn := s.TerraformKind != "" || s.TerraformModule != nil
	if path == nil && isOwn && len(steps) == 1 && !slices.ContainsFunc(s.Outputs, func(output *model.Property) bool { return output.Name == steps[0].Key }) {
		return plainSteps(steps)
	}
	return path
}
