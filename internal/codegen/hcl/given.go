package hcl

import (
	"github.com/hashicorp/hcl/v2/hclwrite"

	"formwork/internal/codegen/source"
	"formwork/internal/model"
)

// valuesFile returns terraform.tfvars, if the project gives any variable a value.
func (t *translator) valuesFile() []source.File {
	values := &block{}
	for _, variable := range t.labelledVariables() {
		if variable.Value != nil {
			value := t.value(valueContext{mapping: sameNames, constant: true}, variable.Value)
			values.add(&member{path: variable.Value.Info().Path, name: variable.Name, value: value})
		}
	}
	for _, kept := range t.keptUnder(true, model.KeptValues) {
		t.merge(values, kept)
	}
	if len(values.members) == 0 {
		return nil
	}
	w := source.NewWriter(indent)
	printMembers(w, values.members)
	file := w.File(model.ValuesFile)
	file.Text, file.HoldsValues = string(hclwrite.Format([]byte(file.Text))), true
	return []source.File{file}
}
