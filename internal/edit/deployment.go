package edit

import (
	"strconv"

	"formwork/internal/blueprint"
	"formwork/internal/model"
)

// renameDeploymentValues updates the deployment's settings after variables were renamed, since those settings give values
// by variable name.
func renameDeploymentValues(before, project *model.Project) *model.Project {
	for i := range project.Resources {
		if !project.Resources[i].IsDeployment() {
			continue
		}
		for _, setting := range []string{blueprint.InputValues, blueprint.ExternalValues} {
			path := model.ValuePath(model.ItemPath(model.ResourcesKey, i)).Key(setting)
			if rows := project.ValueAt(path); rows.Is(model.Map) {
				project = Set(project, path, renamedRows(rows, before.Variables, project.Variables))
			}
		}
	}
	return project
}

// renamedRows returns the rows with each key following its variable's name. While two variables share a name, as happens
// in the middle of typing one, the key gets a number, so that the value stays with its own variable.
func renamedRows(rows *model.Value, before, after []model.Variable) *model.Value {
	numbered := func(name string, i int) string { return name + model.SharedNameMark + strconv.Itoa(i+1) }
	owners := map[string]int{}
	for i, variable := range before {
		key := numbered(variable.Name, i)
		if rows.Position(model.Step{Key: key}) < 0 {
			key = variable.Name
		}
		if _, isTaken := owners[key]; !isTaken {
			owners[key] = i
		}
	}
	uses := map[string]int{}
	for _, variable := range after {
		uses[variable.Name]++
	}
	for _, row := range rows.Entries {
		if _, isOwned := owners[row.Key]; !isOwned {
			uses[row.Key]++
		}
	}
	renamed := rows.ShallowCopy()
	for j, row := range rows.Entries {
		i, isOwned := owners[row.Key]
		if isOwned && uses[after[i].Name] > 1 {
			renamed.Entries[j].Key = numbered(after[i].Name, i)
		} else if isOwned {
			renamed.Entries[j].Key = after[i].Name
		}
	}
	return renamed
}
