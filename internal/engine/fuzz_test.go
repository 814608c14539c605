package engine_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"formwork/internal/catalog"
	"formwork/internal/catalog/tfmodule"
	"formwork/internal/codegen/codegentest"
	"formwork/internal/costtest"
	"formwork/internal/edit"
	"formwork/internal/editor"
	"formwork/internal/engine"
	"formwork/internal/expr/exprtest"
	"formwork/internal/model"
	"formwork/internal/projectfile"
)

// Each fuzzer takes a costtest.Pattern with the three numbers that it is grown by, and meters what it does with the text.

// seedScale keeps the repeats of a seed short, so that it is quick as a test.
const seedScale = uint8(3)

// The targets of a run are bits, in the order of their names.
const allTargets = ^uint8(0)

func oneTarget(i int) uint8 { return 1 << (i % len(model.TargetNames())) }

// FuzzAnyFile takes each format from its reader to the targets, and into the form.
func FuzzAnyFile(f *testing.F) {
	texts := readAll(f, "../../examples/*.*[ln]", "../../examples/modules/*/variables.tf", "../importer/testdata/*.*", "../importer/terraform/testdata/stack/*", "../importer/terraform/testdata/*.tf.json")
	texts = append(texts, `{"terraformBlueprint": {"gcsSource": "gs://a/b", "inputValues": {"a": {"inputValue": [1]}}}, "name": "projects/p/locations/l/deployments/d"}`)
	for _, text := range codegentest.Cases(f) {
		texts = append(texts, text)
	}
	for _, text := range texts {
		f.Add(text, seedScale, uint16(0), uint8(0), allTargets)
	}
	for i, c := range costtest.Within() {
		f.Add(string(c.Text), seedScale, uint16(i), uint8(0), oneTarget(i))
	}
	types := codegentest.Catalog(f)
	f.Fuzz(func(t *testing.T, pattern string, scale uint8, start uint16, length, targets uint8) {
		text := costtest.Pattern(pattern).Grown(scale, start, length)
		job := generateMetered(t, types, text, targets)
		if job == nil {
			return
		}
		saved := projectfile.Compact(job.Scope.Project)
		reopened, err := projectfile.Decode(saved)
		if err != nil || !bytes.Equal(projectfile.Compact(reopened), saved) {
			t.Fatalf("the saved project does not open as it was: %v\n%s", err, saved)
		}
		form := editor.New(reopened, job.Scope.Schemas, model.Targets[0].Name)
		items := reopened.Items(model.Sections...)
		for _, item := range items[:min(len(items), 30)] {
			form.Update(editor.Event{Action: editor.Select, Path: item.String()})
		}
	})
}

// FuzzAnyExpression evaluates and translates an expression, in a local that a resource and an output use.
func FuzzAnyExpression(f *testing.F) {
	module := `
resource "aws_sqs_queue" "a" { count = 2 }
resource "aws_sqs_queue" "b" { name = local.fuzzed }
output "o" { value = local.fuzzed }
`
	for _, v := range exprtest.Variables {
		module += fmt.Sprintf("variable %q {\n  type = %s\n  default = %s\n}\n", v[0], v[1], v[2])
	}
	for i, c := range exprtest.Cases(1, 200) {
		f.Add(c.Source, seedScale, uint16(i), uint8(0), oneTarget(i))
	}
	for i, costly := range costtest.Costly {
		f.Add(string(costly.Expression), seedScale, uint16(i), uint8(0), oneTarget(i))
	}
	for i, nested := range []string{
		`«20:[for a in var.n : »a«20:]»`, `«20:try(»var.m«20:, 1)»`, `«99:var.t == "§" ? [§] : »[]`, `«20:jsonencode([»var.t«20:])»`, `«20:"${»aws_sqs_queue.a[0].id«20:}a"»`,
		`«20:{ a = »var.m«20: }»«20:.a»`, `«20:toset([»var.t«20:])»`, `«20:[for a in [»var.t«20:] : [a, a]]»`, `"«20:%{ for a in var.n }»${a}«20:%{ endfor }»"`,
		`merge(«999:{ k§ = aws_sqs_queue.a[*].id }, »var.m)`, `«20:[»aws_sqs_queue.a«20:]»«20:[*]»`, `«20:coalesce(null, »var.t«20:)»`,
	} {
		f.Add(nested, seedScale-1, uint16(i), uint8(0), oneTarget(i))
	}
	types := catalog.Open("")
	f.Fuzz(func(t *testing.T, pattern string, scale uint8, start uint16, length, targets uint8) {
		variables, _ := costtest.Variables.Expand(int(scale), costtest.Whole)
		generateMetered(t, types, module+variables+"locals {\n  fuzzed = "+costtest.Pattern(pattern).Grown(scale, start, length)+"\n}\n", targets)
	})
}

