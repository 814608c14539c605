package mapping_test

import (
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"formwork/internal/catalog"
	"formwork/internal/engine"
	"formwork/internal/model"
)

var types = catalog.Open("")

// generate returns the code on one line, and the problems. Text that ends in .tf names a file.
func generate(t *testing.T, text, target string) (code string, problems []model.Diagnostic) {
	t.Helper()
	content := []byte(text)
	if strings.HasSuffix(text, ".tf") {
		content, _ = os.ReadFile("testdata/" + text) // a missing one does not load
	}
	job, err := engine.Load(types, content)
	if err != nil {
		t.Fatal(text, err)
	}
	job.CarryFrom(fstest.MapFS{"f.zip": {}, "src/a": {}})
	result := job.Generate(target)
	return strings.Join(strings.Fields(result.Files[0].Text), " "), append(job.Check(), result.Diagnostics...)
}

const (
	function = "resource \"aws_lambda_function\" \"f\" {\nfunction_name = \"n\"\nrole = \"arn:aws:iam::123456789012:role/r\"\nhandler = \"h\"\nruntime = \"python3.12\"\nfilename = \"f.zip\"\n}\n"
	zipped   = "data \"archive_file\" \"z\" {\ntype = \"zip\"\nsource_dir = \"src\"\noutput_path = \"z.zip\"\n}\n"
	group    = "resource \"aws_security_group\" \"g\" {}\n"
)

func TestTerraformKeepsItsMeaningInPulumi(t *testing.T) {
	for _, c := range []struct {
		text       string
		has, lacks []string
	}{
		{text: function + `output "o" { value = aws_lambda_function.f.function_name }`, has: []string{"name: \"n\"", "code: fn::fileArchive: f.zip", "o: ${f.name}"}},
		{text: zipped + strings.Replace(function, `"f.zip"`, "data.archive_file.z.output_path\nsource_code_hash = data.archive_file.z.output_base64sha256", 1), has: []string{"fn::fileArchive: z.zip"}},
		{text: function + `output "o" { value = "file ${aws_lambda_function.f.filename}" }`, has: []string{"o: file f.zip"}},
		{text: "resource \"aws_subnet\" \"s\" {\nvpc_id = \"v\"\nlifecycle { ignore_changes = [timeouts] }\n}", lacks: []string{"timeouts"}},
		{
			text: "resource \"terraform_data\" \"d\" { input = \"x\" }\nresource \"aws_sns_topic\" \"t\" { display_name = terraform_data.d.output }",
			has:  []string{"displayName: x options: dependsOn: - ${d}"},
		},
		{text: "block-in-jsonencode.tf", has: []string{"desired_size: ${g.scalingConfig.desiredSize}"}},
		{text: "number-variable.tf", has: []string{"size: type: integer"}},
		{text: "variable \"n\" { default = \"80\" }\nresource \"aws_lb_target_group\" \"g\" {\ntarget_type = \"lambda\"\nderegistration_delay = var.n\n}", has: []string{"type: integer default: 80"}},
		{text: "resource \"aws_lb_target_group\" \"g\" {\ntarget_type = \"lambda\"\nderegistration_delay = \"30\"\n}", has: []string{"deregistrationDelay: 30"}},
		{text: "paired-defaults.tf", has: []string{"description: Managed by Terraform"}},
		{text: `resource "aws_security_group" "g" { description = "Mine" }`, has: []string{"description: Mine"}, lacks: []string{"Managed"}},
		{text: "timeouts.tf", has: []string{"customTimeouts: delete: 45m"}},
		{text: "replace-order.tf", has: []string{"first- options: deleteBeforeReplace: false", "size: 8 options: deleteBeforeReplace: true"}},
		{text: `resource "aws_sqs_queue" "q" { name = "fixed" }`, has: []string{"deleteBeforeReplace: true"}},
		{text: `resource "aws_s3_bucket" "b" { bucket = "fixed" }`, has: []string{"deleteBeforeReplace: true"}},
		{text: `resource "aws_iam_role" "r" { assume_role_policy = "{}" }`, lacks: []string{"deleteBeforeReplace"}},
		{text: "google-beta.tf", has: []string{"gcp:projects:ServiceIdentity", "clusterTelemetry: type: ENABLED", "gcp:project: value: p-123456"}},
		{
			text: group + "resource \"terraform_data\" \"d\" {\ninput = { id = aws_security_group.g.id }\ntriggers_replace = [1]\n}\noutput \"o\" { value = terraform_data.d.output.id }",
			has:  []string{"type: null:Resource", "replace: fn::toJSON:", "o: ${g.id}"},
		},
		{text: "resource \"local_file\" \"f\" {\nfilename = \"a\"\ncontent = \"b\"\n}", has: []string{"type: local:File", `["hashicorp/local", "2.9.0"]`}},
	} {
		code, problems := generate(t, c.text, "yaml")
		for _, problem := range problems {
			if problem.Severity == model.Error || !strings.Contains(problem.Message, "meaning only in Terraform") {
				t.Errorf("%s: %s", c.text, problem.Message)
			}
		}
		for _, want := range c.has {
			if !strings.Contains(code, want) {
				t.Errorf("%s lacks %s:\n%s", c.text, want, code)
			}
		}
		for _, unwanted := range c.lacks {
			if strings.Contains(code, unwanted) {
				t.Errorf("%s has %s:\n%s", c.text, unwanted, code)
			}
		}
	}
}

