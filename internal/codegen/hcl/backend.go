package hcl

import "formwork/internal/model"

// addBackend puts the state backend, if there is one, in the `terraform` block:
//
//	backend "s3" {
//	  bucket = "state"
//	}
func (t *translator) addBackend(settings *block) {
	backend := t.program.Backend
	if backend == nil {
		return
	}
	declaration := backendBlock(backend.Schema)
	t.fields(valueContext{resource: backend, mapping: backend.Schema.Terraform, constant: true}, backend.Inputs, &declaration.object, true)
	settings.add(&member{path: backend.Path, comment: backend.Comment, value: declaration})
}

func backendBlock(schema *model.Schema) *block {
	if schema.Terraform.Type == model.CloudBackend {
		return newBlock(model.CloudBackend)
	}
	return newBlock(string(model.TerraformBackend), schema.Terraform.Type)
}
