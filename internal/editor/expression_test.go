package editor_test

import (
	"slices"
	"strings"
	"testing"

	"formwork/internal/codegen"
	"formwork/internal/codegen/codegentest"
	"formwork/internal/editor"
	"formwork/internal/model"
)

const network = `
variable "zone_count" { default = 2 }
variable "disks" {
  type    = map(object({ size = number }))
  default = { a = { size = 8 }, b = { size = 9 } }
}
resource "aws_vpc" "my_vpc" { cidr_block = "10.0.0.0/16" }
`

// terraformForm is an editor on a project that has no files of its own.
type terraformForm struct {
	form
	schemas model.Schemas
}

func openTerraform(t *testing.T, code string) terraformForm {
	t.Helper()
	scope := codegentest.Scope(t, codegentest.Catalog(t), code)
	return terraformForm{form{editor.New(scope.Project.WithoutFiles(), scope.Schemas, "hcl"), t}, scope.Schemas}
}

func (f terraformForm) at(path string) *editor.Field {
	f.t.Helper()
	fields := allFields(f.View().Roots()...)
	i := slices.IndexFunc(fields, func(shown *editor.Field) bool { return shown.Path == path })
	if i < 0 {
		f.t.Fatalf("%s is not shown", path)
	}
	return fields[i]
}

// keys types into a box one key at a time. A tab takes the first suggestion.
func (f terraformForm) keys(path, keys string) {
	f.t.Helper()
	for _, key := range keys {
		if box := f.at(path); key != '\t' {
			f.Update(editor.Event{Action: editor.TypeText, Path: path, Value: box.Text + string(key), Caret: len(box.Text) + 1})
		} else if len(box.Suggestions) == 0 {
			f.t.Fatalf("nothing completes %q", box.Text)
		} else {
			f.Update(editor.Event{Action: editor.Complete, Path: path, Value: box.Suggestions[0]})
		}
	}
}

func (f terraformForm) expression(field, keys string) {
	f.t.Helper()
	f.reveal(field)
	f.do(editor.AsExpression, field, "")
	f.keys(f.path(field), keys)
}

func (f terraformForm) wantCode(parts ...string) {
	f.t.Helper()
	code := strings.Join(strings.Fields(codegen.Generate(model.NewScope(f.Project(), f.schemas), "hcl").Files[0].Text), " ")
	for _, part := range parts {
		if !strings.Contains(code, part) {
			f.t.Errorf("no %s in %s", part, code)
		}
	}
}

func (f terraformForm) wantPreview(path, want string) {
	f.t.Helper()
	got := ""
	if preview := f.at(path).Preview; preview != nil {
		got = preview.Note
		for _, v := range preview.Values {
			got += " " + v.Key + v.Text
		}
	}
	if strings.TrimSpace(got) != want {
		f.t.Errorf("%s shows %q, want %q. It says %v", path, got, want, f.at(path).Messages)
	}
}

func TestAResourceIsRepeatedWithCompletedExpressions(t *testing.T) {
	f := openTerraform(t, network+`resource "aws_subnet" "s" { vpc_id = aws_vpc.my_vpc.id }`)
	const count = "resources[1].options.count"
	f.Update(editor.Event{Action: editor.Repeat, Path: "resources[1]", Value: "count"})
	f.keys(count, "zone\t")
	f.wantPreview(count, "2 instances: aws_subnet.s[0] aws_subnet.s[1]")
	f.expression("cidr_block", "cidrsu\taws_v\t.cidr_b\t, 8, cou\t)")
	f.wantPreview(f.path("cidr_block"), "[0]10.0.0.0/24 [1]10.0.1.0/24")
	f.wantCode("count = var.zone_count", "cidr_block = cidrsubnet(aws_vpc.my_vpc.cidr_block, 8, count.index)")

	f.Update(editor.Event{Action: editor.Repeat, Path: count, Value: "when"})
	f.keys(count, " > 2")
	f.wantPreview(count, "With the values in force, there is none.")
	f.wantCode("count = var.zone_count > 2 ? 1 : 0")

	f.Update(editor.Event{Action: editor.Unset, Path: count})
	message := f.field("cidr_block").Messages[0]
	if !strings.HasPrefix(message.Text, "count.index exists only") || message.Excerpt.Part != "count.index" || !f.View().Heading.CanRepeat {
		t.Errorf("with one instance it says %+v", message)
	}
}

