package inframanager

import (
	"formwork/internal/codegen/program"
	"formwork/internal/codegen/scaffold"
	"formwork/internal/codegen/source"
)

func (d *deployment) readme(gcloud, curl, terraform way) source.File {
	steps := []scaffold.Step{{Text: "Sign in:", Commands: []string{"gcloud auth login"}}}
	var unset []string
	for _, part := range [][2]string{{d.name.Project, "PROJECT"}, {d.name.Location, "LOCATION"}, {d.name.ID, "DEPLOYMENT_ID"}} {
		if part[0] == "" {
			unset = append(unset, "read -r "+part[1]+" && export "+part[1])
		}
	}
	steps = append(steps, scaffold.Step{Text: "Enter what the project leaves open, one line at a time:", Commands: unset})

	gcloud.commands, curl.commands = []string{"sh " + scriptFile + " gcloud"}, []string{"sh " + scriptFile + " curl"}
	obstacles := ""
	for i, chosen := range []way{gcloud, curl, terraform} {
		if chosen.obstacle != "" {
			obstacles += "\n" + scaffold.Paragraph(chosen.obstacle) + "\n"
			continue
		}
		text := []string{
			"To create or update the deployment with gcloud:",
			"To create it by sending `" + bodyFile + "` to the REST API:",
			"To manage it with Terraform:",
		}[i]
		steps = append(steps, scaffold.Step{Text: text, Commands: chosen.commands})
	}
	readme := scaffold.Readme(&program.Program{Name: d.scope.Project.Slug(), Description: d.scope.Project.Description}, steps...)
	readme.Text += obstacles
	return readme
}
