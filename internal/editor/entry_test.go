package editor_test

import (
	"slices"
	"testing"

	"formwork/internal/editor"
)

func TestNumbersAreTakenAsTerraformTakesThem(t *testing.T) {
	f := open(t, app)
	f.reveal("template.containers")
	f.do(editor.Append, "template.containers", "")
	const cpu = "template.containers[0].resources.cpu"
	for typed, want := range map[string]string{
		".5": "0.5", "-.5": "-0.5", "5.": "5", "+5": "5", "007": "7", "00.50": "0.50", "000": "0", "0.": "0", "5.e3": "5e3", "+.5e+2": "0.5e+2", "100": "100", "1.0": "1.0",
		".": `{"$number":"."}`, "-": `{"$number":"-"}`, "e5": `{"$number":"e5"}`, "+-1": `{"$number":"+-1"}`, "0x10": `{"$number":"0x10"}`,
	} {
		f.enter(cpu, typed)
		f.wantInputs(`{"template":{"containers":[{"resources":{"cpu":` + want + `}}]}}`)
		if field := f.field(cpu); field.Text != typed || field.Invalid() != (want[0] == '{') {
			t.Errorf("%s shows as %q with %v", typed, field.Text, field.Messages)
		}
	}
}

func (f form) leave(field *editor.Field) {
	f.Update(editor.Event{Action: editor.Leave, Path: field.Path, Value: field.ID})
}

func TestARequiredFieldSaysSoOnceItIsLeftEmpty(t *testing.T) {
	for name, resource := range map[string]string{
		"a field":             app,
		"in a missing object": "  it: {type: 'aws:codebuild:Project', properties: {}}\n",
		"a choice of one":     "  it: {type: 'harness:InfrastructureDefinition', properties: {}}\n",
	} {
		f := open(t, resource)
		awaited := slices.DeleteFunc(allFields(f.View().Body), func(field *editor.Field) bool { return !field.IsAwaited() })
		if len(awaited) == 0 {
			t.Fatalf("%s: nothing is required", name)
		}
		for _, field := range awaited {
			isInvalid := func() bool {
				return slices.ContainsFunc(allFields(f.View().Body), func(now *editor.Field) bool { return now.ID == field.ID && now.Invalid() })
			}
			before := isInvalid()
			if f.leave(field); before || !isInvalid() {
				t.Errorf("%s: %s is in error: %v before, %v after", name, field.ID, before, isInvalid())
			}
		}
		if f.View().Bar.CanUndo {
			t.Errorf("%s: leaving a field can be undone", name)
		}
	}
}

func TestLeavingAFieldKeepsAMenuOpen(t *testing.T) {
	f := open(t, app)
	f.reveal("location")
	f.do(editor.OpenMenu, "location", "")
	f.leave(f.field("resourceGroupName"))
	f.leave(f.field("location"))
	if location := f.field("location"); location.Menu == nil || location.Invalid() {
		t.Errorf("an optional field has the menu %v and the messages %v", location.Menu, location.Messages)
	}
}

func TestMoreOffersPassTheFocusToTheFirstNewOne(t *testing.T) {
	f := open(t, "  it: {type: 'aws:ec2:Instance', properties: {}}\n")
	shown := len(f.View().Body.Offers)
	focus := f.Update(editor.Event{Action: editor.ShowOffers, Path: f.path("")}).Focus
	if body := f.View().Body; focus != editor.OfferID(body.ID, body.Offers[shown].Name) {
		t.Errorf("the focus is on %s", focus)
	}
}
