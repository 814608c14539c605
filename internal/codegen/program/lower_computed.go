package program

import (
	"slices"

	"formwork/internal/codegen/term"
	"formwork/internal/codegen/translate"
	"formwork/internal/mapping"
	"formwork/internal/model"
)

// translated reports whether the last translation succeeded. If not, it reports that the value at the path is left out.
func (l *lowerer) translated(path model.Path) bool {
	d, failed := l.takeProblem(path)
	if failed {
		l.diagnostics = append(l.diagnostics, d)
	}
	return !failed
}

// takeProblem collects what the last translation leaves behind: the files that it reads, its warning, and its problem as an error at the path.
func (l *lowerer) takeProblem(path model.Path) (_ model.Diagnostic, failed bool) {
	for _, read := range l.translator.Reads {
		read.Path = path
		l.reads = append(l.reads, read)
	}
	if l.translator.LosesDigits() {
		l.diagnostics = append(l.diagnostics, model.Warningf(path, "%s", translate.FewerDigits))
	}
	l.translator.Reads = nil
	problem := l.translator.TakeProblem()
	if problem == nil {
		return model.Diagnostic{}, false
	}
	d := model.LeftOutf(path, "%s", problem.Message)
	d.Within = problem.Within
	return d, true
}

// field lowers the whole value of a field. It returns nil for one that stays unset.
func (l *lowerer) field(schema *model.Schema, of *model.Definition, property *model.Property, v *model.Value, path model.Path) Expr {
	if l.translator == nil || v.IsScalar() {
		return l.value(schema, property.Type, v, path)
	}
	slot := translate.Slot{Schema: schema, Type: property.Type, IsOptional: !property.Required}
	if schema.Terraform != nil {
		slot.Field, _ = schema.Terraform.Field(of.Token, property.Name)
	}
	if l.isBuiltTogether(v, property.Type) {
		return l.awaitedField(v, slot, path)
	}
	return l.fieldValue(v, slot, path)
}

// fieldValue returns nil for a field that stays unset.
func (l *lowerer) fieldValue(v *model.Value, slot translate.Slot, path model.Path) Expr {
	switch {
	case v.IsRepeatedBlock():
		return l.optionalBlock(v, slot, path)
	case mapping.IsWrapped(v) || l.hasNullableItem(v, slot.Type):
		return l.computedOrUnset(v, slot, path)
	}
	outer := l.blocksAreSet
	l.blocksAreSet = mapping.IsSet(slot.Field)
	value := l.value(slot.Schema, slot.Type, v, path)
	l.blocksAreSet = outer
	if slot.IsOptional && !slot.Field.Block {
		return unsetIfEmpty(value)
	}
	return value
}

// awaitedField lowers a field inside one Apply, which waits for all the outputs that the field reads.
func (l *lowerer) awaitedField(v *model.Value, slot translate.Slot, path model.Path) Expr {
	var value Expr
	awaits := l.translator.Together(func() []term.Term {
		if value = l.fieldValue(v, slot, path); value == nil {
			return nil
		}
		return TermsIn(value)
	})
	if !l.translated(path) {
		return nil
	} else if len(awaits) == 0 {
		return value
	} else if computed, isComputed := value.(*Computed); isComputed {
		// The place takes an object too, but was given something else.
		return &Computed{Node: computed.Node, Term: translate.Applied(awaits, computed.Term)}
	}
	return &Awaited{Node: *value.Info(), Awaits: awaits, Value: value}
}

// unsetIfEmpty is for an argument that is written as dynamic blocks. With no block Terraform leaves it
// unset, and keeps what is there, while an empty list would remove that.
func unsetIfEmpty(value Expr) Expr {
	list, isList := value.(*List)
	if !isList {
		return value
	}
	var hasAny term.Term
	for _, item := range list.Items {
		repeated, isRepeated := item.(*Repeated)
		if !isRepeated {
			return value
		}
		test := repeated.Each.If
		if over := repeated.Each.Over; over != nil {
			test = term.NewOperation(term.Boolean, term.Greater, term.NewCall(term.Integer, "size", over), term.NewInteger(0))
		}
		if hasAny != nil {
			test = term.NewOperation(term.Boolean, term.Or, hasAny, test)
		}
		hasAny = test
	}
	if hasAny == nil {
		return value
	}
	return &When{Node: list.Node, If: hasAny, Value: list}
}

// isBuiltTogether reports whether an output may decide how many objects a field has, so that one Apply has to build them all.
func (l *lowerer) isBuiltTogether(v *model.Value, slot *model.Type) bool {
	if other := v.Field(mapping.OtherBlock); other != nil && l.isBuiltTogether(other, slot) {
		return true
	}
	mayWait := func(block *model.Value) bool {
		return mapping.IsWrapped(block) || block.IsRepeatedBlock() && l.translator.WaitsForBlocks(mapping.Unwrapped(block.Field(model.BlockForEach)))
	}
	return slot.Contains(model.ObjectType) && (mayWait(v) || slices.ContainsFunc(v.Items, mayWait))
}

