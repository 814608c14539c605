package editor_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"formwork/internal/catalog"
	"formwork/internal/codegen"
	"formwork/internal/editor"
	"formwork/internal/engine"
	"formwork/internal/model"
	"formwork/internal/projectfile"
)

// In these stacks every item carries a mark of its own, such as M7-2, in a place that no edit here changes.
// Each reference stands under a key that names the mark of the item that it was written for.
var markedStacks = []string{`
variable "main" { default = "M#-1" }
locals { main = { mark = "M#-2", to_M#-1 = var.main } }
resource "aws_vpc" "main" { tags = { mark = "M#-3", to_M#-2 = local.main.mark } }
resource "aws_subnet" "main" {
  vpc_id = "v"
  tags   = { mark = "M#-4", to_M#-3 = aws_vpc.main.id, to_M#-1 = "a${var.main}", to_M#-5 = upper(aws_subnet.app.id) }
}
resource "aws_subnet" "app" {
  vpc_id = "v"
  tags   = { mark = "M#-5", to_M#-3 = "${lower(aws_vpc.main.id)}/${aws_vpc.main.arn}", to_M#-2 = keys(local.main)[0] }
}
output "main" { value = { mark = "M#-6", to_M#-4 = aws_subnet.main.id, to_M#-5 = aws_subnet.app[*].id } }
`, `
config:
  a: {type: string, default: M#-1}
resources:
  main:
    type: azure-native:resources:ResourceGroup
    properties: {tags: {mark: M#-2, to_M#-1: "${a}"}}
  app:
    type: azure-native:resources:ResourceGroup
    properties: {tags: {mark: M#-3, to_M#-2: {"fn::other": "${main.name}-${pulumi.stack}"}, to_M#-1: {"fn::toBase64": "${a}"}}}
outputs:
  o: {mark: M#-4, to_M#-3: "${app.id}", to_M#-2: "x${main.id}"}
`, `
resource "harness_application" "main" { name = "M#-1" }
resource "harness_environment" "main" {
  name   = "M#-2"
  app_id = "a"
  type   = "PROD"
}
output "o" { value = { mark = "M#-3", to_M#-1 = upper(harness_application.main.id), to_M#-2 = lower(harness_environment.main.id) } }
`}

var (
	trickyNames = []string{"", "a", "ap", "app", "app2", "main", "main2", "main#1", "main#2", "aws_vpc", "aws_vpc.main", "var", "pulumi", "my app", "my_app", `a"]`, "é}"}
	markPattern = regexp.MustCompile(`"(M\d+-\d+)"`)
)

// stackEditor follows which item is the original of each mark, by position alone, so that it owes nothing to IDs.
type stackEditor struct {
	*editor.Editor
	types   *catalog.Catalog
	imports int
	// isCopy has a flag for each item of each section, and past holds what Undo restores.
	isCopy map[string][]bool
	past   []map[string][]bool
}

func (s *stackEditor) load(t rapid.TB, text string) *engine.Job {
	job, err := engine.Load(s.types, []byte(text))
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return job
}

func (s *stackEditor) do(t rapid.TB, event editor.Event, change func(flags []bool, i int) []bool) {
	before := map[string][]bool{}
	for section, flags := range s.isCopy {
		before[section] = slices.Clone(flags)
	}
	if !s.Update(event).Changed {
		return
	}
	s.past = append(s.past, before)
	if item, _ := model.ParsePath(event.Path); change != nil {
		s.isCopy[item[0].Key] = change(s.isCopy[item[0].Key], item[1].Index)
	}
	for _, section := range model.Sections {
		s.isCopy[section] = append(s.isCopy[section], make([]bool, len(s.Project().Items(section))-len(s.isCopy[section]))...)
	}
	if missing := s.MissingTypes(); missing != nil {
		s.AddSchemas(missing, s.load(t, string(projectfile.Compact(s.Project()))).Scope.Schemas)
	}
}

