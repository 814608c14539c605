// Package conditiontest holds conditions with values that pass and fail them. The unit tests hold
// Formwork to these verdicts, and the conformance tests hold OpenTofu to them.
package conditiontest

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"formwork/internal/catalog"
	"formwork/internal/engine"
	"formwork/internal/model"
	"formwork/internal/validate"
)

// Case is one value for one condition on `var.x`.
type Case struct {
	Type, Condition string
	// Value is JSON.
	Value string
	Want  Verdict
}

// Verdict says who refuses a value.
type Verdict string

// The verdicts.
const (
	Passes     Verdict = "passes"
	FailsRule  Verdict = "fails a rule and the condition"
	FailsCheck Verdict = "fails only the condition"
)

// Message is the error message of every case.
const Message = "Not that."

// Shared is what the conditions refer to beside their variable.
var Shared = model.ModuleFile{Name: "shared.tf", Text: `
variable "limit" {
  type    = number
  default = 3
}
locals {
  tiers   = concat(["free"], local.paid)
  paid    = ["gold"]
  doubled = var.limit * 2
}
`}

// row holds values that are separated by semicolons.
type row struct{ typ, condition, pass, failRule, failCheck string }

// Cases lists every case.
func Cases() (cases []Case) {
	for _, r := range slices.Concat(forms, functions) {
		for i, values := range []string{r.pass, r.failRule, r.failCheck} {
			for value := range strings.FieldsFuncSeq(values, func(c rune) bool { return c == ';' }) {
				cases = append(cases, Case{r.typ, r.condition, strings.TrimSpace(value), []Verdict{Passes, FailsRule, FailsCheck}[i]})
			}
		}
	}
	return cases
}

func (c Case) String() string {
	return fmt.Sprintf("%s with %s of type %s", c.Condition, c.Value, c.Type)
}

// File declares the case's variable under a name, in either syntax.
func (c Case) File(name string, asJSON bool) model.ModuleFile {
	condition := strings.ReplaceAll(c.Condition, "var.x", "var."+name)
	if !asJSON {
		const block = "variable %q {\n  type = %s\n  validation {\n    condition = %s\n    error_message = %q\n  }\n}\n"
		return model.ModuleFile{Name: name + ".tf", Text: fmt.Sprintf(block, name, c.Type, condition, Message)}
	}
	type object = map[string]any
	validation := object{"condition": "${" + condition + "}", "error_message": Message}
	text, _ := json.Marshal(object{"variable": object{name: object{"type": c.Type, "validation": []object{validation}}}}) // only text and maps
	return model.ModuleFile{Name: name + ".tf.json", Text: string(text)}
}

// Declare writes a variable x whose condition is on line 3.
func Declare(settings, condition, message, rest string) model.ModuleFile {
	return model.ModuleFile{Name: "main.tf", Text: fmt.Sprintf("variable \"x\" {\nvalidation {\ncondition = %s\nerror_message = %s\n}\n%s\n}\n%s\n", condition, message, settings, rest)}
}

// Project returns one whose only resource calls the module with inputs, which are JSON.
func Project(t *testing.T, inputs string, files ...model.ModuleFile) *model.Project {
	t.Helper()
	call := model.Resource{Name: "call", Type: "module:m"}
	if err := json.Unmarshal([]byte(inputs), &call.Inputs); err != nil {
		t.Fatal(err, inputs)
	}
	return &model.Project{Resources: []model.Resource{call}, Modules: []model.Module{{Name: "m", Files: files}}}
}

var types = catalog.Open("")

// Open returns the project's job.
func Open(t *testing.T, project *model.Project) *engine.Job {
	t.Helper()
	job, err := engine.Open(types, &model.Document{Project: project})
	if err != nil || len(job.Scope.Schemas.Unreadable) > 0 {
		t.Fatal(err, job.Scope.Schemas.Unreadable)
	}
	return job
}

// Evaluated returns what the module's conditions say with no help from its rules.
func Evaluated(t *testing.T, project *model.Project) []model.Diagnostic {
	t.Helper()
	job := Open(t, project)
	bare := *job.Scope.Schemas.ByType["module:m"]
	bare.Rules, job.Scope.Schemas.ByType["module:m"] = nil, &bare
	return slices.DeleteFunc(job.Check(), func(d model.Diagnostic) bool {
		return d.Missing || d.Severity == model.Warning && !strings.Contains(d.Message, "unchecked")
	})
}

// Said spells diagnostics about the call's inputs, one on each line.
func Said(diagnostics []model.Diagnostic) string {
	var lines []string
	for _, d := range diagnostics {
		lines = append(lines, fmt.Sprintf("%s %s: %s", d.Path.Field(), d.Severity, d.Message))
	}
	return strings.Join(lines, "\n")
}

// Ours returns Formwork's verdict, or else words for what it did instead of giving one.
func (c Case) Ours(t *testing.T, asJSON bool) Verdict {
	t.Helper()
	project := Project(t, `{"x": `+c.Value+`}`, Shared, c.File("x", asJSON))
	breaksRule := slices.ContainsFunc(validate.Project(Open(t, project).Scope), func(d model.Diagnostic) bool { return d.Message == Message })
	switch checked := Evaluated(t, project); {
	case len(checked) == 0 && !breaksRule:
		return Passes
	case len(checked) != 1 || checked[0].Severity != model.Error || !strings.HasPrefix(checked[0].Message, Message):
		return Verdict(fmt.Sprintf("breaks a rule: %t, and evaluation says %v", breaksRule, checked))
	case breaksRule:
		return FailsRule
	}
	return FailsCheck
}
