package program

import (
	"slices"

	"formwork/internal/codegen/translate"
	"formwork/internal/mapping"
	"formwork/internal/model"
)

// targetsWithLocals declare locals by name, so that a file which is read and written again keeps them.
var targetsWithLocals = []string{model.YAMLSource, model.HCLSource}

func (l *lowerer) declaresLocals() bool { return slices.Contains(targetsWithLocals, l.language) }

func (l *lowerer) isLocal(v *model.Value) bool {
	if !v.Is(model.Reference) {
		return false
	}
	item := l.scope.ItemOf(v.Target)
	return item.InLocal()
}

// isKeptLocal reports whether v reads a local that is HCL, in the target that can write that.
func (l *lowerer) isKeptLocal(v *model.Value) bool {
	if l.language != model.HCLSource || !l.isLocal(v) {
		return false
	}
	_, value := l.scope.Project.Item(l.scope.ItemOf(v.Target))
	return (*value).Is(model.Source) && (*value).Language == l.language
}

// reportUnreadLocals names the locals in another language that would otherwise vanish without a word.
func (l *lowerer) reportUnreadLocals() {
	for i, local := range l.scope.Project.Locals {
		if item := model.ItemPath(model.LocalsKey, i); local.Value.Is(model.Source) && local.Value.Language != l.language && !l.missed[item.String()] && (l.translator == nil || !local.Value.IsHCL()) {
			l.diagnostics = append(l.diagnostics, model.Warningf(item, "This is left out of this code, because Formwork can only write it back as %s.", local.Value.Language))
		}
	}
}

// value lowers v for a slot. A local keeps its name unless its value had to be converted to fit.
func (l *lowerer) value(schema *model.Schema, slot *model.Type, v *model.Value, path model.Path) Expr {
	if l.translator != nil && (mapping.IsWrapped(v) || v.IsHCL()) {
		return l.computed(v, translate.Slot{Schema: schema, Type: slot}, path)
	}
	expanded, conversions := l.scope.Expand(v), l.conversions
	if v.Is(model.Template) && l.declaresLocals() && slices.ContainsFunc(v.Items, l.isLocal) {
		if template := l.templateWithLocals(v, Node{Path: path, Slot: slot, Type: stringType}); template != nil {
			return template
		}
	}
	if l.isKeptLocal(expanded) {
		node := Node{Path: path, Slot: slot, Type: model.Any}
		return &Local{Node: node, Item: l.scope.ItemOf(v.Target), Target: v.Target, Value: &Source{Node: node}}
	}
	lowered := l.expanded(schema, slot, expanded, path)
	if !l.declaresLocals() || !l.isLocal(v) || expanded == v || l.conversions != conversions {
		return lowered
	}
	return &Local{Node: *lowered.Info(), Item: l.scope.ItemOf(v.Target), Target: v.Target, Value: lowered}
}

// templateWithLocals returns nil unless each local reads the same inside a text as its value does.
func (l *lowerer) templateWithLocals(v *model.Value, node Node) *Template {
	template := &Template{Node: node}
	for _, part := range v.Items {
		expanded := l.scope.Expand(part)
		if l.isLocal(part) && !l.scope.IsText(expanded) && !expanded.IsValueCall() && (l.language != model.HCLSource || !readsAlikeInHCL(expanded)) {
			return nil
		}
		lowered, isPart := l.value(untypedSchema, model.Any, part, node.Path).(Part)
		if !isPart {
			return nil
		}
		template.Parts = append(template.Parts, lowered)
	}
	template.Deferred = IsDeferred(template)
	return template
}

// readsAlikeInHCL is false for a number such as 1.50, which Terraform would spell in its own way.
func readsAlikeInHCL(v *model.Value) bool {
	if number := v.Number(); number != nil {
		digits, _ := number.FloatPrec()
		return number.FloatString(digits) == v.Text
	}
	return v.Is(model.Reference, model.Bool)
}
