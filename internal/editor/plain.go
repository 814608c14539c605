package editor

import (
	"cmp"
	"slices"

	"formwork/internal/link"
	"formwork/internal/model"
)

// A plain form is one resource's inputs, for a reader who only fills them in.

// Subject returns the resource that a form is about: the first of the limits' type, or else the one that the project opens on.
func (l *Limits) Subject(scope *model.Scope) model.Path {
	if calls := l.Calls(scope); len(calls) > 0 {
		return calls[0]
	}
	return OpeningItem(scope.Project)
}

// Calls lists the resources of the limits' type. A call of another version of the module is one too.
func (l *Limits) Calls(scope *model.Scope) []model.Path {
	return slices.DeleteFunc(scope.Project.Items(model.ResourcesKey), func(item model.Path) bool {
		resource := scope.ResourceAt(item)
		return resource.Type != l.Type && (l.Source == "" || scope.SourceOf(resource) != l.Source)
	})
}

// Relevant drops the errors about undeclared names in a plain form. A pasted call may read what the rest of its module declares.
func (l *Limits) Relevant(project *model.Project, diagnostics []model.Diagnostic) []model.Diagnostic {
	if !l.Plain || project.Own == nil {
		return diagnostics
	}
	return slices.DeleteFunc(diagnostics, func(d model.Diagnostic) bool { return d.IsUndeclared })
}

// beyondPlain are the actions that lead away from the form's own values.
var beyondPlain = []Action{Select, OpenMenu, OpenPicker, AsExpression, AsTemplate, ReadNotation, AsCall, Repeat, FindType, ReferToNew, UseReference, TakeExternal}

// makePlain adapts a row to a plain form. An expression or a reference is shown as read-only code, which can still be cleared.
func (b *builder) makePlain(f *Field) {
	f.Messages = slices.DeleteFunc(f.Messages, func(m Message) bool { return slices.Contains(beyondPlain, m.Action) })
	if f.Control == ExpressionControl || f.Control == TemplateControl || f.Control == ReferenceControl {
		f.Control, f.Suggestions, f.Preview = FixedControl, nil, nil
		f.Text = cmp.Or(link.Spell(b.scope, f.value), f.Text)
	}
	// Without the menu, a secret that is required would be a dead end.
	isSecret := f.Secret || slices.ContainsFunc(b.problems.secrets, func(d model.Diagnostic) bool { return slices.Equal(d.Path, f.path) })
	if isSecret && f.CanRefer && f.Control == TextControl && !b.limits.ReadOnly {
		f.Messages = append(f.Messages, Message{
			Level: NoteLevel, Text: "A variable keeps it out of the code.", Path: f.Path, Action: MakeVariable, Value: model.SecretKey, ActionLabel: "Use a secret variable",
		})
	}
}

// NeedsClearing reports whether a plain row has a value that its own control cannot take away.
func (r *Row) NeedsClearing() bool {
	return r.IsSet && r.HasMenu && !r.IsItem && (r.IsSection() || r.Control == FixedControl || r.Control == TextControl && r.Text == "")
}

// makeViewPlain adapts the view to a plain form. It hides the settings that have no problem, and names each problem's field by its label.
func (o overview) makeViewPlain(view *View) {
	view.Options = nil
	view.Settings = slices.DeleteFunc(view.Settings, func(f *Field) bool {
		return !o.memory[f.Path].shown && !slices.ContainsFunc(f.Messages, func(m Message) bool { return m.Level == ErrorLevel || m.Level == MissingLevel })
	})
	if len(o.limits.Targets) < 2 {
		view.Targets = nil
	}
	for i := range view.Problems.List {
		if f := view.field(o.problems.all[i].Path); f != nil && f.Label != "" {
			view.Problems.List[i].Place = f.Label
		}
	}
}