// hasNullableItem reports whether a list or a map of primitives has to be worked out whole, to leave out what is null.
func (l *lowerer) hasNullableItem(v *model.Value, slot *model.Type) bool {
	if !v.Is(model.List, model.Map) || slot.Element == nil || !slot.Element.IsPrimitive() {
		return false
	}
	for i := range v.Len() {
		if item := v.Child(model.Step{Index: i, IsIndex: true}); mapping.IsWrapped(item) && l.translator.MayBeNull(item) {
			return true
		}
	}
	return false
}

// computed lowers an expression for a place that cannot stay unset.
func (l *lowerer) computed(v *model.Value, slot translate.Slot, path model.Path) Expr {
	if value := l.computedOrUnset(v, slot, path); value != nil {
		return value
	}
	return &Null{Node{Path: path, Slot: slot.Type, Type: slot.Type.Alternatives()[0]}}
}

func (l *lowerer) computedOrUnset(v *model.Value, slot translate.Slot, path model.Path) Expr {
	if slot.Type.Contains(model.ObjectType) && slot.Type.Kind != model.UnionType {
		var input *translate.Input
		awaits := l.translator.Together(func() []term.Term {
			input = l.translator.Objects(v, slot)
			return input.Terms()
		})
		if !l.translated(path) || input == nil {
			return nil
		} else if len(awaits) > 0 {
			l.diagnostics = append(l.diagnostics, model.LeftOutf(path, "Formwork cannot wait for an output to build this object. Write it out field by field."))
			return nil
		}
		return fromInput(input, slot.Schema, slot.Type, path)
	}
	slot.InDocument = l.documents > 0
	filled, member := l.translator.Fill(v, slot)
	if !l.translated(path) || filled == nil {
		return nil
	}
	return fromTerm(filled, Node{Path: path, Slot: slot.Type, Type: member})
}

// fromTerm wraps a term as an Expr. Literal text becomes a String, as it would if it had been entered.
func fromTerm(t term.Term, node Node) Expr {
	if text, isText := t.(*term.String); isText {
		node.Type = stringType
		return &String{Node: node, Text: text.Text}
	}
	return &Computed{Node: node, Term: t}
}

func fromInput(in *translate.Input, schema *model.Schema, slot *model.Type, path model.Path) (value Expr) {
	node := Node{Path: path, Slot: slot, Type: in.Type}
	switch {
	case in.Term != nil:
		value = fromTerm(in.Term, node)
	case in.Type.Kind == model.ObjectType:
		object := &Object{Node: node, Definition: schema.Definitions[in.Type.Token]}
		for _, field := range in.Fields {
			object.Fields = append(object.Fields, Field{field.Property, fromInput(field.Value, schema, field.Property.Type, path)})
		}
		value = object
	default:
		list := &List{Node: node}
		for _, item := range in.Items {
			list.Items = append(list.Items, fromInput(item, schema, in.Type.Element, path))
		}
		value = list
	}
	if in.Each != nil {
		return &Repeated{Node: node, Each: *in.Each, Item: value}
	} else if in.If != nil {
		return &When{Node: node, If: in.If, Value: value}
	}
	return value
}

// block lowers a dynamic block's content. It returns nil where its for_each has no translation.
func (l *lowerer) block(v *model.Value, slot translate.Slot, path model.Path, atMostOne bool) (Expr, *term.Each) {
	repetition := l.translator.Blocks(mapping.Unwrapped(v.Field(model.BlockForEach)), v.Iterator(""), atMostOne, l.blocksAreSet)
	if !l.translated(path.Key(model.BlockForEach)) {
		return nil, nil
	}
	var content Expr
	l.translator.Inside(repetition, func() { content = l.value(slot.Schema, slot.Type, v, path) })
	repetition.DropUnread(TermsIn(content)...)
	return content, repetition.Each
}

func (l *lowerer) optionalBlock(v *model.Value, slot translate.Slot, path model.Path) Expr {
	content, each := l.block(v, slot, path, true)
	other := v.Field(mapping.OtherBlock)
	if content == nil || !slot.IsOptional && other == nil {
		return content // the provider insists on exactly one
	}
	when := &When{Node: *content.Info(), If: each.If, Value: content}
	switch {
	case other == nil:
	case other.IsRepeatedBlock():
		when.Else = l.optionalBlock(other, slot, path)
	default:
		when.Else = l.value(slot.Schema, slot.Type, other, path)
	}
	return when
}

func (l *lowerer) repeatedItem(schema *model.Schema, v *model.Value, list Node, position int) []Expr {
	content, each := l.block(v, translate.Slot{Schema: schema, Type: list.Type.Element}, list.Path.Index(position), false)
	if content == nil {
		return nil
	}
	return []Expr{&Repeated{Node: *content.Info(), Each: *each, Item: content}}
}
