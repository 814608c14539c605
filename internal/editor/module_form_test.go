package editor_test

import (
	"slices"
	"strings"
	"testing"

	"formwork/internal/catalog/tfmodule"
	"formwork/internal/codegen/codegentest"
	"formwork/internal/editor"
	"formwork/internal/importer"
	"formwork/internal/model"
	"formwork/internal/projectfile"
)

const (
	service     = "module:example-service"
	fixedEgress = `{"egress":"PRIVATE_RANGES_ONLY"`
)

func serviceSchemas(t *testing.T) model.Schemas {
	t.Helper()
	schemas, err := codegentest.Catalog(t).Schemas(service)
	if err != nil {
		t.Fatal(err)
	}
	return schemas
}

// newCall goes through a project file, as the way from the server to the browser does.
func newCall(t *testing.T, schema *model.Schema) form {
	t.Helper()
	project, err := projectfile.Decode(projectfile.Compact(editor.NewProject(schema)))
	if err != nil {
		t.Fatal(err)
	}
	return form{editor.New(project, model.Schemas{ByType: map[string]*model.Schema{schema.Type: schema}}, "hcl"), t}
}

func newService(t *testing.T) form { return newCall(t, serviceSchemas(t).ByType[service]) }

func newCallOf(t *testing.T, variables, definition string) form {
	t.Helper()
	files := []model.ModuleFile{{Name: "variables.tf", Text: variables}}
	if definition != "" {
		files = append(files, model.ModuleFile{Name: model.FormFile, Text: definition})
	}
	schema, err := tfmodule.Read(model.Module{Name: "m", Files: files})
	if err != nil {
		t.Fatal(err)
	}
	return newCall(t, schema)
}

func pastedService(t *testing.T, inputs string) form {
	t.Helper()
	document, err := importer.Read(codegentest.Catalog(t), []byte("module \"orders\" {\n  source = \"./modules/example-service\"\n  name = \"orders\"\n"+inputs+"\n}\n"))
	if err != nil {
		t.Fatal(err)
	}
	return form{editor.New(document.Project, serviceSchemas(t), "hcl"), t}
}

// wantRows takes the headings and the paths of the outermost rows, and then the offers with a plus.
func (f form) wantRows(want string) {
	f.t.Helper()
	var rows []string
	for _, row := range f.View().Body.Children {
		if row.Heading != "" {
			rows = append(rows, "["+row.Heading+"]")
		}
		rows = append(rows, strings.TrimPrefix(row.Path, f.path("")+"."))
	}
	for _, offer := range f.View().Body.Offers {
		rows = append(rows, "+"+offer.Name)
	}
	if got := strings.Join(rows, " "); got != want {
		f.t.Errorf("rows are %s\n    want %s", got, want)
	}
}

func (f form) pickPreset(name string) {
	f.Update(editor.Event{Action: editor.Choose, Path: f.View().Presets.Path, Value: name})
}

func (f form) wantPreset(want string) {
	f.t.Helper()
	for _, option := range f.View().Presets.Options {
		if option.Selected != (option.Value == want) {
			f.t.Errorf("want the preset %q, got %v", want, f.View().Presets.Options)
		}
	}
}

func (f form) wantNames(want ...string) {
	f.t.Helper()
	var names []string
	for _, resource := range f.Project().Resources {
		names = append(names, resource.Name)
	}
	if !slices.Equal(names, want) {
		f.t.Errorf("names are %v, want %v", names, want)
	}
}

const serviceRows = "[Service] name stage image [Location] project_id region subnetwork [Capacity] "

func TestAFormListsItsFieldsAndNeverOffersHiddenOnes(t *testing.T) {
	f := newService(t)
	f.wantRows(serviceRows + "scaling.max_instances +environment +ingress")
	if options := f.field("stage").Options; options[0].Label != "Default: Development" || options[3].Label != "Production" {
		t.Errorf("the choices are %v", options)
	}
	f.Update(editor.Event{Action: editor.ChooseMode, Value: string(editor.ShowAll)})
	f.wantRows(serviceRows + "scaling.max_instances [Other] environment ingress")
	f.Update(editor.Event{Action: editor.Filter, Value: "labels"})
	f.wantRows("")
}

