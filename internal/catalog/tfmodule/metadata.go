package tfmodule

import (
	"cmp"
	"strings"

	"formwork/internal/expr/funcs"
	"formwork/internal/hclfile"
	"formwork/internal/model"
	"formwork/internal/yamlnode"
)

// display applies Google's blueprint metadata to a schema.
type display struct {
	schema        *model.Schema
	sectionTitles map[string]string
}

func applyMetadata(schema *model.Schema, files []model.ModuleFile) error {
	text, _ := textOf(files, metadataFile)
	if strings.TrimSpace(text) == "" {
		return nil
	}
	root, err := yamlnode.Parse([]byte(text))
	if err != nil {
		return hclfile.InFile(metadataFile, err)
	}
	spec := yamlnode.Literal(root).Field("spec")
	info, input := spec.Field("info"), spec.Field("ui").Field("input")
	schema.Description = cmp.Or(textAt(info.Field("description"), "tagline"), textAt(info, "title"), schema.Description)
	d := display{schema, map[string]string{}}
	for _, section := range itemsAt(input, "sections") {
		d.sectionTitles[textAt(section, "name")] = textAt(section, "title")
	}
	d.fields(&schema.Definition, input.Field("variables"), nil)
	return nil
}

func textAt(v *model.Value, key string) string {
	if field := v.Field(key); field.IsScalar() {
		return field.Text
	}
	return ""
}

func itemsAt(v *model.Value, key string) []*model.Value {
	if field := v.Field(key); field != nil {
		return field.Items
	}
	return nil
}

// fields ignores hints about variables that the module no longer has, as real metadata is often behind.
func (d display) fields(definition *model.Definition, hints *model.Value, at model.Path) {
	for _, property := range definition.Properties {
		if hint := hints.Field(property.Name); hint.Is(model.Map) {
			d.field(property, hint, at.Key(property.Name))
		}
	}
}

func (d display) field(property *model.Property, hint *model.Value, at model.Path) {
	section := textAt(hint, "section")
	property.Title = textAt(hint, "title")
	property.Section = cmp.Or(d.sectionTitles[section], section)
	property.Hidden = textAt(hint, "invisible") == "true" && !property.Required
	for _, key := range []string{"tooltip", "subtext"} {
		if more := strings.TrimSpace(textAt(hint, key)); !strings.Contains(property.Description, more) {
			property.Description = strings.TrimSpace(property.Description + "\n\n" + more)
		}
	}
	t := property.Type
	if t.Element != nil {
		d.add(model.Rule{At: at, Length: bounds(hint, "minItems", "maxItems")})
	}
	// The other hints are about each item.
	for t.Element != nil {
		t, at = t.Element, at.Index(model.EveryIndex)
	}
	switch t.Kind {
	case model.ObjectType:
		d.fields(d.schema.Definitions[t.Token], hint.Field("properties"), at)
		return
	case model.NumberType:
		d.add(model.Rule{At: at, Range: bounds(hint, "min", "max")})
	case model.StringType:
		d.add(model.Rule{At: at, Length: bounds(hint, "minLength", "maxLength")})
		d.add(model.Rule{At: at, Pattern: pattern(hint), Message: textAt(hint, "validation")})
	}
	choices := model.Rule{At: at}
	for _, choice := range itemsAt(hint, "enumValueLabels") {
		if value := hclfile.Convert(t.Kind, choice.Field("value")); value.IsScalar() && d.schema.Member(t, value) != nil {
			choices.Allowed = append(choices.Allowed, value)
			choices.Labels = append(choices.Labels, cmp.Or(textAt(choice, "label"), value.Text))
		}
	}
	d.add(choices)
}

// add keeps a rule that limits something. It only warns, because Terraform does not read the metadata.
func (d display) add(rule model.Rule) {
	if rule.Length != nil || rule.Range != nil || rule.Pattern != "" || rule.Allowed != nil {
		rule.Severity = model.Warning
		d.schema.Rules = append(d.schema.Rules, rule)
	}
}

func bounds(hint *model.Value, minKey, maxKey string) *model.Bounds {
	var found model.Bounds
	if least := model.NewNumber(textAt(hint, minKey)); least.Number() != nil {
		found.Min = least
	}
	// The format is a protocol buffer's, in which a maximum of zero is none.
	if most := model.NewNumber(textAt(hint, maxKey)); most.Number() != nil && most.Number().Sign() != 0 {
		found.Max = most
	}
	if found == (model.Bounds{}) {
		return nil
	}
	return &found
}

// pattern leaves out what RE2 lacks, such as lookahead.
func pattern(hint *model.Value) string {
	written := textAt(hint, "regexValidation")
	if _, isUsable := funcs.PatternSize(written, funcs.MaxRulePattern); !isUsable {
		return ""
	}
	return written
}
