package program

import (
	"cmp"
	"slices"
	"strconv"

	"formwork/internal/model"
)

// interpolated lowers a Reference or a Template.
func (l *lowerer) interpolated(schema *model.Schema, v *model.Value, node Node) Expr {
	parts := v.Items
	if v.Kind == model.Reference {
		parts = []*model.Value{v}
	}
	targets, resolved := l.targets(parts, node.Path)
	if !resolved {
		return l.unresolved(v, node)
	}
	if v.Kind == model.Reference {
		from := targets[0].Type
		node.Type = cmp.Or(targets[0].Fit(node.Slot), model.Any)
		if node.Type.Kind != model.StringType || from.IsUntyped() || targets[0].IsText() || l.convertsByItself(schema) {
			return l.reference(targets[0], node)
		}
		l.conversions++
	} else if len(parts) == 1 && targets[0] != nil && l.language != model.HCLSource && (targets[0].IsText() || targets[0].Type.IsUntyped()) {
		// Only in Terraform can a variable for text be given something else.
		node.Type = stringType
		return l.reference(targets[0], node)
	}
	node.Type = stringType
	template := &Template{Node: node}
	for i, part := range parts {
		partNode := Node{Path: node.Path, Slot: stringType, Type: stringType}
		if part.Kind == model.String {
			template.Parts = append(template.Parts, &String{Node: partNode, Text: part.Text})
			continue
		}
		template.Parts = append(template.Parts, l.reference(targets[i], partNode))
		template.Deferred = template.Deferred || targets[i].Deferred()
	}
	return template
}

// convertsByItself reports whether the tool turns a number or a truth value into the text that the schema asks for.
func (l *lowerer) convertsByItself(schema *model.Schema) bool {
	return l.language == model.HCLSource && (schema.TerraformKind != "" || schema.TerraformModule != nil)
}

// targets resolves the references among parts. It fails for one that leads nowhere, to a local that
// could not be replaced, or back into a cycle.
func (l *lowerer) targets(parts []*model.Value, path model.Path) ([]*model.Referent, bool) {
	targets := make([]*model.Referent, len(parts))
	for i, part := range parts {
		if part.Kind != model.Reference {
			continue
		}
		target := l.resolve(part.Target)
		if target == nil {
			return nil, false
		}
		if _, value := l.scope.Project.Item(target.Item); (*value).Is(model.Source) && (*value).Language != l.language {
			l.untranslatable(path, (*value).Language)
			l.missed[target.Item.String()] = true
		}
		if key := target.Item.String(); l.variables[key] == nil && (l.resources[key] == nil || len(target.Steps) == 0) {
			return nil, false
		}
		targets[i] = target
	}
	return targets, true
}

// resolve returns nil for a reference that leads nowhere. In HCL the steps that a schema lacks are
// written as they are, for Terraform to judge, since another version of the provider may have them.
func (l *lowerer) resolve(reference model.Path) *model.Referent {
	target, astray := l.scope.Resolve(reference)
	if astray == nil || l.language != model.HCLSource || astray.Step == 0 || astray.Step == len(reference) {
		return target
	}
	if target, _ = l.scope.Resolve(reference[:astray.Step]); target == nil {
		target = &model.Referent{Item: l.scope.ItemOf(reference)}
	}
	for _, step := range reference[astray.Step:] {
		if step.Index == model.EveryIndex || step.IsIndex && len(target.Steps) == 0 && target.Item.InResource() {
			return nil
		}
		target.Steps, target.Type = append(target.Steps, model.Access{Step: step, Type: model.Any}), model.Any
	}
	return target
}

// unresolved keeps what was written. Projects spell references as Pulumi YAML does, so there they stay references.
func (l *lowerer) unresolved(v *model.Value, node Node) Expr {
	node.Type = stringType
	for _, reference := range v.References() {
		// As text it would deploy, so such code must not pass for whole.
		if reference[0].Item == model.Deleted {
			l.diagnostics = append(l.diagnostics, model.LeftOutf(node.Path, "This refers to %s, which was deleted.", reference[:1]))
		}
	}
	if l.language == model.YAMLSource {
		return &Source{Node: node, Text: strconv.Quote(v.Interpolated())}
	}
	return &String{Node: node, Text: v.Interpolated()}
}

func (l *lowerer) reference(target *model.Referent, node Node) *Reference {
	key := target.Item.String()
	reference := &Reference{
		Node:     node,
		Variable: l.variables[key],
		Resource: l.resources[key],
		Steps:    target.Steps,
		From:     target.Type,
		Deferred: target.Deferred(),
		Secret:   target.Secret,
	}
	if reference.Variable != nil {
		reference.Variable.Used = true
		return reference
	}
	reference.Resource.Used = true
	if steps := reference.Steps; reference.Resource.Schema != nil && reference.Resource.Schema.Token == model.StackReference &&
		steps[0].Key == model.StackOutputs && len(steps) > 1 && l.isPulumi() && l.language != model.YAMLSource {
		reference.Steps, reference.OfStack = slices.Clone(steps[1:]), true
	}
	if first := &reference.Steps[0]; first.Property == nil { // an output of an unknown type
		first.Property = &model.Property{Name: first.Key, Type: model.Any, Required: true}
	}
	return reference
}
