package hcl

import (
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"formwork/conformance/expect"
	"formwork/conformance/judge"
	"formwork/conformance/toolbox"
	"formwork/internal/catalog"
	"formwork/internal/codegen"
	"formwork/internal/importer"
	"formwork/internal/model"
)

func generate(t *testing.T, project *model.Project) (judge.Program, []model.Diagnostic) {
	t.Helper()
	schemas, err := catalog.Open("").SchemasFor(project)
	if err != nil {
		t.Fatal(err)
	}
	program := judge.Program{Scope: model.NewScope(project, schemas)}
	result := codegen.Generate(program.Scope, "hcl")
	for _, file := range result.Files {
		program.Files = append(program.Files, judge.File{Name: file.Name, Text: file.Text})
	}
	return program, result.Diagnostics
}

func read(t *testing.T, text string) *model.Project {
	t.Helper()
	document, err := importer.Read(catalog.Open(""), []byte("name: test\nruntime: yaml\n"+text))
	if err != nil {
		t.Fatal(err)
	}
	return document.Project
}

func judgeAll(t *testing.T, programs ...judge.Program) []judge.Verdict {
	t.Helper()
	cache, err := toolbox.OpenCache()
	if err != nil {
		t.Fatal(err)
	}
	for i := range programs {
		programs[i].ID = "p" + strconv.Itoa(i)
	}
	verdicts, err := Judge{}.Judge(t.Context(), judge.Batch{Programs: programs, Cache: cache, Scratch: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	return verdicts
}

func differences(program judge.Program, verdict judge.Verdict) []expect.Difference {
	want, _ := Judge{}.Translate(program)
	return expect.Compare(want, verdict.Deployment)
}

func needCorpus(t *testing.T) {
	t.Helper()
	if os.Getenv("FORMWORK_CORPUS") == "" {
		t.Skip("set FORMWORK_CORPUS to a folder of real schemas, which the stand-in providers serve")
	}
}

// A case that did not apply would be counted apart, and so prove nothing without failing.
func TestEveryOwnCaseApplies(t *testing.T) {
	needCorpus(t)
	projects, err := ownCases()
	if err != nil {
		t.Fatal(err)
	}
	kinds := 0
	for _, project := range projects {
		program, diagnostics := generate(t, project)
		if _, applies := (Judge{}).Translate(program); !applies || model.HasErrors(diagnostics) {
			t.Errorf("%s: applies is %v, with %v", project.Name, applies, diagnostics)
		}
		if project.Name == "infrastructure-definition-all-each-kind" {
			kinds = len(project.Resources) / 2
		}
	}
	if kinds != 13 {
		t.Errorf("the cases have %d kinds of infrastructure, want 13", kinds)
	}
}

const control = `config:
  key: {type: string, secret: true, default: k}
resources:
  target:
    type: harness:InfrastructureDefinition
    properties:
      name: "$${key}"
      appId: a
      envId: e
      cloudProviderType: AWS
      deploymentType: SSH
      awsSsh: {cloudProviderName: c, region: r, hostConnectionType: PRIVATE_IP, tags: [{key: k, value: "${key}"}]}
  web:
    type: azure-native:app:ContainerApp
    properties:
      containerAppName: web
      resourceGroupName: g
      location: l
      configuration: {ingress: {targetPort: 80}}
outputs:
  host: ${web.configuration.ingress.fqdn}
`

func TestWrongProgramsFail(t *testing.T) {
	needCorpus(t)
	const differs = judge.Stage("differs")
	edits := []struct {
		name, right, wrong string
		want               judge.Stage
	}{
		{"no change", "terraform {", "terraform {", ""},
		{"an attribute for a block", "aws_ssh {", "aws_ssh = {", judge.Check},
		{"Pulumi's name for a block", "tag {", "tags {", judge.Check},
		{"another provider", "harness/harness", "hashicorp/harness", judge.Check},
		{"another value", "$${key}", "$${key} ", differs},
		{"a secret left unmarked", "sensitive = true", "sensitive = false", differs},
		{"another label", `"target"`, `"item"`, differs},
		{"another parent", "/resourceGroups/g", "/resourceGroups/G", differs},
		{"a field that Resource Manager lacks", "targetPort", "target_port", judge.Run},
		{"text for a number", "= 80", `= "80"`, judge.Run},
		{"a response that was not asked for", `"properties.configuration.ingress.fqdn"`, `"name"`, judge.Run},
		{"bad formatting", "= 80", "=  80", judge.Format},
	}
	var programs []judge.Program
	for _, edit := range edits {
		program, _ := generate(t, read(t, control))
		if !strings.Contains(program.Files[0].Text, edit.right) {
			t.Fatalf("%q is not in\n%s", edit.right, program.Files[0].Text)
		}
		program.Files[0].Text = strings.Replace(program.Files[0].Text, edit.right, edit.wrong, 1)
		programs = append(programs, program)
	}
	for i, verdict := range judgeAll(t, programs...) {
		got, diff := verdict.Failed, differences(programs[i], verdict)
		if got == "" && len(diff) > 0 {
			got = differs
		}
		if got != edits[i].want {
			t.Errorf("%s: got %q, want %q\n%s%v", edits[i].name, got, edits[i].want, verdict.Message, diff)
		}
	}
}

func TestReservedVariables(t *testing.T) {
	program, _ := generate(t, &model.Project{})
	for _, name := range reservedVariables {
		program.Files[0].Text += "variable " + strconv.Quote(name) + " {}\n"
	}
	if message := judgeAll(t, program)[0].Message; strings.Count(message, "Invalid variable name") != len(reservedVariables) {
		t.Errorf("OpenTofu does not refuse each of %v:\n%s", reservedVariables, message)
	}
}

func TestTextChangesExactlyWhereWarned(t *testing.T) {
	project := &model.Project{}
	for i, text := range []string{"caf\u00E9", "cafe\u0301", "\u212B", "\uFB01", "\u1100\u1161", "q\u0301"} {
		project.Outputs = append(project.Outputs, model.NamedValue{Name: "text" + strconv.Itoa(i), Value: model.NewString(text)})
	}
	program, diagnostics := generate(t, project)
	verdict := judgeAll(t, program)[0]
	for i, output := range project.Outputs {
		warned := slices.ContainsFunc(diagnostics, func(d model.Diagnostic) bool { return d.Path.HasPrefix(model.ItemPath(model.OutputsKey, i)) })
		if got := verdict.Outputs[output.Name]; got == nil || warned != (got != output.Value.Text) {
			t.Errorf("%+q arrives as %+q, and warned is %v", output.Value.Text, got, warned)
		}
	}
}
