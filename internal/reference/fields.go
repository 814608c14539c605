package reference

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"formwork/internal/model"
	"formwork/internal/suggest"
)

// Fields are the properties of the resource or of one of its objects.
type Fields struct {
	// Rules are about several of them at once.
	Rules []HTML
	List  []Field
}

// Field is a property, as the page's language spells it.
type Field struct {
	// Anchor is the same in every language.
	Anchor, Name string
	// Path leads to it from the type, by the first way that there is.
	Path string
	Type []Link
	// Marks are words such as "required".
	Marks       []string
	Description HTML
	Notes       []HTML
}

func (w *writer) inputs() Fields {
	return w.fields(&reached{Definition: &w.schema.Definition, anchor: "input", isInput: true}, w.schema.Properties)
}

// echoesInputs reports whether each input is an output too, of the same type.
func (w *writer) echoesInputs() bool {
	return w.schema.TerraformModule == nil && len(w.schema.Properties) > 0 && !slices.ContainsFunc(w.schema.Properties, func(input *model.Property) bool {
		return !slices.ContainsFunc(w.schema.Outputs, func(output *model.Property) bool { return repeats(output, input) })
	})
}

func repeats(output, input *model.Property) bool {
	return input != nil && output.Name == input.Name && output.Type.String() == input.Type.String()
}

func (w *writer) outputs() Fields {
	return w.fields(&reached{Definition: &w.schema.Definition, anchor: "output"}, w.ownOutputs())
}

// ownOutputs leaves out those that repeat the inputs, where all inputs are repeated.
func (w *writer) ownOutputs() []*model.Property {
	outputs := w.schema.AllOutputs()
	if w.schema.Type == model.DeploymentType {
		return nil
	} else if w.echoesInputs() {
		return slices.DeleteFunc(slices.Clone(outputs), func(output *model.Property) bool { return repeats(output, w.schema.Property(output.Name)) })
	}
	return outputs
}

// inDeclaredOrder puts a module's fields as its author declares them. Other fields have no position.
func inDeclaredOrder(properties []*model.Property) []*model.Property {
	return slices.SortedStableFunc(slices.Values(properties), func(a, b *model.Property) int { return a.Position - b.Position })
}

// nameOf returns "" for a field that the page's language lacks.
func (w *writer) nameOf(owner *model.Definition, property *model.Property, isInput bool) string {
	if isInput {
		return w.spelling.Input(w.schema, owner, property)
	}
	return w.spelling.Output(w.schema, owner, property)
}

func (w *writer) fields(owner *reached, properties []*model.Property) Fields {
	var fields Fields
	if owner.isInput {
		fields.Rules = w.sentences(place{owner.Token, ""})
	}
	for _, property := range inDeclaredOrder(properties) {
		name, at := w.nameOf(owner.Definition, property, owner.isInput), place{owner.Token, property.Name}
		if name == "" {
			continue
		}
		field := Field{
			Anchor: w.freeAnchor(owner.anchor + "." + cmp.Or(w.anchorNames[at], property.Name)), Name: name, Path: owner.pathOf(name),
			Type: w.typeOf(property.Type, owner.isInput), Marks: w.marks(owner.Definition, property, owner.isInput),
			Description: w.markdown(w.descriptionOf(owner.Definition, property)),
		}
		if property.Deprecated != "" {
			field.Notes = append(field.Notes, w.markdown("Deprecated: "+property.Deprecated))
		}
		if owner.isInput {
			field.Notes = slices.Concat(field.Notes, w.presets(property), w.sentences(at))
		}
		fields.List = append(fields.List, field)
	}
	return fields
}

// descriptionOf replaces the text about a name where Terraform takes an ID in its place.
func (w *writer) descriptionOf(owner *model.Definition, property *model.Property) string {
	if w.target == hclTarget {
		if mapped, _ := w.schema.Terraform.Field(owner.Token, property.Name); mapped.ID != nil {
			return "The ID of the " + strings.Join(suggest.Words(model.TokenName(mapped.ID.Token)), " ") + " that holds it. The form takes its name, and the code has the ID."
		}
	}
	return property.Description
}

// spelledNames returns the language's name for each field that it spells differently.
func (w *writer) spelledNames() map[string]string {
	names := map[string]string{}
	note := func(owner *model.Definition) {
		for _, property := range owner.Properties {
			if name := w.spelling.Input(w.schema, owner, property); name != "" && name != property.Name {
				names[property.Name] = name
			}
		}
	}
	for _, token := range slices.Sorted(maps.Keys(w.schema.Definitions)) {
		note(w.schema.Definitions[token])
	}
	note(&w.schema.Definition)
	return names
}

func (w *writer) presets(property *model.Property) []HTML {
	switch {
	case property.Constant != nil:
		return []HTML{"Always " + code(literal(property.Constant)) + "."}
	case property.Default.IsSet():
		return []HTML{"The default is " + code(literal(property.Default)) + "."}
	}
	return nil
}

func (w *writer) marks(owner *model.Definition, property *model.Property, isInput bool) []string {
	var mapped model.TerraformField
	if w.target == hclTarget {
		mapped, _ = w.schema.Terraform.Field(owner.Token, property.Name)
	}
	var marks []string
	for _, mark := range []struct {
		word  string
		holds bool
	}{
		{"required", isInput && property.Required && property.Default == nil}, {"block", isInput && mapped.Block},
		{"set", mapped.Collection == model.TerraformSet || property.Type.Set}, {"write-only", mapped.WriteOnly},
		{"secret", property.Secret}, {"deprecated", property.Deprecated != ""},
	} {
		if mark.holds {
			marks = append(marks, mark.word)
		}
	}
	return marks
}

// typeOf spells a type in pieces, of which the objects and enums are links.
func (w *writer) typeOf(t *model.Type, isInput bool) []Link {
	switch t.Kind {
	case model.ListType, model.MapType:
		format := w.spelling.List
		if t.Kind == model.MapType {
			format = w.spelling.Map
		}
		before, after, _ := strings.Cut(format, "%s")
		if before == "" && t.Element.Kind == model.UnionType {
			before, after = "(", ")"+after
		}
		return slices.Concat([]Link{{Text: before}}, w.typeOf(t.Element, isInput), []Link{{Text: after}})
	case model.UnionType:
		var pieces []Link
		for _, member := range t.Members {
			pieces = append(append(pieces, Link{Text: " | "}), w.typeOf(member, isInput)...)
		}
		return pieces[1:]
	case model.ObjectType, model.EnumType:
		named := w.byToken[t.Token]
		return []Link{{Text: w.spelling.Named(w.schema, named.Definition, isInput), URL: w.linkTo(named)}}
	}
	return []Link{{Text: w.spelling.Simple[t.Kind]}}
}

var notInAnchor = regexp.MustCompile(`[^\w.-]+`)

const anchorLetters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-"

func (w *writer) freeAnchor(wanted string) string {
	stem := wanted
	// The pattern is slow on thousands of long names, nearly all of which need no change.
	if strings.Trim(wanted, anchorLetters) != "" {
		stem = notInAnchor.ReplaceAllString(wanted, "-")
	}
	anchor := stem
	for n := 2; w.taken[anchor]; n++ {
		anchor = stem + "-" + strconv.Itoa(n)
	}
	w.taken[anchor] = true
	return anchor
}

func literal(v *model.Value) string {
	if v.Is(model.Source) {
		return v.Text
	}
	text, _ := v.MarshalJSON() // it cannot fail
	return string(text)
}
