package editor_test

import (
	"strings"
	"testing"

	"formwork/internal/editor"
	"formwork/internal/model"
)

func plainService(t *testing.T, limits editor.Limits) form {
	t.Helper()
	f := open(t, "  service: {type: 'module:example-service'}")
	limits.Plain = true
	f.Limit(limits)
	return f
}

func TestPrefilledValuesTakeTheirInputsTypes(t *testing.T) {
	for _, c := range []struct{ given, want, mistake string }{
		{`{"name": "007", "Project-ID": 12}`, `{"name":"007","project_id":"12"}`, ""},
		{`{"stage": "prod", "deletion-protection": "true"}`, `{"stage":"prod","deletion_protection":true}`, ""},
		{`{"scaling.max_instances": "12345678901234567890"}`, `{"scaling":{"max_instances":12345678901234567890}}`, ""},
		{`{"scaling": "{\"max_instances\": \"4\"}", "environment": {"A": 1.50}}`, `{"scaling":{"max_instances":4},"environment":{"A":"1.50"}}`, ""},
		{`{"name": "${var.x}", "nme": "a"}`, `{"name":"${var.x}"}`, `no input "nme"`},
		{`{"name": "a", "name.first": "a"}`, `{"name":"a"}`, `no input "name.first"`},
		{`{"name": "a", "scaling.max_instances": "many"}`, `{"name":"a"}`, "scaling.max_instances does not fit"},
		{`{"name": "a", "egress": "ALL_TRAFFIC"}`, `{"name":"a"}`, "fixed the value of egress"},
	} {
		f := plainService(t, editor.Limits{ReadOnly: true})
		if got := f.Update(editor.Event{Action: editor.Prefill, Value: c.given}).Refusal; !strings.Contains(got, c.mistake) || c.mistake == "" && got != "" {
			t.Errorf("%s: %q", c.given, got)
		}
		f.wantInputs(c.want)
	}
	for _, wrong := range []editor.Event{
		{Action: editor.Prefill, Value: "{name: 1}"}, {Action: editor.Prefill, Value: "[]"}, {Action: editor.Prefill, Value: "{} {}"}, {Action: editor.PickPreset, Value: "huge"},
	} {
		if got := plainService(t, editor.Limits{}).Update(wrong); got.Refusal == "" || got.Changed {
			t.Errorf("%+v: %+v", wrong, got)
		}
	}
}

func TestListedFieldsStandInTheListsOrder(t *testing.T) {
	var fields []model.Path
	for _, name := range []string{"region", "scaling.max_instances", "name", "project_id"} {
		path, _ := model.ParsePath(name)
		fields = append(fields, path)
	}
	var labels []string
	for _, field := range plainService(t, editor.Limits{Fields: fields}).View().Body.Children {
		labels = append(labels, field.Label)
	}
	if got := strings.Join(labels, ", "); got != "Region, Maximum instances, Service name, Project ID" {
		t.Error(got)
	}
}
