package pulumiyaml_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"formwork/internal/catalog"
	"formwork/internal/codegen"
	"formwork/internal/codegen/codegentest"
	"formwork/internal/edit"
	"formwork/internal/engine"
	"formwork/internal/model"
)

func load(t *testing.T, types *catalog.Catalog, program string) *engine.Job {
	t.Helper()
	job, err := engine.Load(types, []byte(program))
	if err != nil {
		t.Fatalf("%v\n%s", err, program)
	}
	job.Rewrite()
	return job
}

// said returns the diagnostics of one severity, each as `line: message`.
func said(job *engine.Job, diagnostics []model.Diagnostic, severity model.Severity) (lines []string) {
	for _, problem := range job.Locate(diagnostics) {
		if problem.Severity == severity {
			lines = append(lines, fmt.Sprintf("%d: %s", problem.Line, problem.Message))
		}
	}
	return lines
}

func accepted(t *testing.T, types *catalog.Catalog, program string) *engine.Job {
	t.Helper()
	job := load(t, types, program)
	if errors := said(job, job.Check(), model.Error); errors != nil {
		t.Errorf("%q\n%s", errors, program)
	}
	return job
}

// wantSameCode holds two programs to the same files in every target.
func wantSameCode(t *testing.T, types *catalog.Catalog, program, plain string) {
	t.Helper()
	got, want := accepted(t, types, program), accepted(t, types, plain)
	for _, target := range []string{"yaml", "typescript", "python", "go", "csharp", "java", "hcl"} {
		if diff := cmp.Diff(want.Generate(target), got.Generate(target)); diff != "" {
			t.Errorf("%s differs (-want +got):\n%s\n%s", target, diff, program)
		}
	}
}

// wantOnlyYAML expects a valid program whose YAML still has the kept text, and which TypeScript refuses at that line.
func wantOnlyYAML(t *testing.T, types *catalog.Catalog, program, kept string, line int) {
	t.Helper()
	job := accepted(t, types, program)
	if result := job.Generate("yaml"); !strings.Contains(result.Files[0].Text, kept) || model.HasErrors(result.Diagnostics) {
		t.Errorf("want %s and no error, got %v in\n%s", kept, result.Diagnostics, result.Files[0].Text)
	}
	refusals := said(job, job.Generate("typescript").Diagnostics, model.Error)
	if !slices.ContainsFunc(refusals, func(text string) bool { return strings.HasPrefix(text, fmt.Sprint(line, ": ")) }) {
		t.Errorf("want TypeScript to refuse line %d, got %q\n%s", line, refusals, program)
	}
}

func wantSaid(t *testing.T, job *engine.Job, severity model.Severity, starts ...string) {
	t.Helper()
	if got := said(job, job.Check(), severity); !slices.EqualFunc(got, starts, strings.HasPrefix) {
		t.Errorf("got %q, want %q", got, starts)
	}
}

// site is three lines long, so what follows it starts at line 4.
const site = "resources:\n  site: {type: 'shapes:Source'}\n  part: {type: 'shapes:Plain', properties: {text: a}}\n"

func TestAWholeResourceInAnInputIsItsID(t *testing.T) {
	types := codegentest.Catalog(t)
	for _, user := range []string{
		`{type: "shapes:Text", properties: {value: "${site}", values: [a, "${site}"], labels: {k: "${site}"}}}`,
		`{type: "shapes:Collections", properties: {groups: {k: ["${site}"]}}}`,
		`{type: "shapes:Unions", properties: {countOrText: "${site}", textOrTexts: ["${site}"]}}`,
		`{type: "shapes:Secrets", properties: {login: {user: "${site}", password: "${site}"}}}`,
		`{type: "harness:Application", properties: {description: "${site}"}}`,
	} {
		program := site + "  user: " + user
		wantSameCode(t, types, program, strings.ReplaceAll(program, "${site}", "${site.id}"))
	}
	lookup := site + `variables: {found: {"fn::shapes:getSource": {name: "${site}"}}}`
	wantSameCode(t, types, lookup, strings.ReplaceAll(lookup, "${site}", "${site.id}"))
}

