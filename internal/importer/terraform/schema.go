package terraform

import (
	"cmp"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"formwork/internal/hclfile"
	"formwork/internal/model"
)

// findSchemas gives a type to each block that can be a form.
func (r *reader) findSchemas(types Types, all []*declaration) error {
	calls, err := r.findModules(types, all)
	if err != nil {
		return err
	}
	names, wanted := make([]string, len(all)), &model.Project{Modules: r.project.Modules, Resources: r.backendsWanted()}
	for i, d := range all {
		if names[i] = cmp.Or(calls[sourceOf(d.block)], r.typeOf(d.block)); names[i] != "" {
			wanted.Resources = append(wanted.Resources, *stubOf(d.block, names[i]))
		}
	}
	if r.schemas, err = types.SchemasFor(wanted); err != nil {
		return err
	}
	if err := r.findEditions(types, names); err != nil {
		return err
	}
	for i, d := range all {
		switch d.schema = r.schemas.ByType[stubOf(d.block, names[i]).SchemaKey()]; {
		case names[i] == "":
		case d.schema != nil, d.block.Type == moduleBlock:
			d.typeName = names[i]
		case d.block.Type != string(model.TerraformSettings):
			if err := r.findMapped(types, d, names[i]); err != nil {
				return err
			}
		}
	}
	for _, d := range all {
		if d.schema != nil && d.block.Type != moduleBlock {
			r.matchProvider(d)
		}
	}
	for _, d := range all {
		if d.typeName != "" && r.isImplied(d.block) {
			d.typeName, d.schema = "", nil
		}
	}
	return nil
}

// findEditions handles provider blocks such as google-beta's, which have no schema of their own.
// They get that of the provider which they are an edition of.
func (r *reader) findEditions(types Types, names []string) error {
	for i, name := range names {
		stem, _, hasSuffix := strings.Cut(name, "-")
		if !hasSuffix || !model.IsProviderType(name) || r.schemas.ByType[name] != nil {
			continue
		}
		found, err := types.SchemasFor(&model.Project{Resources: []model.Resource{{Type: stem}}})
		if err != nil {
			return err
		}
		if schema := found.ByType[stem]; schema != nil {
			names[i], r.schemas.ByType[stem] = stem, schema
		}
	}
	return nil
}

func (r *reader) typeOf(block *hclsyntax.Block) string {
	switch {
	case block == nil:
	case block.Type == string(model.TerraformResource) && hclsyntax.ValidIdentifier(block.Labels[0]):
		return block.Labels[0]
	case block.Type == string(model.TerraformData):
		return block.Type + "." + block.Labels[0]
	case block.Type == string(model.TerraformSettings):
		return model.ProviderPrefix + r.pins.OwnName(block.Labels[0])
	}
	return ""
}

// findMapped looks among the Pulumi types that are written as the block's type.
func (r *reader) findMapped(types Types, d *declaration, typeName string) error {
	candidates, err := types.MappedTo(d.block.Labels[0])
	d.unknown = r.schemas.Unknown(typeName)
	if len(candidates) > 0 {
		d.unknown = "Formwork has no form for all that this sets. Add its provider with `formwork add terraform:" + candidates[0].Terraform.Provider.Source + "`."
	}
	isData := d.block.Type == string(model.TerraformData)
	for _, schema := range candidates {
		if (isData || !schema.Lookup) && matches(schema, d.block.Body, isData && !schema.Lookup) {
			d.typeName, d.schema, d.existing = schema.Type, schema, isData && !schema.Lookup
			r.schemas.ByType[schema.Type] = schema
			break
		}
	}
	return err
}

// matches reports whether a body is written as the schema's mapping says.
func matches(schema *model.Schema, body *hclsyntax.Body, existing bool) bool {
	mapping := schema.Terraform
	for name, text := range mapping.Constants {
		if hclfile.TextIn(body, name) != text {
			return false
		}
	}
	if existing {
		return body.Attributes[mapping.ByID] != nil
	}
	_, fits := shapeOf(schema).flatten(&schema.Definition, membersOf(body), nil)
	return fits
}
