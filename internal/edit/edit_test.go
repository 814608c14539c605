package edit_test

import (
	"strings"
	"testing"

	"formwork/internal/blueprint"
	"formwork/internal/catalog"
	"formwork/internal/edit"
	"formwork/internal/engine"
	"formwork/internal/model"
	"formwork/internal/projectfile"
)

func read(t *testing.T, text string) *model.Project {
	t.Helper()
	job, err := engine.Load(catalog.Open(""), []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return job.Scope.Project.WithoutFiles()
}

func TestARenameLeavesWhatOnlyLooksLikeItsAddress(t *testing.T) {
	const variable, queue = "variable \"name\" {}\n", "resource \"aws_sqs_queue\" \"old\" {}\n"
	for _, c := range []struct{ section, text, want string }{
		{model.VariablesKey, variable + queue + `output "o" { value = [for var in split(",", var.name) : var.name] }`, `var.new) : var.name]`},
		{
			model.VariablesKey, variable + "resource \"aws_security_group\" \"g\" {\ndynamic \"egress\" {\niterator = var\nfor_each = var.name\ncontent { protocol = var.name }\n}\n}",
			`for_each = var.new\n  content { protocol = var.name }`,
		},
		{model.ResourcesKey, queue + "moved {\nfrom = aws_sqs_queue.old\nto = aws_sqs_queue.old\n}", `from = aws_sqs_queue.old\n  to   = aws_sqs_queue.new`},
		{model.ResourcesKey, queue + "removed { from = aws_sqs_queue.old }", "from = aws_sqs_queue.old"},
	} {
		renamed := edit.Rename(read(t, c.text), model.ItemPath(c.section, 0), "new")
		if got := string(projectfile.Compact(renamed)); !strings.Contains(got, c.want) {
			t.Errorf("%s\nlacks %s", got, c.want)
		}
	}
}

func TestAnImportedDeploymentKeepsItsOwnVariable(t *testing.T) {
	const size = `{"formwork": 1, "variables": [{"name": "size", "type": "string"}]`
	added := read(t, size+`, "resources": [{"name": "d", "type": "`+model.DeploymentType+`", "inputs": {"inputValues": {"size": "huge"}}}]}`)
	merged, _, err := edit.Merge(read(t, size+"}"), added)
	if err != nil {
		t.Fatal(err)
	}
	if rows := merged.Resources[0].Inputs.Field(blueprint.InputValues); rows.Len() != 1 || rows.Entries[0].Key != merged.Variables[1].Name {
		t.Errorf("the variables are %v, and the input values %v", merged.Variables, rows.Entries)
	}
}

func TestCodeThatUsesADeletedItemIsNotWhole(t *testing.T) {
	project := read(t, "resource \"aws_vpc\" \"v\" {}\nresource \"aws_subnet\" \"s\" { vpc_id = aws_vpc.v.id }")
	job, err := engine.Load(catalog.Open(""), projectfile.Compact(edit.Reorder(project, model.ResourcesKey, []int{1})))
	if err != nil {
		t.Fatal(err)
	}
	result := job.Generate("hcl")
	if problems := job.Locate(append(job.Check(), result.Diagnostics...)); len(result.LeftOut()) != 1 || len(problems) != 1 {
		t.Errorf("%v is left out, and the problems are %v", result.LeftOut(), problems)
	}
}
