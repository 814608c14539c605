package costtest

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"formwork/internal/importer"
	"formwork/internal/model"
)

// A Case is an input that stands at one limit, or at several together.
type Case struct {
	Name string
	// File is the main one, and Text its content.
	File string
	Text Pattern
	// More holds the files beside it. A name with a repeat stands for one file for each of its words,
	// and in their text † is the file's number and ‡ the next one.
	More map[Pattern]Pattern
}

// The main files, by which commands tell the format.
const (
	Terraform     = "main.tf"
	TerraformJSON = "main.tf.json"
	Program       = "Pulumi.yaml"
	Project       = "project.json"
	Rules         = "rules.yaml"
)

// Edited is the address of a value that each Terraform file and each program has for `set` and `unset`.
var Edited = map[string]string{Terraform: "local.edited", Program: "variables.edited"}

// Write puts the case's files into a new folder, with no repeat longer than so many rounds. It returns the path to give a command.
func (c Case) Write(t testing.TB, rounds int) string {
	t.Helper()
	folder := filepath.Join(t.TempDir(), "case")
	for name, text := range c.Files(rounds) {
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		} else if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if c.File == Terraform || c.File == TerraformJSON || c.File == model.FormFile {
		return folder
	}
	return filepath.Join(folder, c.File)
}

// Files returns the texts by their names, with no repeat longer than so many rounds.
func (c Case) Files(rounds int) map[string]string {
	files := map[string]string{}
	files[c.File], _ = c.Text.Expand(rounds, Whole)
	for pattern, text := range c.More {
		names, _ := pattern.Expand(rounds, Whole)
		numbered := Pattern(strings.NewReplacer("†", "\x01", "‡", "\x02").Replace(string(text)))
		expanded, _ := numbered.Expand(rounds, Whole)
		for i, name := range strings.Fields(names) {
			files[name] = strings.NewReplacer("\x01", strconv.Itoa(i), "\x02", strconv.Itoa(i+1)).Replace(expanded)
		}
	}
	return files
}

// Within lists the inputs that the limits allow. Each command must take them all.
func Within() []Case {
	return slices.Concat(Sizes, often(), Expressions, Mistakes, Calls, Programs, Documents)
}

// Named returns the case within the limits that has the name.
func Named(name string) Case {
	all := Within()
	return all[slices.IndexFunc(all, func(c Case) bool { return c.Name == name })]
}

func terraform(name string, text Pattern) Case {
	return Case{Name: name, File: Terraform, Text: "locals {\n  edited = 1\n}\n" + text}
}

func (c Case) with(name, text Pattern) Case {
	more := map[Pattern]Pattern{name: text}
	for name, text := range c.More {
		more[name] = text
	}
	c.More = more
	return c
}

func program(name string, text Pattern) Case {
	return Case{Name: name, File: Program, Text: "name: p\nruntime: yaml\nvariables:\n  edited: 1\n" + text}
}

func output(value Pattern) Pattern { return "output \"o\" {\n  value = " + value + "\n}\n" }

func queue(body Pattern) Pattern { return "resource \"aws_sqs_queue\" \"q§\" {\n" + body + "}\n" }

const (
	// These leave room for the few items that a case has beside its repeat.
	items     = model.MaxItems - 10
	resources = importer.MaxResources - 10
	values    = model.MaxValues - 10
	keys      = model.MaxKeys - 10
	bytes     = importer.MaxSize - 1000
	codeBytes = model.MaxModuleSize - 1000

	text    Pattern = "variable \"t\" {\n  default = \"a\"\n}\n"
	numbers Pattern = "variable \"n\" {\n  default = [«300:§,»]\n}\n"
	names   Pattern = "variable \"m\" {\n  default = {\n«900:    k§ = \"v§\"\n»  }\n}\n"
)

