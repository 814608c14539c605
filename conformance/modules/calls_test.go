package modules_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"formwork/internal/model"
)

func inputName(i int) string { return fmt.Sprintf("v%d", i) }

// echoProject calls a module whose one output holds every variable, and exports that.
func echoProject(t *testing.T, cases []inputCase) *model.Project {
	var variables, echoes strings.Builder
	inputs := model.NewMap()
	for i, c := range cases {
		fmt.Fprintf(&variables, "variable %q {\n%s\n}\n", inputName(i), c.declaration)
		fmt.Fprintf(&echoes, "%s = var.%[1]s\n", inputName(i))
		if c.typed != "" {
			inputs.Entries = append(inputs.Entries, model.Entry{Key: inputName(i), Value: typedValue(t, c.typed)})
		}
	}
	text := fmt.Sprintf("%soutput \"all\" {\nsensitive = true\nvalue = {\n%s}\n}\n", &variables, &echoes)
	return &model.Project{
		Modules: []model.Module{{Name: "echo", Files: []model.ModuleFile{{Name: "main.tf", Text: text}}}},
		// A terraform.tfvars beside main.tf would be loaded into it.
		Resources: []model.Resource{{Name: "terraform", Type: "module:echo", Inputs: inputs}},
		Outputs:   []model.NamedValue{{Name: "all", Value: typedValue(t, `{"$ref": "terraform.all"}`)}},
	}
}

// echoes returns what the module held when it was called, and when it was run with the .tfvars file.
func (r callRunner) echoes() map[string]map[string]any {
	return map[string]map[string]any{
		"the module block": r.outputs(".")["all"].(map[string]any),
		"the .tfvars file": r.outputs("modules/echo", "-var-file=../../inputs/terraform.tfvars")["all"].(map[string]any),
	}
}

func changedInputs(t *testing.T, cases []inputCase, held map[string]any) (changed []string) {
	for i, c := range cases {
		if got, has := held[inputName(i)]; !has || !reflect.DeepEqual(got, exactJSON(t, cmp.Or(c.want, c.typed))) {
			changed = append(changed, fmt.Sprintf("%s (%s): typed %s, got %#v", inputName(i), c.declaration, c.typed, got))
		}
	}
	return changed
}

func TestCallsAndTfvarsCarryWhatWasTyped(t *testing.T) {
	cases := slices.Concat(everyType, awkwardTexts(), randomInputs(1, 200))
	t.Log(len(cases), "inputs")
	withEachRunner(t, func(r callRunner) {
		if _, diagnostics := r.download(echoProject(r.T, cases)); model.HasErrors(diagnostics) {
			r.Fatal(diagnostics)
		}
		r.run("fmt", "-check", "-diff", ".", "inputs")
		for way, held := range r.echoes() {
			for _, change := range changedInputs(r.T, cases, held) {
				r.Errorf("through %s: %s", way, change)
			}
		}
	})
}

// The negative control: code that is wrong by one digit, one escape or one null must be noticed.
func TestAChangedCallIsNoticed(t *testing.T) {
	cases := []inputCase{
		{"type = number", "9007199254740993", ""}, {"type = string", `"${1}"`, ""}, {`default = "x"`, "null", ""}, {"type = bool", "true", ""},
	}
	withEachRunner(t, func(r callRunner) {
		result, _ := r.download(echoProject(r.T, cases))
		for _, file := range result.Files {
			wrong := strings.NewReplacer("993", "992", "$${", "${", "v2 = null", "").Replace(file.Text)
			if err := os.WriteFile(filepath.Join(r.dir, file.Name), []byte(wrong), 0o644); err != nil {
				r.Fatal(err)
			}
		}
		for way, held := range r.echoes() {
			if changed := changedInputs(r.T, cases, held); len(changed) != 3 {
				r.Errorf("through %s, want three changes: %q", way, changed)
			}
		}
	})
}

const relayModule = `
variable "text" { type = string }
variable "items" { default = [] }
output "id" { value = "${var.text}!" }
output "nested" { value = { items = var.items, "a b" = var.text } }
`

