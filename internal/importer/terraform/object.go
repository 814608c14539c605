package terraform

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"formwork/internal/hclfile"
	"formwork/internal/mapping"
	"formwork/internal/model"
	"formwork/internal/tfconfig"
)

// jsonComment is the key of a comment in the JSON syntax.
const jsonComment = "//"

// object reads the members of a block or an object. It returns nil when they are not arranged as the mapping says.
func (r *reader) object(s shape, definition *model.Definition, members []member) *model.Value {
	fields, fits := s.flatten(definition, members, nil)
	if !fits {
		return nil
	}
	object := model.NewMap()
	for _, f := range fields {
		v := r.field(s, f)
		if v.Is(model.Null) && f.mapped.Fallback == model.FallBackToNull || f.name == jsonComment && f.property == nil {
			continue
		}
		key := f.name
		if f.property != nil {
			key = f.property.Name
		}
		r.places.Value(v, r.files.Position(f.start))
		object.Entries = append(object.Entries, model.Entry{Key: key, Value: v})
	}
	return object
}

func (r *reader) field(s shape, f field) *model.Value {
	in := destination{s, model.Any}
	if f.property != nil {
		in.slot = f.property.Type
	}
	if !s.isDoubtful {
		r.reportSyntax(s, f)
	}
	// Where one of them is dynamic, generated code has blocks too.
	staysBlocks := s.mapping.TakesBlocksToo(in.slot) && slices.ContainsFunc(f.blocks, func(b *hclsyntax.Block) bool { return b.Type == dynamicBlock })
	// Generated code would swap blocks and arguments, or add null attributes. Another version may refuse either.
	hasOtherSyntax := f.mapped.Block != (f.blocks != nil) && !r.files.IsJSON(f.start.Filename)
	isRespelled := s.isDoubtful && !staysBlocks && (hasOtherSyntax || s.mapping.WantsAllMembers(in.slot))
	switch {
	case isRespelled && f.blocks != nil:
		return r.blocksAsSource(f.blocks)
	case isRespelled:
		return r.source(f.value.Range())
	case f.blocks != nil:
		canRepeat := (f.mapped.Block || staysBlocks) && s.TerraformKind != "" && in.slot.Kind != model.MapType
		if v := r.blocks(in, f.blocks, canRepeat); v != nil {
			return v
		}
		return r.blocksAsSource(f.blocks)
	}
	return r.argument(in, f)
}

// argument reads a field that is written with an equals sign.
func (r *reader) argument(in destination, f field) *model.Value {
	items, isTuple := itemsOf(f.value)
	_, isObject := entriesOf(f.value)
	isListOfOne := mapping.HoldsOne(f.mapped, in.slot) || f.mapped.Block && in.slot.Kind == model.ObjectType
	switch {
	case f.property == nil && in.mapping.Exhaustive:
	case f.mapped.ID != nil:
		if name := r.nameInID(f.mapped.ID, f.value); name != nil {
			return name
		}
	case isObject && f.mapped.Block && in.slot.Kind == model.ListType:
		// JSON writes a single block as an object.
		return model.NewList(r.value(in.with(in.slot.Element), f.start, f.value))
	case isObject, hclfile.Scalar(f.value).Is(model.Null), !isListOfOne:
		return r.value(in, f.start, f.value)
	case isTuple && len(items) == 1:
		// Source text stands for the whole argument.
		if v := r.usedAs(in, f.value.Range(), r.expression(in, items[0])); v != nil {
			return v
		}
	}
	return r.source(f.value.Range())
}

// blocks reads the blocks of one name.
// It returns nil when they do not have the shape of the field, or when one is dynamic and canRepeat is false.
func (r *reader) blocks(in destination, blocks []*hclsyntax.Block, canRepeat bool) *model.Value {
	t := in.alternative(model.ObjectType, model.ListType, model.MapType)
	element, labels := t, 0
	if t.Element != nil {
		element = t.Element
	}
	if t.Kind == model.MapType {
		labels = 1
	}
	if element.Kind != model.ObjectType || t.Kind == model.ObjectType && len(blocks) > 1 {
		return nil
	}
	list, entries := model.NewList(), model.NewMap()
	for _, block := range blocks {
		if isDynamic := block.Type == dynamicBlock; isDynamic && (!canRepeat || len(block.Labels) != 1) || !isDynamic && len(block.Labels) != labels {
			return nil
		}
		object := r.block(in.shape, in.Definitions[element.Token], block)
		if object == nil || t.Kind == model.ObjectType {
			return object
		}
		r.places.Value(object, r.files.Position(block.TypeRange))
		if list.Items = append(list.Items, object); labels > 0 {
			entries.Entries = append(entries.Entries, model.Entry{Key: block.Labels[0], Value: object})
		}
	}
	if labels > 0 {
		return entries
	}
	return list
}

func (r *reader) blocksAsSource(blocks []*hclsyntax.Block) *model.Value {
	texts := make([]string, len(blocks))
	for i, block := range blocks {
		texts[i] = r.files.text(r.files.withComments(block.Range()))
	}
	return &model.Value{Kind: model.Source, Language: model.HCLSource, Text: strings.Join(texts, "\n\n")}
}

// nameInID returns the name of the resource whose ID is e, or nil.
func (r *reader) nameInID(id *model.TerraformID, e hclsyntax.Expression) *model.Value {
	d, rest := r.declarationAt(chainOf(e))
	isOfType := d != nil && d.typeName != "" && d.schema != nil && d.schema.Token == id.Token
	if isOfType && plainSteps(rest).String() == model.IDOutput.Name {
		return model.NewReference(d.handle().Key(id.Output))
	}
	template, isTemplate := e.(*hclsyntax.TemplateExpr)
	if !isTemplate || len(template.Parts) < 2 {
		return nil
	}
	d, rest = r.declarationAt(chainOf(template.Parts[0]))
	if d == nil || d.block == nil || d.block.Labels[0] != id.DataSource || plainSteps(rest).String() != id.Attribute {
		return nil
	}
	name := withoutPrefix(r.template(template.Parts[1:]), id.Separator)
	if name != nil {
		r.implied[tfconfig.Address(d.block)] = true
	}
	return r.usedAs(forText, e.Range(), name)
}

// withoutPrefix removes a prefix from a String or a Template. It returns nil when the value does not start with that.
func withoutPrefix(text *model.Value, prefix string) *model.Value {
	parts := []*model.Value{text}
	if text.Is(model.Template) {
		parts = text.Items
	}
	if !parts[0].Is(model.String) || !strings.HasPrefix(parts[0].Text, prefix) {
		return nil
	}
	return model.Concatenate(append([]*model.Value{model.NewString(parts[0].Text[len(prefix):])}, parts[1:]...)...)
}