// Sizes are Terraform files with as much as they may have of one thing.
var Sizes = []Case{
	terraform("list", output("["+fill(100, values, "§,")+"]")),
	terraform("maps", output("["+fill(100, values/keys, "{"+times(keys, "k§=1,")+"},")+"]")),
	terraform("nesting", output("["+fill(100, values/26, "«25:[»1«25:]»,")+"]")),
	terraform("local-used-often", "locals {\n  big = [«4900:§,»]\n}\n"+times(model.MaxExpanded/5000-1, "output \"o§\" { value = local.big }\n")),
	terraform("local-used-very-often", "locals {\n  big = [«4900:§,»]\n}\n"+fill(90, items, "output \"o§\" { value = local.big }\n")),
	terraform("reference-chain", "locals {\n"+fill(100, items, "  l¶ = local.l§\n")+"  l0 = 1\n}\n"),
	terraform("text-chain", "locals {\n"+fill(100, items, "  l¶ = \"${local.l§}x\"\n")+"  l0 = \"a\"\n}\n"),
	terraform("comments", fill(100, Whole, "#\n")),
	terraform("long-text", output(`"`+times(codeBytes/50, "«50:a»")+`"`)),
	terraform("long-names", "locals {\n"+times(codeBytes/2/model.MaxName-10, "  «199:aaaaaaaaaa»§ = lower(local.«199:aaaaaaaaaa»¶)\n")+"}\n"),
	terraform("heredocs", text+"locals {\n"+fill(100, Whole, "  h§ = <<-E\n«2400:    a ${var.t}\n»  E\n")+"}\n"),
	terraform("resources", "resource \"aws_sqs_queue\" \"first\" {}\n"+fill(100, resources, queue("  name = \"${aws_sqs_queue.first.name}-§\"\n  tags = {\n«12:    k§ = \"v\"\n»  }\n"))),
	terraform("resource-chain", times(1, queue(""))+
		fill(100, resources, "resource \"aws_sqs_queue\" \"q¶\" {\n  name = lower(aws_sqs_queue.q§.name)\n  depends_on = [aws_sqs_queue.q§]\n}\n")),
	terraform("blocks", "resource \"aws_security_group\" \"g\" {\n"+fill(100, Whole, "  ingress {\n    from_port = §\n    to_port = §\n    protocol = \"tcp\"\n  }\n")+"}\n"),
	terraform("variables", fill(98, items, "variable \"v§\" {\n  type = list(string)\n  default = []\n}\n")).with("terraform.tfvars", "«100:v§ = [\"a\"]\n»"),
	terraform("validations", fill(100, items, "variable \"v§\" {\n  default = \"a\"\n  validation {\n    condition = can(regex(\"a{1,99}§\", var.v§))\n    error_message = \"No.\"\n  }\n}\n")),
	terraform("local-chain", "locals {\n"+fill(100, items, "  l¶ = upper(local.l§)\n")+"  l0 = \"a\"\n}\n"),
	terraform("moves", fill(100, items, "moved {\n  from = aws_sqs_queue.q¶\n  to = aws_sqs_queue.q§\n}\n")+times(1, queue(""))),
	terraform("providers", fill(100, resources/2, "provider \"aws\" {\n  alias = \"p§\"\n}\n"+queue("  provider = aws.p§\n"))),
	terraform("secrets", fill(100, resources, "resource \"aws_db_instance\" \"d§\" {\n  instance_class = \"a\"\n  password = \"hunter§-${local.s§}\"\n}\nlocals {\n  s§ = \"swordfish§\"\n  password§ = [«10:\"letmein¤x§\",»]\n}\n")),
	terraform("files", "").with("«490:f§.tf »", "locals {\n"+times(model.MaxItems/500, "  l†x§ = lower(\"a\")\n")+"}\n"),
	terraform("overrides", "locals {\n«4000:  l§ = 1\n»}\n").with("«400:f§_override.tf »", "locals {\n«40:  l§ = †\n»}\n"),
}

// Variables declares what the Costly expressions read.
const Variables = text + numbers + names

// Costly holds expressions that each use up their budget in another way.
var Costly = []struct {
	Name       string
	Expression Pattern
}{
	{"loops", "[for a in var.n : [for b in var.n : b]]"},
	{"loops-of-objects", "length([for a in var.n : [for b in var.n : { a = a }]])"},
	{"loops-of-texts", `length([for a in var.n : [for k, v in var.m : "${k}-${v}"]])`},
	{"loops-of-calls", "length([for a in var.n : [for k, v in var.m : upper(v)]])"},
	{"loops-of-failures", "length([for a in var.n : [for k, v in var.m : try(v.a, v.b, k)]])"},
	{"fractions", `length([for a in var.n : [for b in var.n : "x${a / 7}"]])`},
	{"sets", "length([for a in var.n : setunion(keys(var.m), values(var.m))])"},
	{"merges", "length([for a in var.n : merge(var.m, var.m)])"},
	{"encodings", "length([for a in var.n : yamldecode(yamlencode(jsondecode(jsonencode(var.m))))])"},
	{"patterns", `length([for a in var.n : [for k, v in var.m : regexall("[a-z]{1,9}${a}", k)]])`},
	{"large-results", `format("%0999999d", §)`},
	{"large-lists", "flatten([for a in range(20) : keys(var.m)])"},
}