func TestABlockIsRepeatedAsAnOrdinaryForm(t *testing.T) {
	f := openTerraform(t, network+`resource "aws_instance" "i" {}`)
	f.reveal("ebs_block_device")
	f.do(editor.Append, "ebs_block_device", "")
	f.do(editor.Repeat, "ebs_block_device[0]", "each")
	f.keys(f.path("ebs_block_device[0].$for_each"), "var.d\t")
	f.enter("ebs_block_device[0].device_name", "sda")
	f.expression("ebs_block_device[0].volume_size", "ebs_block_device.v\t.s\t * 2")
	f.wantPreview(f.path("ebs_block_device[0].volume_size"), `["a"]16 ["b"]18`)
	f.reveal("root_block_device")
	f.do(editor.Repeat, "root_block_device", "block-when")
	f.keys(f.path("root_block_device.$for_each"), "var.zone_count > 1")
	f.wantCode(
		`dynamic "ebs_block_device" { for_each = var.disks content { device_name = "sda" volume_size = ebs_block_device.value.size * 2 } }`,
		`dynamic "root_block_device" { for_each = var.zone_count > 1 ? [1] : [] content {} }`,
	)
}

func TestAPlainExpressionIsAValueThatEveryTargetHas(t *testing.T) {
	for typed, want := range map[string]string{
		`"a"`: `"a"`, "aws_vpc.my_vpc.id": `{"$ref":"my_vpc.id"}`, "1 # one": `{"$source":["hcl","(\n1 # one\n)"]}`, "true ?\n1 : 2": `{"$source":["hcl","(\ntrue ?\n1 : 2\n)"]}`,
	} {
		f := openTerraform(t, network+`resource "aws_subnet" "s" {}`)
		f.expression("vpc_id", typed)
		f.wantInputs(`{"vpc_id":` + want + `}`)
		if box := f.field("vpc_id"); box.Text != typed || box.Control != editor.ExpressionControl || box.Invalid() {
			t.Errorf("%q shows as %+v", typed, box.Row)
		}
	}
}

func TestAVariableOfAnyTypeHasControlsAndValidations(t *testing.T) {
	f := openTerraform(t, network)
	f.Update(editor.Event{Action: editor.Select, Path: "variables[1]"})
	if size := f.at("variables[1].default[0].size"); size.Control != editor.NumberControl || size.Text != "8" {
		t.Errorf("the default's size is %+v", size.Row)
	}
	f.Update(editor.Event{Action: editor.Append, Path: "variables[1].validations"})
	f.keys("variables[1].validations[0].condition", "length(var.disks) < 2")
	f.keys("variables[1].validations[0].error_message", "One disk.")
	if said := f.at("variables[1].default").Messages; len(said) != 1 || said[0].Text != "One disk." {
		t.Errorf("the default has %v", said)
	}
	f.Update(editor.Event{Action: editor.Select, Path: "variables[0]"})
	f.Update(editor.Event{Action: editor.Choose, Path: "variables[0].type", Value: "=set(string)"})
	f.Update(editor.Event{Action: editor.Add, Path: model.LocalsKey})
	f.keys("locals[0].value", "a")
	f.wantCode(`validation { condition = length(var.disks) < 2 error_message = "One disk." }`, `variable "zone_count" { type = set(string)`, `locals { local = "a" }`)
}

func TestTextTakesReferencesAsTheCodeSpellsThem(t *testing.T) {
	for _, typed := range []string{"${aws_vpc.my_vpc.cidr_block}!", "${myVpc.cidrBlock}!", "${my_vpc.cidr_block}!", "${myVpc.CidrBlock}!"} {
		f := openTerraform(t, network+`resource "aws_subnet" "s" {}`)
		f.enter("vpc_id", typed)
		f.do(f.field("vpc_id").Messages[0].Action, "vpc_id", "")
		f.wantInputs(`{"vpc_id":{"$text":[{"$ref":"my_vpc.cidr_block"},"!"]}}`)
	}
	f := openTerraform(t, network+`resource "aws_subnet" "s" {}`)
	f.enter("vpc_id", `"n-${var.zone_count + 1}`)
	f.do(f.field("vpc_id").Messages[0].Action, "vpc_id", "")
	f.wantPreview(f.path("vpc_id"), `"n-3`)
}
