// Package snippets_test pastes snippets into programs that exist, and runs those with each language's toolchain.
package snippets_test

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2/hclwrite"

	"formwork/conformance/judge"
	"formwork/conformance/judge/csharp"
	"formwork/conformance/judge/golang"
	"formwork/conformance/judge/hcl"
	"formwork/conformance/judge/java"
	"formwork/conformance/judge/python"
	"formwork/conformance/judge/typescript"
	"formwork/conformance/judge/yaml"
	"formwork/conformance/runner"
	"formwork/conformance/suite"
	"formwork/conformance/toolbox"
	"formwork/internal/catalog"
	"formwork/internal/check"
	"formwork/internal/codegen"
	"formwork/internal/codegen/codegentest"
	"formwork/internal/codegen/source"
	"formwork/internal/engine"
	"formwork/internal/link"
	"formwork/internal/model"
	"formwork/internal/snippet"
)

var judges = map[string]judge.Judge{
	"yaml": yaml.Judge{}, "typescript": typescript.Judge{}, "python": python.Judge{}, "go": golang.Judge{},
	"csharp": csharp.Judge{}, "java": java.Judge{}, "hcl": hcl.Judge{},
}

// appID is how each language reads the ID of the host's resource `myapp`.
var appID = map[string]string{"go": "myapp.ID()", "csharp": "myapp.Id", "java": "myapp.id()", "hcl": "harness_application.app.id"}

// A scenario pastes the resource `service` into a host that has the listed items. Together they must deploy the whole project.
type scenario struct {
	// outputs keep the host's items in variables, as a person's program would have them.
	outputs string
	has     []string
	own     func(target string) map[string]snippet.Own
}

func mine(target, name string) snippet.Own {
	if target == "hcl" {
		return snippet.Own{Name: name}
	}
	return snippet.Own{Name: "my" + name}
}