// often spends the project's whole budget on each of the Costly expressions.
func often() (cases []Case) {
	for _, costly := range Costly {
		cases = append(cases, terraform(costly.Name, Variables+times(200, "output \"o§\" {\n  value = "+costly.Expression+"\n}\n")))
	}
	return cases
}

// Expressions are Terraform files that ask for much evaluation or translation.
var Expressions = []Case{
	terraform("calls", text+output("["+fill(100, Whole, "upper(var.t),")+"]")),
	terraform("one-call", output("try(["+fill(100, Whole, "0.1,")+"])")),
	terraform("operators", "variable \"a\" {\n  default = 1\n}\n"+fill(100, items, "output \"o§\" {\n  value = «450:var.a + »1\n}\n")),
	terraform("conditions", text+fill(100, items, "output \"o§\" {\n  value = «200:var.t == \"§\" ? [§] : »[]\n}\n")),
	terraform("outputs-in-text", times(1, queue(""))+fill(100, items, "output \"o§\" {\n  value = \"«300:${upper(aws_sqs_queue.q0.arn)}»\"\n}\n")),
	terraform("size-and-loops", Variables+"«50:output \"l§\" {\n  value = length([for a in var.n : [for k, v in var.m : upper(v)]])\n}\n»"+
		output("["+fill(88, Whole, "upper(var.t),")+"]")),
	terraform("doubling", "locals {\n  l0 = [\"a\"]\n«60:  l¶ = concat(local.l§, local.l§)\n  m¶ = [local.m§, local.m§]\n»  m0 = 1\n}\n"+output("[local.l60, local.m60]")),
	terraform("counts", fill(100, resources, queue("  count = 1000\n  name = \"q${count.index}\"\n"))),
	terraform("each-with-large-values", names+"«100:"+queue("  for_each = var.m\n  name = each.key\n  tags = var.m\n")+"»"),
	terraform("dynamic-blocks", numbers+"«200:resource \"aws_security_group\" \"g§\" {\n  count = 100\n  dynamic \"ingress\" {\n    for_each = var.n\n    content {\n      from_port = ingress.value\n      to_port = 1\n      protocol = \"tcp\"\n    }\n  }\n}\n»"),
	terraform("splats", "resource \"aws_instance\" \"i\" {\n  count = 1000\n}\n"+fill(100, items, "output \"o§\" {\n  value = aws_instance.i[*].id\n}\n")),
	terraform("whole-resources", "resource \"aws_instance\" \"i\" {}\n"+fill(100, items, "output \"o§\" {\n  value = merge(aws_instance.i, {})\n}\n")),
	terraform("lookups", "«1000:data \"aws_vpc\" \"v¶\" {\n  count = length(data.aws_vpc.v§)\n  id = data.aws_vpc.v§[0].id\n}\n»data \"aws_vpc\" \"v0\" {\n  count = 1\n}\n"),
}

// Mistakes are Terraform files with many problems, each of which looks for a suggestion and shows its line.
var Mistakes = []Case{
	terraform("unknown-arguments", fill(100, resources, "resource \"aws_db_instance\" \"d§\" {\n«30:  backup_retention_perio§ = 1\n»}\n")),
	terraform("unknown-names", "locals {\n"+fill(100, items, "  a_rather_long_name_§ = local.a_rather_long_nam_§\n")+"}\n"),
	terraform("unknown-names-in-calls", "locals {\n"+fill(100, items, "  a_rather_long_name_§ = uper(local.a_rather_long_nam_§)\n")+"}\n"),
	terraform("unknown-types", fill(100, resources, "resource \"aws_sqs_queu§\" \"q\" {}\n")),
	terraform("one-long-line", output("["+fill(100, Whole, "var.x§,")+"]")),
	terraform("wrong-values", "resource \"aws_instance\" \"i\" {\n  security_groups = ["+fill(100, values, "{},")+"]\n}\n"),
	terraform("cycle", "locals {\n"+fill(100, items, "  l§ = [local.l¶, local.l0]\n")+"}\n"),
}

