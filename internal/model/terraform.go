package model

// TerraformMapping says how a Pulumi resource is written in Terraform.
type TerraformMapping struct {
	// Type is the Terraform resource type.
	Type string `json:"type"`
}
