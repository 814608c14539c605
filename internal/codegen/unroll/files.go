package unroll

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"formwork/internal/expr"
	"formwork/internal/hclfile"
	"formwork/internal/model"
	"formwork/internal/secrets"
)

var fileFunctions = map[string]string{"file": model.ReadFile, "filebase64": model.FileBase64, "filebase64sha256": model.FileBase64SHA256}

// ofFile calls a function whose first argument is a path.
func (f *frame) ofFile(name string, arguments []cty.Value) (cty.Value, error) {
	l, err := f.worked("function "+name, calling(name), arguments...)
	written, _ := f.settled(arguments[0])
	if written.IsKnown() && written.Type() == cty.String && !written.IsNull() {
		l.restsOn = union(l.restsOn, []string{filePrefix + path.Clean(written.AsString())})
		if err == nil && (name == "file" || name == "filebase64") && f.mayHoldSecret(written.AsString()) {
			l.known, l.gap = cty.UnknownVal(cty.String), expr.Gap(written.AsString()+" may hold a secret")
		}
	}
	if l.mayFail = true; err == nil && fileFunctions[name] != "" {
		if spelling, refusal := f.spell(arguments[0], anywhere); refusal == nil {
			l.spelling, l.lacking = model.NewCall(fileFunctions[name], withoutDot(spelling)), ""
			return l.value(), nil
		}
	}
	if err == nil && !l.known.IsWhollyKnown() {
		return l.value(), nil
	}
	f.at.fix(l.restsOn...)
	return l.known, err
}

func (f *frame) mayHoldSecret(name string) bool {
	text, _, err := f.run(calling("file"), cty.StringVal(name))
	return secrets.IsSecretFile(name) || err == nil && text.IsKnown() && secrets.HoldsPrivateKey(text.AsString())
}

// withoutDot drops the `./` that path.module leaves before a path.
func withoutDot(name *model.Value) *model.Value {
	if name.Is(model.Template) && name.Items[0].Is(model.String) && len(name.Items[0].Text) > len("./") {
		return name.With(model.Path{}.Index(0), withoutDot(name.Items[0]))
	} else if name.Is(model.String) {
		return model.NewString(strings.TrimPrefix(name.Text, "./"))
	}
	return name
}

// templateFile writes the file's text out, and keeps live what is put into it.
func (f *frame) templateFile(name, variables cty.Value) (cty.Value, error) {
	const lacking = "function templatefile"
	text, err := f.ofFile("file", []cty.Value{name})
	if err != nil {
		return cty.NilVal, err
	}
	// A template is code, as the module's own files are, and no data that may be secret.
	if l := leafOf(text); l != nil && l.known.IsKnown() {
		l.restsOn = slices.Clone(l.restsOn)
		for i, name := range l.restsOn {
			l.restsOn[i] = strings.Replace(name, filePrefix, "the template ", 1)
		}
	}
	if text = f.opened(text, lacking); leafOf(text) != nil {
		return text, nil
	}
	if variables = f.opened(variables, lacking); leafOf(variables) != nil {
		return variables, nil
	} else if variables.IsNull() || !isMapping(variables) {
		return cty.NilVal, errors.New("a template takes a map of variables")
	}
	if f.chain >= maxChain || !f.evaluator.Spend(len(text.AsString())) {
		return refuse(expr.TooCostly), nil
	}
	template, err := hclfile.ParseTemplate([]byte(text.AsString()))
	if err != nil {
		return cty.NilVal, err
	}
	inner := &frame{module: f.module, at: f.at, inTemplate: true}
	for key, value := range variables.Elements() {
		inner = inner.with(binding{name: key.AsString(), value: value})
	}
	f.chain++
	defer func() { f.chain-- }()
	return inner.evaluate(template)
}
