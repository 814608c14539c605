package scaffold

import (
	"slices"
	"strconv"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"formwork/internal/codegen/program"
	"formwork/internal/codegen/source"
	"formwork/internal/codegen/term"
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
	first := program.Stack{Name: "dev"}
	if len(p.Stacks) > 0 {
		first = p.Stacks[0]
	}
	settings, optional := configCommands(first, variables, "")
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
	steps := []Step{
		{"Generate the SDKs that no registry has:", generate},
		{"Install the dependencies:", install},
		{"Create a stack:", []string{"pulumi stack init " + first.Name}},
		{"Set the variables. Pulumi asks for each value, so none lands in your shell's history:", settings},
		{"These variables may stay unset. To give one a value:", optional},
		{"Set the providers' secrets. Pulumi asks for each value:", secrets},
		{"Sign in to your providers, then deploy:", []string{"pulumi up"}},
	}
	for _, stack := range p.Stacks[min(len(p.Stacks), 1):] {
		option := stackOption(p, stack)
		required, _ := configCommands(stack, variables, option)
		commands := append([]string{"pulumi stack init --no-select " + stack.Name}, required...)
		for _, command := range secrets {
			commands = append(commands, strings.Replace(command, "--secret ", option+"--secret ", 1))
		}
		steps = append(steps, Step{"To deploy with the values of " + Paragraph(stack.From) + ":", append(commands, "pulumi up --stack "+stack.Name)})
	}
	return Readme(p, steps...)
}

// stackOption is what a command needs to act on a stack other than the first, with a space after it.
func stackOption(p *program.Program, stack program.Stack) string {
	if stack.Name == p.Stacks[0].Name {
		return ""
	}
	return "--stack " + stack.Name + " "
}

// configCommands returns those that set what a stack's file lacks.
func configCommands(stack program.Stack, variables []*program.Variable, option string) (required, optional []string) {
	for _, variable := range variables {
		given := stack.Values[variable.Name]
		switch command := configCommand(variable, option, variable.Secret || given.IsSecret); {
		case variable.BuiltIn != "", variable.IsPresence, given.Value != nil && !given.IsSecret:
		case given.Value != nil:
			required = append(required, command)
		case variable.Optional, variable.Binding != nil && variable.Binding.Type.Nullable && variable.Fallback == nil:
			optional = append(optional, command)
		case variable.Default == nil && variable.Fallback == nil:
			required = append(required, command)
		}
	}
	return required, optional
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

func configCommand(variable *program.Variable, option string, isSecret bool) string {
	command := "pulumi config set " + option
	if isSecret {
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
	hints := map[term.Kind]string{term.ListKind: "  # a JSON list", term.MapKind: "  # a JSON object", term.RecordKind: "  # a JSON object", term.DynamicKind: "  # as JSON"}
	return command + hints[configType(variable).Kind]
}
