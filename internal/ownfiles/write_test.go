package ownfiles_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"formwork/internal/edit"
	"formwork/internal/engine"
	"formwork/internal/link"
	"formwork/internal/model"
	"formwork/internal/ownfiles"
	"formwork/internal/projectfile"
	"formwork/internal/secrets"
)

// A case's files are one text, with a line `== NAME` above each. A line that starts with - goes, and one with + comes.
func sides(text string) (before, after map[string]string) {
	before, after = map[string]string{}, map[string]string{}
	name := ""
	for line := range strings.Lines(strings.TrimPrefix(text, "\n") + "\n") {
		switch {
		case strings.HasPrefix(line, "== "):
			name = strings.TrimSpace(line[3:])
		case line[0] == '-':
			before[name] += line[1:]
		case line[0] == '+':
			after[name] += line[1:]
		default:
			line = strings.TrimPrefix(line, " ")
			before[name], after[name] = before[name]+line, after[name]+line
		}
	}
	return before, after
}

func open(t *testing.T, texts map[string]string, folder string) *engine.Job {
	t.Helper()
	own := &model.OwnFiles{Language: model.HCLSource, Folder: folder}
	if texts["Pulumi.yaml"] != "" {
		own.Language = model.YAMLSource
	}
	own.Files = own.With(texts).Files
	job, err := engine.LoadOwn(types, own)
	if err != nil {
		t.Fatal(err)
	}
	return job
}

func textsOf(own *model.OwnFiles) map[string]string {
	texts := map[string]string{}
	for _, file := range own.Files {
		texts[file.Name] = file.Text
	}
	return texts
}

// applied makes edits such as `resources[0].inputs.name = "a"`, `remove resources[0]` and `add resources {"name": "a"}`.
func applied(t *testing.T, project *model.Project, edits []string) *model.Project {
	t.Helper()
	for _, step := range edits {
		verb, rest, _ := strings.Cut(step, " ")
		section, item, _ := strings.Cut(rest, " ")
		if verb == "add" {
			added, err := projectfile.Decode([]byte(`{"formwork": 1, "` + section + `": [` + item + `]}`))
			if err != nil {
				t.Fatal(err)
			}
			project, _, _ = edit.Merge(project, added)
			continue
		}
		isAboutItem := verb == "remove" || verb == "duplicate"
		path, err := model.ParsePath(map[bool]string{true: rest, false: verb}[isAboutItem])
		var v *model.Value
		if !isAboutItem && item != "" && err == nil {
			v, err = model.DecodeValue(json.NewDecoder(strings.NewReader(item)))
		}
		if err != nil {
			t.Fatal(err)
		}
		if !isAboutItem {
			project = link.Bind(edit.Set(project, path, v))
			continue
		}
		var order []int
		for i := range project.Items(path[0].Key) {
			order = append(order, i)
		}
		if i := path[1].Index; verb == "remove" {
			order = slices.Delete(order, i, i+1)
		} else {
			order = slices.Insert(order, i, i)
		}
		project = edit.Reorder(project, path[0].Key, order)
	}
	return project
}

func TestEditsGiveTheseLines(t *testing.T) {
	data, err := os.ReadFile("testdata/edits.txt")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range strings.Split("\n"+strings.TrimSpace(string(data)), "\n### ")[1:] {
		head, files, _ := strings.Cut(strings.TrimRight(c, "\n"), "\n== ")
		lines := strings.Split(head, "\n")
		t.Run(lines[0], func(t *testing.T) {
			before, want := sides("== " + files)
			folder, isInside := strings.CutPrefix(lines[1], "in ")
			if isInside {
				lines = lines[1:]
			} else {
				folder = "."
			}
			job := open(t, before, folder)
			if name, isChosen := strings.CutPrefix(lines[1], "with "); isChosen {
				job, lines = choosing(t, job, name), lines[1:]
			}
			var edited *model.OwnFiles
			var err error
			if command, isCommand := strings.CutPrefix(lines[1], "$ "); isCommand {
				address, expression, _ := strings.Cut(command, " ")
				edited, _, err = job.Set(address, expression, true)
			} else {
				edited, err = written(applied(t, job.Scope.Project, lines[1:]))
			}
			if err != nil {
				t.Fatal(err)
			}
			for name, text := range textsOf(edited) {
				if text != want[name] {
					t.Errorf("%s is\n%s", name, text)
				}
				delete(want, name)
			}
			if len(want) > 0 {
				t.Errorf("there is no %v", want)
			}
		})
	}
}

