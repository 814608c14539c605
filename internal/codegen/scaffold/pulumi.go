package scaffold

import (
	"strconv"

	"al.essio.dev/pkg/shellescape"

	"formwork/internal/codegen/program"
	"formwork/internal/codegen/source"
	"formwork/internal/model"
)

// PulumiManifest returns the Pulumi.yaml of a program in a general-purpose language.
// Each option is a line such as `virtualenv: venv`.
func PulumiManifest(p *program.Program, runtime string, options ...string) source.File {
	w := source.NewWriter("  ")
	w.Line("name: ", strconv.Quote(p.Name))
	if p.Description != "" {
		w.Line("description: ", strconv.Quote(p.Description))
	}
	if len(options) == 0 {
		w.Line("runtime: ", runtime)
		return w.File("Pulumi.yaml")
	}
	w.Block("runtime:", "", func() {
		w.Line("name: ", runtime)
		w.Block("options:", "", func() {
			for _, option := range options {
				w.Line(option)
			}
		})
	})
	return w.File("Pulumi.yaml")
}

// PulumiReadme returns the README of a Pulumi project that reads the given variables.
func PulumiReadme(p *program.Program, variables []*program.Variable, install ...string) source.File {
	var settings []string
	for _, variable := range variables {
		if variable.Default == nil {
			settings = append(settings, configCommand(variable))
		}
	}
	return Readme(p,
		Step{"Install the dependencies:", install},
		Step{"Create a stack:", []string{"pulumi stack init dev"}},
		Step{"Set the variables. Pulumi asks for each value, so none lands in your shell's history:", settings},
		Step{"Sign in to your providers, then deploy:", []string{"pulumi up"}},
	)
}

// UsedVariables lists the variables that something refers to.
func UsedVariables(p *program.Program) []*program.Variable {
	var used []*program.Variable
	for _, variable := range p.Variables {
		if variable.Used {
			used = append(used, variable)
		}
	}
	return used
}

func configCommand(variable *program.Variable) string {
	command := "pulumi config set "
	if variable.Secret {
		command += "--secret "
	}
	if variable.Name != "" && variable.Name[0] == '-' {
		command += "-- "
	}
	command += shellescape.Quote(variable.Name)
	if variable.Type.Kind == model.ListType {
		command += "  # a JSON list"
	}
	return command
}
