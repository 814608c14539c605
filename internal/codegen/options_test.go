package codegen_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"formwork/internal/catalog"
	"formwork/internal/codegen"
	"formwork/internal/codegen/codegentest"
	"formwork/internal/model"
	"formwork/internal/validate"
)

// translation is a file, and what its code in one target must have, must lack and must be said of it. Spacing does not count.
type translation struct {
	file, target     string
	has, lacks, said []string
}

func checkTranslations(t *testing.T, cases map[string]translation) {
	types := catalog.Open("")
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			scope := codegentest.Scope(t, types, c.file)
			result, code := codegen.Generate(scope, c.target), ""
			for _, file := range result.Files {
				code += file.Text
			}
			flat := strings.Join(strings.Fields(code), " ")
			for _, wanted := range c.has {
				if !strings.Contains(flat, wanted) {
					t.Errorf("want %s in\n%s", wanted, code)
				}
			}
			for _, unwanted := range c.lacks {
				if strings.Contains(flat, unwanted) {
					t.Errorf("want no %s in\n%s", unwanted, code)
				}
			}
			var said []string
			for _, d := range slices.Concat(validate.Project(scope), result.Diagnostics) {
				said = append(said, fmt.Sprintf("%s %s: %s", d.Severity, scope.Project.Place(d.Path), d.Message))
			}
			if !slices.EqualFunc(said, c.said, strings.HasPrefix) {
				t.Errorf("said\n%s\nwant\n%s", strings.Join(said, "\n"), strings.Join(c.said, "\n"))
			}
		})
	}
}

const (
	twoRegions = `provider "aws" {
  alias  = "us"
  region = "us-east-1"
}
provider "aws" { region = "eu-north-1" }
resource "aws_sqs_queue" "home" {}
resource "aws_sqs_queue" "away" { provider = aws.us }
data "aws_caller_identity" "me" { provider = aws.us }
`
	queue     = "resource \"aws_sqs_queue\" \"jobs\" {}\n"
	yamlQueue = "resources:\n  jobs: {type: 'aws:sqs:Queue'}\n"
	withBeta  = "provider \"google-beta\" { project = \"beta-1\" }\n" + betaTopic
	betaTopic = "resource \"google_pubsub_topic\" \"a\" {\n  provider = google-beta\n  name = \"topic\"\n}\n"
)

