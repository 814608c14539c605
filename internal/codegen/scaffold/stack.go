package scaffold

import (
	"strconv"
	"strings"
	"unicode"

	"formwork/internal/codegen/program"
	"formwork/internal/codegen/source"
	"formwork/internal/model"
)

// stackName is the stack that the README creates.
const stackName = "dev"

// PulumiStack returns the stack's settings, if the project gives any variable a value. Secrets are
// left out, since only Pulumi can encrypt them.
func PulumiStack(p *program.Program) (result source.Result) {
	w := source.NewWriter("  ")
	isEmpty := true
	for _, setting := range p.Settings {
		if setting.YAML == "" {
			result.Diagnostics = append(result.Diagnostics, model.Warningf(setting.Path, "A secret is not written to the stack's settings. Set it with `%s`.", secretSettingCommand(setting)))
		}
	}
	w.Block("config:", "", func() {
		for _, variable := range p.Variables {
			switch path := variable.Path.Key(model.ValueKey); {
			case variable.Value == nil:
			case variable.Secret:
				result.Diagnostics = append(result.Diagnostics, model.Warningf(path, "A secret is not written to the stack's settings. Set it with `%s`.", configCommand(variable)))
			default:
				isEmpty = false
				text := setting(variable.Value, variable.InObject)
				if variable.InObject {
					text = "{" + model.ValueKey + ": " + text + "}"
				}
				w.Span(path, func() { w.Line(settingKey(p.Name+":"+variable.Name), ": ", text) })
			}
		}
	})
	if !isEmpty {
		file := w.File("Pulumi." + stackName + ".yaml")
		file.HoldsValues = true
		result.Files = []source.File{file}
	}
	return result
}

func settingKey(key string) string {
	isOdd := func(r rune) bool {
		return r > 'z' || !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-.:", r)
	}
	if strings.ContainsFunc(key, isOdd) || !unicode.IsLetter(rune(key[0])) || strings.HasSuffix(key, ":") {
		return strconv.Quote(key)
	}
	return key
}

// setting spells a value as `pulumi config set` stores it: as text, unless it is an item of a list.
func setting(e program.Expr, isItem bool) string {
	bare := ""
	switch e := e.(type) {
	case *program.String:
		return strconv.Quote(e.Text)
	case *program.List:
		items := make([]string, len(e.Items))
		for i, item := range e.Items {
			items[i] = setting(item, true)
		}
		return "[" + strings.Join(items, ", ") + "]"
	case *program.Number:
		bare = e.Text
	case *program.Bool:
		bare = strconv.FormatBool(e.Value)
	case *program.Null, *program.Enum, *program.Map, *program.Object, *program.Template, *program.Call, *program.JSON,
		*program.FileText, *program.Secret, *program.Join, *program.Reference, *program.Local, *program.Source, *program.Computed, *program.Repeated, *program.When, *program.Awaited:
		panic("a variable's value is lowered to text, numbers, truth values and lists")
	}
	if isItem {
		return bare
	}
	return strconv.Quote(bare)
}
