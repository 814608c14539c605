package hcl_test

import (
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"pgregory.net/rapid"

	"formwork/internal/catalog"
	"formwork/internal/codegen"
	"formwork/internal/model"
)

var (
	someNames = rapid.SampledFrom([]string{"", "a", "b", "1 st", "for", "e\u0301", "}\n"})
	someKeys  = rapid.SampledFrom([]string{
		"", "id", "name", "location", "resourceGroupName", "tags", "awsSsh", "authentication", "usageScopes", "configuration", "ingress", "a b", "for",
	})
	someTypes = rapid.SampledFrom([]string{
		"", "a:b:\nC", "harness:InfrastructureDefinition", "harness:cloudprovider:Kubernetes", "azure-native:app:ContainerApp", "azure-native:resources:ResourceGroup",
	})
)

func anyReference(t *rapid.T) *model.Value {
	target := model.Path{}.Key(someNames.Draw(t, "item"))
	for _, key := range rapid.SliceOfN(someKeys, 0, 3).Draw(t, "steps") {
		if key == "for" {
			target = target.Index(0)
		} else {
			target = target.Key(key)
		}
	}
	return model.NewReference(target)
}

func anyValue(t *rapid.T, depth int) *model.Value {
	switch rapid.IntRange(0, 3+min(depth, 3)).Draw(t, "kind") {
	case 0:
		return rapid.SampledFrom([]*model.Value{
			nil, model.NewNull(), model.NewBool(false), model.NewNumber("-1e400"), model.NewNumber("1x"), model.NewCall(model.AssetArchive, nil),
		}).Draw(t, "literal")
	case 1:
		return model.NewString(rapid.SampledFrom([]string{"", "$", "a\nb\n", "a\nb"}).Draw(t, "text"))
	case 2:
		return anyReference(t)
	case 3:
		return &model.Value{Kind: model.Template, Items: []*model.Value{anyReference(t), model.NewString("a\nb$"), anyReference(t)}}
	case 4:
		return model.NewList(anyValue(t, depth-1), anyValue(t, depth-1))
	}
	return anyObject(t, depth)
}

func anyObject(t *rapid.T, depth int) *model.Value {
	object := model.NewMap()
	for _, key := range rapid.SliceOfN(someKeys, 0, 5).Draw(t, "keys") {
		object.Entries = append(object.Entries, model.Entry{Key: key, Value: anyValue(t, depth-1)})
	}
	return object
}

func TestWrongProjectsStillParse(t *testing.T) {
	projects := rapid.Custom(func(t *rapid.T) *model.Project {
		project := &model.Project{Variables: []model.Variable{{Name: someNames.Draw(t, "variable"), Secret: true, Default: anyValue(t, 2)}}}
		for range 3 {
			resource := model.Resource{Name: someNames.Draw(t, "resource"), Type: someTypes.Draw(t, "type"), Inputs: anyObject(t, 4)}
			project.Resources = append(project.Resources, resource)
			project.Outputs = append(project.Outputs, model.NamedValue{Name: someNames.Draw(t, "output"), Value: anyValue(t, 2)})
		}
		return project
	})
	types := catalog.Open("")
	for seed := range 300 {
		project := projects.Example(seed)
		schemas, err := types.SchemasFor(project)
		if err != nil {
			t.Fatal(err)
		}
		result := codegen.Generate(model.NewScope(project, schemas), "hcl")
		if len(result.Files) == 0 {
			if !model.HasErrors(result.Diagnostics) {
				t.Fatalf("seed %d has no files, and no error says why", seed)
			}
			continue
		}
		main := result.Files[0]
		if _, problems := hclsyntax.ParseConfig([]byte(main.Text), "", hcl.InitialPos); problems.HasErrors() {
			t.Fatalf("seed %d: %v in\n%s", seed, problems, main.Text)
		}
		for _, span := range main.Spans {
			if span.First > span.Last || span.Last > strings.Count(main.Text, "\n") {
				t.Fatalf("seed %d: the span %v lies outside\n%s", seed, span, main.Text)
			}
		}
	}
}
