// Package yaml prints a program as Pulumi YAML.
package yaml

import (
	"slices"
	"strings"

	"formwork/internal/codegen/program"
	"formwork/internal/codegen/scaffold"
	"formwork/internal/codegen/source"
	"formwork/internal/model"
)

const indent = "  "

type printer struct {
	*source.Writer
	resourceKeys map[*program.Resource]string
	stacks       []program.Stack
	// breaksCLI is set by what the Pulumi CLI cannot load: it rewrites Pulumi.yaml in memory, and then
	// fails to read a `<<` key or multi-line text that starts with a tab.
	breaksCLI   bool
	diagnostics []model.Diagnostic
}

// Emit returns the runnable project.
func Emit(p *program.Program) source.Result {
	w := &printer{Writer: source.NewWriter(indent), resourceKeys: resourceKeys(p), stacks: p.Stacks}
	w.document(p)
	files := []source.File{w.File("Pulumi.yaml")}
	if w.breaksCLI {
		files = []source.File{mainBesideProject(w.Writer), projectAlone(p)}
	}
	for _, provider := range p.PublishedPackages() {
		if provider.Version != "" {
			files = append(files, packageDeclaration(provider))
		}
	}
	files = append(files, readme(p))
	return source.Result{Files: files, Diagnostics: w.diagnostics}
}

// readme also warns of the runtime's guesses, where a person has to type a text's value.
func readme(p *program.Program) source.File {
	file := scaffold.PulumiReadme(p, p.Variables)
	if strings.Contains(file.Text, "pulumi config set") && slices.ContainsFunc(p.Variables, scaffold.IsGuessedAt) {
		file.Text += "\nPulumi YAML reads a value such as `1.10`, `true` or `[1]` as JSON would. Where it is text, type it in double quotes.\n"
	}
	return file
}

func (w *printer) document(p *program.Program) {
	kept := keptEntries{path: model.Path{}.Key(model.KeptKey), entries: p.Kept}
	w.setting(&kept, "name", p.Name)
	w.setting(&kept, "runtime", "yaml")
	w.setting(&kept, "description", escapeDollars(p.Description))
	if !slices.ContainsFunc(p.Kept, func(entry model.Entry) bool { return entry.Key == program.PackagesKey }) {
		scaffold.WritePackages(w.Writer, p)
	}
	w.configuration(&kept, p)
	var lookups, resources []*program.Resource
	for _, r := range p.Resources {
		if r.Schema.Lookup {
			lookups = append(lookups, r)
		} else {
			resources = append(resources, r)
		}
	}
	w.section(&kept, "variables", len(lookups)+len(p.Locals), func(i int) {
		if i < len(lookups) {
			w.lookup(lookups[i])
		} else {
			w.namedValue(p.Locals[i-len(lookups)])
		}
	})
	w.section(&kept, "resources", len(resources), func(i int) { w.resource(resources[i]) })
	w.section(&kept, "outputs", len(p.Outputs), func(i int) { w.namedValue(p.Outputs[i]) })
	w.remaining(&kept)
}

func (w *printer) resource(r *program.Resource) {
	if r.Schema.Overlay {
		w.errorf(r.Path.Key(model.TypeKey), "%s is part of each language's SDK rather than of the provider, so Pulumi YAML cannot create it. Choose another language.", r.Schema.Type)
	}
	if r.Schema.Token == model.StackReference && program.IsDeferred(r.Inputs) {
		w.errorf(r.Inputs.Path.Key(model.NameKey), "Pulumi YAML needs the stack's name before anything is deployed. Write it out, or choose another language.")
	}
	if r.Options.ExistingID != nil && slices.ContainsFunc(r.Schema.Outputs, func(output *model.Property) bool { return output.Constant != nil }) {
		w.errorf(r.Path.Key(model.TypeKey), "Pulumi YAML crashes when it looks up a type that has constant properties, as %s does. Choose another language.", r.Schema.Type)
	}
	kept := keptEntries{path: r.Path.Key(model.KeptKey), entries: r.Kept}
	w.Span(r.Path, func() {
		w.Comment("#", r.Comment)
		w.key(w.resourceKeys[r])
		w.Block("", "", func() {
			w.Write("type:")
			w.text(escapeDollars(typeName(r.Schema)))
			if r.LogicalName != w.resourceKeys[r] {
				w.setting(&kept, "name", escapeDollars(r.LogicalName))
			}
			if r.Options.IsDefault {
				w.Span(r.Options.Path.Key(model.DefaultProvider), func() { w.Line("defaultProvider: true") })
			}
			fields := w.properties(r)
			w.section(&kept, "properties", len(fields), func(i int) {
				// Unlike the keys further in, these are not interpolated.
				w.entry(fields[i].Property.Name, fields[i].Value)
			})
			if id := r.Options.ExistingID; id != nil {
				w.section(&kept, "get", 1, func(int) { w.entry("id", id) })
			}
			options := w.options(&r.Options)
			w.section(&kept, "options", len(options), func(i int) { options[i]() })
			w.remaining(&kept)
		})
	})
}