func TestProvidersInEachToolsOwnWay(t *testing.T) {
	checkTranslations(t, map[string]translation{
		"an alias is an explicit provider, and the default is configuration": {
			file: twoRegions, target: "yaml",
			has: []string{"config: aws:region: value: eu-north-1", "aws_us: type: pulumi:providers:aws properties: region: us-east-1",
				"home: type: aws:sqs:Queue away: type: aws:sqs:Queue options: provider: ${aws_us}", "getCallerIdentity options: provider: ${aws_us}"},
		},
		"HCL comes back as it was": {
			file: twoRegions, target: "hcl",
			has: []string{`provider "aws" { alias = "us" region = "us-east-1" } provider "aws" { region = "eu-north-1" }`, `"home" {}`, `"away" { provider = aws.us }`, `"me" { provider = aws.us }`},
		},
		"settings with a reference make a provider for every resource": {
			file: "variable \"region\" { type = string }\n" + queue + "provider \"aws\" { region = var.region }\n", target: "python",
			has: []string{`= aws.Provider( "aws", region=region, ) aws.sqs.Queue( "jobs", opts=pulumi.ResourceOptions(provider=aws_provider)`}, lacks: []string{"aws:region"},
		},
		"settings that wait for their own provider": {
			file: "data \"aws_caller_identity\" \"me\" {}\nprovider \"aws\" { profile = data.aws_caller_identity.me.account_id }\n", target: "go",
			said: []string{"error aws: These settings wait for me, which needs them first.", "error aws.profile: This reads data.aws_caller_identity.me, which is left out"},
		},
		"a secret is left to the command": {
			file: queue + "provider \"aws\" {\n  region = \"eu-north-1\"\n  secret_key = \"hunter2\"\n}\n", target: "typescript",
			has: []string{"aws:region", "pulumi config set --secret aws:secretKey"}, lacks: []string{"hunter2"},
			said: []string{"warning aws.secret_key: This secret is written", "warning aws.secret_key: A secret is not written"},
		},
		"nested settings have Pulumi's shape": {
			file: queue + "provider \"aws\" {\n  max_retries = 3\n  default_tags {\n    tags = { cost_centre = \"1\" }\n  }\n}\n", target: "csharp",
			has: []string{`aws:defaultTags: value: tags: cost_centre: "1"`, "aws:maxRetries: value: 3"},
		},
		"configuration is a provider block": {
			file: "config:\n  aws:region: eu-north-1\n  aws:maxRetries: '3'\n  aws:defaultTags: {value: {tags: {Team: ops}}}\n" + yamlQueue, target: "hcl",
			has: []string{`provider "aws" { max_retries = 3 region = "eu-north-1" default_tags { tags = { Team = "ops" } } }`}, lacks: []string{`provider "aws" {}`},
		},
		"an explicit provider has an alias, and a child inherits it": {
			file: yamlQueue + "  us: {type: 'pulumi:providers:aws', properties: {region: us-east-1}}\n  away: {type: 'aws:sqs:Queue', options: {provider: '${us}', protect: true}}\n" +
				"  child: {type: 'aws:sqs:Queue', options: {parent: '${away}'}}\n", target: "hcl",
			has: []string{`provider "aws" {} provider "aws" { alias = "us" region = "us-east-1" }`, `"jobs" {}`,
				`"child" { provider = aws.us depends_on = [aws_sqs_queue.away] lifecycle { prevent_destroy = true } }`},
			said: []string{"warning child.options.parent: Terraform has no parents"},
		},
		"a declared default has no alias": {
			file: yamlQueue + "  main: {type: 'pulumi:providers:aws', defaultProvider: true, properties: {region: us-east-1}}\n", target: "hcl",
			has: []string{`provider "aws" { region = "us-east-1" } resource "aws_sqs_queue" "jobs" {}`}, lacks: []string{"alias"},
		},
		"an edition that serves everything is the default": {
			file: withBeta, target: "typescript", has: []string{"gcp:project: value: beta-1"}, lacks: []string{"gcp.Provider"},
		},
		"an edition beside the default is explicit": {
			file: withBeta + "provider \"google\" { project = \"plain-1\" }\n", target: "typescript",
			has: []string{"gcp:project: value: plain-1", `new gcp.Provider("google-beta", { project: "beta-1", })`, "provider: googleBeta"},
		},
		"an edition with no block is the default provider": {
			file: betaTopic, target: "typescript", has: []string{"gcp.pubsub.Topic"}, lacks: []string{"provider:"},
		},
		"an edition stays one in HCL": {
			file: withBeta, target: "hcl", has: []string{`provider "google-beta" { project = "beta-1" }`, "provider = google-beta"},
		},
		"a project's variables stay apart from the provider of its name": {
			file: "name: aws\nconfig:\n  region: {type: string, default: north}\n  aws:profile: ops\nresources:\n  q: {type: 'aws:sqs:Queue', properties: {name: '${region}'}}\n", target: "yaml",
			has: []string{"name: aws-project", "region: type: string", "aws:profile: value: ops"}, said: []string{"warning name: Pulumi would give the variables"},
		},
		"the wrong provider, and settings that nothing uses": {
			file: "resources:\n  g: {type: 'pulumi:providers:gcp'}\n  q: {type: 'aws:sqs:Queue', options: {provider: '${g}'}}\n  r: {type: 'aws:sqs:Queue', options: {provider: '${q}'}}\n" +
				"  idle: {type: 'pulumi:providers:aws', properties: {region: us-east-1}}\n", target: "yaml",
			said: []string{"warning idle.options.stackConfig: No resource uses", "error q.options.provider: g is a pulumi:providers:gcp", "error r.options.provider: q is not a provider's"},
		},
		"Terraform's spelling of a provider is no reference in YAML": {
			file: "resources:\n  us: {type: 'pulumi:providers:aws'}\n  q: {type: 'aws:sqs:Queue', options: {provider: '${aws.us}'}}\n", target: "yaml",
			said: []string{`error q.options.provider: No resource or variable is called "aws"`},
		},
		"an alias that is taken": {
			file: `{"formwork": 1, "resources": [{"name": "a", "type": "provider.aws", "options": {"alias": "us"}}, {"name": "b", "type": "provider.aws", "options": {"alias": "us"}}]}`, target: "hcl",
			said: []string{"error b.options.alias: Other settings of this provider have the alias"},
		},
		"an alias that an earlier release kept as source text": {
			file: `{"formwork": 1, "resources": [{"name": "aws_us", "type": "provider.aws", "inputs": {"region": "us-east-1"}, "kept": {"alias": {"$source": ["hcl", "alias = \"us\""]}}},
				{"name": "q", "type": "aws_sqs_queue", "kept": {"provider": {"$source": ["hcl", "provider = aws.us"]}}}]}`, target: "hcl",
			has: []string{`provider "aws" {} provider "aws" { alias = "us" region = "us-east-1" } resource "aws_sqs_queue" "q" { provider = aws.us }`},
		},
	})
}

