package scaffold

import (
	"slices"
	"strconv"
	"strings"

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
	} else {
		w.Block("runtime:", "", func() {
			w.Line("name: ", runtime)
			w.Block("options:", "", func() {
				for _, option := range options {
					w.Line(option)
				}
			})
		})
	}
	WritePackages(w, p)
	if settings := PlainSettings(p); len(settings) > 0 {
		w.Block("config:", "", func() {
			for _, setting := range settings {
				WriteSetting(w, setting)
			}
		})
	}
	return w.File("Pulumi.yaml")
}

// PlainSettings lists the providers' settings that Pulumi.yaml holds for every stack, which are all but the secrets.
func PlainSettings(p *program.Program) []program.Setting {
	return slices.DeleteFunc(slices.Clone(p.Settings), func(setting program.Setting) bool { return setting.YAML == "" })
}

// WriteSetting writes an entry of the `config` section.
func WriteSetting(w *source.Writer, setting program.Setting) {
	w.Span(setting.Path, func() {
		for line := range strings.Lines(setting.YAML) {
			w.Line(strings.TrimSuffix(line, "\n"))
		}
	})
}

func secretSettingCommand(setting program.Setting) string {
	command := "pulumi config set --secret " + shellescape.Quote(setting.Key)
	if setting.IsStructured {
		command += "  # all of it, as JSON"
	}
	return command
}

// PulumiReadme returns the README of a Pulumi project that reads the given variables.
func PulumiReadme(p *program.Program, variables []*program.Variable, install ...string) source.File {
	var settings, optional []string
	for _, variable := range variables {
		switch {
		case variable.BuiltIn != "", variable.IsPresence:
		case variable.Value == nil && variable.Optional:
			optional = append(optional, configCommand(variable))
		case variable.Value == nil && variable.Default == nil, variable.Value != nil && variable.Secret:
			settings = append(settings, configCommand(variable))
		}
	}
	var secrets []string
	for _, setting := range p.Settings {
		if setting.YAML == "" {
			secrets = append(secrets, secretSettingCommand(setting))
		}
	}
	var generate []string
	if len(p.LocalPackages()) > 0 {
		generate = []string{"pulumi install"}
	}
	return Readme(p,
		Step{"Generate the SDKs that no registry has:", generate},
		Step{"Install the dependencies:", install},
		Step{"Create a stack:", []string{"pulumi stack init " + stackName}},
		Step{"Set the variables. Pulumi asks for each value, so none lands in your shell's history:", settings},
		Step{"These variables may stay unset. To give one a value:", optional},
		Step{"Set the providers' secrets. Pulumi asks for each value:", secrets},
		Step{"Sign in to your providers, then deploy:", []string{"pulumi up"}},
	)
}

// UsedVariables lists the variables that something refers to, the built-in ones first.
func UsedVariables(p *program.Program) []*program.Variable {
	var used []*program.Variable
	for _, variable := range slices.Concat(p.BuiltIns, p.Variables) {
		if variable.Used {
			used = append(used, variable)
		}
	}
	return used
}

// ReadsConfig reports whether any of the variables comes from the stack's configuration.
func ReadsConfig(variables []*program.Variable) bool {
	return slices.ContainsFunc(variables, func(variable *program.Variable) bool { return variable.BuiltIn == "" })
}

func configCommand(variable *program.Variable) string {
	command := "pulumi config set "
	if variable.Secret {
		command += "--secret "
	}
	key := variable.Name
	if variable.InObject {
		command, key = command+"--path ", model.Path{}.Key(key).Key(model.ValueKey).String()
	}
	if variable.Name != "" && variable.Name[0] == '-' {
		command += "-- "
	}
	if variable.InObject && variable.Type.Kind == model.ListType {
		return command + shellescape.Quote(key+"[0]") + "  # and so on for each item"
	}
	command += shellescape.Quote(key)
	switch variable.Type.Kind {
	case model.ListType:
		command += "  # a JSON list"
	case model.MapType:
		command += "  # a JSON object"
	}
	return command
}
