package suite

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"formwork/conformance/expect"
	"formwork/internal/model"
)

// The pieces that random text, names and numbers are made of.
var (
	textPieces = []string{
		"a", "Word", "007", "NO", "null", " ", "  ", "\n", "\n", "\r\n", "\t", `"`, `"""`, "'", `\`, `\n`, `\u0041`, "`", "$", "$$", "${", "${x}",
		"%", "%{", "%s", "{", "}", "{0}", "#", ": ", "- ", "*/", "é", "日本", "🎉", "\x00", "\x1b", "\u2028", "\u00a0", "EOT",
	}
	namePieces = strings.Fields(`class this lambda ctx err config args pulumi main default new for type string None 1st my-res my_res myRes
		MyRes shapes names storage m v1 text source value values id fmt json Output Map List é 日本`)
	integers = strings.Fields("0 1 -1 80 5000000 2147483647 -2147483648")
	numbers  = strings.Fields("0 1 -1 0.5 -2.25 0.1 5000000 3000000000 1e21 1e-7 1.0 9007199254740991")
)

const maxRandomDepth = 3

type builder struct {
	*rand.Rand
	project *model.Project
	taken   map[string]bool
	// targets are the references that a value can use so far.
	targets []target
}

type target struct {
	path     model.Path
	t        *model.Type
	deferred bool
}

// randomProject returns the valid project that a seed stands for.
func randomProject(seed uint64, schemas []*model.Schema) *model.Project {
	b := &builder{
		Rand:    rand.New(rand.NewPCG(seed, 0)),
		project: &model.Project{Name: "seed-" + strconv.FormatUint(seed, 10)},
		taken:   map[string]bool{},
	}
	for range b.IntN(4) {
		b.variable()
	}
	// One resource has outputs of every type.
	source := slices.MaxFunc(schemas, func(a, b *model.Schema) int { return len(a.Outputs) - len(b.Outputs) })
	b.resource(source)
	// Go's SDK does not compile a resource that is named like an enum. One awkward case shows that.
	schemas = slices.DeleteFunc(slices.Clone(schemas), func(s *model.Schema) bool {
		return s.Definitions[s.Token] != nil && s.Definitions[s.Token].Values != nil
	})
	for range 1 + b.IntN(4) {
		b.resource(pick(b, schemas))
	}
	b.Shuffle(len(b.project.Resources), func(i, j int) {
		b.project.Resources[i], b.project.Resources[j] = b.project.Resources[j], b.project.Resources[i]
	})
	clear(b.taken)
	for range b.IntN(3) {
		b.project.Outputs = append(b.project.Outputs, model.NamedValue{Name: b.name(""), Value: b.value(nil, model.Any, 1)})
	}
	return b.project
}

func pick[T any](b *builder, choices []T) T { return choices[b.IntN(len(choices))] }

func (b *builder) oneIn(n int) bool { return b.IntN(n) == 0 }

func (b *builder) name(prefix string) string {
	name := prefix + pick(b, namePieces)
	for b.taken[name] {
		name += pick(b, []string{"-", "_", "2"}) + pick(b, namePieces)
	}
	b.taken[name] = true
	return name
}

func (b *builder) text() string {
	var text strings.Builder
	for range b.IntN(6) {
		text.WriteString(pick(b, textPieces))
	}
	return text.String()
}

func (b *builder) variable() {
	variable := model.Variable{Type: pick(b, model.VariableTypes), Secret: b.oneIn(4)}
	if b.oneIn(2) {
		variable.Description = b.text()
	}
	prefix := ""
	if b.oneIn(2) {
		variable.Default = b.literalDefault(variable.ValueType())
		if b.oneIn(3) {
			prefix = expect.Overridden
		}
	}
	variable.Name = b.name(prefix + "v")
	b.project.Variables = append(b.project.Variables, variable)
	b.targets = append(b.targets, target{path: model.Path{}.Key(variable.Name), t: variable.ValueType(), deferred: variable.Secret})
}

// literalDefault keeps to numbers that every language spells alike inside text.
func (b *builder) literalDefault(t *model.Type) *model.Value {
	switch t.Kind {
	case model.ListType:
		return model.NewList(b.literalDefault(t.Element), b.literalDefault(t.Element))
	case model.NumberType:
		return model.NewNumber(pick(b, []string{"0", "2", "-1", "0.5", "1234.25"}))
	}
	return b.scalar(t.Kind)
}

func (b *builder) resource(schema *model.Schema) {
	resource := model.Resource{Name: b.name(""), Type: schema.Type, Inputs: b.object(schema, &schema.Definition, 0)}
	if b.oneIn(3) {
		resource.Comment = b.text()
	}
	b.project.Resources = append(b.project.Resources, resource)
	for _, output := range schema.AllOutputs() {
		b.addTargets(schema, model.Path{}.Key(resource.Name).Key(output.Name), output.Type)
	}
}

func (b *builder) addTargets(schema *model.Schema, path model.Path, t *model.Type) {
	if t.IsPrimitive() || t.Element != nil && t.Element.IsPrimitive() {
		b.targets = append(b.targets, target{path: path, t: t, deferred: true})
	}
	switch t.Kind {
	case model.ListType:
		b.addTargets(schema, path.Index(b.IntN(2)), t.Element)
	case model.MapType:
		b.addTargets(schema, path.Key("k"+b.text()+"k"), t.Element)
	case model.ObjectType:
		for _, property := range schema.Definitions[t.Token].Properties {
			b.addTargets(schema, path.Key(property.Name), property.Type)
		}
	}
}

// reference returns nil when nothing suits.
func (b *builder) reference(plain bool, suits func(*model.Type) bool) *model.Value {
	targets := slices.DeleteFunc(slices.Clone(b.targets), func(t target) bool { return plain && t.deferred || !suits(t.t) })
	if len(targets) == 0 {
		return nil
	}
	// Outputs outnumber variables, which come first.
	if variables := slices.IndexFunc(targets, func(t target) bool { return len(t.path) > 1 }); variables > 0 && b.oneIn(2) {
		targets = targets[:variables]
	}
	return model.NewReference(pick(b, targets).path)
}

func (b *builder) value(schema *model.Schema, t *model.Type, depth int) *model.Value {
	if b.oneIn(4) {
		reference := b.reference(t.Plain, func(from *model.Type) bool {
			return from.String() == t.String() || t.IsUntyped() ||
				t.Kind == model.StringType && from.IsPrimitive() || t.Kind == model.NumberType && from.Kind == model.IntegerType
		})
		if reference != nil {
			return reference
		}
	}
	switch t.Kind {
	case model.UnionType:
		// Python cannot send a list in a union. One awkward case shows that, rather than every project with a union.
		members := slices.DeleteFunc(slices.Clone(t.Members), func(member *model.Type) bool { return member.Kind == model.ListType })
		return b.value(schema, pick(b, members), depth)
	case model.AnyType, model.JSONType:
		kind := pick(b, []model.TypeKind{model.StringType, model.IntegerType, model.NumberType, model.BooleanType, model.ListType, model.MapType})
		return b.value(schema, &model.Type{Kind: kind, Element: model.Any}, depth)
	case model.ObjectType:
		return b.object(schema, schema.Definitions[t.Token], depth+1)
	case model.EnumType:
		return pick(b, schema.Definitions[t.Token].Values).Value
	case model.ListType, model.MapType:
		return b.collection(schema, t, depth+1)
	case model.AssetType, model.ArchiveType:
		return b.asset(t.Kind)
	case model.StringType:
		return b.template(t.Plain)
	}
	return b.scalar(t.Kind)
}

func (b *builder) scalar(kind model.TypeKind) *model.Value {
	switch kind {
	case model.BooleanType:
		return model.NewBool(b.oneIn(2))
	case model.IntegerType:
		return model.NewNumber(pick(b, integers))
	case model.NumberType:
		return model.NewNumber(pick(b, numbers))
	}
	return model.NewString(b.text())
}

func (b *builder) template(plain bool) *model.Value {
	var parts []*model.Value
	for b.oneIn(3) {
		if reference := b.reference(plain, (*model.Type).IsPrimitive); reference != nil {
			parts = append(parts, model.NewString(b.text()), reference)
		}
	}
	parts = append(parts, model.NewString(b.text()))
	if len(parts) == 1 {
		return parts[0]
	}
	parts = slices.DeleteFunc(parts, func(part *model.Value) bool { return part.Kind == model.String && part.Text == "" })
	if len(parts) == 1 {
		parts = append(parts, model.NewString("."))
	}
	return &model.Value{Kind: model.Template, Items: parts}
}

func (b *builder) object(schema *model.Schema, definition *model.Definition, depth int) *model.Value {
	object := model.NewMap()
	for _, property := range definition.Properties {
		if !property.Required && (depth > maxRandomDepth || b.oneIn(2)) {
			continue
		}
		value := property.Constant
		if value == nil {
			value = b.value(schema, property.Type, depth)
		}
		object.Entries = append(object.Entries, model.Entry{Key: property.Name, Value: value})
	}
	return object
}

func (b *builder) collection(schema *model.Schema, t *model.Type, depth int) *model.Value {
	list, entries := model.NewList(), model.NewMap()
	for range b.IntN(max(1, maxRandomDepth+2-depth)) {
		value := b.value(schema, t.Element, depth)
		list.Items = append(list.Items, value)
		if key := b.text(); key != "" && entries.Field(key) == nil {
			entries.Entries = append(entries.Entries, model.Entry{Key: key, Value: value})
		}
	}
	if t.Kind == model.ListType {
		return list
	}
	return entries
}

func (b *builder) asset(kind model.TypeKind) *model.Value {
	switch {
	case kind == model.AssetType && b.oneIn(2):
		return model.NewCall(model.StringAsset, model.NewString("text"+b.text()))
	case b.oneIn(2):
		return model.NewCall(model.FileArchive, model.NewString("./site"))
	}
	return model.NewCall(model.AssetArchive, model.NewMap(model.Entry{Key: "file" + b.text(), Value: b.asset(model.AssetType)}))
}
