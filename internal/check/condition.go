package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"formwork/internal/english"
	"formwork/internal/expr"
	"formwork/internal/model"
)

// Refusal replaces a condition's own message when that cannot be worked out, or would show a secret.
const Refusal = "The module does not accept this value."

// verdict judges a condition. It returns the message if the condition fails, a gap if that is not known yet, and neither if it holds.
// place is the condition's file and line, or "".
func verdict(test result, place string, message func() result) (failure string, gap expr.Gap) {
	bare, _ := test.Value.Unmark()
	if test.Err == nil && !bare.IsKnown() && (bare.Type() == cty.DynamicPseudoType || bare.Type() == cty.Bool || bare.Type() == cty.String) {
		return "", cmp.Or(test.Gap, "Formwork cannot read part of it")
	}
	truth, err := convert.Convert(bare, cty.Bool)
	isVerdict := test.Err == nil && err == nil && !truth.IsNull()
	if isVerdict && truth.True() {
		return "", ""
	}
	failure, said := Refusal, message()
	if text, err := convert.Convert(said.Value, cty.String); err == nil && !said.Sensitive && !text.IsMarked() && text.IsKnown() && !text.IsNull() {
		failure = cmp.Or(strings.TrimSpace(text.AsString()), Refusal)
	}
	cause := "it gives neither true nor false"
	switch {
	case isVerdict:
		return failure, ""
	case test.Err != nil && test.Sensitive: // the detail may quote the value
		cause = test.Err.Summary
	case test.Err != nil:
		cause = strings.TrimSuffix(test.Err.Detail, ".")
	}
	if place != "" {
		place = " at " + place
	}
	return failure + " (The condition" + place + " ends in an error: " + cause + ".)", ""
}

// keptCondition judges a validation, a precondition, a postcondition or an assertion that is kept as source text.
func (p *pass) keptCondition(b *block, text keptText, f *frame) {
	test, message := b.argument(model.ConditionKey).value, b.argument(model.MessageKey).value
	if test == nil || message == nil {
		if p.mode == typesOnly {
			f.findAlways(model.Errorf(text.path, "A %s block needs both condition and error_message.", b.kind), "")
		}
		p.settings(b.body, text, f, false)
		return
	}
	p.inspectExpression(message, text, f)
	tested := p.setting(test, text, f)
	key := text.path.Index(test.Range.Start.Byte).String()
	f.record.facts[key] = append(f.record.facts[key], fact{result: tested, frame: f, isHidden: tested.Sensitive})
	if failure, _ := verdict(tested, "", func() result { return p.evaluate(message, f).usable() }); failure != "" && p.mode == withValues {
		failed := model.Errorf(text.path, "%s", failure)
		if failed.Within = rangeOf(test.Range); b.kind == "assert" {
			failed.Severity = model.Warning // a check block stops no deployment
		}
		f.find(failed, tested)
	}
}

// validations runs a variable's validations on its value in force. A failure is reported at that value, and not at the condition.
func (p *pass) validations(f *frame) {
	v := p.Scope.Project.VariableAt(f.item)
	at := model.ValuePath(f.item)
	if v.Value.IsSet() {
		at = f.item.Key(model.ValueKey)
	}
	say := func(d model.Diagnostic, circumstances string) {
		d.Input = v.Name
		f.record.findings = append(f.record.findings, finding{Diagnostic: d, isWhole: true, isCertain: !f.isUncertain, circumstances: circumstances})
	}
	var gaps []expr.Gap
	places := map[expr.Gap][]string{}
	for i := range v.Validations.Len() {
		path, validation := f.item.Key(model.ValidationsKey).Index(i), v.Validations.Items[i]
		if p.mode != withValues {
			p.inspectValue(validation.Field(model.ConditionKey), anywhere.with(&model.Type{Kind: model.BooleanType}), path.Key(model.ConditionKey), f)
			p.inspectValue(validation.Field(model.MessageKey), anywhere.with(&model.Type{Kind: model.StringType}), path.Key(model.MessageKey), f)
			continue
		}
		test, place := p.value(validation.Field(model.ConditionKey), f), p.placeOf(path.Key(model.ConditionKey))
		key := path.Key(model.ConditionKey).String()
		f.record.facts[key] = append(f.record.facts[key], fact{result: test.usable(), frame: f, isHidden: test.Sensitive})
		switch failure, gap := verdict(test, place, func() result { return p.value(validation.Field(model.MessageKey), f).usable() }); {
		case failure != "":
			say(model.Errorf(at, "%s", failure), p.whenceGiven(f))
		// A blank or a value of the wrong type has an error of its own.
		case gap != "" && gap != expr.NotEntered && gap != expr.WrongType && p.Module != nil:
			if places[gap] == nil {
				gaps = append(gaps, gap)
			}
			places[gap] = append(places[gap], place)
		}
	}
	for _, gap := range gaps {
		say(unchecked(at, places[gap], gap), "")
	}
}

// whenceGiven returns a sentence that says where the value of a module's variable came from.
// It is "" when the call holds that value as a literal.
func (p *pass) whenceGiven(f *frame) string {
	origins := slices.DeleteFunc(slices.Clone(f.record.origins), func(o origin) bool { return o.input != "" })
	if len(origins) == len(f.record.origins) {
		return ""
	}
	return circumstances("", "", origins)
}

// placeOf returns the file and line of a path inside a called module, and "" in the project itself.
func (p *pass) placeOf(path model.Path) string {
	if p.Module == nil {
		return ""
	}
	at := p.Module.Locate(path)
	return fmt.Sprintf("%s:%d", at.File, at.Line)
}

// maxPlaces is how many conditions a warning names.
const maxPlaces = 5

func unchecked(path model.Path, places []string, gap expr.Gap) model.Diagnostic {
	if len(places) > maxPlaces {
		places = append(places[:maxPlaces], "others")
	}
	if len(places) == 1 {
		return model.Warningf(path, "The module's condition at %s is unchecked, because %s.", places[0], gap)
	}
	return model.Warningf(path, "The module's conditions at %s are unchecked, each because %s.", english.Series(places, "and"), gap)
}

// revealing reports an output that holds a secret and is not marked as sensitive.
// If the secret comes through a plain reference there is no problem, since generated code then adds the mark.
func (p *pass) revealing(f *frame) {
	output := &p.Scope.Project.Outputs[f.item.ItemIndex()]
	isMarked := model.NewMap(output.Kept...).Field("sensitive") != nil || p.Scope.HoldsSecret(output.Value)
	if p.Module != nil || isMarked || !isSensitive(f.record.Value) {
		return
	}
	shown := model.Errorf(model.ValuePath(f.item), "This holds a secret, so Terraform wants the output marked as sensitive.")
	shown.Fix = &model.Fix{Label: "Mark it", At: f.item.Key(model.KeptKey).Key("sensitive"), Value: model.NewExpression("sensitive = true")}
	f.find(shown, result{doubt: f.record.doubt})
}
