package sdkdocs

import (
	"cmp"
	"slices"
	"strings"

	"formwork/internal/lazy"
	"formwork/internal/model"
	"formwork/internal/naming"
	"formwork/internal/prose"
)

var deprecationNote = lazy.Regexp(`(?im)^[~!-]?> \*\*\w+:?\*\*:? (.*\b(?:deprecated|superseded)\b.*)$`)

// Describe puts the page's text into the schema of its Pulumi type. The provider's rules have the values that are allowed.
func (p *Page) Describe(schema *model.Schema, rules []model.Rule) {
	// The SDKs' generator takes a value such as `round_robin` for a field's name, and prints `roundRobin`.
	values := map[string]string{}
	for _, rule := range rules {
		for _, value := range rule.Allowed {
			if strings.Contains(value.Text, "_") && value.Text == strings.ToLower(value.Text) {
				values[naming.Camel(value.Text)] = value.Text
			}
		}
	}
	describe := func(properties []*model.Property, sources ...Fields) {
		for _, property := range properties {
			for _, fields := range sources {
				property.Description = cmp.Or(property.Description, prose.Respelled(fields[property.Name].Text, values))
				property.Deprecated = withNotice(property.Deprecated, fields[property.Name].Deprecated)
			}
		}
	}
	describe(schema.Properties, p.Inputs, p.Outputs)
	describe(schema.Outputs, p.Outputs, p.Inputs)
	for _, definition := range schema.Definitions {
		describe(definition.Properties, p.Objects[definition.Name()])
	}
	schema.Description, schema.Guide, schema.ImportGuide, schema.Credit = p.Description, p.Guide, p.Import, p.Credit
	schema.Deprecated = withNotice(schema.Deprecated, p.Deprecated)
}

// withNotice never deprecates a thing, so that the verdicts are the same in a build with no prose.
func withNotice(own, notice string) string {
	if own == "" {
		return ""
	}
	return cmp.Or(notice, own)
}

// inTerraformsWords undoes what the SDKs' generator made of the provider's own text.
var inTerraformsWords = strings.NewReplacer(
	"Using `pulumi import`, import", "Import", "When using the `pulumi import` command, ", "", "The `pulumi import` command", "An `import` block",
	"pulumi up`", "terraform apply`", "pulumi preview`", "terraform plan`", "`dependsOn`", "`depends_on`", "`ignoreChanges`", "`ignore_changes`",
)

// CarryOver gives a Terraform type the text of its twin, with Terraform's names for fields, and for types by withTypes.
func (p *Page) CarryOver(schema *model.Schema, withTypes func(string) string) {
	twin := schema.Pulumi
	var pairs [][2]*model.Property
	names, seen := map[string]string{}, map[[2]string]bool{}
	var visit func(ours, theirs []*model.Property, fieldOf func(name string) (model.TerraformField, bool))
	visit = func(ours, theirs []*model.Property, fieldOf func(string) (model.TerraformField, bool)) {
		for _, partner := range theirs {
			field, exists := fieldOf(partner.Name)
			i := slices.IndexFunc(ours, func(own *model.Property) bool { return own.Name == field.Name() })
			if !exists || i < 0 {
				continue
			}
			pairs, names[partner.Name] = append(pairs, [2]*model.Property{ours[i], partner}), ours[i].Name
			inner, other := schema.Definitions[ours[i].Type.Innermost().Token], twin.Definitions[partner.Type.Innermost().Token]
			if inner != nil && other != nil && !seen[[2]string{inner.Token, other.Token}] {
				seen[[2]string{inner.Token, other.Token}] = true
				visit(inner.Properties, other.Properties, func(name string) (model.TerraformField, bool) { return twin.Terraform.Field(other.Token, name) })
			}
		}
	}
	visit(schema.Properties, twin.Properties, func(name string) (model.TerraformField, bool) { return twin.Terraform.Field(twin.Token, name) })
	visit(schema.Outputs, twin.Outputs, func(name string) (model.TerraformField, bool) { return twin.Terraform.Output(twin.Token, name) })
	respelled := func(text string) string { return inTerraformsWords.Replace(prose.Respelled(withTypes(text), names)) }
	for _, pair := range pairs {
		if own := pair[0]; own.Description == "" {
			own.Description = respelled(pair[1].Description)
		}
		pair[0].Deprecated = withNotice(pair[0].Deprecated, respelled(pair[1].Deprecated))
	}
	p.describeRest(schema)
	schema.Description, schema.Credit = cmp.Or(schema.Description, respelled(twin.Description)), twin.Credit
	schema.Guide, schema.ImportGuide = twin.Guide, respelled(twin.ImportGuide)
	notice := twin.Deprecated
	if note := deprecationNote().FindStringSubmatch(twin.Description); note != nil {
		notice = note[1]
	}
	schema.Deprecated = withNotice(schema.Deprecated, respelled(notice))
}

// describeRest is for the inputs that the twin lacks.
func (p *Page) describeRest(schema *model.Schema) {
	for token, definition := range schema.Definitions {
		for _, property := range definition.Properties {
			property.Description = cmp.Or(property.Description, p.Blocks[token][property.Name].Text)
		}
	}
	for _, output := range schema.Outputs {
		if input := schema.Property(output.Name); input != nil {
			input.Description = cmp.Or(input.Description, output.Description)
		}
	}
}
