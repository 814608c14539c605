package terraform

import (
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"formwork/internal/model"
)

// findSchemas gives a type to each block that can be a form.
func (r *reader) findSchemas(types Types, all []*declaration) (err error) {
	names := make([]string, len(all))
	for i, d := range all {
		if names[i], err = typeOf(types, d.block); err != nil {
			return err
		}
	}
	if r.schemas, err = types.Schemas(slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == "" })...); err != nil {
		return err
	}
	for i, d := range all {
		switch d.schema = r.schemas.ByType[names[i]]; {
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
		if d.schema != nil && d.block.Type != moduleBlock && d.block.Type != string(model.TerraformSettings) {
			r.providers[d.schema.Terraform.Provider.Name] = d.schema.Terraform.Provider
		}
	}
	for _, d := range all {
		if d.typeName != "" && r.isImplied(d.block) {
			d.typeName, d.schema = "", nil
		}
	}
	return nil
}

func typeOf(types Types, block *hclsyntax.Block) (string, error) {
	switch {
	case block == nil:
	case block.Type == string(model.TerraformResource) && hclsyntax.ValidIdentifier(block.Labels[0]):
		return block.Labels[0], nil
	case block.Type == string(model.TerraformData), block.Type == string(model.TerraformSettings):
		return block.Type + "." + block.Labels[0], nil
	case block.Type == moduleBlock && textIn(block.Body, model.SourceKey) != "":
		source := textIn(block.Body, model.SourceKey)
		if known, err := types.ModuleFrom(source); known != "" || err != nil {
			return known, err
		}
		return model.ModulePrefix + moduleName(source), nil
	}
	return "", nil
}

// moduleName returns the name that `formwork add` would give the module.
func moduleName(source string) string {
	if git, isGit := model.ParseGitSource(source); isGit {
		return git.ModuleName()
	}
	// A registry's address ends in the module's name and its provider.
	if parts := strings.Split(source, "/"); len(parts) > 2 && !strings.Contains(source, "//") && strings.Trim(parts[0], ".") != "" {
		return parts[len(parts)-2]
	}
	return path.Base(source)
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
		if textIn(body, name) != text {
			return false
		}
	}
	if existing {
		return body.Attributes[mapping.ByID] != nil
	}
	_, fits := shapeOf(schema).flatten(&schema.Definition, membersOf(body), nil)
	return fits
}
