package yaml

import (
	"slices"
	"strconv"
	"strings"

	"formwork/internal/codegen/program"
	"formwork/internal/codegen/scaffold"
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

// configuration writes the variables and the providers' settings, which only the CLI's section can hold.
func (w *printer) configuration(kept *keptEntries, p *program.Program) {
	variables, settings := p.Variables, scaffold.PlainSettings(p)
	if variablesSection(variables) != "config" {
		w.section(kept, "configuration", len(variables), func(i int) { w.variable(p.Variables[i]) })
		variables = nil
	}
	w.section(kept, "config", len(variables)+len(settings), func(i int) {
		if i < len(variables) {
			w.variable(variables[i])
		} else {
			scaffold.WriteSetting(w.Writer, settings[i-len(variables)])
		}
	})
	w.section(kept, "configuration", 0, nil)
}

func survivesCLI(v *program.Variable) bool {
	if v.InObject {
		return false
	}
	if text, ok := v.Default.(*program.String); ok && (escapeDollars(text.Text) != text.Text || scaffold.ReadsAsAnotherType(text.Text)) {
		return false
	}
	if number, ok := v.Default.(*program.Number); ok && printsWithExponent(number.Text) {
		return false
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

// printsWithExponent reports whether the runtime spells this double as in 5e+06 when it is put in text.
func printsWithExponent(number string) bool {
	double, _ := strconv.ParseFloat(number, 64)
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
		w.Comment("#", v.Comment)
		w.key(v.Name)
		w.Block("", "", func() {
			if v.InObject {
				w.optionalType(v.Type)
			} else {
				w.variableType(v.Type)
			}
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

// optionalType declares an object, since the runtime requires every other variable that has no
// default, and takes null only inside an object. It ignores `items`.
func (w *printer) optionalType(t *model.Type) {
	w.Line("type: object # so that it may stay unset")
	w.Block("items:", "", func() { w.Line("type: ", t.String()) })
	w.Block("default:", "", func() { w.Line(model.ValueKey, ": null") })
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
