package program

import (
	"fmt"
	"slices"
	"strconv"

	"formwork/internal/mapping"
	"formwork/internal/model"
)

var (
	stringType = &model.Type{Kind: model.StringType}
	// untypedSchema serves values outside resources, whose types hold no tokens.
	untypedSchema = &model.Schema{}
)

// expanded lowers a value whose locals have been replaced.
func (l *lowerer) expanded(schema *model.Schema, slot *model.Type, v *model.Value, path model.Path) Expr {
	if v.Kind == model.String && slot.Kind == model.StringType {
		return &String{Node: Node{Path: path, Slot: slot, Type: slot}, Text: v.Text} // as most values are
	}
	node := Node{Path: path, Slot: slot, Type: slot.Alternatives()[0]}
	if !v.Is(model.Null, model.Source, model.Reference, model.Template) && !v.IsValueCall() {
		v, node.Type = l.fitted(schema, slot, v)
		switch definition := schema.Definitions[node.Type.Token]; node.Type.Kind {
		case model.EnumType:
			return &Enum{Node: node, Definition: definition, Member: definition.Member(v)}
		case model.ObjectType:
			return l.object(schema, definition, v, node)
		}
	}
	switch v.Kind {
	case model.Null:
		return &Null{node}
	case model.Bool:
		return &Bool{Node: node, Value: v.Text == "true"}
	case model.Number:
		if node.Type.Kind == model.IntegerType {
			number, _ := model.ParseNumber(v.Text)
			return &Number{Node: node, Text: number.Num().String()}
		}
		return &Number{Node: node, Text: v.Text}
	case model.String:
		return &String{Node: node, Text: v.Text}
	case model.List:
		return l.items(schema, v, node)
	case model.Map:
		return l.entries(schema, v, node)
	case model.Reference, model.Template:
		return l.interpolated(schema, v, node)
	case model.Call:
		return l.call(v, node)
	case model.Source:
		return l.source(v, node)
	case model.Unset: // callers leave these out
	}
	panic(fmt.Sprintf("unexpected kind %d at %s", v.Kind, path))
}

// fitted returns a literal as its slot takes it, with its type there. It counts a conversion if that turns the literal into text.
func (l *lowerer) fitted(schema *model.Schema, slot *model.Type, written *model.Value) (*model.Value, *model.Type) {
	v, t := settle(schema, slot, written)
	if v.Kind == written.Kind {
		return v, t
	}
	if l.language == model.YAMLSource && schema.Package.Bridged && t.Kind == model.StringType && readsAlikeAsText(written) {
		// The bridge makes the same text of it, and a deployed stack's inputs stay as they are.
		return written, written.Type()
	}
	if !l.convertsByItself(schema) || !readsAlikeInHCL(written) {
		l.conversions++
	}
	return v, t
}

// readsAlikeAsText is false for a number such as 1.10, whose digits a double does not keep.
func readsAlikeAsText(v *model.Value) bool {
	double, err := strconv.ParseFloat(v.Text, 64)
	return v.Is(model.Bool) || err == nil && v.Number() != nil && strconv.FormatFloat(double, 'f', -1, 64) == v.Text
}

// settle returns the literal to print and the type to print it as.
func settle(schema *model.Schema, slot *model.Type, v *model.Value) (*model.Value, *model.Type) {
	if v.Kind == model.Number && v.Number() == nil {
		return model.NewString(v.Text), stringType
	}
	member := schema.Member(slot, v)
	if member == nil && v.IsScalar() {
		if asText := model.NewString(v.Text); schema.Member(slot, asText) != nil {
			return settle(schema, slot, asText)
		}
	}
	switch {
	case member == nil, member.IsUntyped(), v.Is(model.Call) && v.IsText(),
		member.Kind == model.EnumType && schema.Definitions[member.Token].Member(v) == nil,
		member.Kind == model.IntegerType && !v.IsInteger():
		return v, v.Type()
	}
	return v, member
}

// object has the fields in the order of the definition, and then those that the definition lacks. Of two with one key the first counts.
func (l *lowerer) object(schema *model.Schema, definition *model.Definition, v *model.Value, node Node) *Object {
	object := &Object{Node: node, Definition: definition, Repeat: l.blockRepeat(v, node.Path)}
	object.Fields = slices.Grow(object.Fields, len(v.Entries))
	given := make(map[string]*model.Value, len(v.Entries))
	for _, entry := range slices.Backward(v.Entries) {
		given[entry.Key] = entry.Value
	}
	for _, property := range definition.Properties {
		l.addField(object, schema, property, given[property.Name])
		delete(given, property.Name)
	}
	for _, entry := range v.Entries {
		if unknown := given[entry.Key]; unknown != nil && !model.IsBlockSetting(entry.Key) && entry.Key != mapping.OtherBlock {
			l.addField(object, schema, &model.Property{Name: entry.Key, Type: model.Any}, unknown)
			delete(given, entry.Key)
		}
	}
	return object
}

// addField adds nothing for a field that stays unset.
func (l *lowerer) addField(object *Object, schema *model.Schema, property *model.Property, v *model.Value) {
	if !v.IsSet() {
		return
	}
	value := l.field(schema, object.Definition, property, v, object.Path.Key(property.Name))
	if value == nil {
		return
	}
	if document := documentIn(value); document != nil && property.IsDocument() {
		document.Exact = false // the provider parses it, so each language may write it in its own way
	}
	object.Fields = append(object.Fields, Field{Property: property, Value: value})
}

func (l *lowerer) entries(schema *model.Schema, v *model.Value, node Node) *Map {
	result := &Map{Node: node}
	seen := map[string]bool{}
	for i, entry := range v.Entries {
		if entry.Value.IsSet() && !seen[entry.Key] {
			seen[entry.Key] = true
			value := l.value(schema, node.Type.Element, entry.Value, node.Path.Index(i))
			result.Entries = append(result.Entries, Entry{Key: entry.Key, Value: value})
		}
	}
	return result
}

func (l *lowerer) items(schema *model.Schema, v *model.Value, node Node) *List {
	list := &List{Node: node}
	for i, item := range v.Items {
		if item.IsRepeatedBlock() && l.translator != nil {
			list.Items = append(list.Items, l.repeatedItem(schema, item, node, i)...)
		} else if item.IsSet() {
			list.Items = append(list.Items, l.value(schema, node.Type.ElementAt(i), item, node.Path.Index(i)))
		}
	}
	return list
}

func (l *lowerer) source(v *model.Value, node Node) Expr {
	node.Type = stringType
	if v.Language == l.language {
		return &Source{Node: node, Text: v.Text, Mentions: v.Mentions}
	}
	l.untranslatable(node.Path, v.Language)
	return &String{Node: node, Text: v.Text}
}

func (l *lowerer) untranslatable(path model.Path, language string) {
	l.diagnostics = append(l.diagnostics, model.Errorf(path,
		"This is printed as plain text, because Formwork can only write it back as %s. Translate it by hand.", language))
}
