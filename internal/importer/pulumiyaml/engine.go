package pulumiyaml

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"formwork/internal/model"
	"formwork/internal/naming"
	"formwork/internal/yamlnode"
)

// builtInVariable returns the name of the variable that stands for a reference such as `pulumi.stack`.
// It adds that variable on first use.
func (r *reader) builtInVariable(reference model.Path, start *yaml.Node) string {
	i := slices.IndexFunc(r.project.Variables, func(variable model.Variable) bool { return variable.Type == reference.String() })
	if i < 0 {
		i = len(r.project.Variables)
		r.mark(model.ItemPath(model.VariablesKey, i), start)
		r.project.Variables = append(r.project.Variables, model.Variable{Name: r.freeName(reference.Last().Key), Type: reference.String()})
	}
	return r.project.Variables[i].Name
}

// stackOutput reads `fn::stackReference: [stack, output]` as the resource that the runtime makes of it. It returns nil unless both are written out.
func (r *reader) stackOutput(start, arguments *yaml.Node) *model.Value {
	written := yamlnode.Literal(arguments)
	if !written.Is(model.List) || written.Len() != 2 || slices.ContainsFunc(written.Items, func(v *model.Value) bool { return !v.Is(model.String) || strings.Contains(v.Text, "$") }) {
		return nil
	}
	stack := written.Items[0].Text
	i := slices.IndexFunc(r.project.Resources, func(other model.Resource) bool {
		return other.Type == model.StackReference && other.StateName() == stack && other.Inputs.Field(model.NameKey).Literal() == stack
	})
	if i < 0 {
		// A full name is organization/project/stack.
		words := strings.Split(stack, "/")
		i = r.reserveResource(start).ItemIndex()
		r.project.Resources[i] = model.Resource{
			Name: r.freeName(naming.Camel(words[(len(words)-1)/2] + " stack")), LogicalName: stack, Type: model.StackReference,
			Inputs: model.NewMap(model.Entry{Key: model.NameKey, Value: model.NewString(stack)}),
		}
	}
	return model.NewReference(model.Path{}.Key(r.project.Resources[i].Name).Key(model.StackOutputs).Key(written.Items[1].Text))
}
