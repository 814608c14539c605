package codegentest

import (
	"slices"
	"strconv"
	"strings"

	"pgregory.net/rapid"

	"formwork/internal/model"
)

var (
	textType = &model.Type{Kind: model.StringType}
	texts    = rapid.SampledFrom([]string{
		"", "a", " a ", "true", "007", "null", "${x}", "$${x}", "%{if}", "a$", `"\`, "a\nb", "a\n  b\n", "\ta\n\nb\n\n", "EOT\nEOT\n", "# no", "日本 🎉", "a\r\nb", "\x00",
	})
	keys    = rapid.SampledFrom([]string{"a", "B", "a b", "a.b", "for", "null", "1", "${x}", "日本", ""})
	numbers = rapid.SampledFrom([]string{"0", "-1", "1.50", "1e3", "12345678901234567890"})
)

// drawer draws the items of a project, each of which may refer to those before it.
type drawer struct {
	t       *rapid.T
	schema  *model.Schema
	targets []model.Path
	// echoes lists the targets that may repeat an input.
	echoes []string
}

// Projects draws projects on the schemas, with every kind of item, value and option. Values have
// the right types, but need not pass the schemas' rules.
func Projects(schemas ...*model.Schema) *rapid.Generator[*model.Project] {
	return rapid.Custom(func(t *rapid.T) *model.Project {
		d, project := &drawer{t: t}, &model.Project{Description: rapid.SampledFrom([]string{"", "A stack."}).Draw(t, "description")}
		for i := range d.upTo(2) {
			variable := model.Variable{Name: "given" + strconv.Itoa(i), Type: "string", Secret: d.upTo(1) > 0}
			if !variable.Secret && d.upTo(1) > 0 {
				variable.Default = model.NewString(texts.Draw(t, "default"))
			}
			project.Variables, d.targets = append(project.Variables, variable), append(d.targets, model.Path{}.Key(variable.Name))
		}
		if d.upTo(1) > 0 {
			project.Locals = []model.NamedValue{{Name: "shared", Value: d.interpolated()}}
			d.targets = append(d.targets, model.Path{}.Key("shared"))
		}
		for i := range 1 + d.upTo(2) {
			d.schema = rapid.SampledFrom(schemas).Draw(t, "type")
			project.Resources = append(project.Resources, d.resource("thing-"+strconv.Itoa(i), project.Resources))
		}
		// An output that repeats a secret input is written as sensitive, and comes back marked so.
		d.targets = slices.DeleteFunc(d.targets, func(target model.Path) bool { return slices.Contains(d.echoes, target.String()) })
		for i := range d.upTo(2) {
			project.Outputs = append(project.Outputs, model.NamedValue{Name: "result" + strconv.Itoa(i), Value: d.value(model.Any, 2)})
		}
		return project
	})
}

func (d *drawer) upTo(most int) int { return rapid.IntRange(0, most).Draw(d.t, "choice") }

func (d *drawer) resource(name string, earlier []model.Resource) model.Resource {
	resource := model.Resource{Name: name, Type: d.schema.Type, Comment: rapid.SampledFrom([]string{"", "One.", "Two\nlines."}).Draw(d.t, "comment")}
	if inputs := d.object(&d.schema.Definition, 3); inputs.Len() > 0 {
		resource.Inputs = inputs
	}
	choices := map[string]*model.Value{
		model.Protect: model.NewBool(d.upTo(1) > 0), model.CreateBeforeDestroy: model.NewBool(d.upTo(1) > 0),
		model.ImportID: model.NewString(`id/"${1}"`), model.IgnoreChanges: model.NewList(model.NewString(d.schema.Properties[0].Name)),
	}
	if len(earlier) > 0 {
		choices[model.DependsOn] = model.NewList(model.NewReference(model.Path{}.Key(earlier[0].Name)))
	}
	for _, option := range d.schema.Options().Properties {
		if v := choices[option.Name]; v != nil && d.upTo(2) == 2 {
			resource.Options = resource.Options.With(model.Path{}.Key(option.Name), v)
		}
	}
	for _, output := range d.schema.AllOutputs() {
		if output.Type.Kind == model.StringType && output != model.URNOutput && !output.Secret && d.upTo(3) == 3 {
			target := model.Path{}.Key(name).Key(output.Name)
			if d.targets = append(d.targets, target); resource.IsModule() || d.schema.Property(output.Name) != nil {
				d.echoes = append(d.echoes, target.String())
			}
		}
	}
	return resource
}

func (d *drawer) object(definition *model.Definition, depth int) *model.Value {
	object := model.NewMap()
	for _, property := range definition.Properties {
		if property.Required || property.Name == model.NameKey || depth > 0 && d.upTo(3) == 3 {
			object.Entries = append(object.Entries, model.Entry{Key: property.Name, Value: d.value(property.Type, depth-1)})
		}
	}
	return object
}

func (d *drawer) value(t *model.Type, depth int) *model.Value {
	switch t = t.Alternatives()[0]; t.Kind {
	case model.StringType:
		return d.text(depth)
	case model.BooleanType:
		return model.NewBool(d.upTo(1) > 0)
	case model.IntegerType:
		return model.NewInteger(d.upTo(9) - 1)
	case model.NumberType:
		return model.NewNumber(numbers.Draw(d.t, "number"))
	case model.ObjectType:
		return d.object(d.schema.Definitions[t.Token], depth)
	case model.ListType:
		list := model.NewList()
		count := d.upTo(2)
		if t.Element.Kind == model.ObjectType {
			count = max(count, 1) // an empty list of blocks is no blocks to Terraform
		}
		for range count {
			list.Items = append(list.Items, d.value(t.Element, depth-1))
		}
		return list
	case model.MapType:
		entries := model.NewMap()
		for _, key := range rapid.SliceOfNDistinct(keys, 0, 2, rapid.ID).Draw(d.t, "keys") {
			entries.Entries = append(entries.Entries, model.Entry{Key: key, Value: d.value(t.Element, depth-1)})
		}
		return entries
	}
	kinds := []*model.Type{textType, {Kind: model.NumberType}, {Kind: model.BooleanType}, {Kind: model.ListType, Element: model.Any}, {Kind: model.MapType, Element: model.Any}}
	return d.value(kinds[d.upTo(2+2*min(1, max(depth, 0)))], depth)
}

func (d *drawer) text(depth int) *model.Value {
	switch d.upTo(9) {
	case 6:
		return model.NewCall(model.ToJSON, d.value(&model.Type{Kind: model.MapType, Element: model.Any}, depth))
	case 7:
		return model.NewCall(model.Join, model.NewString(texts.Draw(d.t, "separator")), model.NewList(d.interpolated(), d.interpolated()))
	case 8:
		return model.NewCall(model.ReadFile, model.NewString("files/a b.txt"))
	case 9:
		return model.NewCall(model.Secret, model.NewString(texts.Draw(d.t, "secret")))
	}
	return d.interpolated()
}

func (d *drawer) interpolated() *model.Value {
	var parts []*model.Value
	for range 1 + d.upTo(2) {
		if len(d.targets) > 0 && d.upTo(1) > 0 {
			parts = append(parts, model.NewReference(rapid.SampledFrom(d.targets).Draw(d.t, "target")))
		} else {
			parts = append(parts, model.NewString(texts.Draw(d.t, "text")))
		}
	}
	return model.Concatenate(parts...)
}

// SortFields puts the fields of each resource's inputs and options in one order, which generated code does not keep.
func SortFields(project *model.Project) *model.Project {
	for _, resource := range project.Resources {
		model.NewList(resource.Inputs, resource.Options).Walk(func(v *model.Value) {
			slices.SortFunc(v.Entries, func(a, b model.Entry) int { return strings.Compare(a.Key, b.Key) })
		})
	}
	return project
}
