package unroll_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"formwork/internal/catalog"
	"formwork/internal/engine"
	"formwork/internal/tfconfig"
)

var types = catalog.Open("")

// generated returns a folder's program with each run of white space as one space, and its problems on a line each.
func generated(t *testing.T, files map[string]string) (program, problems string) {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		if err := os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	folder, err := tfconfig.Disk(dir)
	if err != nil {
		t.Fatal(err)
	}
	job, err := engine.LoadFolder(types, folder)
	if err != nil {
		t.Fatal(err)
	}
	job.UseFiles(os.DirFS(dir))
	result := job.Generate("yaml")
	for _, problem := range job.Locate(result.Diagnostics) {
		problems += fmt.Sprintf("%s:%d: %s: %s\n", problem.File, problem.Line, problem.Severity, problem.Message)
	}
	return strings.Join(strings.Fields(result.Files[0].Text), " "), problems
}

type example struct {
	files map[string]string
	// has and lacks are parts of the program, and says of the problems. With no says there may be none.
	has, lacks, says []string
}

func inMain(text string) map[string]string { return map[string]string{"main.tf": text} }

var examples = map[string]example{
	"the JSON of a secret that is null is a secret": {
		files: inMain(`resource "random_pet" "p" { prefix = jsonencode(sensitive(one([]))) }`),
		has:   []string{"prefix: fn::secret: fn::toJSON: fn::secret: null"},
	},
	"coalescelist gives a secret if it passes over one": {
		files: inMain(`variable "key" {
  type      = string
  sensitive = true
}
resource "random_shuffle" "hidden" { input = coalescelist(["a"], [var.key]) }
resource "random_shuffle" "shown" { input = coalescelist(["b"], [nonsensitive(var.key)]) }`),
		has: []string{"inputs: fn::secret: - a", "inputs: - b"},
	},
	"count names its instances, and what fixed it": {
		files: inMain(`variable "n" { default = 2 }
variable "env" { type = string }
resource "aws_sqs_queue" "q" {
  count = var.n
  name  = "${var.env}-${count.index + 1}"
}
resource "aws_sns_topic" "t" { depends_on = [aws_sqs_queue.q] }
output "all" { value = aws_sqs_queue.q[*].kms_master_key_id }`),
		has:   []string{"q-1: type: aws:sqs:Queue properties: name: ${env}-2", "all: - ${q-0.kmsMasterKeyId} - ${q-1.kmsMasterKeyId}", "dependsOn: - ${q-0} - ${q-1}"},
		lacks: []string{`"n":`},
		says:  []string{"main.tf:4: warning: Pulumi YAML has no loops, so this is written out as 2 instances. That fixes var.n:"},
	},
	"for_each keeps keys in logical names, and values live": {
		files: inMain(`resource "aws_sqs_queue" "q" { for_each = toset(["a.b", "c"]) }
resource "aws_sqs_queue_policy" "p" {
  for_each  = aws_sqs_queue.q
  queue_url = each.value.id
  policy    = jsonencode({ for key, queue in aws_sqs_queue.q : key => queue.arn if key == each.key })
}`),
		has:  []string{"q-a_b: type: aws:sqs:Queue name: q-a.b", "queueUrl: ${q-c.id}", "fn::toJSON: a.b: ${q-a_b.arn}"},
		says: []string{"main.tf:1: warning", "main.tf:3: warning"},
	},
	"dynamic blocks are written out": {
		files: inMain(`variable "ports" { default = { http = 80, tls = 443 } }
resource "aws_security_group" "g" {
  dynamic "ingress" {
    for_each = var.ports
    content {
      description = ingress.key
      from_port   = ingress.value
      to_port     = ingress.value
      protocol    = "tcp"
    }
  }
}`),
		has:  []string{"- fromPort: 80 protocol: tcp toPort: 80 description: http - fromPort: 443"},
		says: []string{"main.tf:4: warning: Pulumi YAML has no loops, so these blocks are written out. That fixes var.ports:"},
	},
	"what YAML can say stays live": {
		files: inMain(`variable "csv" { type = string }
output "a" { value = base64encode(split(",", var.csv)[1]) }
output "b" { value = format("%s-%03d", var.csv, 7) }
output "c" { value = merge({ a = 1 }, { b = sha1(var.csv) }) }`),
		has: []string{`a: fn::toBase64: fn::select: - 1 - fn::split: - "," - ${csv}`, "b: ${csv}-007", "c: a: 1 b: fn::sha1: ${csv}"},
	},
	"the rest is an error at its line, and no text": {
		files: inMain(`resource "aws_vpc" "v" {}
resource "aws_sqs_queue" "q" {
  name = upper(aws_vpc.v.id)
}
resource "aws_sqs_queue" "r" {
  count = length(aws_vpc.v.id)
}
output "r" { value = aws_sqs_queue.r[0].id }`),
		lacks: []string{"upper", "r-0", "outputs"},
		says: []string{
			"main.tf:3: error: This is left out of this code, because Pulumi YAML has no function upper, and aws_vpc.v.id is known only at deployment.",
			"main.tf:6: error: aws_sqs_queue.r is left out", "main.tf:8: error",
		},
	},
	"no secret is written out": {
		files: map[string]string{"terraform.tfvars": "marked = \"hunter2\"\nunmarked = \"hunter3\"", "data.txt": "hunter4", "tls.key": "hunter5", "main.tf": `variable "marked" { sensitive = true }
variable "unmarked" {}
output "a" { value = nonsensitive(lower(var.marked)) }
resource "aws_db_instance" "a" {
  instance_class = lower(file("tls.key"))
  password       = lower(var.unmarked)
}
resource "aws_db_instance" "b" {
  instance_class = "x"
  password       = trimspace(file("data.txt"))
}`},
		lacks: []string{"hunter"},
		says:  []string{"main.tf:3: error", "main.tf:5: error", "main.tf:6: error", "main.tf:10: error"},
	},
	"a template keeps live what goes into it": {
		files: map[string]string{"t.tpl": "%{ for id in ids }${id};%{ endfor }", "main.tf": `resource "aws_vpc" "v" {}
output "a" { value = templatefile("${path.module}/t.tpl", { ids = [aws_vpc.v.id, "x"] }) }`},
		has:  []string{"a: ${v.id};x;"},
		says: []string{"main.tf:2: warning: Pulumi YAML cannot work this out, so its value is written out. That fixes the template t.tpl:"},
	},
	"a module's resources are written out under its name": {
		files: map[string]string{"m/note.txt": "x", "m/main.tf": `variable "vpc" { type = object({ id = string, zones = optional(list(string), ["a"]) }) }
resource "aws_subnet" "s" {
  count             = length(var.vpc.zones)
  vpc_id            = var.vpc.id
  availability_zone = var.vpc.zones[count.index]
  tags              = { note = file("${path.module}/note.txt") }
  cidr_block        = lower(var.vpc.id)
}
output "ids" { value = aws_subnet.s[*].id }`, "main.tf": `resource "aws_vpc" "v" {}
module "net" {
  for_each = toset(["x"])
  source   = "./m"
  vpc      = { id = aws_vpc.v.id }
}
output "first" { value = module.net["x"].ids[0] }`},
		has:  []string{"net-x-s-0: type: aws:ec2:Subnet properties: vpcId: ${v.id} availabilityZone: a tags: note: fn::readFile: m/note.txt", "first: ${net-x-s-0.id}"},
		says: []string{"m/main.tf:7: error: In m/main.tf:7, s.cidr_block: This is left out", "main.tf:2: warning: Pulumi YAML has no modules", "main.tf:3: warning"},
	},
	"an instance cannot take another resource's name": {
		files: inMain("resource \"aws_vpc\" \"a-0\" {}\nresource \"aws_vpc\" \"a\" { count = 1 }"),
		says:  []string{`main.tf:2: error: In Pulumi an instance of this and another resource would both be called "a-0".`},
	},
	"a variable of no type cannot stand for a map until it has a value": {
		files: inMain("variable \"tags\" {}\nresource \"aws_vpc\" \"a\" { tags = var.tags }"),
		says:  []string{"main.tf:2: error: This is left out of this code, because Pulumi YAML has no variables of this type, and var.tags has no value yet."},
	},
	"too many instances are refused": {
		files: inMain("resource \"aws_vpc\" \"a\" { count = 1e9 }\nresource \"aws_vpc\" \"b\" {}"),
		says:  []string{"main.tf:1: error: aws_vpc.a is left out of this code, because it fails (Formwork writes out at most 1000 instances)."},
	},
}

