package program

import (
	"strconv"

	"formwork/internal/hclfile"
	"formwork/internal/model"
)

// exported lowers an output of the stack or of a component. It returns none for one that has no translation.
func (l *lowerer) exported(item model.Path, declared model.NamedValue) []*Output {
	if l.translator == nil {
		return []*Output{l.output(item, declared)}
	}
	isSensitive := hclfile.KeptArgument(declared.Kept, sensitiveKey) == "true"
	if l.component == nil && !isSensitive {
		output := l.output(item, declared)
		output.Comment = commentOf(declared)
		return []*Output{output}
	}
	export, value := l.translator.Export(l.module.Original.Project.Outputs[item.ItemIndex()], isSensitive)
	if l.kept(item.Key(model.KeptKey), declared.Kept); !l.translated(model.ValuePath(item)) {
		return nil
	}
	node := Node{Path: model.ValuePath(item), Slot: model.Any, Type: model.Any}
	output := &Output{Path: item, Name: declared.Name, Comment: commentOf(declared), Value: &Computed{Node: node, Term: value}}
	if l.component != nil {
		output.Binding, l.exports = export.Binding, append(l.exports, export)
	}
	return []*Output{output}
}

func (l *lowerer) output(item model.Path, declared model.NamedValue) *Output {
	value := l.value(untypedSchema, model.Any, declared.Value, model.ValuePath(item))
	return &Output{Path: item, Name: declared.Name, Comment: declared.Comment, Value: value, Secret: IsSecret(value), Kept: l.kept(item.Key(model.KeptKey), declared.Kept)}
}

// commentOf falls back on an output's description, which Pulumi has no other place for.
func commentOf(output model.NamedValue) string {
	if description, err := strconv.Unquote(hclfile.KeptArgument(output.Kept, model.DescriptionKey)); err == nil && output.Comment == "" {
		return description
	}
	return output.Comment
}
