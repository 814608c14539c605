package program

import "formwork/internal/model"

func (l *lowerer) call(v *model.Value, node Node) Expr {
	argument := func(i int) Expr {
		return l.value(untypedSchema, model.FunctionNamed(v.Text).Arguments[i].Type, v.Argument(i), node.Path.Index(i))
	}
	switch v.Text {
	case model.ToJSON:
		l.documents++
		defer func() { l.documents-- }()
		return l.exactJSON(&JSON{Node: node, Document: argument(0), Exact: true})
	case model.ReadFile, model.ReadWorkingFile:
		return &FileText{Node: node, File: argument(0), InWorkingFolder: v.Text == model.ReadWorkingFile}
	case model.Secret:
		return &Secret{Node: node, Text: argument(0)}
	case model.Join:
		return &Join{Node: node, Separator: l.scope.Expand(v.Items[0]).Literal(), Items: asList(argument(1))}
	}
	if v.IsAssetCall() {
		return &Call{Node: node, Function: v.Text, Argument: argument(0)}
	}
	return l.builtIn(v, node, argument)
}

// builtIn lowers a call of one of Pulumi YAML's functions that has no node of its own.
func (l *lowerer) builtIn(v *model.Value, node Node, argument func(int) Expr) Expr {
	if v.Text == model.ResourceName || v.Text == model.ResourceToken {
		return l.aboutResource(v, node)
	}
	if l.language != model.YAMLSource && v.IsValueCall() && node.Slot.Contains(model.ObjectType) {
		l.diagnostics = append(l.diagnostics, model.LeftOutf(node.Path, "An object that comes from fn::%s would keep Pulumi YAML's names for its fields. Write the fields out here.", model.NameInYAML(v.Text)))
	}
	call := &Call{Node: node, Function: v.Text, Argument: argument(0)}
	if len(v.Items) > 1 {
		both := &model.Type{Kind: model.ListType, Element: model.Any}
		call.Argument = &List{Node: Node{Path: node.Path, Slot: both, Type: both}, Items: []Expr{call.Argument, argument(1)}}
	}
	if !l.declaresLocals() {
		l.diagnostics = append(l.diagnostics, model.LeftOutf(node.Path, "Formwork can write fn::%s here only as YAML and HCL.", model.NameInYAML(v.Text)))
		return &Null{node}
	}
	return call
}

// aboutResource lowers a call that gives a resource's name or type. YAML keeps the call, and the other targets get its result.
func (l *lowerer) aboutResource(v *model.Value, node Node) Expr {
	if resource := l.resources[l.scope.WholeResource(v.Items[0]).String()]; resource != nil && l.language == model.YAMLSource {
		whole := &Reference{Node: Node{Path: node.Path.Index(0), Slot: model.Any, Type: model.Any}, Resource: resource, From: model.Any}
		return &Call{Node: node, Function: v.Text, Argument: whole}
	}
	text, _ := l.scope.AboutResource(v)
	return &String{Node: node, Text: text}
}

// IsLateFile reports whether the call names a file by a path that is known only while deploying.
func (c *Call) IsLateFile() bool {
	return (c.Function == model.FileAsset || c.Function == model.FileArchive) && IsDeferred(c.Argument)
}

// asList returns the list that a join takes. Any other value, which is a mistake, becomes its only item.
func asList(e Expr) Expr {
	switch e.(type) {
	case *List, *Reference, *Local, *Source, *Call:
		return e
	case *Null, *Bool, *Number, *String, *Enum, *Map, *Object, *Template, *JSON, *FileText, *Secret, *Join, *Computed, *Repeated, *When, *Awaited:
	}
	listOfText := &model.Type{Kind: model.ListType, Element: stringType}
	return &List{Node: Node{Path: e.Info().Path, Slot: listOfText, Type: listOfText}, Items: []Expr{e}}
}