func TestAWholeResourceThatIsNotAnIDStaysAsWritten(t *testing.T) {
	types := codegentest.Catalog(t)
	for rest, kept := range map[string]string{
		`outputs: {o: "${site}"}`:               `o: "${site}"`,
		`outputs: {o: {fn::secret: "${site}"}}`: `fn::secret: "${site}"`,
		`outputs: {o: "id-${site}"}`:            `"id-${site}"`,
		"outputs: {o: {fn::toJSON: '${found}'}}\nvariables: {found: {fn::shapes:getIdentity: {}}}":         `fn::toJSON: '${found}'`,
		`  user: {type: "shapes:Text", properties: {data: "${site}"}}`:                                     `data: "${site}"`,
		`  user: {type: "shapes:Text", properties: {value: "${part}"}}`:                                    `value: "${part}"`,
		`  user: {type: "shapes:Plain", properties: {text: a, late: "${site}"}}`:                           `late: "${site}"`,
		"outputs: {o: '${alias.text}'}\nvariables: {alias: '${site}'}":                                     `alias: '${site}'`,
		"outputs: {o: '${all[0].text}'}\nvariables: {all: ['${site}']}":                                    `o: '${all[0].text}'`,
		"outputs: {o: '${found}'}\nvariables: {found: {fn::shapes:getIdentity: {}}}":                       `o: '${found}'`,
		"  user: {type: 'shapes:Text', options: {dependsOn: ['${alias}']}}\nvariables: {alias: '${site}'}": `dependsOn: ['${alias}']`,
	} {
		wantOnlyYAML(t, types, site+rest, kept, 4)
	}
	wantSaid(t, load(t, types, site+`outputs: {o: "id-${site}"}`), model.Warning, "4: Inside text, Pulumi YAML writes its own internals", "4: Formwork keeps")
}

func TestAWholeResourceIsAnErrorWhereTheRuntimeRefusesIt(t *testing.T) {
	types := codegentest.Catalog(t)
	for _, rest := range []string{
		`outputs: {o: {fn::join: ["-", [a, "${site}"]]}}`,
		`outputs: {o: {fn::toJSON: ["${site}"]}}`,
		`  user: {type: "shapes:Scalars", properties: {count: "${site}"}}`,
		`  user: {type: "shapes:Text", get: {id: "${site}"}}`,
	} {
		wantSaid(t, load(t, types, site+rest), model.Error, "4: Refer to one of the outputs of site")
	}
}

func TestTheProjectsOwnNamespaceIsOptional(t *testing.T) {
	types := codegentest.Catalog(t)
	const program = `name: demo
%s:
  "%ssize": {type: integer, default: 3}
  "%[2]sa.b": {type: string}
  "%[2]sowner": {type: object}
outputs:
  whole: ${%[3]ssize}
  text: ${%[3]ssize}-${["%[3]sa.b"]}-$${demo:size}
  kept: ${%[3]sowner.name}-${%[3]ssize}
`
	for _, section := range []string{"config", "configuration"} {
		for _, prefixes := range [][2]string{{"demo:", ""}, {"", "demo:"}, {"demo:", "demo:"}} {
			wantSameCode(t, types, fmt.Sprintf(program, section, prefixes[0], prefixes[1]), fmt.Sprintf(program, section, "", ""))
		}
	}
	job := accepted(t, types, fmt.Sprintf(program, "config", "demo:", "demo:"))
	renamed := edit.Rename(job.Scope.Project, model.ItemPath(model.VariablesKey, 0), "count")
	code := codegen.Generate(model.NewScope(renamed, job.Scope.Schemas), "yaml").Files[0].Text
	if !strings.Contains(code, "kept: ${owner.name}-${count}") || !strings.Contains(code, "$${demo:size}") {
		t.Errorf("a rename missed source text, or changed literal text:\n%s", code)
	}
}

func TestOtherNamespacesComeFromTheStack(t *testing.T) {
	types := codegentest.Catalog(t)
	wantOnlyYAML(t, types, "name: demo\nconfig: {size: a}\noutputs:\n  o: ${demo:size}-${aws:region}", "o: ${size}-${aws:region}", 4)
	wantOnlyYAML(t, types, "name: demo\nconfig: {'aws:region': a}\noutputs:\n  o: ${aws:region}", "o: ${aws:region}", 4)
	wantOnlyYAML(t, types, "name: demo\noutputs:\n  o: ${demo:unlisted}", "o: ${demo:unlisted}", 3)
	wantSaid(t, load(t, types, "outputs:\n  o: ${unlisted}"), model.Error, `2: No resource or variable is called "unlisted"`)
}