func call(name, source, inputs Pattern) Pattern {
	return "module \"" + name + "\" {\n  source = \"" + source + "\"\n" + inputs + "}\n"
}

// Calls are Terraform folders with local modules.
var Calls = []Case{
	terraform("module-called-often", fill(50, resources, call("c§", "./m", "  t = \"§\"\n"))).
		with("m/main.tf", text+fill(90, resources, queue("  name = \"${var.t}-§\"\n  tags = {\n«12:    k§ = upper(var.t)\n»  }\n"))),
	terraform("large-modules", "«2:"+call("c§", "./m§", "")+"»").with("«2:m§/main.tf »", text+output("["+fill(74, Whole, "upper(var.t),")+"]")),
	terraform("many-modules", "«140:"+call("c§", "./m§", "  count = 100\n")+"»").with("«140:m§/main.tf »", text+fill(1, resources, queue("  name = upper(var.t)\n"))),
	terraform("modules-in-modules", times(1, queue(""))+call("c", "./m0", "  t = aws_sqs_queue.q0.arn\n")).
		with("«14:m§/main.tf »", text+"«20:"+call("c§", "../m‡", "  t = \"${var.t}§\"\n")+"»"+output("module.c0.o")).with("m14/main.tf", text+output("var.t")),
	terraform("ways-to-a-module", call("c", "./m0", "")).
		with("«14:m§/main.tf »", "«3:"+call("c§", "../§/../m‡", "")+"»").with("m14/main.tf", text+output("var.t")),
	terraform("faulty-module-called-often", fill(50, resources, call("c§", "./m", "  count = 0\n"))).
		with("m/main.tf", "locals {\n"+fill(100, items, "  l§ = var.x§\n")+"}\n"),
	terraform("module-with-many-inputs", "«1000:"+call("c§", "./m", "  v§ = null\n")+"»").
		with("m/main.tf", fill(100, items/2, "variable \"v§\" {\n  default = \"a\"\n}\noutput \"o§\" {\n  value = var.v§\n}\n")),
}

// Programs are in Pulumi YAML.
var Programs = []Case{
	program("yaml-list", "outputs:\n  o: ["+fill(100, values, "§,")+"]\n"),
	program("yaml-resources", "resources:\n"+fill(100, resources, "  q§:\n    type: aws:sqs:Queue\n    properties:\n      name: ${q¶.name}-a\n      tags:\n«18:        k§: v\n»")),
	program("yaml-aliases", "outputs:\n  a: &a [«1000:1,»]\n  b: «8:[»"+times(model.MaxValues/1000-4, "*a,")+"«8:]»\n"),
	program("yaml-texts", "outputs:\n  o: \""+fill(100, Whole, "${edited}")+"\"\n"),
	program("yaml-functions", fill(100, items, "  v¶:\n    fn::join: [a, [\"${v0}\"]]\n")+"  v0: a\n"),
	program("yaml-text-chain", "  l0: a\n«310:  l¶: ${l§}x\n»outputs:\n  o: ${l310}\n"),
	program("yaml-unknown-names", fill(100, items, "  aRatherLongName§: ${aRatherLongNam§}\n")),
	program("yaml-secrets", fill(100, items, "  s§:\n    fn::secret: swordfish§\n")),
	program("yaml-long-text", "  long: "+times(bytes/50, "«50:a»")+"\n"),
}

// Documents are in the formats of JSON.
var Documents = []Case{
	{Name: "project-list", File: Project, Text: `{"formwork": 1, "outputs": [{"name": "o", "value": [` + times(values, "§,") + `1]}]}`},
	{Name: "project-resources", File: Project, Text: `{"formwork": 1, "resources": [` +
		times(resources, `{"name": "q§", "type": "aws_sqs_queue", "inputs": {"tags": {`+times(model.MaxValues/resources-4, `"k§": "v",`)+`"k": "v"}}},`) + `{"name": "q", "type": "aws_sqs_queue"}]}`},
	{Name: "json-texts", File: TerraformJSON, Text: `{"variable": {"t": {"default": "a"}}, "output": {"o": {"value": [` + fill(100, Whole, `"${var.t}",`) + `1]}}}`},
}