func (s *stackEditor) step(t *rapid.T) {
	items := s.Project().Items(model.Sections...)
	action := rapid.SampledFrom([]string{"rename", "rename", "rename", "duplicate", "import", "delete", "move", "add", "undo", "reload"}).Draw(t, "action")
	if len(items) == 0 || action == "import" {
		s.imports++
		text := strings.ReplaceAll(rapid.SampledFrom(markedStacks).Draw(t, "stack"), "#", fmt.Sprint(s.imports))
		s.do(t, editor.Event{Action: editor.Import, Value: string(projectfile.Compact(s.load(t, text).Scope.Project))}, nil)
		return
	}
	item := rapid.SampledFrom(items).Draw(t, "item")
	s.Update(editor.Event{Action: editor.Select, Path: item.String()})
	switch action {
	case "rename":
		s.do(t, editor.Event{Action: editor.TypeText, Path: item.Key(model.NameKey).String(), Value: rapid.SampledFrom(trickyNames).Draw(t, "name")}, nil)
		// More keys join the same step of undo.
		for _, name := range rapid.SliceOfN(rapid.SampledFrom(trickyNames), 0, 3).Draw(t, "more keys") {
			s.Update(editor.Event{Action: editor.TypeText, Path: item.Key(model.NameKey).String(), Value: name})
		}
	case "duplicate":
		s.do(t, editor.Event{Action: editor.Duplicate, Path: item.String()}, func(flags []bool, i int) []bool { return slices.Insert(flags, i+1, true) })
	case "delete":
		s.do(t, editor.Event{Action: editor.Remove, Path: item.String()}, func(flags []bool, i int) []bool { return slices.Delete(flags, i, i+1) })
	case "move":
		s.do(t, editor.Event{Action: editor.MoveUp, Path: item.String()}, func(flags []bool, i int) []bool {
			flags[i], flags[max(i-1, 0)] = flags[max(i-1, 0)], flags[i]
			return flags
		})
	case "add":
		s.do(t, editor.Event{Action: editor.Add, Path: model.ResourcesKey, Value: "aws_vpc"}, nil)
	case "undo":
		if s.Update(editor.Event{Action: editor.Undo}).Changed {
			s.isCopy, s.past = s.past[len(s.past)-1], s.past[:len(s.past)-1]
		}
	case "reload":
		scope := s.load(t, string(projectfile.Compact(s.Project()))).Scope
		s.Editor, s.past = editor.New(scope.Project, scope.Schemas, "hcl"), nil
	}
}

// originals returns the item that first had each mark, unless that was deleted.
func (s *stackEditor) originals(project *model.Project) map[string]model.Path {
	marked := map[string]model.Path{}
	for _, item := range project.Items(model.Sections...) {
		text, _ := project.Contents(item).MarshalJSON()
		if mark := markPattern.FindSubmatch(text); mark != nil && !s.isCopy[item[0].Key][item[1].Index] {
			marked[string(mark[1])] = item
		}
	}
	return marked
}

// wantReferencesInPlace looks at the project as the server gets it, and at the code where that has no error.
func (s *stackEditor) wantReferencesInPlace(t *rapid.T) {
	saved := string(projectfile.Encode(s.Project()))
	job := s.load(t, saved)
	scope, originals := job.Scope, s.originals(job.Scope.Project)
	for _, item := range scope.Project.Items(model.Sections...) {
		scope.Project.Contents(item).Walk(func(holder *model.Value) {
			for _, entry := range holder.Entries {
				mark, isReference := strings.CutPrefix(entry.Key, "to_")
				if !isReference {
					continue
				}
				found := itemsBehind(scope, entry.Value)
				if len(found) == 0 || slices.ContainsFunc(found, func(other model.Path) bool { return !slices.Equal(other, originals[mark]) }) {
					t.Fatalf("in %s, %s leads to %v and not to %v:\n%s", item, entry.Key, found, originals[mark], saved)
				}
				if originals[mark] == nil && !model.HasErrors(job.Check()) {
					t.Fatalf("in %s, %s has lost its item with no error:\n%s", item, entry.Key, saved)
				}
			}
		})
	}
	for _, target := range []string{"hcl", "yaml"} {
		if result := codegen.Generate(scope, target); !model.HasErrors(append(job.Check(), result.Diagnostics...)) {
			s.wantCodeInPlace(t, result.Files[0].Text)
		}
	}
}

// wantCodeInPlace cannot tell a copy from its original, as code has no positions of ours.
func (s *stackEditor) wantCodeInPlace(t *rapid.T, code string) {
	scope := s.load(t, code).Scope
	for _, item := range scope.Project.Items(model.Sections...) {
		scope.Project.Contents(item).Walk(func(holder *model.Value) {
			for _, entry := range holder.Entries {
				mark, isReference := strings.CutPrefix(entry.Key, "to_")
				for _, other := range itemsBehind(scope, entry.Value) {
					if text, _ := scope.Project.Contents(other).MarshalJSON(); isReference && !strings.Contains(string(text), `"`+mark+`"`) {
						t.Fatalf("in %s, %s leads to %v:\n%s", item, entry.Key, other, code)
					}
				}
			}
		})
	}
}

func itemsBehind(scope *model.Scope, v *model.Value) (items []model.Path) {
	v.Walk(func(inner *model.Value) {
		if inner.Is(model.Reference) {
			items = append(items, scope.ItemOf(inner.Target))
		}
		for _, mention := range inner.Mentions {
			items = append(items, scope.WithID(mention.Item))
		}
	})
	return items
}

func TestNoEditMovesAReferenceToAnotherItem(t *testing.T) {
	types := catalog.Open("")
	rapid.Check(t, func(t *rapid.T) {
		s := &stackEditor{Editor: editor.New(&model.Project{}, model.Schemas{}, "hcl"), types: types, isCopy: map[string][]bool{}}
		for range rapid.IntRange(2, 16).Draw(t, "steps") {
			s.step(t)
			s.wantReferencesInPlace(t)
		}
	})
}
