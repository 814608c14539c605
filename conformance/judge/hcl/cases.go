package hcl

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"formwork/internal/catalog"
	"formwork/internal/importer"
	"formwork/internal/model"
	"formwork/internal/sample"
)

//go:embed cases/*.yaml
var caseFiles embed.FS

const (
	application    = "harness:Application"
	infrastructure = "harness:InfrastructureDefinition"
	azureGroup     = "azure-native:resources:ResourceGroup"
	containerApp   = "azure-native:app:ContainerApp"
)

var builtInTypes = []string{
	application, infrastructure, "harness:Environment", "harness:YamlConfig", "harness:cloudprovider:Kubernetes",
	azureGroup, containerApp, "azure-native:app:ManagedEnvironment",
}

var awkwardTexts = []string{
	"${x}", "$${x}", "a$$b", "$", "$$", "%{x}", "%%{x}", "%", "100%d", "{a}", "`", "${~x~}", "# /* //",
	`C:\new\table`, `"""`, `ends with "`, `ends with \`, `\u0041`, "\t\x01\u00a0\u2028\ufeff", "日本語 🎉",
	"one\ntwo\n", "no final\nnewline", "two final\nnewlines\n\n", "\nleading\nnewline\n", "crlf\r\nlines\r\n", "\n",
	"  common\n  indentation\n", "some\n  indentation\n\tand tabs\n", "trailing  \nspaces \n", "blank\n\n \nlines\n",
	"EOT\n  EOT2\n", "${x}\n%{ if y }\n$\n\\n\n", "line\n\u0301mark\n",
	"NO", "on", "null", "007", "true", "for", "a b", "a.b", "1st", "my-key", "MY_KEY", "",
}

var awkwardNames = []string{
	"class", "this", "lambda", "ctx", "err", "config", "1st", "my-res", "my_res", "myRes", "my res", "my.res", "_1st",
	"for", "null", "true", "var", "local", "data", "module", "self", "each", "count", "version", "source", "provider", "_",
	"location", "current", "größe", "名前", "🎉", "${x}", `say "hi"`, "two\nlines",
}

// Cases implements judge.Translator.
func (Judge) Cases() []*model.Project {
	projects, err := ownCases()
	if err != nil {
		panic(err) // all that they are made from is compiled in
	}
	return projects
}

func ownCases() ([]*model.Project, error) {
	projects := []*model.Project{
		textsProject("harness-texts", inHarnessBlocks), textsProject("azure-texts", inAzureBody),
		namesProject("harness-names", application, "name"), namesProject("azure-names", azureGroup, "resourceGroupName"),
	}
	files, err := fs.Glob(caseFiles, "cases/*.yaml")
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		text, readErr := caseFiles.ReadFile(file)
		document, err := importer.Read(catalog.Open(""), text)
		if err := errors.Join(readErr, err); err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		projects = append(projects, document.Project)
	}
	types := catalog.Open("")
	for _, typeName := range builtInTypes {
		schema, err := types.Lookup(typeName)
		if err != nil {
			return nil, err
		}
		projects = append(projects, samples(schema)...)
	}
	return projects, nil
}

// samples returns a resource with its required inputs, and with all. Where the inputs hold a choice,
// as of an infrastructure's kind, there is also a project that has a resource for each alternative.
func samples(schema *model.Schema) []*model.Project {
	var projects []*model.Project
	for _, inputs := range []string{"required", "all"} {
		project := sample.Project(schema, inputs == "all")
		project.Name += "-" + inputs
		projects = append(projects, project)
	}
	for _, rule := range schema.Rules {
		if len(rule.At) > 0 || len(rule.ExactlyOneOf) == 0 {
			continue
		}
		all := projects[1].Resources[0]
		choices := &model.Project{Name: projects[1].Name + "-each-kind"}
		for _, kind := range rule.ExactlyOneOf {
			full := all.Inputs.ShallowCopy()
			full.Entries = slices.DeleteFunc(full.Entries, func(e model.Entry) bool { return e.Key != kind && slices.Contains(rule.ExactlyOneOf, e.Key) })
			least := full.Field(kind).ShallowCopy()
			definition := schema.Definitions[schema.Property(kind).Type.Token]
			least.Entries = slices.DeleteFunc(least.Entries, func(e model.Entry) bool { return !definition.Property(e.Key).Required })
			choices.Resources = append(choices.Resources,
				model.Resource{Name: kind + "All", Type: all.Type, Inputs: full},
				model.Resource{Name: kind + "Required", Type: all.Type, Inputs: full.With(model.Path{}.Key(kind), least)})
		}
		projects = append(projects, choices)
	}
	return projects
}

// textsProject has each text alone and around a reference, as a key, a default, a comment and an output.
func textsProject(name string, holding func(values []*model.Value, keyed *model.Value) model.Resource) *model.Project {
	project := &model.Project{Name: name, Description: strings.Join(awkwardTexts, "\n")}
	var values []*model.Value
	keyed := model.NewMap()
	for i, text := range awkwardTexts {
		variable, literal := "text"+strconv.Itoa(i), model.NewString(text)
		project.Variables = append(project.Variables, model.Variable{Name: variable, Type: "string", Description: text, Default: literal})
		values = append(values, literal, reference(variable))
		if text != "" {
			values = append(values, template(literal, reference("text0"), literal), template(reference("text0"), literal, reference(variable)))
		}
		keyed.Entries = append(keyed.Entries, model.Entry{Key: text, Value: literal})
		project.Outputs = append(project.Outputs, model.NamedValue{Name: variable, Value: literal})
	}
	resource := holding(values, keyed)
	resource.Name, resource.Comment = "holder", project.Description
	project.Resources = append(project.Resources, resource)
	project.Outputs = append(project.Outputs, model.NamedValue{Name: "values", Value: model.NewList(values...)}, model.NamedValue{Name: "keyed", Value: keyed})
	if resource.Type == containerApp {
		for i, text := range awkwardTexts {
			project.Outputs = append(project.Outputs, model.NamedValue{Name: "tag" + strconv.Itoa(i), Value: reference("holder", "tags", text)})
		}
	}
	return project
}

func inHarnessBlocks(values []*model.Value, _ *model.Value) model.Resource {
	overrides := model.NewList()
	for i, value := range values {
		overrides.Items = append(overrides.Items, texts("name", strconv.Itoa(i), "type", "TEXT").With(model.Path{}.Key("value"), value))
	}
	inputs := texts("name", "holder", "appId", "app", "type", "PROD")
	return model.Resource{Type: "harness:Environment", Inputs: inputs.With(model.Path{}.Key("variableOverrides"), overrides)}
}

func inAzureBody(values []*model.Value, keyed *model.Value) model.Resource {
	root := model.Path{}
	container := texts("name", "holder", "image", "holder:1").With(root.Key("args"), model.NewList(values...))
	rule := texts("name", "rule").With(root.Key("http").Key("metadata"), keyed)
	return model.Resource{Type: containerApp, Inputs: texts("containerAppName", "holder", "resourceGroupName", "group", "location", "westeurope").
		With(root.Key("tags"), keyed).
		With(root.Key("template").Key("containers"), model.NewList(container)).
		With(root.Key("template").Key("scale").Key("rules"), model.NewList(rule))}
}

// namesProject gives each name to a variable, a resource and an output, which pass one value along.
func namesProject(name, typeName, nameInput string) *model.Project {
	project := &model.Project{Name: name}
	for i, awkward := range awkwardNames {
		resource := "resource" + strconv.Itoa(i)
		project.Variables = append(project.Variables, model.Variable{Name: awkward, Type: "string", Default: model.NewString("value" + strconv.Itoa(i))})
		inputs := model.NewMap(model.Entry{Key: nameInput, Value: reference(awkward)})
		project.Resources = append(project.Resources, model.Resource{Name: resource, LogicalName: awkward, Type: typeName, Inputs: inputs})
		project.Outputs = append(project.Outputs, model.NamedValue{Name: awkward, Value: reference(resource, "name")})
	}
	return project
}

func reference(keys ...string) *model.Value {
	var target model.Path
	for _, key := range keys {
		target = target.Key(key)
	}
	return model.NewReference(target)
}

func template(parts ...*model.Value) *model.Value {
	return &model.Value{Kind: model.Template, Items: parts}
}

// texts returns an object of alternating keys and texts.
func texts(pairs ...string) *model.Value {
	object := model.NewMap()
	for pair := range slices.Chunk(pairs, 2) {
		object.Entries = append(object.Entries, model.Entry{Key: pair[0], Value: model.NewString(pair[1])})
	}
	return object
}
