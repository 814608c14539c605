package hcl

import (
	"slices"
	"strings"

	"formwork/internal/codegen/program"
	"formwork/internal/model"
)

func isExisting(resource *program.Resource) bool { return resource.Options.ExistingID != nil }

// idArgument returns the argument of the data source that finds an existing resource by its ID alone, or "".
// It is not sure of an optional `id`, which the plugin SDK adds also to data sources that never read it.
func idArgument(resource *program.Resource) (name string, sure bool) {
	mapping, source := resource.Schema.Terraform, resource.DataSource
	if mapping.ByID != "" || source == nil {
		return mapping.ByID, true
	}
	var found *model.Property
	for _, property := range source.Properties {
		// As in aws_instance's instance_id.
		thing, isID := strings.CutSuffix(property.Name, "_id")
		if isID && strings.HasSuffix(mapping.Type, "_"+thing) || found == nil && property.Name == "id" {
			found = property
		}
	}
	if found == nil || slices.ContainsFunc(source.Properties, func(other *model.Property) bool { return other.Required && other != found }) {
		return "", false
	}
	return found.Name, !found.Hidden
}

func (t *translator) findByID(resource *program.Resource, declaration *block) {
	id := resource.Options.ExistingID
	name, sure := idArgument(resource)
	if !sure {
		t.report(model.Warningf(id.Info().Path, "The provider's schema does not say whether %s searches by id. Check that in its documentation.", addressPrefix(resource)))
	}
	declaration.add(&member{path: id.Info().Path, name: name, value: t.value(valueContext{mapping: sameNames}, id)})
}

func (t *translator) reportUnfindable(resource *program.Resource) {
	advice := "Import it by its ID instead, or write the values out."
	if source := resource.DataSource; source != nil {
		advice = "Add a " + source.Type + " with the arguments that it takes."
	}
	t.report(model.LeftOutf(resource.Options.ExistingID.Info().Path,
		"%q is left out of this code, because Formwork knows no data source that finds %s by its ID alone. %s", resource.Name, resource.Schema.Terraform.Type, advice))
}
