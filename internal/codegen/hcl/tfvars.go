package hcl

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclwrite"

	"formwork/internal/codegen/program"
	"formwork/internal/codegen/source"
	"formwork/internal/english"
	"formwork/internal/model"
)

// tfvarsFolder keeps the files out of the root module, where Terraform loads some names by itself.
const tfvarsFolder = "inputs/"

// Tfvars returns a call's inputs as a variables file, for running the module as a root module.
// Such a file holds only literals; leftOut names the other inputs.
func Tfvars(call *program.Resource) (text string, leftOut []string) {
	// The module block reports what is wrong with the same values.
	t := &translator{names: &names{}}
	assignments := &object{}
	for _, field := range call.Inputs.Fields {
		name := field.Property.Name
		if !isLiteral(field.Value) || !isIdentifier(name) || slices.Contains(model.ModuleArguments, name) {
			leftOut = append(leftOut, key(name))
			continue
		}
		assignments.set(name, t.value(valueContext{mapping: sameNames, constant: true}, field.Value))
	}
	w := source.NewWriter(indent)
	if leftOut != nil {
		w.Comment("#", "Left out, as this file can hold only literal inputs: "+english.Series(leftOut, "and")+".")
		if len(assignments.members) > 0 {
			w.Line()
		}
	}
	printMembers(w, assignments.members)
	return string(hclwrite.Format([]byte(w.File("").Text))), leftOut
}

func isLiteral(e program.Expr) bool {
	literal := true
	program.Walk(e, func(inner program.Expr) {
		switch inner.(type) {
		case *program.Reference, *program.Template, *program.Source, *program.Call, *program.JSON, *program.FileText, *program.Secret, *program.Join, *program.Computed, *program.Repeated, *program.When, *program.Awaited:
			literal = false
		case *program.Null, *program.Bool, *program.Number, *program.String, *program.Enum, *program.List, *program.Map,
			*program.Object, *program.Local:
		}
	})
	return literal
}

// tfvarsFiles returns a file for each call that has a literal input.
func (t *translator) tfvarsFiles() []source.File {
	var files []source.File
	for _, call := range t.calls() {
		if text, leftOut := Tfvars(call); len(leftOut) < len(call.Inputs.Fields) {
			files = append(files, source.File{Name: tfvarsFolder + t.names.label(call.Path) + ".tfvars", Text: text})
		}
	}
	return files
}
