package editor

import (
	"slices"

	"formwork/internal/model"
)

// valuesFileKey ends the path of the row that chooses the variables file. Nothing in the project has that path.
const valuesFileKey = "valuesFile"

// valuesFiles lists the choices of which variables file is in force, or nothing where there is no choice.
func (s *session) valuesFiles() []Option {
	own := s.project.Own
	if own == nil || s.limits.ReadOnly {
		return nil
	}
	optional := own.Optional(own.Folder)
	if len(optional) == 0 {
		return nil
	}
	chosen := slices.IndexFunc(optional, func(file model.OwnFile) bool { return file.InForce })
	options := []Option{{Label: "None", Selected: chosen < 0}}
	for i, file := range optional {
		options = append(options, Option{Value: file.Name, Label: model.Below(own.Folder, file.Name), Selected: i == chosen})
	}
	return options
}

// valuesFileSwitch stands above the selected variable's value, or is nil.
func (b settingRows) valuesFileSwitch() *Field {
	if !b.selected.InVariable() {
		return nil
	}
	f := b.newSetting(b.selected.Key(valuesFileKey), "Variables file", "For all variables, as with -var-file. It is read after terraform.tfvars and *.auto.tfvars.")
	if f.Control, f.Options, f.IsSet = ValuesFileControl, b.valuesFiles(), true; f.Options == nil {
		return nil
	}
	return f
}

// valueHelp says where a variable's value is kept.
func (b settingRows) valueHelp(variable model.Path) string {
	switch file := b.project.ValuesFileOf(variable); {
	case file == "":
		return "What this deployment gives, in terraform.tfvars or Pulumi.dev.yaml."
	case b.project.OriginOf(variable).ValueFile == "":
		return "What this deployment gives, to be written in " + file + "."
	default:
		return "What this deployment gives, in " + file + "."
	}
}
