package edit

import (
	"strconv"

	"formwork/internal/model"
)

// StartCall gives a new call what its module has for each: the version, the fixed values, and a name that follows the inputs.
func StartCall(project *model.Project, item model.Path, schema *model.Schema) *model.Project {
	if schema.TerraformModule == nil {
		return project
	}
	project = project.Copy()
	call, module := project.ResourceAt(item), schema.TerraformModule
	if call.Source == "" && call.Version == "" {
		call.Version = schema.NewResource(call.Name).Version
	}
	if module.Form != nil {
		call.Inputs, call.AutoName = call.Inputs.WithGiven(module.Form.Fixed), module.Form.Name != ""
	}
	return project
}

// maxAutoName keeps a long input from making a name that nobody would type.
const maxAutoName = 100

// AutoName gives a call the free label that is closest to what its form's `name` came to, which is nil while that is not known.
// It returns the same project when the call has that name.
func AutoName(project *model.Project, item model.Path, wanted *model.Value) *model.Project {
	call := project.ResourceAt(item)
	stem := NameForType(&model.Project{}, call.Type)
	if wanted.Literal() != "" {
		stem = model.ASCIILabel(wanted.Text)
		stem = stem[:min(len(stem), maxAutoName)]
	}
	others := project.Copy()
	others.Resources[item.ItemIndex()] = model.Resource{Name: "-"}
	name := stem
	for n := 2; Numbered(name, others) != name; n++ {
		name = stem + "_" + strconv.Itoa(n)
	}
	if name == call.Name {
		return project
	}
	project = Rename(project, item, name)
	project.ResourceAt(item).AutoName = true
	return project
}
