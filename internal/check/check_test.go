package check_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"formwork/internal/catalog"
	"formwork/internal/check"
	"formwork/internal/engine"
	"formwork/internal/model"
	"formwork/internal/tfconfig"
)

var builtIn = catalog.Open("")

// folderOf writes a module tree. Its text names each file but main.tf on a line `-- name --`.
func folderOf(t *testing.T, text string) string {
	t.Helper()
	folder := t.TempDir()
	for part := range strings.SplitSeq("main.tf --\n"+text, "\n-- ") {
		name, content, _ := strings.Cut(part, " --\n")
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content+"\n"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func load(t *testing.T, types *catalog.Catalog, path string) *engine.Job {
	t.Helper()
	folder, err := tfconfig.Disk(path)
	if err != nil {
		t.Fatal(err)
	}
	job, err := engine.LoadFolder(types, folder)
	if err != nil {
		t.Fatal(err)
	}
	job.UseFiles(os.DirFS(path))
	return job
}

// wantProblems compares each problem, spelled `severity place: message`, with a wanted text that has … for any part.
func wantProblems(t *testing.T, job *engine.Job, wanted ...string) {
	t.Helper()
	var said []string
	for _, p := range job.Locate(job.Check()) {
		said = append(said, string(p.Severity)+" "+p.Place+": "+p.Message)
	}
	matches := func(text, pattern string) bool {
		for i, part := range strings.Split(pattern, "…") {
			before, after, found := strings.Cut(text, part)
			if text = after; !found || i == 0 && before != "" {
				return false
			}
		}
		return text == "" || strings.HasSuffix(pattern, "…")
	}
	if !slices.EqualFunc(said, wanted, matches) {
		t.Errorf("said\n  %s\nwant\n  %s", strings.Join(said, "\n  "), strings.Join(wanted, "\n  "))
	}
}

func queue(body string) string { return "resource \"aws_sqs_queue\" \"q\" {\n" + body + "\n}\n" }

func variable(name, body string) string { return "variable \"" + name + "\" {\n" + body + "\n}\n" }

func output(value string) string { return "output \"o\" {\nvalue = " + value + "\n}\n" }

func TestWhatExpressionsGet(t *testing.T) {
	const group = "resource \"aws_instance\" \"i\" {\nami = \"ami-1\"\ninstance_type = \"t3.micro\"\n"
	for name, c := range map[string]struct {
		code string
		want []string
	}{
		"a misspelled variable":         {variable("size", "") + output("upper(var.sise)"), []string{"error o: var.sise is not declared. Did you mean var.size?"}},
		"in a branch that is not taken": {output("true ? 1 : local.gone"), []string{"error o: local.gone is not declared."}},
		"inside try":                    {queue("") + output("try(aws_sqs_queue.q.urll, null)"), []string{"error o: aws_sqs_queue.q has no urll. Did you mean url?"}},
		"the word resource":             {queue("") + output("upper(resource.aws_sqs_queue.q.url)"), nil},
		"after a splat":                 {queue("count = 2") + output("aws_sqs_queue.q[*].urll"), []string{"error o: Unsupported attribute…"}},
		"no key":                        {queue("count = 2") + output("aws_sqs_queue.q.url"), []string{"error o: aws_sqs_queue.q has a count…"}},
		"a key too many":                {queue("") + output("aws_sqs_queue.q[0].url"), []string{"error o: aws_sqs_queue.q has neither count nor for_each…"}},
		"past the last instance":        {queue("count = 2") + output("aws_sqs_queue.q[2].url"), []string{"error o: Invalid index…"}},
		"an iterator called count":      {group + "dynamic \"ebs_block_device\" {\nfor_each = [{ n = \"a\" }]\niterator = count\ncontent {\ndevice_name = upper(count.value.n)\n}\n}\n}", nil},
		"one called data":               {group + "dynamic \"ebs_block_device\" {\nfor_each = [{ n = \"a\" }]\niterator = data\ncontent {\ndevice_name = upper(data.value.n)\n}\n}\n}", nil},
		"each with count":               {queue("count = 2\nname = each.key"), []string{"error q.name: each.key and each.value exist only…"}},
		"for_each over a list":          {queue(`for_each = ["a"]`), []string{"error q.options.forEach: Must be a map or a set of texts, not a list…"}},
		"half an instance":              {variable("n", "default = 3") + queue("count = var.n / 2"), []string{"error q.options.count: Must be a whole number…from the default of var.n."}},
		"a list for text":               {variable("n", "type = string") + queue(`name = split(",", var.n)`), []string{"error q.name: Must be text, not a list of texts."}},
		"text that is a number":         {queue(`delay_seconds = format("%d", 5)`), nil},
		"an unknown function":           {output(`[brandnew("a"), provider::x::y(1)]`), []string{"warning o[0]: Formwork knows no function brandnew…"}},
		"a misspelled function":         {output(`uppre("a")`), []string{"error o: There is no function uppre. Did you mean upper?"}},
		"a misspelled setting":          {variable("v", "deffault = 1"), []string{"error v…: Terraform takes no deffault here. Did you mean default?"}},
		"an output with no value":       {"output \"o\" {\nvaule = 1\n}", []string{"error output.o: An output needs a value."}},
		"half a validation":             {variable("v", "validation {\ncndition = true\nerror_message = \"No.\"\n}"), []string{"error v…: A validation block needs both…"}},
		"a kept provider":               {"provider \"kubernetes\" {\nhost = var.gone\n}\nresource \"kubernetes_pod\" \"p\" {}", []string{"error provider.kubernetes: var.gone is not declared.", "warning kubernetes_pod.p…"}},
		"a source that is worked out":   {"locals {\ns = \"./m\"\n}\nmodule \"m\" {\nsource = local.s\n}", []string{"warning…what is inside the module is not checked."}},
		"a data source's filter":        {"data \"aws_vpc\" \"v\" {\ntags = { a = \"b\" }\n}\n" + output(`upper(data.aws_vpc.v.tags["Name"])`), nil},
		"a change that is let stand":    {queue("tags = { a = \"b\" }\nlifecycle {\nignore_changes = [tags]\n}") + output(`upper(aws_sqs_queue.q.tags["Name"])`), nil},
		"a file that is yet to be made": {"resource \"local_file\" \"f\" {\nfilename = \"o.txt\"\ncontent = \"a\"\n}\n" + output("filemd5(local_file.f.filename)"), []string{"warning o: …has made the file."}},
		"a null default is no conflict": {variable("p", "default = null") + queue("name = \"a\"\nname_prefix = var.p"), nil},
		"a circle":                      {"locals {\na = upper(local.b)\nb = lower(local.a)\n}", []string{"error b: This closes a circle…"}},
		"a default of the wrong type":   {variable("m", "type = map(number)\ndefault = { a = [] }"), []string{"error m.a: Must be a number, not a list."}},

		"behind a default": {variable("d", "default = 1000") + queue("delay_seconds = var.d"), []string{"error q.delay_seconds: Must be between 0 and 900. The value is 1000, from the default of var.d."}},
		"behind a tfvars": {
			variable("d", "default = 1") + "locals {\nd = var.d * 100\n}\n" + queue("delay_seconds = local.d") + "\n-- terraform.tfvars --\nd = 10",
			[]string{"error q.delay_seconds: …The value is 1000, from the value of var.d in terraform.tfvars."},
		},
		"in one instance":       {queue("count = 3\ndelay_seconds = count.index * 500"), []string{"error q.delay_seconds: …In the instance [2], the value is 1000."}},
		"in no instance":        {variable("d", "default = 1000") + queue("count = 0\ndelay_seconds = var.d"), nil},
		"in a possible one":     {variable("n", "") + variable("d", "default = 1000") + queue("count = var.n\ndelay_seconds = var.d"), []string{"warning q.delay_seconds: …no such instance."}},
		"read back":             {queue("max_message_size = 2000") + "resource \"aws_sqs_queue\" \"r\" {\ndelay_seconds = aws_sqs_queue.q.max_message_size\n}", []string{"error r.delay_seconds: …2000, from aws_sqs_queue.q.max_message_size."}},
		"null is no conflict":   {variable("p", "default = null") + queue("name = \"a\"\nname_prefix = try(lower(var.p), null)"), nil},
		"a value is one":        {variable("p", `default = "B"`) + queue("name = \"a\"\nname_prefix = try(lower(var.p), null)"), []string{"error q.name_prefix: …cannot be set together…"}},
		"a secret is not shown": {variable("d", "default = 4321\nsensitive = true") + queue("delay_seconds = var.d + 0"), []string{"warning d: …", "error q.delay_seconds: This value is not allowed here. It is secret, so the reason is not shown. The value comes from the default of var.d."}},
		"a secret output":       {variable("s", "sensitive = true") + output("upper(var.s)"), []string{"error o: This holds a secret…"}},

		"in a dynamic block": {
			variable("disks", "type = map(object({ kind = string }))\ndefault = { a = { kind = \"gp3\" }, b = { kind = \"gp9\" } }") + group +
				"ebs_block_device {\ndevice_name = \"x\"\n}\ndynamic \"ebs_block_device\" {\nfor_each = var.disks\niterator = d\ncontent {\ndevice_name = d.key\nvolume_type = d.value.kind\n}\n}\n}",
			[]string{`error i.ebs_block_device[1].volume_type: "gp9" is not allowed…In the instance ["b"]…from the default of var.disks.`},
		},
		"two of one block": {group + "dynamic \"root_block_device\" {\nfor_each = [1, 2]\ncontent {}\n}\n}", []string{"error i.root_block_device.$for_each: There may be only one…"}},
		"with other values": {
			variable("m", "type = map(object({ name = string }))\ndefault = {}") + queue("for_each = var.m\nname = each.value.nmae"),
			[]string{"warning q.name: Unsupported attribute…passes over this with the values in force."},
		},

		"a validation":    {variable("n", "default = 1\nvalidation {\ncondition = var.n > 1\nerror_message = \"Not ${var.n}.\"\n}"), []string{"error n: Not 1."}},
		"a precondition":  {variable("n", "default = 1") + queue("lifecycle {\nprecondition {\ncondition = var.n > 1\nerror_message = \"More.\"\n}\n}"), []string{"error q: More. The value comes from the default of var.n."}},
		"an unknown type": {"resource \"other_thing\" \"t\" {\ncount = 1\nname = \"${count.index}${var.gone}\"\n}\n" + output("other_thing.t[0].id"), []string{"warning other_thing.t: Unknown type…", "error other_thing.t: var.gone is not declared."}},

		"a file":             {queue(`delay_seconds = trimspace(file("${path.module}/n.txt"))`) + "\n-- n.txt --\n1000", []string{"error q.delay_seconds: Must be between…"}},
		"a file that is not": {output(`filemd5("gone.zip")`), []string{"error o: …gone.zip…"}},
		"a file outside":     {output(`filemd5("../gone.zip")`), nil},

		"into a module and out": {
			variable("d", "default = 100") + "module \"m\" {\nsource = \"./m\"\nd = var.d\n}\n" + queue("delay_seconds = module.m.o") +
				"\n-- m/main.tf --\n" + variable("d", "") + queue("delay_seconds = var.d * 20") + output("var.d * 10"),
			[]string{"error m.d: In m/main.tf:5, q.delay_seconds: …2000, from the default of var.d.", "error q.delay_seconds: …The value is 1000, from module.m."},
		},
		"in a module with no instance": {"module \"m\" {\nsource = \"./m\"\ncount = 0\n}\n-- m/main.tf --\n" + output("upper(var.gone)"), []string{"error m: In m/main.tf:2, o: var.gone is not declared."}},
	} {
		t.Run(name, func(t *testing.T) { wantProblems(t, load(t, builtIn, folderOf(t, c.code)), c.want...) })
	}
}

func withRules(t *testing.T, path string) *catalog.Catalog {
	t.Helper()
	types := catalog.Open(t.TempDir())
	if _, err := types.Add(path, ""); err != nil {
		t.Fatal(err)
	}
	return types
}

func TestATeamsRulesHoldHoweverAValueArrives(t *testing.T) {
	types := withRules(t, filepath.Join(folderOf(t, `
-- team.yaml --
formworkRules: 2
rules:
  aws_sqs_queue:
    - {at: name, pattern: ^corp-, message: Start with corp-.}
    - {at: tags.Owner, required: true, message: Name an owner.}
    - {at: delay_seconds, when: {field: fifo_queue, is: [true]}, range: {max: 5}, message: Be quick.}
  aws_instance:
    - {at: metadata_options.http_tokens, required: true}`), "team.yaml"))
	instance := func(blocks string) string {
		return "resource \"aws_instance\" \"i\" {\nami = \"ami-1\"\ninstance_type = \"t3.micro\"\ndynamic \"metadata_options\" {\nfor_each = " +
			blocks + "\ncontent {\nhttp_tokens = \"required\"\n}\n}\n}\n"
	}
	const owned = "tags = { Owner = \"a\" }\n"
	for name, c := range map[string]struct {
		code string
		want []string
	}{
		"in a loop":                  {queue(owned + "for_each = toset([\"corp-a\", \"b\"])\nname = each.key"), []string{`error q.name: Start with corp-. In the instance ["b"], the value is "b".`}},
		"in a merged map":            {"locals {\nt = { Team = \"a\" }\n}\n" + queue("tags = merge(local.t, {})"), []string{"error q.tags: Name an owner. The value comes from local.t."}},
		"with no parent":             {queue(""), []string{"error q.tags: Name an owner."}},
		"behind a null":              {variable("t", "type = map(string)\ndefault = null") + queue("tags = var.t"), []string{"error q.tags: Name an owner…"}},
		"by a condition":             {variable("f", "default = true") + queue(owned+"name = \"corp-a.fifo\"\nfifo_queue = var.f\ndelay_seconds = 9"), []string{"error q.delay_seconds: Be quick."}},
		"undecided":                  {variable("n", "") + queue(owned+"name = var.n"), []string{"warning q.name: The team's rule about name could not be decided, because var.n has no value yet. It says: Start with corp-."}},
		"an unknown parent":          {variable("t", "") + queue("tags = var.t"), []string{"warning q.tags: The team's rule about tags.Owner could not be decided…"}},
		"an unknown condition":       {variable("f", "") + queue(owned+"fifo_queue = var.f\ndelay_seconds = 9"), []string{"warning q.fifo_queue: The team's rule about delay_seconds could not be decided…"}},
		"perhaps null":               {variable("on", "") + queue(`tags = { Owner = var.on ? "a" : null }`), []string{"warning q.tags…: The team's rule about tags.Owner could not be decided…"}},
		"unknown and set":            {variable("on", "") + queue(`tags = { Owner = var.on ? "a" : "b" }`), nil},
		"perhaps no block":           {variable("on", "") + instance("var.on ? [1] : []"), []string{"warning i.metadata_options: The team's rule about metadata_options.http_tokens could not be decided…"}},
		"no block":                   {instance("[]"), []string{"error i.metadata_options…: This gives no block, and metadata_options.http_tokens is needed. A value is required."}},
		"that does not matter":       {variable("f", "") + queue(owned+"fifo_queue = var.f\ndelay_seconds = 1"), nil},
		"blank":                      {queue(`tags = { Owner = " \u200b" }`), []string{"error q.tags…: Name an owner."}},
		"blank by a default":         {variable("o", `default = ""`) + queue("tags = { Owner = var.o }"), []string{"error q.tags…: Name an owner…"}},
		"in no instance":             {"locals {\nt = { Team = \"a\" }\n}\n" + queue("count = 0\nname = lower(\"B\")\ntags = merge(local.t, {})"), []string{`error q.name: Start with corp-. The value is "b".`, "error q.tags: Name an owner…"}},
		"in no instance of a loop":   {variable("all", "default = {}") + queue(owned+"for_each = var.all\nname = upper(\"b\")"), []string{"error q.name: Start with corp-…"}},
		"by a variable that is idle": {variable("n", `default = "b"`) + queue(owned+"count = 0\nname = var.n"), nil},
		"in no instance of a module": {"module \"m\" {\nsource = \"./m\"\n}\n-- m/main.tf --\n" + queue("count = 0"), nil},
	} {
		t.Run(name, func(t *testing.T) { wantProblems(t, load(t, types, folderOf(t, c.code)), c.want...) })
	}
}

func TestNoWayLeadsAroundARule(t *testing.T) {
	types, err := builtIn.WithRules([]string{"testdata/bypass/org.yaml"}, func(string) {})
	if err != nil {
		t.Fatal(err)
	}
	job := load(t, types, "testdata/bypass")
	var errors []string
	for _, p := range job.Locate(job.Check()) {
		if p.Severity == model.Error {
			errors = append(errors, p.File+" "+p.Message)
		}
	}
	for _, want := range []string{
		`main.tf Only small classes. The value is "db.r6g.16xlarge", from the default of var.size.`,
		"db/main.tf In db/main.tf:2, x.instance_class: Only small classes.",
		"db/main.tf In db/main.tf:3, x.publicly_accessible: No public databases.",
		"main.tf Prod needs two replicas. This is not set, and its default is 1.",
	} {
		if !slices.Contains(errors, want) {
			t.Errorf("no %q among\n%s", want, strings.Join(errors, "\n"))
		}
	}
}

func TestAnEverydayStackHasATypeForEachValue(t *testing.T) {
	text, err := os.ReadFile("../codegen/testdata/terraform/ecs-service/main.tf")
	if err != nil {
		t.Fatal(err)
	}
	job := load(t, builtIn, folderOf(t, string(text)))
	if count := job.Unchecked(); count.Untyped+count.TooCostly > 0 || count.Later == 0 || model.HasErrors(job.Check()) {
		t.Errorf("%+v, %v", count, job.Check())
	}
	subnet := job.Scope.At(model.Address{Prefix: "aws_subnet", Label: "private"})
	preview := check.New(job.Scope, check.Surroundings{}).Preview(model.ValuePath(subnet).Key("cidr_block"))
	if want := []check.InstanceValue{{"[0]", "10.0.0.0/24"}, {"[1]", "10.0.1.0/24"}, {"[2]", "10.0.2.0/24"}}; !slices.Equal(preview.Values, want) {
		t.Errorf("the subnets have %v", preview)
	}
}

func TestInstancesOfInstancesAreBounded(t *testing.T) {
	const call = "module \"m\" {\nsource = \"./m\"\ncount = 1000\n}\n"
	job := load(t, builtIn, folderOf(t, call+"\n-- m/main.tf --\n"+call+"\n-- m/m/main.tf --\n"+queue("count = 1000\nname = \"q${count.index}\"")))
	if !slices.ContainsFunc(job.Check(), func(d model.Diagnostic) bool { return d.Gap != "" && strings.Contains(d.Message, "too many steps") }) {
		t.Errorf("nothing says what was passed over: %v", job.Check())
	}
}

func TestCopiesOfALargeValueAreBounded(t *testing.T) {
	job := load(t, builtIn, folderOf(t, "locals {\nbig = { for k in range(1000) : \"k${k}\" => \"v\" }\n}\n"+queue("count = 1000\ntags = merge(local.big)")))
	parts := 0
	for _, instance := range job.Expressions().Instances(model.ItemPath(model.ResourcesKey, 0)) {
		instance.Inputs.Walk(func(*model.Value) { parts++ })
	}
	if parts > 250_000 || job.Unchecked().TooCostly == 0 {
		t.Errorf("%d parts, %+v", parts, job.Unchecked())
	}
}

func TestAnUndecidedPreconditionIsCounted(t *testing.T) {
	job := load(t, builtIn, folderOf(t, variable("x", "")+queue("lifecycle {\nprecondition {\ncondition = length(var.x) > 0\nerror_message = \"No.\"\n}\n}")))
	if count := job.Unchecked(); count != (check.Unchecked{Later: 1}) {
		t.Errorf("%+v", count)
	}
}
