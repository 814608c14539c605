package editor

import (
	"formwork/internal/english"
)

// coverage returns two sentences: what was checked in this project, and what was not.
// They keep an empty list of problems from promising too much.
func (o overview) coverage() (checked, unchecked string) {
	var unknown, unprobed int
	for _, resource := range o.project.Resources {
		if schema := o.schemas.For(&resource); schema == nil {
			unknown++
		} else if schema.TerraformModule == nil && !resource.IsSetup() && (schema.Terraform == nil || !schema.Terraform.Provider.Probed) {
			unprobed++
		}
	}
	values := o.problems.unchecked
	var gaps []string
	for _, gap := range []struct {
		count int
		text  string
	}{
		{unknown, english.Count(unknown, "resource") + " that the catalog lacks"},
		{unprobed, "the provider's own checks of " + english.Count(unprobed, "resource")},
		{values.Later, english.Count(values.Later, "value") + " known only at deployment"},
		{values.Untyped, english.Count(values.Untyped, "value") + " of no known type"},
		{values.TooCostly, english.Count(values.TooCostly, "value") + " too costly to work out"},
	} {
		if gap.count > 0 {
			gaps = append(gaps, gap.text)
		}
	}
	gaps = append(gaps, "what only the cloud knows, such as permissions, quotas and names that are taken")
	return "Checked: required fields, types, references, secrets, and the catalog's rules for values and formats.", "Not checked: " + english.Series(gaps, "and") + "."
}
