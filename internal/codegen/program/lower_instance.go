package program

import (
	"regexp"
	"slices"
	"strconv"

	"formwork/internal/codegen/term"
	"formwork/internal/codegen/translate"
	"formwork/internal/history"
	"formwork/internal/model"
)

// nameInstances gives each instance a logical name with its own key in it, so that adding one replaces no other.
// Its aliases and its import ID go by that key too.
func (l *lowerer) nameInstances(resource *Resource, repetition *translate.Repetition) {
	var key term.Term
	if repetition != nil {
		key, resource.Each = repetition.Label, repetition.Each
		if repetition.IsKeyed {
			resource.Key = key
		}
	}
	if resource.Schema.Lookup {
		return // the state has no entry for it
	}
	resource.InstanceName = l.instanceName(resource.LogicalName, key)
	l.reportSameNames(resource)
	if takes(resource, model.Aliases) {
		resource.Options.Aliases = l.aliases(resource, key)
	}
	if imports := l.history.Imports(resource.Path); len(imports) > 0 && takes(resource, model.ImportID) {
		resource.Options.ImportID = importID(imports, key)
	}
}

func takes(resource *Resource, option string) bool {
	return resource.Options.ExistingID == nil && resource.Schema.Options().Property(option) != nil
}

// instanceName joins the name of the component around a resource, its label and its key. The first and the last may be missing.
func (l *lowerer) instanceName(label string, key term.Term) term.Term {
	dash, parts := term.NewString("-"), []term.Term{term.NewString(label)}
	if l.component != nil {
		parts = []term.Term{term.NewRead(l.component.Name), dash, parts[0]}
	}
	if key != nil {
		parts = append(parts, dash, key)
	}
	return l.translator.Name(parts...)
}

// aliases returns a resource's earlier names. The key is nil unless it repeats.
func (l *lowerer) aliases(resource *Resource, key term.Term) (aliases []Expr) {
	add := func(path model.Path, name term.Term) {
		aliases = append(aliases, fromTerm(name, Node{Path: path, Slot: stringType, Type: stringType}))
	}
	for _, rename := range l.history.Renames(resource.Path) {
		add(rename.Path, l.instanceName(rename.Label, key))
	}
	moves := l.history.Moves(resource.Path)
	for _, movedKey := range history.SortedKeys(moves) {
		for _, move := range moves[movedKey] {
			// The other instances get their own names, which Pulumi looks for first anyway.
			name := forInstance(key, movedKey, l.instanceName(move.From.String(), nil), resource.InstanceName)
			if name != resource.InstanceName {
				add(move.Path, name)
			}
		}
	}
	return aliases
}

// importID returns the ID for the instance with a key. It is empty for one that is not imported, which is how SDKs send no ID.
func importID(imports []history.Import, key term.Term) Expr {
	var none term.Term = term.NewString("")
	id := none
	for _, imported := range slices.Backward(imports) {
		id = forInstance(key, imported.Key, term.NewString(imported.ID), id)
	}
	if id == none {
		return nil
	}
	return fromTerm(id, Node{Path: imports[0].Path, Slot: stringType, Type: stringType})
}

// forInstance returns `key == wanted ? then : otherwise`, or just one of those texts where the outcome is known.
func forInstance(key term.Term, wanted history.Key, then, otherwise term.Term) term.Term {
	literal, isLiteral := key.(*term.String)
	switch {
	case key == nil && !wanted.IsSet, isLiteral && wanted == history.KeyOf(literal.Text):
		return then
	case key == nil, !wanted.IsSet, isLiteral:
		return otherwise
	}
	operands := []term.Term{key, term.NewString(wanted.Text)}
	if converted, isConverted := key.(*term.Convert); isConverted && converted.Of.Type().Equal(term.Integer) {
		position, err := strconv.ParseInt(wanted.Text, 10, 32)
		if err != nil {
			return otherwise
		}
		operands = []term.Term{converted.Of, term.NewInteger(int(position))}
	}
	test := term.NewOperation(term.Boolean, term.Equal, operands...)
	return &term.Conditional{Typed: term.Typed{Is: term.Text}, If: test, Then: then, Else: otherwise}
}

var numberedName = regexp.MustCompile(`^(.+)-(0|[1-9][0-9]*)$`)

// reportSameNames reports a resource called `web-0` beside a counted `web` of the same type. Pulumi would refuse that only when it deploys.
func (l *lowerer) reportSameNames(resource *Resource) {
	numbered := numberedName.FindStringSubmatch(resource.LogicalName)
	if numbered == nil || resource.Each != nil || resource.Schema.Lookup {
		return
	}
	own := l.module.Original.ResourceAt(resource.Path)
	if slices.ContainsFunc(l.module.Original.Project.Resources, func(other model.Resource) bool {
		return other.Type == own.Type && other.StateName() == numbered[1] && other.RepeatedBy() == model.CountOption
	}) {
		l.diagnostics = append(l.diagnostics, model.Errorf(resource.Path.Key(model.NameKey), "In Pulumi an instance of %s can have this name too. Rename one of them.", numbered[1]))
	}
}