func TestWithoutAFormFieldsFollowTheVariables(t *testing.T) {
	f := newCallOf(t, "variable \"z\" { default = 1 }\nvariable \"y\" { type = object({ b = optional(string), a = string }) }\nvariable \"x\" {}", "")
	f.wantRows("y x +z")
	f.Update(editor.Event{Action: editor.ChooseMode, Value: string(editor.ShowAll)})
	if f.wantRows("z y x"); f.field("y").Children[0].Label != "B" {
		t.Error("an object's attributes are not in their order")
	}
}

func TestAConditionalValueIsSetAsideAndComesBack(t *testing.T) {
	f := newService(t)
	f.do(editor.Choose, "stage", "=prod")
	f.wantRows(serviceRows + "scaling.min_instances scaling.max_instances deletion_protection +environment +ingress")
	if f.do(editor.TypeText, "scaling.min_instances", "1"); f.field("scaling.min_instances").Messages[0].Text != "Production needs at least two instances." {
		t.Errorf("the rule says %v", f.field("scaling.min_instances").Messages)
	}
	f.do(editor.Choose, "stage", "=dev")
	f.wantInputs(fixedEgress + `,"stage":"dev"}`)
	f.wantRows(serviceRows + "scaling.max_instances +environment +ingress")
	f.do(editor.Choose, "stage", "=prod")
	f.wantInputs(fixedEgress + `,"stage":"prod","scaling":{"min_instances":1}}`)
	f.do(editor.TypeText, "scaling.min_instances", "")
	f.wantInputs(fixedEgress + `,"stage":"prod"}`)
}

func TestConditionsFollowTypingAndEachOther(t *testing.T) {
	f := newCallOf(t, "variable \"a\" { type = string }\nvariable \"b\" {\ntype = bool\ndefault = false\n}\nvariable \"c\" {\ntype = string\ndefault = \"\"\n}",
		"formworkForm: 1\nsections: [{fields: [a, {input: b, when: 'length(var.a) > 1'}, {input: c, when: var.b}]}]")
	f.wantRows("a")
	f.do(editor.TypeText, "a", "x")
	f.do(editor.TypeText, "a", "xy")
	f.do(editor.Choose, "b", "=true")
	f.do(editor.TypeText, "c", "kept")
	f.do(editor.TypeText, "a", "x")
	f.wantInputs(`{"a":"x"}`)
	f.wantRows("a")
	f.do(editor.TypeText, "a", "xz")
	f.wantInputs(`{"a":"xz","b":true,"c":"kept"}`)
	f.wantRows("a b c")
}

func TestAPresetIsOneStepAndTakesBackOnlyTheEarlierOnesValues(t *testing.T) {
	f := newService(t)
	f.wantPreset("")
	f.pickPreset("production")
	f.wantPreset("production")
	production := fixedEgress + `,"stage":"prod","scaling":{"min_instances":2,"max_instances":10},"deletion_protection":true}`
	f.wantInputs(production)
	f.pickPreset("small")
	f.wantPreset("small")
	f.wantInputs(fixedEgress + `,"stage":"dev","scaling":{"max_instances":2}}`)
	f.Update(editor.Event{Action: editor.Undo})
	f.wantInputs(production)

	f.do(editor.TypeText, "scaling.min_instances", "3")
	f.wantPreset("")
	f.pickPreset("small")
	f.do(editor.Choose, "stage", "=prod")
	f.wantInputs(fixedEgress + `,"scaling":{"max_instances":2,"min_instances":3},"stage":"prod"}`)
}

func TestTheNameFollowsUntilOneIsTyped(t *testing.T) {
	f := newService(t)
	f.do(editor.TypeText, "name", "9 lives")
	f.wantNames("_9_lives")
	f.do(editor.TypeText, "name", "orders")
	f.Update(editor.Event{Action: editor.Add, Path: model.ResourcesKey, Value: service})
	f.wantInputs(fixedEgress + "}")
	f.do(editor.TypeText, "name", "orders")
	f.wantNames("orders", "orders_2")
	f.Update(editor.Event{Action: editor.TypeText, Path: "resources[1].name", Value: "mine"})
	f.do(editor.TypeText, "name", "billing")
	f.wantNames("orders", "mine")
}