func TestProviderSettingsReachEveryPulumiProject(t *testing.T) {
	// The catalog has no such package, so these stay source text.
	const settings = "  other:region: eu-north-1\n  other:defaultTags:\n    value:\n      tags: {Team: ops}\n"
	types := codegentest.Catalog(t)
	job := accepted(t, types, "name: demo\nconfig:\n"+settings+"  demo:label: blue\noutputs:\n  o: ${label}")
	for _, target := range []string{"yaml", "typescript", "python", "go", "csharp", "java"} {
		result, manifest := job.Generate(target), ""
		for _, file := range result.Files {
			if file.Name == "Pulumi.yaml" {
				manifest = file.Text
			}
		}
		if !strings.Contains(manifest, "\nconfig:\n") || !strings.Contains(manifest, settings) || result.Diagnostics != nil {
			t.Errorf("%s: %v\n%s", target, result.Diagnostics, manifest)
		}
	}
	if got := said(job, job.Generate("hcl").Diagnostics, model.Error); len(got) != 1 || !strings.HasPrefix(got[0], `3: "config" is left out`) {
		t.Errorf("HCL says %q", got)
	}
	wantOnlyYAML(t, types, "config:\n"+settings+"  owner: {type: object}", settings, 2)
}

func TestEachSectionOfConfigurationKeepsItsOwn(t *testing.T) {
	types := codegentest.Catalog(t)
	const kept = "config:\n  other:region: eu-north-1\nconfiguration:\n  stage:\n    default: ${pulumi.stack}\n"
	wantOnlyYAML(t, types, kept, kept, 4)
	wantSameCode(t, types, "configuration: {a: {type: Bool}, b: {type: 'List< int >'}}", "configuration: {a: {type: boolean}, b: {type: list<integer>}}")

	const both = "configuration:\n  size: {default: old}\nconfig:\n  size: {default: new}\n"
	wantSameCode(t, types, both, "config: {size: new}")
	wantSaid(t, load(t, types, both), model.Warning, `2: Pulumi reads the "size" under "config" instead`)
}

func TestTheRuntimesKeysAreReadInAnyCase(t *testing.T) {
	types := codegentest.Catalog(t)
	const program = `<name>: demo
<description>: Shop
<configuration>:
  token: {<type>: string, <secret>: true}
  sizes: {<type>: array, <items>: {<type>: integer}, <default>: [1]}
<variables>:
  found:
    <fn::invoke>: {<function>: "shapes:getSource", <arguments>: {name: a}, <return>: hostName}
<resources>:
  old: {<type>: "shapes:Text", <get>: {<id>: a}}
  Type:
    <type>: shapes:Text
    <name>: Name
    <defaultProvider>: false
    <properties>: {labels: {Type: a, type: b}}
    <options>: {<dependsOn>: ["${old}"], <retainOnDelete>: true}
<outputs>:
  Name: ${Type.value}
`
	spelled := func(change func(string) string) string {
		parts := strings.Split(program, "<")
		for i, part := range parts[1:] {
			key, rest, _ := strings.Cut(part, ">")
			parts[i+1] = change(key) + rest
		}
		return strings.Join(parts, "")
	}
	usual := spelled(func(key string) string { return key })
	wantSameCode(t, types, spelled(strings.ToUpper), usual)
	wantSameCode(t, types, spelled(strings.ToLower), usual)
	wantSaid(t, load(t, types, spelled(strings.ToUpper)), model.Warning)
	wantSameCode(t, types, "Config: {a: {default: $$b}}", "config: {a: $b}")
	wantSaid(t, load(t, types, "resources:\n  a:\n    type: shapes:Text\n    properties: {Value: a}"), model.Error, "4: ")
}

func TestOfTwoSpellingsOfAKeyTheLaterCounts(t *testing.T) {
	types := codegentest.Catalog(t)
	const program = "resources:\n  a:\n    Type: shapes:Scalars\n    type: shapes:Text\n"
	wantSameCode(t, types, program, "resources: {a: {type: 'shapes:Text'}}")
	wantSaid(t, load(t, types, program), model.Warning, `3: Pulumi reads the "type" on line 4 instead of this "Type"`)
	wantSaid(t, load(t, types, "outputs: {a: 1}\noutputs: {b: 2}"), model.Error, `2: "outputs" is given twice`)
}

