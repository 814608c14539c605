package editor

import (
	"cmp"
	"slices"
	"strings"

	"formwork/internal/blueprint"
	"formwork/internal/check"
	"formwork/internal/model"
	"formwork/internal/suggest"
	"formwork/internal/tfconfig"
)

// session is the open project and how it is being looked at. Its methods only read, and it is all
// that the view is built from, so building a view cannot edit the project.
type session struct {
	state
	schemas model.Schemas
	// asked holds the types that the catalog has answered for, whether or not it had a schema.
	asked    map[string]bool
	scope    *model.Scope
	problems problems
	help     helpTexts

	target string
	mode   Mode
	filter string
	menu   *openMenu
	// typingAt is the path of the expression that the last event typed in. Only that one shows completions.
	typingAt string
	// itemFilter narrows the outline.
	itemFilter string
	// groups says, by title, which sections of the outline the person has opened or closed.
	groups map[string]bool

	showsDiagram bool
	limits       Limits
}

// state is what undo restores.
type state struct {
	project *model.Project
	// selected is the path of the item in the form; it is empty for the project's own settings.
	selected model.Path
	memory   memory
}

func (s *session) isLast(item *Field) bool {
	return item.path.Last().Index == s.valueAt(item.path.Parent()).Len()-1
}

func (s *session) infoFor(project *model.Project) *check.Info {
	return check.New(model.NewScope(project, s.schemas), check.Surroundings{Cache: &s.problems.parsed})
}

// outputFor returns the reference that reads a field back from its resource, or nil.
func (s *session) outputFor(f *Field) model.Path {
	if !f.path.IsField() || !f.path.InResource() || model.InOptions(f.path) {
		return nil
	}
	target := model.Path{s.scope.Handle(f.path)}.Join(s.project.Keys(f.path))
	if s.schema().Token == "" {
		return nil
	}
	if _, astray := s.scope.Resolve(target); astray != nil {
		return nil
	}
	return target
}

// schema returns the selected resource's schema, or one with no types.
func (s *session) schema() *model.Schema {
	if s.selected.InResource() {
		if schema := s.schemas.For(s.project.ResourceAt(s.selected)); schema != nil {
			return schema
		}
	}
	if s.selected.InVariable() {
		schema, _ := s.variableForm()
		return schema
	}
	return &model.Schema{}
}

// usersOf names the items that refer to item.
func (s *session) usersOf(item model.Path) []string {
	var users []string
	for _, other := range s.project.Items(model.LocalsKey, model.ResourcesKey, model.OutputsKey) {
		if slices.ContainsFunc(s.scope.Dependencies(other), item.HasPrefix) {
			users = append(users, s.project.Place(other))
		}
	}
	return users
}

// variableForm returns the type of the selected variable's values, and the schema that defines its objects.
func (s *session) variableForm() (*model.Schema, *model.Type) {
	schema, t, _ := tfconfig.FormOf(s.project.VariableAt(s.selected)) // the validator reports a wrong type
	return schema, t
}

// moduleCallOf returns the call that has an input at path, or nil.
func (s *session) moduleCallOf(path model.Path) *model.Resource {
	if !path.IsInput() || !path.IsTopField() || !s.project.ResourceAt(path).IsModule() {
		return nil
	}
	return s.project.ResourceAt(path)
}

// externalOf returns where the input at path comes from, if that is another deployment.
func (s *session) externalOf(path model.Path) *model.Value {
	if call := s.moduleCallOf(path); call != nil {
		return blueprint.External(s.scope, call, path.Last().Key)
	}
	return nil
}

// formAround returns the form of the call that has an input at path, or nil.
func (s *session) formAround(path model.Path) *model.Form {
	if !path.IsInput() {
		return nil
	}
	return s.schemas.For(s.project.ResourceAt(path)).Form()
}

func (s *session) isLoading(item model.Path) bool {
	return item.InResource() && !s.asked[s.project.ResourceAt(item).SchemaKey()]
}

// namedAfter returns the words of the field's name, of its key in a map, or of the list that it is an item of.
func (s *session) namedAfter(f *Field) []string {
	if holder := s.valueAt(f.path.Parent()); f.path.Last().IsIndex && holder.Is(model.Map) && holder.Position(f.path.Last()) >= 0 {
		return suggest.Words(holder.Entries[f.path.Last().Index].Key)
	} else if f.path.Last().IsIndex {
		return suggest.Words(singular(f.path.Parent().Last().Key))
	} else if f.slot.Kind == model.ListType {
		return suggest.Words(singular(f.path.Last().Key))
	}
	return suggest.Words(f.path.Last().Key)
}

// canRepeat reports whether the selected resource is one that Terraform can repeat.
func (s *session) canRepeat() bool {
	if !s.selected.InResource() || s.project.Own != nil && s.project.Own.Language != model.HCLSource {
		return false
	}
	return s.schema().Terraform != nil || s.scope.ResourceAt(s.selected).IsModule()
}

// valueAt returns what is entered at a path inside an item's value.
func (s *session) valueAt(path model.Path) *model.Value { return s.project.ValueAt(path) }

// asidesOf lists what the item around path has set aside.
func (s *session) asidesOf(path model.Path) []model.Aside {
	if asides := s.project.SetAsideBy(path); asides != nil {
		return *asides
	}
	return nil
}

func (s *session) typeOf(item model.Path) string {
	switch i := item.ItemIndex(); item.Section() {
	case model.ResourcesKey:
		return s.project.Resources[i].Type
	case model.VariablesKey:
		variable := &s.project.Variables[i]
		name := variable.Type
		if name == model.OtherType {
			name, _, _ = strings.Cut(cmp.Or(tfconfig.ConstraintOf(variable), "any"), "(")
		}
		if variable.Secret {
			return "secret " + name
		}
		return name
	}
	return ""
}
