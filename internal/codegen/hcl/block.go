package hcl

import (
	"slices"

	"formwork/internal/codegen/program"
	"formwork/internal/model"
)

// suitsBlocks reports whether e has the type that its place declares, all the way down to objects.
// Anything else is written as an attribute, for Terraform to refuse.
func suitsBlocks(e program.Expr) bool {
	switch e := behindLocal(e).(type) {
	case *program.Null, *program.Object:
		return true
	case *program.Reference:
		return objectToken(e.Type) != ""
	case *program.List:
		return objectToken(e.Type) != "" && !slices.ContainsFunc(e.Items, func(item program.Expr) bool { return !suitsBlocks(item) })
	case *program.Map:
		return objectToken(e.Type) != "" && !slices.ContainsFunc(e.Entries, func(entry program.Entry) bool {
			_, ok := behindLocal(entry.Value).(*program.Object)
			return !ok
		})
	case *program.Bool, *program.Number, *program.String, *program.Enum, *program.Template, *program.Call, *program.JSON,
		*program.FileText, *program.Secret, *program.Join, *program.Local, *program.Source, *program.Computed, *program.Repeated, *program.When, *program.Awaited:
	}
	return false
}

// objectToken returns the token of an object, or of the objects in a list or map.
func objectToken(t *model.Type) string {
	if t.Element != nil {
		t = t.Element
	}
	if t.Kind != model.ObjectType {
		return ""
	}
	return t.Token
}

// blocks writes a value in block syntax, where null and an empty list both come to no block.
func (t *translator) blocks(in valueContext, mapped model.TerraformField, e program.Expr, labels ...string) blocks {
	var all blocks
	switch e := behindLocal(e).(type) {
	case *program.Object:
		nested := newBlock(mapped.Name(), labels...)
		t.fields(in, e, &nested.object, true)
		if e.Repeat != nil {
			nested = t.repeated(mapped.Name(), e.Repeat, nested.object)
		}
		all = append(all, &member{path: e.Path, value: nested})
	case *program.List:
		for _, item := range e.Items {
			all = append(all, t.blocks(in, mapped, item)...)
		}
	case *program.Map:
		for _, entry := range e.Entries {
			all = append(all, t.blocks(in, mapped, entry.Value, entry.Key)...)
		}
	case *program.Reference:
		if t.secrets.in(e) {
			t.report(model.Warningf(e.Path, "These blocks hold a secret, and releases as old as Terraform 1.5 may refuse to copy them. If yours does, fill in the fields here."))
		}
		each, listOfOne := t.traversal(e)
		if e.Type.Kind == model.ObjectType && !listOfOne {
			each += "[*]"
		}
		all = append(all, &member{path: e.Path, value: dynamicBlock(in, mapped.Name(), each, e.Type, nil)})
	case *program.Null:
	case *program.Bool, *program.Number, *program.String, *program.Enum, *program.Template, *program.Call, *program.JSON,
		*program.FileText, *program.Secret, *program.Join, *program.Local, *program.Source, *program.Computed, *program.Repeated, *program.When, *program.Awaited:
		panic(program.Unexpected(e)) // suitsBlocks lets none of these through
	}
	return all
}

// dynamicBlock copies the objects in a collection, field by field, since a block cannot be assigned:
//
//	dynamic "tag" {
//	  for_each = other.tag
//	  content { key = tag.value.key }
//	}
func dynamicBlock(in valueContext, name string, each code, of *model.Type, outer []string) *block {
	token := objectToken(of)
	outer = append(slices.Clip(outer), token)
	content := newBlock("content")
	for _, property := range in.resource.Schema.Definitions[token].Properties {
		mapped, exists := in.mapping.Field(token, property.Name)
		field := mapped.Name()
		read := code(name + ".value." + field)
		switch inner := objectToken(property.Type); {
		case !exists:
		case !mapped.Block || inner == "":
			content.set(field, read)
		case !slices.Contains(outer, inner):
			if property.Type.Kind == model.ObjectType && mapped.Collection == "" {
				read += "[*]"
			}
			content.add(&member{value: dynamicBlock(in, field, read, property.Type, outer)})
		}
	}
	dynamic := newBlock("dynamic", name)
	dynamic.set("for_each", each)
	if of.Kind == model.MapType {
		dynamic.set("labels", code("["+name+".key]"))
	}
	dynamic.add(&member{value: content})
	return dynamic
}
