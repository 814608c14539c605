package yaml

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"formwork/internal/codegen/program"
	"formwork/internal/model"
)

// variablesSection chooses where variables are declared. The Pulumi CLI reads `config` too, and hands
// its defaults to the runtime as untyped text. The older `configuration` is read by the runtime
// alone, so it serves for whatever would not survive the CLI.
func variablesSection(variables []*program.Variable) string {
	if slices.ContainsFunc(variables, func(v *program.Variable) bool { return !survivesCLI(v) }) {
		return "configuration"
	}
	return "config"
}

func survivesCLI(v *program.Variable) bool {
	switch value := v.Default.(type) {
	case *program.String:
		if escapeDollars(value.Text) != value.Text || readsAsAnotherType(value.Text) {
			return false
		}
	case *program.Number:
		if printsWithExponent(value) {
			return false
		}
	}
	if v.Name == "secret" || strings.ContainsAny(v.Name, ".[") { // a setting of the section, or a path
		return false
	}
	if v.Secret && v.Default != nil { // the CLI fills the default in unencrypted, then refuses it
		return false
	}
	// The CLI has no `number`, and calls a list `array`, which the runtime refuses.
	return v.Type.Kind != model.NumberType && v.Type.Kind != model.ListType
}

func readsAsAnotherType(text string) bool {
	_, notBool := strconv.ParseBool(text)
	_, notNumber := strconv.ParseFloat(text, 64)
	return notBool == nil || notNumber == nil || json.Valid([]byte(text))
}

// printsWithExponent reports whether the runtime spells this double as in 5e+06 when it is put in text.
func printsWithExponent(number *program.Number) bool {
	double, _ := strconv.ParseFloat(number.Text, 64)
	return strings.Contains(strconv.FormatFloat(double, 'g', -1, 64), "e")
}

func (w *printer) variable(v *program.Variable) {
	if v.Name == reservedName {
		w.errorf(v.Path.Key(model.NameKey), "Pulumi YAML keeps the name %q for itself. Rename this variable.", v.Name)
	}
	if list, ok := v.Default.(*program.List); ok && len(list.Items) == 0 {
		w.errorf(list.Path, "Pulumi YAML refuses an empty list as a default. Remove the default and set [] in the stack's configuration.")
	}
	w.Span(v.Path, func() {
		w.key(v.Name)
		w.Block("", "", func() {
			w.variableType(v.Type)
			if v.Default != nil {
				w.entry("default", v.Default)
			}
			if v.Secret {
				w.Line("secret: true")
			}
			if v.Description != "" {
				w.Write("description:")
				w.text(v.Description)
			}
		})
	})
}

func (w *printer) variableType(t *model.Type) {
	if t.Kind != model.ListType || t.Element.Kind != model.IntegerType {
		w.Line("type: ", t.String())
		return
	}
	// The runtime knows list<integer> but fails on every value of it. It ignores `items`.
	w.Line("type: list<number>")
	w.Block("items:", "", func() { w.Line("type: integer") })
}