func TestGitAppliesThePatch(t *testing.T) {
	before := map[string]string{
		"main.tf":      "\uFEFFresource \"aws_sqs_queue\" \"q\" {\r\n  name = \"a\"\r\n}",
		"old names.tf": "variable \"a\" {}\n",
	}
	edited, err := written(applied(t, open(t, before, ".").Scope.Project, []string{`resources[0].inputs.name = "b"`, `variables[0].value = "c"`, `variables[0].name = "d"`}))
	if err != nil {
		t.Fatal(err)
	}
	top := t.TempDir()
	dir := filepath.Join(top, "infra")
	if err := os.Mkdir(dir, 0o755); err != nil {
		t.Fatal(err)
	}
	for name, text := range before {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	apply := exec.Command("git", "-C", dir, "apply")
	apply.Stdin = strings.NewReader(ownfiles.Patch(edited))
	for _, command := range []*exec.Cmd{exec.Command("git", "init", "--quiet", top), apply} {
		if output, err := command.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, output)
		}
	}
	if diff := cmp.Diff(textsOf(edited), textsOf(readFolder(t, dir).Scope.Project.Own)); diff != "" || len(edited.Saved) != 3 {
		t.Errorf("%d files changed:\n%s", len(edited.Saved), diff)
	}
}

func TestTypedTextKeepsTheFilesLineEnds(t *testing.T) {
	// The form has changed the last line since typing began.
	const stored, start = "\uFEFFa\r\nb\nc\r\nform", "a\nb\nc\nd"
	if got, _ := ownfiles.Retyped(stored, start, "a\nnew\nb\nc\nd"); got != "\uFEFFa\r\nnew\r\nb\nc\r\nform" {
		t.Errorf("got %q", got)
	}
	if got, fits := ownfiles.Retyped(stored, start, "a\nb\nc\ntyped"); fits {
		t.Errorf("got %q", got)
	}
}