// FuzzAnyEdit splices an edit into a file: as `set` and `unset` do, and as the form does.
func FuzzAnyEdit(f *testing.F) {
	for i, c := range costtest.Within() {
		if address := costtest.Edited[c.File]; address != "" {
			f.Add(string(c.Text), seedScale, uint16(i), uint8(0), address, "[«999:§, »1]", uint16(i))
		}
	}
	for i, text := range readAll(f, "../ownfiles/testdata/*/*.*", "../../examples/*.yaml") {
		f.Add(text, seedScale, uint16(0), uint8(0), "aws_sqs_queue.q0.tags.a", "", uint16(i))
	}
	types := catalog.Open("")
	f.Fuzz(func(t *testing.T, pattern string, scale uint8, start uint16, length uint8, address, expression string, choice uint16) {
		text, expression := costtest.Pattern(pattern).Grown(scale, start, length), costtest.Pattern(expression).Grown(scale, 0, 0)
		job := loadMetered(t, types, text)
		if job == nil || job.Scope.Project.Own == nil {
			return
		}
		// The files are read and checked before the edit, and again after it.
		meter := costtest.Start(text, text, expression)
		job.Pace(meter.Proceed)
		_, _, _ = job.Set(address, expression, true) // it may refuse
		meter.Judge(t, "set")

		meter = costtest.Start(text, text, text, expression)
		document := &model.Document{Project: editedIn(job.Scope.Project, int(choice), expression)}
		document.Weight, _ = document.Project.Measure() // as reading it from the browser does
		edited, err := engine.Open(types, document)
		if err != nil {
			t.Fatal(err)
		}
		edited.Pace(meter.Proceed)
		_, _ = edited.Edited() // it may refuse too
		meter.Judge(t, "the form's edit")
	})
}

// editedIn makes one of the form's edits to one of the project's items.
func editedIn(project *model.Project, choice int, text string) *model.Project {
	items := project.Items(model.Sections...)
	if len(items) == 0 {
		return project
	}
	const kinds = 4
	item := items[choice/kinds%len(items)]
	switch path := model.ValuePath(item); choice % kinds {
	case 0:
		return edit.Rename(project, item, "renamed")
	case 1:
		return edit.Set(project, path, nil)
	case 2:
		return edit.Set(project, innermost(project, path), model.NewString(text))
	default:
		// Reversing a list leaves no item where it was.
		if list := project.ValueAt(path); list.Is(model.List) {
			reversed := slices.Clone(list.Items)
			slices.Reverse(reversed)
			return edit.Set(project, path, model.NewList(reversed...))
		}
		return edit.Set(project, innermost(project, path), nil)
	}
}

func innermost(project *model.Project, path model.Path) model.Path {
	switch v := project.ValueAt(path); {
	case v.Is(model.List) && v.Len() > 0:
		return innermost(project, path.Index(0))
	case v.Is(model.Map) && v.Len() > 0:
		return innermost(project, path.Key(v.Entries[0].Key))
	}
	return path
}

// FuzzAnyForm reads a module's formwork.yaml, and opens the form that it defines.
func FuzzAnyForm(f *testing.F) {
	const example = "../../examples/modules/example-service/"
	variables := readAll(f, example+"variables.tf")[0]
	f.Add(readAll(f, example+model.FormFile)[0], seedScale, uint16(0), uint8(0))
	for i, c := range costtest.Forms {
		f.Add(string(c.Text), seedScale, uint16(i), uint8(0))
	}
	f.Fuzz(func(t *testing.T, pattern string, scale uint8, start uint16, length uint8) {
		definition := costtest.Pattern(pattern).Grown(scale, start, length)
		more, _ := costtest.FormModule.Expand(int(scale)*int(scale)+1, costtest.Whole)
		meter := costtest.Start(definition, variables, more)
		meter.Proceed(formSteps)
		schema, err := tfmodule.Read(model.Module{Name: "m", Files: []model.ModuleFile{{Name: "main.tf", Text: variables + more}, {Name: model.FormFile, Text: definition}}})
		meter.Judge(t, "reading")
		if _, isInput := engine.InputProblem(err); isInput {
			return
		} else if err != nil {
			t.Fatal(err)
		}
		meter = costtest.Start(definition, variables, more)
		meter.Proceed(formSteps)
		editor.New(editor.NewProject(schema), model.Schemas{ByType: map[string]*model.Schema{schema.Type: schema}}, model.HCLSource)
		meter.Judge(t, "opening the form")
	})
}

// formSteps allows for the evaluation of a form's expressions, which no job paces.
const formSteps = 5_000_000

// loadMetered returns nil for a text that is refused.
func loadMetered(t *testing.T, types *catalog.Catalog, text string) *engine.Job {
	meter := costtest.Start(text)
	job, err := engine.Load(types, []byte(text))
	meter.Judge(t, "reading")
	if _, isInput := engine.InputProblem(err); isInput {
		return nil
	} else if err != nil {
		t.Fatal(err)
	}
	return job
}

// generateMetered loads and checks a text, and writes it in the targets.
func generateMetered(t *testing.T, types *catalog.Catalog, text string, targets uint8) *engine.Job {
	job := loadMetered(t, types, text)
	if job == nil {
		return nil
	}
	meter := costtest.Start(text)
	job.Pace(func(steps int) bool { return meter.Proceed(steps) })
	job.Locate(job.Check())
	meter.Judge(t, "checking")
	for i, target := range model.TargetNames() {
		if targets&oneTarget(i) != 0 {
			meter = costtest.Start(text)
			job.Pace(func(steps int) bool { return meter.Proceed(steps) })
			job.Locate(job.CheckWith(job.Generate(target)))
			meter.Judge(t, "generating "+target)
		}
	}
	return job
}

func readAll(f *testing.F, patterns ...string) (texts []string) {
	for _, pattern := range patterns {
		paths, _ := filepath.Glob(pattern)
		for _, path := range paths {
			text, err := os.ReadFile(path)
			if err != nil {
				f.Fatal(err)
			}
			texts = append(texts, string(text))
		}
	}
	return texts
}
