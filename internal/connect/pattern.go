package connect

import (
	"regexp"
	"slices"

	"formwork/internal/english"
	"formwork/internal/model"
)

var (
	anyBlank = regexp.MustCompile(`\{\{\w+\}\}`)
	blanks   = []string{"{{client}}", "{{CLIENT}}", "{{target}}", "{{TARGET}}"}
)

// FaultIn says why a project is no pattern for those two types, or returns "".
func FaultIn(pattern *model.Project, schemas model.Schemas, clientType, targetType string) (fault string) {
	if len(pattern.Kept)+len(pattern.Locals)+len(pattern.Outputs) > 0 {
		return "A connection holds only resources, data sources and variables."
	} else if !slices.ContainsFunc(pattern.Resources, func(r model.Resource) bool { return r.Name == Target }) {
		return "This needs a resource of the type " + targetType + " called target."
	}
	for i, resource := range pattern.Resources {
		if wanted := map[string]string{Client: clientType, Target: targetType}[resource.Name]; wanted != "" && wanted != resource.Type {
			return "The resource called " + resource.Name + " must have the type " + wanted + "."
		} else if schemas.For(&resource) == nil {
			return schemas.Unknown(resource.Type)
		}
		pattern.Contents(model.ItemPath(model.ResourcesKey, i)).Walk(func(v *model.Value) {
			text := v.Text
			for _, entry := range v.Entries {
				text += " " + entry.Key
			}
			for _, blank := range anyBlank.FindAllString(text, -1) {
				if !slices.Contains(blanks, blank) {
					fault = blank + " is not one of " + english.Series(blanks, "and") + "."
				}
			}
			if v.Is(model.Source) {
				fault = "A connection holds only values, references, text with references and jsonencode, and " + resource.Name + " has " + v.Text + "."
			}
		})
	}
	return fault
}