func moved(from, to string) string { return "moved {\n  from = " + from + "\n  to = " + to + "\n}\n" }

func TestOptionsInTheOtherTool(t *testing.T) {
	checkTranslations(t, map[string]translation{
		"a chain of moves is a list of aliases": {
			file: queue + moved("aws_sqs_queue.second", "aws_sqs_queue.jobs") + moved("aws_sqs_queue.first", "aws_sqs_queue.second"), target: "yaml",
			has: []string{"aliases: - name: first - name: second"},
		},
		"a move that is no plain rename is kept": {
			file: queue + moved("aws_sqs_queue.old[0]", "aws_sqs_queue.jobs") + moved("module.a.aws_sqs_queue.b", "aws_sqs_queue.jobs"), target: "hcl",
			has: []string{"from = aws_sqs_queue.old[0]", "from = module.a.aws_sqs_queue.b"},
		},
		"timeouts are a block": {
			file: "resources:\n  net: {type: 'aws:ec2:Subnet', properties: {vpcId: v}, options: {customTimeouts: {delete: 45m, update: 1m}, retainOnDelete: true}}\n", target: "hcl",
			has:  []string{`timeouts { delete = "45m" }`},
			said: []string{"error net.options.retainOnDelete: Terraform has no such option", "warning net.options.timeouts.update: This is left out"},
		},
		"a timeout that is no length, and an alias that is in use": {
			file: yamlQueue + "  q: {type: 'aws:sqs:Queue', options: {customTimeouts: {create: 5 minutes}, aliases: [{name: jobs}]}}\n", target: "java", lacks: []string{"CustomTimeouts"},
			said: []string{`error q.options.aliases[0]: jobs already has the name`, "error q.options.timeouts.create: Must be a length of time"},
		},
		"the workspace is the stack": {
			file: "resource \"aws_sqs_queue\" \"jobs\" { name_prefix = \"${terraform.workspace}-\" }\n", target: "yaml",
			has: []string{"namePrefix: ${pulumi.stack}-"}, lacks: []string{"config"},
		},
		"all of the inputs from one object": {
			file: "config:\n  given: {}\n  other:region: north\nresources:\n  q:\n    type: aws:sqs:Queue\n    properties: ${given}\n", target: "typescript",
			has: []string{`const given = config.requireObject<any>("given"); new aws.sqs.Queue("q", given);`, "other:region: north", "pulumi config set given # a JSON object"},
		},
		"Terraform cannot read a stack": {
			file: yamlQueue + "  other: {type: 'pulumi:pulumi:StackReference'}\n", target: "hcl", said: []string{`error other: "other" is left out`},
		},
	})
}

func TestANullDefault(t *testing.T) {
	const variables = "variable \"key\" {\n  type = string\n  default = null\n}\nvariable \"delay\" {\n  type = number\n  default = null\n}\n"
	const jobs = variables + "resource \"aws_sqs_queue\" \"jobs\" {\n  kms_master_key_id = var.key\n  delay_seconds = var.delay\n}\n"
	cases := map[string]translation{
		"hcl": {file: jobs, target: "hcl", has: []string{"type = string default = null"}},
		"where no input can stay unset": {
			file: variables + "output \"url\" { value = \"https://${var.key}\" }\nresource \"aws_sqs_queue\" \"jobs\" {}\n", target: "typescript",
			has: []string{`config.get("key")`, "required(key)"}, said: []string{"error url: This cannot be worked out: part of this text is null"},
		},
	}
	for _, target := range slices.DeleteFunc(model.LanguageNames(), func(name string) bool { return name == "hcl" }) {
		cases[target] = translation{file: jobs, target: target, has: []string{"These variables may stay unset"}, lacks: []string{"config.require", "config.Require", "Set the variables"}}
	}
	checkTranslations(t, cases)
}