var scenarios = map[string]scenario{
	"declared": {"{}", []string{"word", "other"}, func(string) map[string]snippet.Own { return nil }},
	"own-items": {"{a: '${app.name}', e: '${env.name}'}", []string{"word", "other", "team", "app", "env"}, func(target string) map[string]snippet.Own {
		return map[string]snippet.Own{"team": {Name: "team"}, "app": mine(target, "app"), "env": mine(target, "env")}
	}},
	"own-value": {"{a: '${app.name}'}", []string{"word", "other", "team", "app"}, func(target string) map[string]snippet.Own {
		return map[string]snippet.Own{"team": {Name: "team"}, "app.id": {Name: cmp.Or(appID[target], "myapp.id"), IsOutput: true}}
	}},
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestAPastedSnippetDeploysWhatTheWholeProjectDoes(t *testing.T) {
	text := string(must(os.ReadFile(filepath.Join(codegentest.Root(), "internal", "snippet", "testdata", "stack.yaml"))))
	repository := must(suite.Open(codegentest.Root(), t.TempDir()))
	for target, j := range judges {
		t.Run(target, func(t *testing.T) {
			if target == "hcl" && os.Getenv(suite.CorpusVariable) == "" {
				t.Skip("the stand-in for Harness needs its schema; set " + suite.CorpusVariable)
			}
			var projects []*model.Project
			for name, s := range scenarios {
				project := must(engine.Load(catalog.Open(""), []byte(text+"outputs: "+s.outputs+"\n"))).Scope.Project
				project.Name, projects = name, append(projects, project)
			}
			r := runner.Runner{Target: target, Author: runner.Formwork, Judge: unformatted(j), Cache: must(toolbox.OpenCache()), Scratch: t.TempDir(), Emit: pasted}
			results := must(r.Run(t.Context(), must(repository.OwnCases(target, projects))))
			if len(results) != len(scenarios) {
				t.Errorf("%d of %d were judged", len(results), len(scenarios))
			}
			for _, result := range results {
				if result.Outcome != runner.Passed {
					t.Errorf("%s\n%s", result.Describe(20), result.Files[0].Text)
				}
			}
		})
	}
}

// lenient forgives what a formatter would change, since nobody formats a paste before it has run.
type lenient struct{ inner judge.Judge }

func (l lenient) Describe() judge.Description { return l.inner.Describe() }

func (l lenient) Judge(ctx context.Context, batch judge.Batch) ([]judge.Verdict, error) {
	verdicts, err := l.inner.Judge(ctx, batch)
	for i := range verdicts {
		if verdicts[i].Failed == judge.Format {
			verdicts[i].Failed = ""
		}
	}
	return verdicts, err
}

// unformatted leaves a Translator as it is, which a wrapper would hide. HCL's snippets need no forgiving.
func unformatted(j judge.Judge) judge.Judge {
	if _, translates := j.(judge.Translator); translates {
		return j
	}
	return lenient{j}
}

// pasted generates the host, and puts each part of the snippet where its comment says.
func pasted(whole *model.Scope, target string) source.Result {
	s := scenarios[whole.Project.Name]
	code := must(snippet.Of(whole, check.Surroundings{}, whole.Named("service"), target, s.own(target)))
	host := whole.Project.Copy()
	host.Variables = slices.DeleteFunc(host.Variables, func(v model.Variable) bool { return !slices.Contains(s.has, v.Name) })
	host.Resources = slices.DeleteFunc(host.Resources, func(r model.Resource) bool { return !slices.Contains(s.has, r.Name) })
	for i, resource := range host.Resources {
		host.Resources[i].Name, host.Resources[i].LogicalName = "my"+resource.Name, resource.Name
	}
	result := codegen.Generate(model.NewScope(link.Respell(host), whole.Schemas), target)
	main := &result.Files[0]
	if target == "yaml" {
		main.Text = mergedSections(main.Text, code.Statements)
		return result
	}
	end := 0
	for _, span := range main.Spans {
		if span.Path[0].Key == model.ResourcesKey {
			end = max(end, span.Last)
		}
	}
	lines := strings.SplitAfter(main.Text, "\n")
	lines = slices.Insert(lines, end, "\n"+code.Statements)
	firstImport := slices.IndexFunc(lines, regexp.MustCompile(`^(import [^(]|using |\t")`).MatchString)
	for line := range strings.Lines(code.Imports) {
		if target != "hcl" && !slices.Contains(lines, line) {
			lines = slices.Insert(lines, firstImport, line)
		}
	}
	main.Text = strings.Join(lines, "")
	if target == "java" {
		main.Text = strings.TrimSuffix(main.Text, "}\n") + code.Helpers + "}\n"
	} else {
		main.Text += code.Helpers
	}
	return result
}

func mergedSections(host, entries string) string {
	sections := regexp.MustCompile(`(?m)^(\w+:\n)((?:[ \n].*\n)*)`)
	for _, section := range sections.FindAllStringSubmatch(entries, -1) {
		host = strings.Replace(host, "\n"+section[1], "\n"+section[0], 1)
	}
	return host
}

// hosts are the least programs, with %s for the imports, the statements and the helpers.
var hosts = map[string]string{
	"yaml":       "name: p\nruntime: yaml\n%s%s%s",
	"hcl":        "terraform {\nrequired_providers {\n%s}\n}\n%s%s",
	"typescript": "%s%s%s",
	"python":     "%s%s%s",
	"go":         "package main\n%s\nfunc main() {\npulumi.Run(func(ctx *pulumi.Context) error {\n%s\nreturn nil\n})\n}\n%s",
	"csharp":     "%sreturn await Deployment.RunAsync(() =>\n{\n%s});\n%s",
	"java":       "package infrastructure;\n%spublic class App {\npublic static void main(String[] args) { com.pulumi.Pulumi.run(App::stack); }\npublic static void stack(com.pulumi.Context ctx) {\n%s}\n%s}\n",
}

// The awkward cases bring helper functions, lookups, providers and odd text.
func TestTheLongestSnippetOfEachAwkwardCaseRuns(t *testing.T) {
	batch := must(must(suite.Open(codegentest.Root(), t.TempDir())).OnTestSchemas(0, 0))
	for target, host := range hosts {
		t.Run(target, func(t *testing.T) {
			alone := func(whole *model.Scope, target string) source.Result {
				result, longest := codegen.Generate(whole, target), ""
				for _, item := range whole.Project.Items(model.ResourcesKey) {
					if code, err := snippet.Of(whole, check.Surroundings{}, item, target, nil); err == nil && len(code.Text()) > len(longest) {
						longest = code.Text()
						imports, named := code.Imports, strings.Replace(host, "name: p", "name: "+whole.Project.Slug(), 1)
						if target == "go" && !strings.Contains(imports, goRuntime) {
							imports += "import " + goRuntime + "\n"
						}
						result.Files[0].Text = fmt.Sprintf(named, imports, code.Statements, code.Helpers)
						if target == "hcl" {
							uncommented := regexp.MustCompile(`(?m)^# `).ReplaceAllString(imports, "")
							result.Files[0].Text = string(hclwrite.Format(fmt.Appendf(nil, host, uncommented, code.Statements, "")))
						}
					}
				}
				return result
			}
			r := runner.Runner{Target: target, Author: runner.Formwork, Judge: unformatted(judges[target]), Cache: must(toolbox.OpenCache()), Scratch: t.TempDir(), Emit: alone}
			results, ran := must(r.Run(t.Context(), batch)), 0
			for _, result := range results {
				if result.Stage == "" {
					ran++
				}
				// A snippet deploys less than its project, so only a stage that fails counts.
				if result.Stage != "" && result.Outcome == runner.Failed {
					t.Errorf("%s\n%s", result.Describe(8), result.Files[0].Text)
				}
			}
			// An error of Formwork's excuses a case, which must stay rare.
			if t.Logf("%d of %d ran", ran, len(results)); ran < len(results)*9/10 {
				t.Error("too few ran")
			}
		})
	}
}

const goRuntime = `"github.com/pulumi/pulumi/sdk/v3/go/pulumi"`
