package program

import "formwork/internal/model"

func (l *lowerer) call(v *model.Value, node Node) Expr {
	argument := func(i int) Expr {
		t, given := model.FunctionNamed(v.Text).Arguments[i].Type, v.Items[i]
		if !given.IsSet() {
			given = blankOf(t)
		}
		return l.value(untypedSchema, t, given, node.Path.Index(i))
	}
	switch v.Text {
	case model.ToJSON:
		return l.exactJSON(&JSON{Node: node, Document: argument(0), Exact: true})
	case model.ReadFile, model.ReadWorkingFile:
		return &FileText{Node: node, File: argument(0), InWorkingFolder: v.Text == model.ReadWorkingFile}
	case model.Secret:
		l.sawSecret = true
		return &Secret{Node: node, Text: argument(0)}
	case model.Join:
		return &Join{Node: node, Separator: l.scope.Expand(v.Items[0]).Literal(), Items: asList(argument(1))}
	}
	return &Call{Node: node, Function: v.Text, Argument: argument(0)}
}

// IsLateFile reports whether the call names a file by a path that is known only while deploying.
func (c *Call) IsLateFile() bool {
	return (c.Function == model.FileAsset || c.Function == model.FileArchive) && IsDeferred(c.Argument)
}

func blankOf(t *model.Type) *model.Value {
	switch t.Kind {
	case model.MapType, model.AnyType:
		return model.NewMap()
	case model.ListType:
		return model.NewList()
	}
	return model.NewString("")
}

// asList makes what is wrongly joined the only item of a list.
func asList(e Expr) Expr {
	switch e.(type) {
	case *List, *Reference, *Local, *Source:
		return e
	case *Null, *Bool, *Number, *String, *Enum, *Map, *Object, *Template, *Call, *JSON, *FileText, *Secret, *Join, *Computed, *Repeated, *When, *Awaited:
	}
	listOfText := &model.Type{Kind: model.ListType, Element: stringType}
	return &List{Node: Node{Path: e.Info().Path, Slot: listOfText, Type: listOfText}, Items: []Expr{e}}
}
