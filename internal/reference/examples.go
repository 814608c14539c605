package reference

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"formwork/examples"
	"formwork/internal/codegen/hcl"
	"formwork/internal/codegen/source"
	"formwork/internal/engine"
	"formwork/internal/highlight"
	"formwork/internal/model"
	"formwork/internal/prose"
	"formwork/internal/sample"
)

var (
	exampleBlock = regexp.MustCompile("(?ms)^```" + model.ExampleFence + "\n(.*?)^```$")
	usageHeading = regexp.MustCompile(`(?mi)^## Example Usage\s*$`)
)

// examples are the schema's own. A type that has none gets a worked example if one uses it, and its required inputs.
func (w *writer) examples() []Passage {
	var passages []Passage
	if w.schema.TerraformModule == nil {
		passages = w.guide(usageHeading.ReplaceAllString(w.schema.Guide, ""))
	}
	if w.schema.Credit != "" {
		passages = withoutFaulty(passages)
	}
	if slices.ContainsFunc(passages, func(p Passage) bool { return p.Snippet != nil }) {
		return passages
	}
	least := []Passage{{Prose: w.markdown("### Only what is required")}, {Snippet: w.snippet(sample.Project(w.schema, false))}}
	return slices.Concat(w.builtInExamples(), least, passages)
}

// withoutFaulty takes headings that each have one example. An SDK's example may be older than the provider's rules.
func withoutFaulty(passages []Passage) (sound []Passage) {
	for pair := range slices.Chunk(passages, 2) {
		if example := pair[len(pair)-1].Snippet; example != nil && example.Problems == nil {
			sound = append(sound, pair...)
		}
	}
	return sound
}

func (w *writer) recipes() (links []Link) {
	known, err := w.types.Recipes()
	if w.err = cmp.Or(w.err, err); err != nil || w.schema.Terraform == nil || w.schema.Lookup || w.schema.TerraformKind == model.TerraformData {
		return nil
	}
	for _, recipe := range known.Recipes {
		if slices.Contains(recipe.Terraform.Types(), w.schema.Terraform.Type) {
			links = append(links, Link{recipe.Title, "/recipes/" + recipe.Name + "?target=" + w.target})
		}
	}
	return links
}

// guide regenerates each example from its YAML.
func (w *writer) guide(markdown string) []Passage {
	var passages []Passage
	prose := func(text string) {
		if rendered := w.markdown(text); rendered != "" {
			passages = append(passages, Passage{Prose: rendered})
		}
	}
	done := 0
	for _, block := range exampleBlock.FindAllStringSubmatchIndex(markdown, -1) {
		prose(markdown[done:block[0]])
		done = block[1]
		program := markdown[block[2]:block[3]]
		if program == "" {
			prose("*The schema has this example in no form that Formwork reads.*")
			continue
		}
		job, err := engine.Load(w.types, []byte(program))
		if problem, isInput := engine.InputProblem(err); isInput {
			passages = append(passages, Passage{Snippet: &Snippet{Lines: highlight.Lines(".yaml", program), Problems: []string{problem.String()}}})
		} else if w.err = cmp.Or(w.err, err); err == nil {
			job.Scope.Project.Name = cmp.Or(job.Scope.Project.Name, "example")
			passages = append(passages, Passage{Snippet: w.generated(job, job.Check())})
		}
	}
	prose(markdown[done:])
	return passages
}

func (w *writer) builtInExamples() []Passage {
	for _, name := range examples.Names() {
		text, _ := examples.Project(name)
		if !bytes.Contains(text, []byte(w.schema.Type+"\n")) && !bytes.Contains(text, []byte(w.schema.Type+`"`)) {
			continue
		}
		job, err := engine.Load(w.types, text)
		if w.err = cmp.Or(w.err, err); err == nil {
			return []Passage{{Prose: w.markdown("### In a whole stack\n\n" + job.Scope.Project.Description)}, {Snippet: w.generated(job, job.Check())}}
		}
	}
	return nil
}

// snippet reports only what the target cannot express, as a sample's values are made up.
func (w *writer) snippet(project *model.Project) *Snippet {
	job, err := engine.Open(w.types, &model.Document{Project: project, Locate: func(model.Path) model.Position { return model.Position{} }})
	w.err = cmp.Or(w.err, err)
	return w.generated(job, nil)
}

func (w *writer) generated(job *engine.Job, diagnostics []model.Diagnostic) *Snippet {
	job.Rewrite()
	result := job.Generate(w.target)
	snippet := &Snippet{Editor: "/edit?target=" + w.target + shareFragment(job.Scope.Project)}
	if len(result.Files) > 0 {
		snippet.Lines = highlight.Lines(result.Files[0].Name, result.Files[0].Text)
	}
	for _, problem := range job.Locate(append(diagnostics, result.Diagnostics...)) {
		if problem.Severity == model.Error {
			snippet.Problems = append(snippet.Problems, strings.TrimPrefix(problem.Place+": ", ": ")+prose.ForVisitors(problem.Message))
		}
	}
	return snippet
}

var extensions = map[string]string{"yaml": ".yaml", "typescript": ".ts", "python": ".py", "go": ".go", "csharp": ".cs", "java": ".java", hclTarget: ".tf"}

func (w *writer) declaration(signature source.Signature) *Declaration {
	return &Declaration{Syntax: Snippet{Lines: highlight.Lines(extensions[w.target], signature.Text)}, Parameters: signature.Parameters}
}

// existing returns neither where Terraform has no way to read the resource.
func (w *writer) existing() (*Declaration, *Link) {
	example := w.snippet(sample.Existing(w.schema))
	if w.spelling.Get != nil {
		declaration := w.declaration(w.spelling.Get(w.schema))
		declaration.Example = example
		return declaration, nil
	}
	name := model.DataPrefix + w.schema.Terraform.Type
	dataSource, err := w.types.Lookup(name)
	if w.err = cmp.Or(w.err, err); dataSource != nil {
		return nil, &Link{name, PathOf(name)}
	} else if example.Problems == nil {
		return &Declaration{Example: example}, nil
	}
	return nil, nil
}

// importCommand finds a guide's command, and the ID in it.
var importCommand = regexp.MustCompile("(?m)^```\\w*\\n[ $]*pulumi import \\S+ \\S+ +(.+?) *\\n(?:[ $]*pulumi import .*\\n)*```$")

func (w *writer) importing() *Import {
	id, guide := "ID", w.schema.ImportGuide
	if found := importCommand.FindStringSubmatch(guide); found != nil {
		id, guide = strings.Trim(found[1], `"'`), strings.Replace(guide, found[0], "", 1)
	}
	section := &Import{Guide: w.guide(guide)}
	if w.target != hclTarget {
		section.Command = &Snippet{Lines: highlight.Lines(".sh", shellescape.QuoteCommand([]string{"pulumi", "import", w.schema.Token, "example", id}))}
	}
	if w.schema.Terraform != nil {
		section.Block = &Snippet{Lines: highlight.Lines(extensions[hclTarget], hcl.Import(w.schema, id))}
	}
	return section
}