// properties adds the name of the stack to a reference that has none, where the runtime would take its key and SDKs its logical name.
func (w *printer) properties(r *program.Resource) []program.Field {
	if r.Schema.Token != model.StackReference || len(r.Inputs.Fields) > 0 || r.LogicalName == w.resourceKeys[r] {
		return r.Inputs.Fields
	}
	name := r.Schema.Property(model.NameKey)
	node := program.Node{Path: r.Inputs.Path.Key(name.Name), Slot: name.Type, Type: name.Type}
	return []program.Field{{Property: name, Value: &program.String{Node: node, Text: r.LogicalName}}}
}

func (w *printer) lookup(r *program.Resource) {
	kept := keptEntries{path: r.Path.Key(model.KeptKey), entries: r.Kept}
	w.Span(r.Path, func() {
		w.Comment("#", r.Comment)
		w.key(w.resourceKeys[r])
		w.Block("", "", func() {
			w.Block("fn::invoke:", "", func() {
				w.Write("function:")
				w.text(escapeDollars(typeName(r.Schema)))
				w.section(&kept, "arguments", len(r.Inputs.Fields), func(i int) {
					w.entry(escapeDollars(r.Inputs.Fields[i].Property.Name), r.Inputs.Fields[i].Value)
				})
				options := w.options(&r.Options)
				w.section(&kept, "options", len(options), func(i int) { options[i]() })
				w.remaining(&kept)
			})
		})
	})
}

func (w *printer) namedValue(output *program.Output) {
	w.Span(output.Path, func() {
		w.Comment("#", output.Comment)
		w.entry(output.Name, output.Value)
	})
}

// mainBesideProject puts the program in Main.yaml, which the runtime prefers and the CLI does not read.
func mainBesideProject(program *source.Writer) source.File {
	w := source.NewWriter(indent)
	w.Comment("#", "Keep this as Main.yaml: the Pulumi CLI cannot read some of its text from Pulumi.yaml.")
	w.Append(program)
	return w.File("Main.yaml")
}

func projectAlone(p *program.Program) source.File {
	w := &printer{Writer: source.NewWriter(indent)}
	w.document(&program.Program{Name: p.Name, Kept: p.Kept, Settings: p.Settings, Packages: p.Packages})
	return source.File{Name: "Pulumi.yaml", Text: w.File("").Text}
}

// packageDeclaration pins a provider for the whole project. The runtime finds it anywhere below Pulumi.yaml.
func packageDeclaration(provider model.Package) source.File {
	w := source.NewWriter(indent)
	w.Line("packageDeclarationVersion: 1")
	w.Line("name: ", quote(provider.Name))
	w.Line("version: ", quote(provider.Version))
	if provider.PluginDownloadURL != "" {
		w.Line("downloadUrl: ", quote(provider.PluginDownloadURL))
	}
	return w.File("sdks/" + provider.Name + ".yaml")
}

func (w *printer) errorf(path model.Path, format string, args ...any) {
	w.diagnostics = append(w.diagnostics, model.Errorf(path, format, args...))
}