func TestNamesThatTheRuntimeRefusesAreErrors(t *testing.T) {
	types := codegentest.Catalog(t)
	const clash = `also declares "a"`
	for program, want := range map[string][]string{
		"config: {a: x}\nresources: {a: {type: 'shapes:Text'}}":                     {"2: Line 1 " + clash},
		"config: {a: {type: object}}\nresources: {a: {type: 'shapes:Text'}}":        {"2: Line 1 " + clash},
		"configuration: {a: {default: x}}\nvariables: {a: y}":                       {"2: Line 1 " + clash},
		"variables: {a: y}\nresources: {a: {type: 'shapes:Text'}}":                  {"2: Line 1 " + clash},
		"variables:\n  a: y\n  a: {fn::shapes:getIdentity: {}}":                     {"3: Line 2 " + clash},
		"resources:\n  a: {type: 'shapes:Text'}\n  a: {type: 'shapes:Scalars'}":     {"3: Line 2 " + clash},
		"resources:\n  a: {type: 'shapes:Text'}\n  a: {type: 'shapes:Text'}":        {"2: Another", "3: Another"},
		"name: demo\nconfig: {'demo:a': x}\nvariables: {a: y}":                      {"3: Line 2 " + clash},
		"name: demo\nconfig: {'demo:a': x, a: y}":                                   nil,
		"variables: {pulumi: y}":                                                    {`1: Pulumi YAML keeps the name "pulumi"`},
		"resources: {a: {type: 'shapes:Text'}}\noutputs: {a: '${a.id}', pulumi: b}": nil,
	} {
		wantSaid(t, load(t, types, program), model.Error, want...)
	}
}

func TestWhatOnlyTheRuntimeCanWorkOutIsKept(t *testing.T) {
	types := codegentest.Catalog(t)
	for rest, kept := range map[string]string{
		"outputs: {o: '${tags.stage}'}\nvariables: {tags: {stage: '${aws:region}'}}":                              "o: '${tags.stage}'",
		"outputs: {o: '${hidden.a}'}\nvariables: {hidden: {fn::secret: '${all}'}}\nconfig: {all: {type: object}}": "${hidden.a}",
		"outputs: {o: {fn::readFile: '${site.text}'}}":                                                            "fn::readFile: '${site.text}'",
		"outputs: {o: {fn::stringAsset: 'a ${site.text}'}}":                                                       "fn::stringAsset: 'a ${site.text}'",
	} {
		wantOnlyYAML(t, types, site+rest, kept, 4)
	}
	wantSaid(t, load(t, types, "variables: {tags: {a: b}}\noutputs: {o: '${tags.c}'}"), model.Error, "2: tags.c gives no usable value")
}

func TestSpareDotsInAReferenceArePassedOver(t *testing.T) {
	wantSameCode(t, codegentest.Catalog(t),
		site+`outputs: {o: '${site..texts.[0]} ${site.labels.["a..b"]} $${a.[0]}'}`,
		site+`outputs: {o: '${site.texts[0]} ${site.labels["a..b"]} $${a.[0]}'}`)
}

func TestAProgramMayHaveNothingInIt(t *testing.T) {
	types := codegentest.Catalog(t)
	accepted(t, types, "{}\n")
	const compiled = "runtime:\n  name: yaml\n  options:\n    compiler: cue export\n"
	wantOnlyYAML(t, types, compiled, compiled, 1)
	if _, err := engine.Load(types, []byte("AWSTemplateFormatVersion: 2010-09-09\nResources: {}")); err == nil {
		t.Error("CloudFormation is taken for Pulumi YAML")
	}
}

func TestKeptConfigurationIsNotTheItemThatTakesItsName(t *testing.T) {
	job := accepted(t, codegentest.Catalog(t), "config: {app: {type: object}}\nresources: {env: {type: 'shapes:Text'}}\noutputs: {o: '${app.owner}'}")
	project := job.Scope.Project
	for _, typed := range []string{"a", "ap", "app", "appEnv"} {
		project = edit.Rename(project, model.ItemPath(model.ResourcesKey, 0), typed)
	}
	if got := project.Outputs[0].Value.Text; got != "'${app.owner}'" {
		t.Errorf("the output became %s", got)
	}
}