func TestReferencesReachAndLeaveCalls(t *testing.T) {
	withEachRunner(t, func(r callRunner) {
		value := func(text string) *model.Value { return typedValue(r.T, text) }
		_, diagnostics := r.download(&model.Project{
			Modules: []model.Module{{Name: "relay", Files: []model.ModuleFile{{Name: "main.tf", Text: relayModule}}}},
			Variables: []model.Variable{
				{Name: "port", Type: "integer", Default: value("80")},
				{Name: "password", Type: "string", Secret: true, Default: value(`"hush"`)},
			},
			Resources: []model.Resource{
				{Name: "2nd call", Type: "module:relay", Inputs: value(`{"text": {"$ref": "first.id"}, "items": [{"$ref": "first.nested.items[1]"}]}`)},
				{Name: "first", Type: "module:relay", Inputs: value(`{"text": {"$ref": "port"}, "items": [1, "two"]}`)},
				{Name: "unchecked", Type: "module:other", Source: "./modules/relay", Inputs: value(`{"text": {"$ref": "password"}}`)},
			},
			Outputs: []model.NamedValue{
				{Name: "chained", Value: model.NewReference(model.Path{}.Key("2nd call").Key("nested"))},
				{Name: "secret", Value: value(`{"$ref": "unchecked.id"}`)},
			},
		})
		if model.HasErrors(diagnostics) {
			r.Fatal(diagnostics)
		}
		want := exactJSON(r.T, `{"chained": {"items": ["two"], "a b": "80!"}, "secret": "hush!"}`)
		if got := r.outputs("."); !reflect.DeepEqual(got, want) {
			r.Errorf("got %#v", got)
		}
	})
}

var unsuitable = regexp.MustCompile(`not suitable for module\.terraform\.var\.(\w+)`)

func TestTheValidatorAgreesOnTypes(t *testing.T) {
	cases := []inputCase{
		{"type = tuple([string, number])", `["a"]`, ""},
		{"type = tuple([string, number])", `["a", "b"]`, ""},
		{"type = tuple([string])", `["a", "b"]`, ""},
		{"type = tuple([])", `[1]`, ""},
		{"type = object({a = string})", `{}`, ""},
		{"type = object({a = string})", `{"a": null}`, ""},
		{"type = set(string)", `["a", "a"]`, ""},
		{"type = list(string)", `{"a": "a"}`, ""},
		{"type = list(any)", `[null, 1]`, ""},
		{"type = list(any)", `[1, true, "a"]`, ""},
		{"type = list(object({a = any}))", `[{"a": 1}, {"a": []}]`, ""},
		{"type = map(object({a = any}))", `{"x": {"a": 1}, "y": {"a": "b"}}`, ""},
	}
	d := typeDrawer{rand.New(rand.NewPCG(2, 0))}
	for range 100 {
		cases = append(cases,
			inputCase{"type = list(any)", "[" + d.randomUntyped(2) + "," + d.randomUntyped(2) + "]", ""},
			inputCase{"type = map(any)", `{"a":[` + d.randomUntyped(1) + `],"b":[` + d.randomUntyped(1) + "]}", ""})
	}
	withEachRunner(t, func(r callRunner) {
		_, diagnostics := r.download(echoProject(r.T, cases))
		output, _ := r.try("validate", "-json") // it fails, as some cases must
		refused := map[string]bool{}
		for _, match := range unsuitable.FindAllStringSubmatch(output, -1) {
			refused[match[1]] = true
		}
		for i, c := range cases {
			path := model.ValuePath(model.ItemPath(model.ResourcesKey, 0)).Key(inputName(i))
			ours := slices.ContainsFunc(diagnostics, func(d model.Diagnostic) bool { return d.Severity == model.Error && d.Path.HasPrefix(path) })
			if theirs := refused[inputName(i)]; ours != theirs {
				r.Errorf("%s with %s: Formwork refuses it: %t, but the runner: %t", c.declaration, c.typed, ours, theirs)
			}
		}
		r.Log(len(refused), "of", len(cases), "refused")
	})
}
