package editor

import (
	"slices"
	"strings"

	"formwork/internal/edit"
	"formwork/internal/model"
)

// makeVariable moves a field's value into a new variable, and refers to that.
func (e referenceEdits) makeVariable(f *Field, secret bool) {
	typeName := variableTypeFor(e.schema(), f.slot)
	if typeName == "" {
		return
	}
	name := e.nameFor(f)
	// A plain form's result joins other readers' in one root module, where each may have a `password`.
	if owner, _ := e.project.Item(f.path); e.limits.Plain && !strings.HasPrefix(name, *owner) {
		name = *owner + "_" + name
	}
	variable := model.Variable{Name: edit.FreeName(e.project, name), Type: typeName, Secret: secret}
	e.effects.Announce = "Added the variable " + variable.Name + "."
	if secret {
		e.effects.Announce = "Added the secret variable " + variable.Name + ". Its value is set when you deploy."
	} else if f.value.IsSet() && len(f.value.References()) == 0 {
		variable.Default = f.value
	}
	item := e.added(edit.AddVariable(e.project, variable))
	e.refer(f, model.NewReference(model.Path{e.scope.Handle(item)}))
}

// variableTypeFor returns the type of variable that fills the slot, or "".
func variableTypeFor(schema *model.Schema, slot *model.Type) string {
	for _, t := range slot.Alternatives() {
		switch {
		case t.IsUntyped():
			return string(model.StringType)
		case t.Kind == model.EnumType && slot.Kind == model.UnionType:
			return string(schema.Definitions[t.Token].Underlying)
		case slices.Contains(model.VariableTypes, t.String()) && t.Token == "":
			return t.String()
		}
	}
	return ""
}

// nameFor suggests a name for what a field holds. A bare `name` or `value` says too little alone.
func (e referenceEdits) nameFor(f *Field) string {
	var words []string
	for _, section := range e.view.trail(f.path) {
		if key := section.path.Last().Key; section.path.IsPart() {
			name, _ := e.project.Item(f.path)
			words = append(words, *name)
		} else if section.HasKey {
			words = append(words, section.Key)
		} else if key != "" {
			words = append(words, key)
		}
	}
	last := len(words) - 1
	if sibling := e.valueAt(f.path.Parent()).Field("name"); words[last] == "value" && sibling.Is(model.String) {
		return sibling.Text
	}
	if last > 0 && slices.Contains([]string{"name", "value", "id", "type"}, words[last]) {
		last--
	}
	return strings.Join(words[last:], " ")
}

// makeOutput exports the output that mirrors an input.
func (e referenceEdits) makeOutput(f *Field) {
	target := e.outputFor(f)
	if target == nil {
		return
	}
	output := model.NamedValue{Name: edit.FreeName(e.project, e.nameFor(f)), Value: model.NewReference(target)}
	e.added(edit.AddOutput(e.project, output))
	e.effects = Effects{Changed: true, Announce: "Added the output " + output.Name + ".", Focus: ButtonID(f.ID, OpenMenu)}
}
