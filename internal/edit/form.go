package edit

import (
	"strconv"

	"formwork/internal/model"
)

// StartCall sets up a new call of a module: it pins the version, sets the form's fixed values, and lets the form name the call.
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

// AutoName names a call after wanted, the value of its form's `name`, adding a number if that is taken.
// While wanted is nil, the call is named after its module. It returns the same project when the name does not change.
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