func TestProjectsAreUnrolled(t *testing.T) {
	for name, e := range examples {
		t.Run(name, func(t *testing.T) {
			program, problems := generated(t, e.files)
			expect := func(in string, parts []string, isWanted bool) {
				for _, part := range parts {
					if strings.Contains(in, part) != isWanted {
						t.Errorf("%q: wanted %t in\n%s", part, isWanted, in)
					}
				}
			}
			expect(program, e.has, true)
			expect(program, e.lacks, false)
			expect(problems, e.says, true)
			if e.says == nil && problems != "" {
				t.Error(problems)
			}
		})
	}
}

func TestValuesThatDoubleAreGivenUp(t *testing.T) {
	for _, double := range []string{`"${@}${@}"`, `[@, [for x in [1] : @]]`} {
		text := "resource \"aws_vpc\" \"v\" {}\nlocals {\n  a0 = true ? aws_vpc.v.id : \"\"\n"
		for i := range 60 {
			text += fmt.Sprintf("  a%d = true ? %s : null\n", i+1, strings.ReplaceAll(double, "@", fmt.Sprint("local.a", i)))
		}
		if _, problems := generated(t, inMain(text+"}\noutput \"a\" { value = local.a60 }")); !strings.Contains(problems, "too many steps") {
			t.Errorf("%s gives %s", double, problems)
		}
	}
}