// Oversized lists inputs that must be refused before they are parsed.
var Oversized = []Case{
	terraform("blank-lines", times(bytes, "\n")),
	terraform("comments", times(bytes/2, "#\n")),
	terraform("open-brackets", "locals { a = "+times(1_800_000, "[")),
	terraform("list", output("["+times(bytes/2, "1,")+"]")),
	terraform("bytes", output(`"`+times(importer.MaxSize/50+1, "«50:a»")+`"`)),
	program("yaml-list", "outputs:\n  o: ["+times(bytes/2, "1,")+"]\n"),
	program("yaml-aliases", "outputs:\n  a: &a [«1000:1,»]\n  b: «90:[»«140:*a,»«90:]»\n"),
	{Name: "project-list", File: Project, Text: `{"formwork": 1, "outputs": [{"name": "a", "value": [` + times(bytes/2, "1,") + "1]}]}"},
}

// Overfull lists inputs that are small enough to be parsed, and are then refused.
var Overfull = []Case{
	terraform("fewer-open-brackets", "locals { a = "+fill(100, Whole, "[")),
	terraform("resources", times(importer.MaxResources+1, queue(""))),
	terraform("locals", "locals {\n"+fill(100, Whole, "l§=1\n")+"}\n"),
	terraform("locals-in-several-blocks", times(10, "locals {\n"+times(4900, "l¤x§=1\n")+"}\n")),
	terraform("keys", output("{"+fill(100, Whole, "k§=1,")+"}")),
	terraform("nested-locals", "locals {\n  l0 = 1\n«45:  l¶ = «60:[»local.l§«60:]»\n»}\n"),
	program("yaml-longer-text-chain", "  l0: a\n«3000:  l¶: ${l§}x\n»"),
	{Name: "json-list", File: TerraformJSON, Text: `{"locals": {"a": [` + times(bytes/2, "1,") + "1]}}"},
	{Name: "project-shorter-list", File: Project, Text: `{"formwork": 1, "outputs": [{"name": "a", "value": [` + times(2*model.MaxValues-100, "1,") + "1]}]}"},
}

// FormModule is the module that the definitions in Forms are for.
const FormModule Pattern = "«500:variable \"v§\" {\n  default = \"a\"\n  type = string\n  validation {\n    condition = length(var.v§) < 9\n    error_message = \"No.\"\n  }\n}\n»" +
	"variable \"list\" {\n  type = list(object({ «100:a§ = optional(string, \"a\"), » }))\n  default = []\n}\n"

func form(name string, definition Pattern) Case {
	return Case{Name: name, File: model.FormFile, Text: "formworkForm: 1\n" + definition}.with(Terraform, FormModule)
}

// Forms are definitions of a module's form, for `add`.
var Forms = []Case{
	form("form-conditions", "sections:\n- fields:\n«499:  - input: v§\n    when: 'length([for a in [«200:1,»] : [for b in [«200:1,»] : var.v¶]]) > 0'\n»"),
	form("form-choices", "sections:\n- fields:\n  - {input: v0, choices: &c [«480:c§,»a]}\n«35:  - {input: v¶, choices: *c}\n»"),
	form("form-presets", "presets:\n  p: &p {«450:v§: b,»}\n«19:  p§: *p\n»"),
	form("form-values", "presets:\n  p: &p {list: [«900:{},»]}\n«19:  p§: *p\n»"),
	form("form-rules", "name: ${var.v0}\nhidden: [list]\nfixed: {«200:v§: a,»}\nrules:\n«499:- {at: v§, pattern: '(a?){99}§|a', when: {field: $.v¶, is: [a]}}\n»"),
}

// Added lists what `add` must take: the forms, modules at their limits, and rules.
func Added() []Case {
	return append(slices.Clone(Forms),
		terraform("module-variables", fill(100, items, "variable \"v§\" {\n  type = object({ a = optional(string) })\n}\n")),
		terraform("module-validations", fill(100, items, "variable \"v§\" {\n  validation {\n    condition = can(regex(\"a{1,99}§\", var.v§))\n    error_message = \"No.\"\n  }\n}\n")),
		terraform("module-defaults", "variable \"v\" {\n  type = list(object({ «100:a§ = optional(string, \"a\"), » }))\n  default = ["+fill(99, Whole, "{},")+"]\n}\n"),
		Case{Name: "rules", File: Rules, Text: "formworkRules: 2\nrules:\n  aws_sqs_queue:\n" + fill(100, Whole, "  - {at: name, pattern: 'a{1,99}§'}\n")},
	)
}
