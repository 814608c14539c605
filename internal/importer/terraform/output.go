package terraform

import (
	"slices"

	"formwork/internal/hclfile"
	"formwork/internal/model"
)

func (r *reader) output(d *declaration, output *model.NamedValue) {
	output.Comment = r.files.comment(d.block.Range())
	for _, m := range membersOf(d.block.Body) {
		switch {
		case m.name == model.ValueKey && m.blocks == nil:
			output.Value = r.value(anywhere, m.start, m.value)
		case m.name != sensitiveKey || !hclfile.Scalar(m.value).Is(model.Bool):
			r.keepMember(d.item, "", m)
		}
	}
}

// markSensitiveOutputs wraps each sensitive output's value as a secret, unless it holds one already.
// An output that reads a secret and is not marked stays source text, since generated code would otherwise add the mark.
func (r *reader) markSensitiveOutputs() {
	scope := model.NewScope(r.project, r.schemas)
	for _, d := range r.held {
		if !d.item.InOutput() {
			continue
		}
		output := &r.project.Outputs[d.item.ItemIndex()]
		switch v := scope.ExpandAll(output.Value); {
		case hclfile.TextIn(d.block.Body, sensitiveKey) != "true":
			if scope.HoldsSecret(v) || readsCallWithSecret(scope, v) {
				*output.Value = *r.source(d.block.Body.Attributes[model.ValueKey].Expr.Range())
			}
		case scope.HoldsSecret(v):
		case scope.IsText(v):
			output.Value = model.NewCall(model.Secret, output.Value)
		default:
			r.keep(d.item, sensitiveKey, d.block.Body.Attributes[sensitiveKey].Range())
		}
	}
}

func readsCallWithSecret(scope *model.Scope, v *model.Value) bool {
	return slices.ContainsFunc(v.References(), func(reference model.Path) bool {
		referent, _ := scope.Resolve(reference)
		if referent == nil || !referent.Item.InResource() || !scope.ResourceAt(referent.Item).IsModule() {
			return false
		}
		inputs := scope.ResourceAt(referent.Item).Inputs
		return scope.HoldsSecret(inputs) || referent.Schema != nil && slices.ContainsFunc(referent.Schema.Properties, func(input *model.Property) bool {
			return input.Secret && inputs.Field(input.Name).IsSet()
		})
	})
}
