package program

import (
	"cmp"
	"strconv"

	"formwork/internal/model"
)

// interpolated lowers a Reference or a Template.
func (l *lowerer) interpolated(v *model.Value, node Node) Expr {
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
		if node.Type.Kind != model.StringType || from.IsUntyped() || targets[0].IsText() {
			return l.reference(targets[0], node)
		}
		l.conversions++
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

// targets resolves the references among parts. It fails for one that leads nowhere, to a local that
// could not be replaced, or back into a cycle.
func (l *lowerer) targets(parts []*model.Value, path model.Path) ([]*model.Target, bool) {
	targets := make([]*model.Target, len(parts))
	for i, part := range parts {
		if part.Kind != model.Reference {
			continue
		}
		target, _ := l.scope.Resolve(part.Target)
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

// unresolved keeps what was written. Projects spell references as Pulumi YAML does, so there they stay references.
func (l *lowerer) unresolved(v *model.Value, node Node) Expr {
	node.Type = stringType
	if l.language == model.YAMLSource {
		return &Source{Node: node, Text: strconv.Quote(v.Interpolated())}
	}
	return &String{Node: node, Text: v.Interpolated()}
}

func (l *lowerer) reference(target *model.Target, node Node) *Reference {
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
	l.sawSecret = l.sawSecret || target.Secret
	if reference.Variable != nil {
		reference.Variable.Used = true
		return reference
	}
	reference.Resource.Used = true
	if first := &reference.Steps[0]; first.Property == nil { // an output of an unknown type
		first.Property = &model.Property{Name: first.Key, Type: model.Any, Required: true}
	}
	return reference
}