func TestNoSecretLeavesWithTheFiles(t *testing.T) {
	const secret = "hunter2"
	for name, c := range map[string]struct {
		files map[string]string
		edits []string
	}{
		"by its schema, and since replaced": {
			map[string]string{"main.tf": "# stays\nresource \"azurerm_key_vault_secret\" \"a\" {\n  name = \"n\"\n  value = \"hunter2\"\n}\n"},
			[]string{`resources[0].inputs.value =`},
		},
		"made secret later": {
			map[string]string{"main.tf": "# stays\nvariable \"word\" {\n  default = <<-E\n    a\n    hunter2\n  E\n}\nresource \"aws_sns_topic\" \"t\" {}\n"},
			[]string{`variables[0].secret = "true"`},
		},
		"overridden, in a child and in comments": {map[string]string{
			"main.tf":     "# stays\nresource \"aws_db_instance\" \"a\" {\n  password = \"hunter2-a\" # was hunter2000\n  # password = \"hunter2-b\"\n}\nmodule \"m\" { source = \"./m\" }\nvariable \"p\" { sensitive = true }\n",
			"override.tf": "resource \"aws_db_instance\" \"a\" {\n  password = var.p\n}\n",
			"m/main.tf":   "variable \"token\" {\n  sensitive = true\n  default = \"hunter2-c\"\n}\n", "terraform.tfvars": "p = \"hunter2-d\"\n", "z.auto.tfvars.json": `{"p": "hunter2-e"}`,
		}, nil},
		"in other folders, and where it does not count": {map[string]string{
			"main.tf":          "# stays\n# see postgres://u:hunter2@h/db\n# password = \"hunter2$x\"\nvariable \"word\" { sensitive = true }\nresource \"aws_ssm_parameter\" \"a\" { value = \"hunter2-a\" }\n",
			"main_override.tf": "resource \"aws_ssm_parameter\" \"a\" { value = var.word }\n", "terraform.tfvars.json": `{"word": "hunter2-b"}`, "z.auto.tfvars": "word = \"other\"\n",
			"prod/main.tf": "variable \"w\" { sensitive = true }\nresource \"aws_ssm_parameter\" \"a\" { value = \"hunter2-c\" }\n", "prod/terraform.tfvars.json": `{"w": "hunter2-d"}`,
		}, nil},
		"in variables files that are not in force": {map[string]string{
			"main.tf":     "# stays\nvariable \"word\" { sensitive = true }\nvariable \"used\" {}\nvariable \"plain\" {}\nresource \"aws_ssm_parameter\" \"a\" { value = var.used }\n",
			"prod.tfvars": "word = \"hunter2-a\"\nused = \"hunter2-b\"\n", "env/eu/dev.tfvars.json": `{"word": "\u0068unter2-c", "used": "hunter2\/d", "other": ["hunter2-e"]}`,
			"env/terraform.tfvars": "\uFEFFused = <<E\r\nhunter2-f\r\nE\r\n", "secrets.tfvars": "plain = \"hunter2-g\"\n", "backend.tfvars": "anything = \"hunter2-h\"\n",
			"m/main.tf": "variable \"w\" {}\nresource \"aws_ssm_parameter\" \"a\" { value = var.w }\n", "m/vars/a.tfvars.json": `{"w": "hunter2-i"}`,
		}, nil},
		"in variables files that cannot be read": {map[string]string{
			"main.tf": "# stays\nvariable \"word\" {}\n", "a.tfvars": "word = \"hunter2\n", "b.tfvars": "b { word = \"hunter2\" }\n", "c.tfvars": "# c\rword = \"hunter2\"\r",
			"d.tfvars.json": `{"word": "hunter2",}`, "e.tfvars.json": `{} {"word": "hunter2"}`, "f.tfvars.json": `["hunter2"]`,
		}, nil},
		"not in force, of a variable that is renamed and made secret later": {
			map[string]string{"main.tf": "# stays\nvariable \"word\" {}\n", "a.tfvars": "word = \"hunter2-a\"\n", "env/b.tfvars.json": `{"word": "hunter2-b"}`},
			[]string{`variables[0].name = "phrase"`, `variables[0].secret = true`},
		},
		"in every style of YAML": {map[string]string{"Pulumi.yaml": `# stays
config:
  word: {type: string, secret: true, default: hunter2-a}
resources:
  a: {type: 'aws:rds:Instance', properties: {dbName: &p 'hunter2''b'}}
  b: {type: 'aws:rds:Instance', properties: {password: *p}}
  c: {type: 'aws:rds:Instance', properties: {password: "\x68unter2\n$$c"}}
  d:
    type: aws:rds:Instance
    properties:
      # password: hunter2-old # since May
      <<: {password: hunter2-merged}
      password: >
        one hunter2
        two
  e:
    type: aws:rds:Instance
    properties:
      password:
        fn::toBase64: hunter2-e
`}, []string{`resources[2].inputs.password =`}},
	} {
		t.Run(name, func(t *testing.T) {
			opened := open(t, c.files, ".")
			opened.MarkAllSecrets()
			job, err := engine.Load(types, projectfile.Compact(applied(t, opened.ForBrowser(), c.edits)))
			if err != nil {
				t.Fatal(err)
			}
			safe, leftOut := new(secrets.Finder).ForOthers(job.Scope)
			if text := string(projectfile.Encode(safe)); strings.Contains(text, secret[1:]) || len(leftOut) == 0 {
				t.Fatalf("%v is left out of\n%s", leftOut, text)
			}
			// What is left opens, and its files say what its project does.
			edited, err := written(safe)
			if err != nil {
				t.Fatal(err)
			}
			read, err := engine.LoadOwn(types, edited)
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(meaning(safe), meaning(read.Scope.Project)); diff != "" || !strings.Contains(strings.Join([]string{textsOf(edited)["main.tf"], textsOf(edited)["Pulumi.yaml"]}, ""), "# stays") {
				t.Errorf("%s\n%v", diff, textsOf(edited))
			}
		})
	}
}

func TestWhatIsMissingIsOfferedAndNotAdded(t *testing.T) {
	job := open(t, map[string]string{"main.tf": "resource \"aws_sns_topic\" \"t\" {}\n", "versions.tf": "terraform {\n  required_version = \">= 1.6\"\n}\n"}, ".")
	project := applied(t, job.Scope.Project, []string{`add resources {"name": "g", "type": "azurerm_resource_group"}`, `resources[0].name = "u"`})
	var labels []string
	for {
		job, err := engine.Load(types, projectfile.Compact(project))
		if err != nil {
			t.Fatal(err)
		}
		all := append(job.Check(), job.Generate("hcl").Diagnostics...)
		i := slices.IndexFunc(all, func(d model.Diagnostic) bool { return d.Fix != nil && d.Fix.At != nil })
		if i < 0 || len(labels) > 3 {
			break
		}
		project, _ = edit.ApplyFix(job.Scope.Project, all[i].Path, all[i].Fix)
		labels = append(labels, all[i].Fix.Label)
	}
	edited, err := written(project)
	if err != nil || !slices.Equal(labels, []string{"Add a moved block", "Require hashicorp/azurerm", "Add the provider block"}) {
		t.Fatal(labels, err)
	}
	want := map[string]string{
		"main.tf": "resource \"aws_sns_topic\" \"u\" {}\n\nresource \"azurerm_resource_group\" \"g\" {}\n\nmoved {\n  from = aws_sns_topic.t\n  to   = aws_sns_topic.u\n}\n",
		"versions.tf": "terraform {\n  required_version = \">= 1.6\"\n\n  required_providers {\n    azurerm = {\n      source  = \"hashicorp/azurerm\"\n      version = \"4.74.0\"\n    }\n  }\n}\n" +
			"\nprovider \"azurerm\" {\n  features {}\n}\n",
	}
	if diff := cmp.Diff(want, textsOf(edited)); diff != "" {
		t.Error(diff)
	}
}

