// Package convert runs Pulumi's own converter, which is the baseline that the emitters are measured against.
package convert

import (
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	dotnet "github.com/pulumi/pulumi-dotnet/pulumi-language-dotnet/v3/codegen"
	"github.com/pulumi/pulumi-java/pkg/codegen/java"
	"github.com/pulumi/pulumi-yaml/pkg/pulumiyaml"
	"github.com/pulumi/pulumi-yaml/pkg/pulumiyaml/codegen"
	golang "github.com/pulumi/pulumi/pkg/v3/codegen/go"
	"github.com/pulumi/pulumi/pkg/v3/codegen/nodejs"
	"github.com/pulumi/pulumi/pkg/v3/codegen/pcl"
	"github.com/pulumi/pulumi/pkg/v3/codegen/python"
	"go.yaml.in/yaml/v3"

	"formwork/conformance/judge"
	"formwork/conformance/sdk"
)

type generator struct {
	generate func(*pcl.Program) (map[string][]byte, hcl.Diagnostics, error)
	// folder is where the language's project layout puts the generated files.
	folder string
}

var generators = map[string]generator{
	"typescript": {generate: nodejs.GenerateProgram},
	"python":     {generate: python.GenerateProgram},
	"go":         {generate: golang.GenerateProgram},
	"csharp":     {generate: dotnet.GenerateProgram},
	"java":       {generate: generateJava, folder: "src/main/java/generated_program/"},
}

func generateJava(program *pcl.Program) (map[string][]byte, hcl.Diagnostics, error) {
	files, diagnostics, err := java.GenerateProgram(program)
	// The generator's file is named for its class only when it writes a whole project.
	if main, ok := files["MyStack.java"]; ok {
		files = map[string][]byte{"App.java": main}
	}
	return files, diagnostics, err
}

// Supports reports whether the converter writes the target.
func Supports(target string) bool { return generators[target].generate != nil }

// Program converts a Pulumi YAML program. The loader serves one target and one goroutine, as
// converting changes its schemas.
func Program(text, target string, loader sdk.Loader) (files []judge.File, err error) {
	defer func() {
		if failure := recover(); failure != nil {
			err = fmt.Errorf("the converter panicked: %v", failure)
		}
	}()
	plain, err := withoutWorkarounds(text)
	if err != nil {
		return nil, err
	}
	template, problems, err := pulumiyaml.LoadYAMLBytes("Pulumi.yaml", plain)
	if err := firstError(problems.HCL(), err); err != nil {
		return nil, err
	}
	program, diagnostics, err := codegen.EjectProgram(template, loader)
	if program == nil {
		return nil, firstError(diagnostics, err)
	}
	generated, diagnostics, err := generators[target].generate(program)
	if len(generated) == 0 {
		return nil, firstError(diagnostics, err)
	}
	for _, name := range slices.Sorted(maps.Keys(generated)) {
		files = append(files, judge.File{Name: generators[target].folder + name, Text: string(generated[name])})
	}
	return files, nil
}

// withoutWorkarounds undoes what Formwork writes only for the YAML runtime's sake, since the converter
// does better without it.
func withoutWorkarounds(text string) ([]byte, error) {
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(text), &document); err != nil {
		return nil, err
	}
	var unwrap func(*yaml.Node)
	unwrap = func(node *yaml.Node) {
		if node.Kind == yaml.MappingNode && len(node.Content) == 2 && node.Content[0].Value == "fn::singleOrNone" {
			*node = *node.Content[1].Content[0]
		}
		if len(node.Content) >= 4 && node.Content[1].Value == "list<number>" && node.Content[2].Value == "items" {
			node.Content[1].Value = "list<integer>"
			node.Content = slices.Delete(node.Content, 2, 4)
		}
		if node.Style == yaml.LiteralStyle { // the encoder does not write every block back correctly
			node.Style = yaml.DoubleQuotedStyle
		}
		for _, child := range node.Content {
			unwrap(child)
		}
	}
	unwrap(&document)
	return yaml.Marshal(&document)
}

func firstError(diagnostics hcl.Diagnostics, err error) error {
	if err == nil && diagnostics.HasErrors() {
		return diagnostics
	}
	return err
}
