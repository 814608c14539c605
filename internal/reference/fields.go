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

// Supporting is an object or an enum.
type Supporting struct {
	Anchor, Name string
	// Path is set for an object whose name another one has too.
	Path        string
	Description HTML
	Fields      Fields
	Members     []Member
}

// Member is one of an enum. Name is empty where code has only the value.
type Member struct {
	Name, Value string
	Description HTML
}

// reached is a definition, as it was first met.
type reached struct {
	*model.Definition
	isInput bool
}

func (w *writer) inputs() Fields {
	return w.fields("input", &w.schema.Definition, w.schema.Properties, true)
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
	outputs := w.schema.AllOutputs()
	if w.schema.Type == model.DeploymentType {
		return Fields{}
	} else if w.echoesInputs() {
		outputs = slices.DeleteFunc(slices.Clone(outputs), func(output *model.Property) bool { return repeats(output, w.schema.Property(output.Name)) })
	}
	return w.fields("output", &w.schema.Definition, outputs, false)
}

// supportingTypes lists those that the fields so far have named, and those that these name in turn.
func (w *writer) supportingTypes() []Supporting {
	var all []Supporting
	for i := 0; i < len(w.reached); i++ {
		next := w.reached[i]
		anchor := w.anchors[next.Token]
		supporting := Supporting{
			Anchor: anchor, Name: w.spelling.Named(w.schema, next.Definition, next.isInput), Description: w.markdown(next.Description),
			Fields: w.fields(anchor, next.Definition, next.Properties, next.isInput),
		}
		for j := range next.Values {
			member := &next.Values[j]
			listed := Member{Value: literal(member.Value), Description: w.markdown(member.Description)}
			if w.spelling.Member != nil {
				listed.Name = w.spelling.Member(next.Definition, member)
			}
			supporting.Members = append(supporting.Members, listed)
		}
		all = append(all, supporting)
	}
	namesakes := map[string]int{}
	for _, supporting := range all {
		namesakes[supporting.Name]++
	}
	for i := range all {
		if namesakes[all[i].Name] > 1 {
			all[i].Path = w.paths[w.reached[i].Token]
		}
	}
	slices.SortStableFunc(all, func(a, b Supporting) int { return cmp.Compare(a.Anchor, b.Anchor) })
	return all
}

func (w *writer) fields(anchor string, owner *model.Definition, properties []*model.Property, isInput bool) Fields {
	var fields Fields
	nameOf := w.spelling.Output
	if isInput {
		nameOf, fields.Rules = w.spelling.Input, w.sentences(place{owner.Token, ""})
	}
	// A module's fields stand as its author declares them.
	for _, property := range slices.SortedStableFunc(slices.Values(properties), func(a, b *model.Property) int { return a.Position - b.Position }) {
		name := nameOf(w.schema, owner, property)
		if name == "" {
			continue
		}
		field := Field{Anchor: w.freeAnchor(anchor + "." + cmp.Or(w.anchorNames[place{owner.Token, property.Name}], property.Name)), Name: name, Description: w.markdown(w.descriptionOf(owner, property))}
		field.Path = strings.TrimPrefix(w.paths[owner.Token]+"."+name, ".")
		if inner := property.Type.Innermost().Token; inner != "" && inner != w.schema.Token && w.paths[inner] == "" {
			w.paths[inner] = field.Path
		}
		field.Type, field.Marks = w.typeOf(property.Type, isInput), w.marks(owner, property, isInput)
		if property.Deprecated != "" {
			field.Notes = append(field.Notes, w.markdown("Deprecated: "+property.Deprecated))
		}
		if isInput {
			field.Notes = slices.Concat(field.Notes, w.presets(property), w.sentences(place{owner.Token, property.Name}))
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
		definition := w.schema.Definitions[t.Token]
		if w.anchors[t.Token] == "" {
			w.anchors[t.Token], w.reached = w.freeAnchor("type."+cmp.Or(w.anchorNames[place{token: t.Token}], definition.Name())), append(w.reached, reached{definition, isInput})
		}
		return []Link{{Text: w.spelling.Named(w.schema, definition, isInput), URL: "#" + w.anchors[t.Token]}}
	}
	return []Link{{Text: w.spelling.Simple[t.Kind]}}
}

var notInAnchor = regexp.MustCompile(`[^\w.-]+`)

func (w *writer) freeAnchor(wanted string) string {
	stem := notInAnchor.ReplaceAllString(wanted, "-")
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
