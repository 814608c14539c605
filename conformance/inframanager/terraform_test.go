package inframanager_test

import (
	"encoding/json"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
	ctyjson "github.com/zclconf/go-cty/cty/json"
)

// evaluate returns a block's arguments, and its blocks as lists under their types.
func evaluate(t *testing.T, body *hclsyntax.Body) object {
	t.Helper()
	result := object{}
	for name, attribute := range body.Attributes {
		value, diagnostics := attribute.Expr.Value(&hcl.EvalContext{Functions: map[string]function.Function{"jsonencode": stdlib.JSONEncodeFunc}})
		if diagnostics.HasErrors() {
			t.Fatal(diagnostics)
		}
		result[name] = json.RawMessage(marshal(t, ctyjson.SimpleJSONValue{Value: value}))
	}
	for _, block := range body.Blocks {
		earlier, _ := result[block.Type].([]object)
		result[block.Type] = append(earlier, evaluate(t, block.Body))
	}
	return result
}

func TestTheTerraformResourceSaysTheSame(t *testing.T) {
	for _, r := range requests() {
		text, offered := generate(t, r.project(t))["terraform/main.tf"]
		if lacks := r.settings["externalValues"] != nil || r.settings["providerConfig"] != nil; offered == lacks {
			t.Fatalf("%s: the resource is offered: %v", r.name, offered)
		} else if lacks {
			continue
		}
		file, diagnostics := hclsyntax.ParseConfig(text, r.name, hcl.InitialPos)
		if diagnostics.HasErrors() {
			t.Fatal(diagnostics)
		}
		resource := evaluate(t, file.Body.(*hclsyntax.Body))["resource"].([]object)[0]
		unquote := func(raw any) (text string) {
			if err := json.Unmarshal(raw.(json.RawMessage), &text); err != nil {
				t.Fatal(err)
			}
			return text
		}
		blueprint, values := resource["terraform_blueprint"].([]object)[0], object{}
		blocks, _ := blueprint["input_values"].([]object)
		for _, block := range blocks {
			values[unquote(block["variable_name"])] = object{"inputValue": json.RawMessage(unquote(block["input_value"]))}
		}
		resource["terraform_blueprint"] = object{"gitSource": blueprint["git_source"].([]object)[0], "inputValues": values}
		resource["name"] = "projects/" + unquote(resource["project"]) + "/locations/" + unquote(resource["location"]) + "/deployments/" + unquote(resource["name"])
		delete(resource, "project")
		delete(resource, "location")
		wantEqual(t, decode(t, marshal(t, r.body)), decode(t, marshal(t, resource)))
	}
}