func TestWhatPulumiWouldGetWrongIsAnError(t *testing.T) {
	for text, want := range map[string]string{
		zipped + strings.Replace(function, `"f.zip"`, "data.archive_file.z.output_path", 1):                                                            "must be known before",
		"variable \"n\" { default = \"80\" }\nresource \"aws_lb_target_group\" \"g\" { deregistration_delay = var.n }\noutput \"o\" { value = var.n }": "integer",
		group + `output "o" { value = jsonencode(aws_security_group.g.ingress) }`:                                                                      "would have Pulumi's names",
		"variable \"n\" { default = 0.5 }\nresource \"aws_sqs_queue\" \"q\" { delay_seconds = var.n }":                                                 "integer",
		"resource \"google_container_cluster\" \"c\" {\nname = \"c\"\ncluster_telemetry { type = \"ENABLED\" }\n}":                                     "edition google-beta",
	} {
		_, problems := generate(t, text, "yaml")
		if !slices.ContainsFunc(problems, func(d model.Diagnostic) bool { return d.Severity == model.Error && strings.Contains(d.Message, want) }) {
			t.Errorf("%s gets %v", text, problems)
		}
	}
}

func TestWhatOnlySomeLanguagesCanSay(t *testing.T) {
	late := zipped + strings.Replace(function, `"f.zip"`, "data.archive_file.z.output_path", 1)
	const read = "resource \"azurerm_resource_group\" \"g\" {\nname = \"g\"\nlocation = \"westeurope\"\ntimeouts { read = \"7m\" }\n}"
	for _, c := range []struct{ text, target, has, said string }{
		{late, "typescript", "code: z.outputPath.apply((v) => new pulumi.asset.FileArchive(v))", ""},
		{late, "python", "code=z.output_path.apply(pulumi.FileArchive)", ""},
		{late, "yaml", "", "must be known before"},
		{read, "typescript", `customTimeouts: { read: "7m", }`, ""},
		{read, "python", `CustomTimeouts(read="7m")`, ""},
		{read, "go", `CustomTimeouts{Read: "7m"}`, ""},
		{read, "java", ".read(Duration.ofMinutes(7))", ""},
		{read, "csharp", "", "no timeout for reading"},
		{read, "yaml", "", "no timeout for reading"},
	} {
		code, problems := generate(t, c.text, c.target)
		isSaid := slices.ContainsFunc(problems, func(d model.Diagnostic) bool { return strings.Contains(d.Message, c.said) })
		if !strings.Contains(code, c.has) || isSaid != (c.said != "") {
			t.Errorf("%s gives %v and\n%s", c.target, problems, code)
		}
	}
}

func TestAnEditionBesideItsProviderIsAnExplicitOne(t *testing.T) {
	code, problems := generate(t, `
provider "google-beta" { region = "us-central1" }
resource "google_pubsub_topic" "stable" { name = "stable" }
resource "google_pubsub_topic" "beta" {
  provider = google-beta
  name     = "beta"
}`, "typescript")
	if !strings.Contains(code, "new gcp.Provider(") || model.HasErrors(problems) {
		t.Errorf("%v in\n%s", problems, code)
	}
}

func TestPulumiYAMLForTheCloudsGivesHCL(t *testing.T) {
	code, problems := generate(t, `
config: {gcp:project: mine}
resources:
  group: {type: aws:ec2:SecurityGroup}
  bucket: {type: aws:s3:Bucket}
  role: {type: aws:iam:Role, properties: {assumeRolePolicy: {Version: "2012-10-17", Statement: [{Effect: Allow}]}}}
  topic: {type: aws:sns:Topic}
  sub: {type: aws:sns:TopicSubscription, properties: {topic: "${topic.arn}", protocol: email, endpoint: a@example.com}}
  api: {type: gcp:apigateway:Api, properties: {apiId: a}}
variables:
  me: {fn::invoke: {function: azure:core:getClientConfig}}
outputs: {tenant: "${me.tenantId}", versioning: "${bucket.versioning}"}
`, "hcl")
	for _, want := range []string{"topic_arn = aws_sns_topic.topic.arn", `"google_api_gateway_api" "api" { provider = google-beta api_id = "a" }`, "data.azurerm_client_config.me.tenant_id",
		`description = "Managed by Pulumi"`, `assume_role_policy = jsonencode({ Version =`, `provider "google-beta" { project = "mine" }`, "mfaDelete = aws_s3_bucket.bucket.versioning[0].mfa_delete",
	} {
		if !strings.Contains(code, want) || len(problems) > 0 {
			t.Errorf("%s lacks %s, or has the problems %v", code, want, problems)
		}
	}
}

func TestTwoTypesWithOnePulumiTypeStayApartInTheState(t *testing.T) {
	code, _ := generate(t, "resource \"null_resource\" \"x\" {}\nresource \"terraform_data\" \"x\" {}", "python")
	if !strings.Contains(code, `null.Resource("x") null.Resource("terraform_data_x")`) {
		t.Error(code)
	}
}