func TestANewCallWaitsForItsForm(t *testing.T) {
	f := form{editor.New(&model.Project{}, model.Schemas{}, "hcl"), t}
	f.Update(editor.Event{Action: editor.Add, Path: model.ResourcesKey, Value: service})
	if !f.AddSchemas([]string{service}, serviceSchemas(t)) {
		t.Error("the code is not asked for again")
	}
	f.wantInputs(fixedEgress + "}")
}

func TestPastedCodeKeepsItsNameAndValues(t *testing.T) {
	f := pastedService(t, "stage = \"prod\"\ndeletion_protection = true\nlabels = { a = \"b\" }\negress = \"ALL_TRAFFIC\"")
	f.do(editor.TypeText, "name", "billing")
	f.do(editor.Choose, "stage", "=dev")
	f.wantNames("orders")
	f.wantRows(serviceRows + "scaling.max_instances deletion_protection [Other] egress labels +environment +ingress")
	f.do(editor.TypeText, "egress", "x")
	f.do(editor.Choose, "egress", "")
	f.wantInputs(`{"name":"billing","stage":"dev","deletion_protection":true,"labels":{"a":"b"},"egress":"ALL_TRAFFIC"}`)
	f.do(editor.ApplyFix, "egress", f.field("egress").Messages[0].Value)
	f.wantInputs(`{"name":"billing","stage":"dev","deletion_protection":true,"labels":{"a":"b"},"egress":"PRIVATE_RANGES_ONLY"}`)
}

func TestAnObjectThatIsOneExpressionShowsWhole(t *testing.T) {
	pastedService(t, "scaling = merge({}, {})").wantRows(serviceRows + "scaling +environment +ingress")
}

func TestAnInputThatTheTeamRequiresIsMarkedAndNotShoutedAt(t *testing.T) {
	f := newCallOf(t, "variable \"name\" {\ntype = string\ndefault = \"\"\n}", "formworkForm: 1\nfile: a/${var.name}/b.tf\nrules: [{at: name, required: true, length: {min: 2}}]")
	if tally := f.View().Problems.Tally; tally != (editor.Tally{Missing: 1}) || !f.field("name").Required {
		t.Errorf("a new form has %v", f.View().Problems.List)
	}
	if f.do(editor.TypeText, "name", "../.."); !strings.Contains(f.View().Problems.List[0].Text, "not a path inside the repository") {
		t.Errorf("the problems are %v", f.View().Problems.List)
	}
}

func TestTakingBackAPresetRestoresWhatItReplaced(t *testing.T) {
	f := newCallOf(t, "variable \"a\" { type = number }\nvariable \"b\" { type = number }", "formworkForm: 1\nsections: [{title: S, fields: [a, b]}]\npresets: {one: {a: 2}, two: {b: 2}}")
	f.do(editor.TypeText, "a", "9")
	f.pickPreset("one")
	f.wantInputs(`{"a":2}`)
	f.pickPreset("two")
	f.wantInputs(`{"a":9,"b":2}`)
}

func TestAPrefilledObjectLeavesItsOtherAttributes(t *testing.T) {
	f := newCallOf(t, "variable \"o\" { type = object({a = number, b = number, c = number}) }", "formworkForm: 1\nfixed: {o.a: 1}")
	f.Update(editor.Event{Action: editor.Prefill, Value: `{"o": {"b": 2}}`})
	if got := f.Update(editor.Event{Action: editor.Prefill, Value: `{"o": {"a": 5, "c": 3}}`}); !strings.Contains(got.Refusal, "fixed the value of o.a") {
		t.Errorf("%+v", got)
	}
	f.wantInputs(`{"o":{"a":1,"b":2,"c":3}}`)
}