func TestWhatTheFilesCannotTakeIsRefused(t *testing.T) {
	const queues = "resource \"aws_sqs_queue\" \"a\" {}\nresource \"aws_sqs_queue\" \"b\" {}\n"
	for _, c := range []struct{ name, text, edit, want string }{
		{"main.tf", queues, `resources[0].name = "b"`, "a name of its own"},
		{"main.tf", queues, `resources[0].inputs.name = {"$text": [{"$ref": "b.name"}, {"$ref": "HOME"}]}`, "write $${HOME}"},
		{"main.tf", queues, `resources[0].name = ""`, "has a name"},
		{"main.tf.json", `{"resource": [{"aws_sqs_queue": {"a": {}}}, {"aws_sns_topic": {"b": {"//": "why"}}}]}`, `resources[0].inputs.name = "a"`, "several objects"},
		{"main.tf.json", `{"resource": {"aws_security_group": {"g": {"ingress": {"to_port": 1}, "ingress": {"to_port": 2}}}}}`, `resources[0].inputs.ingress[1].to_port = 3`, "several objects"},
		{"Pulumi.yaml", "resources:\r  a: {type: 'aws:sqs:Queue'}\r", `resources[0].inputs.name = "a"`, "CR alone"},
	} {
		project := open(t, map[string]string{c.name: c.text}, ".").Scope.Project
		if same, err := written(project); err != nil || len(same.Saved) > 0 {
			t.Errorf("%s does not come back: %v", c.text, err)
		}
		if _, err := written(applied(t, project, []string{c.edit})); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s gives %v", c.edit, err)
		}
	}
}

func TestOddYAMLTakesAnEdit(t *testing.T) {
	for _, c := range [][4]string{
		{"variables:\n  a: x", "variables.b", `"1\n2\n"`, "variables:\n  a: x\n  b: \"1\\n2\\n\""},
		{"variables:\n  a: x", "variables.b", "|\n  1\n  2\n", "variables:\n  a: x\n  b: |\n    1\n    2\n"},
		{"variables:\n  a: |\n    x", "variables.b", "1", "variables:\n  a: |-\n    x\n  b: 1"},
		{"variables:\n  a: x\n      # old\n", "variables.a", "|\n  1\n", "variables:\n  a: \"1\\n\"\n      # old\n"},
		{"variables:\n  a: x\n      # old\n", "variables.b", "|\n  1\n", "variables:\n  a: x\n      # old\n  b: |\n    1\n"},
		{"variables:\n  a: &x\n", "variables.a", "1", "variables:\n  a: 1\n"},
		{"variables:\n  a: {k, j}\n", "variables.a.k", "v", "variables:\n  a: {k: v, j}\n"},
		{`{"variables": {"a": {"k": "v"}}}`, `variables.a.m["12"]`, "x", `{"variables": {"a": {"k": "v", "m": {"12": "x"}}}}`},
		{"variables:\n  a: !!str 1\n", "variables.a", "2", "variables:\n  a: 2\n"},
		{"description: \"a\u2028b\"\nvariables:\n  a: one\n  b: [two]\n", "variables.a", "uno", "description: \"a\u2028b\"\nvariables:\n  a: uno\n  b: [two]\n"},
	} {
		edited, _, err := open(t, map[string]string{"Pulumi.yaml": c[0]}, ".").Set(c[1], c[2], true)
		if err != nil {
			t.Errorf("%q: %v", c[0], err)
		} else if got := edited.Program().Text; got != c[3] {
			t.Errorf("%q gives %q", c[0], got)
		}
	}
}

func TestARenameIsStillKnownWhenTheFilesAreReadAgain(t *testing.T) {
	project := open(t, map[string]string{"main.tf": "resource \"aws_sqs_queue\" \"a\" {}\n"}, ".").Scope.Project
	for _, name := range []string{"b", "c"} {
		edited, err := written(applied(t, project, []string{`resources[0].name = "` + name + `"`}))
		if err != nil {
			t.Fatal(err)
		}
		read, err := engine.LoadOwn(types, edited)
		if err != nil {
			t.Fatal(err)
		}
		if project = read.Scope.Project; len(read.Check()) != 1 || !strings.HasPrefix(read.Check()[0].Message, "If a is deployed") {
			t.Errorf("as %s it has %v", name, read.Check())
		}
	}
}
