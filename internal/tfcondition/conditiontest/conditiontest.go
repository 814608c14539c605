// Package conditiontest holds conditions with values that pass and fail them. The unit tests hold
// Formwork to these verdicts, and the conformance tests hold OpenTofu to them.
package conditiontest

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"formwork/internal/catalog/tfmodule"
	"formwork/internal/model"
	"formwork/internal/tfcondition"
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

// Scope returns a project whose one resource calls the module with inputs, which are JSON.
func Scope(t *testing.T, inputs string, files ...model.ModuleFile) *model.Scope {
	t.Helper()
	schema, err := tfmodule.Read(model.Module{Name: "m", Files: files})
	if err != nil {
		t.Fatal(err, files)
	}
	call := model.Resource{Name: "call", Type: schema.Type}
	if err := json.Unmarshal([]byte(inputs), &call.Inputs); err != nil {
		t.Fatal(err, inputs)
	}
	return model.NewScope(&model.Project{Resources: []model.Resource{call}}, model.Schemas{ByType: map[string]*model.Schema{schema.Type: schema}})
}

// Ours returns Formwork's verdict, or else words for what it did instead of giving one.
func (c Case) Ours(t *testing.T, asJSON bool) Verdict {
	t.Helper()
	scope := Scope(t, `{"x": `+c.Value+`}`, Shared, c.File("x", asJSON))
	breaksRule := slices.ContainsFunc(validate.Project(scope), func(d model.Diagnostic) bool { return d.Message == Message })
	switch checked := tfcondition.Check(scope); {
	case len(checked) == 0 && !breaksRule:
		return Passes
	case len(checked) != 1 || checked[0].Severity != model.Error || !strings.HasPrefix(checked[0].Message, Message):
		return Verdict(fmt.Sprintf("breaks a rule: %t, and Check says %v", breaksRule, checked))
	case breaksRule:
		return FailsRule
	}
	return FailsCheck
}
