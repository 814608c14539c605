package scaffold

import (
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"formwork/internal/codegen/program"
	"formwork/internal/codegen/source"
	"formwork/internal/codegen/term"
	"formwork/internal/hclfile"
	"formwork/internal/model"
	"formwork/internal/secrets"
)

// FittingStacks returns those that the program can read, with each value as its variable's type holds it.
// The first one always stays. Another that has its name takes its place.
func FittingStacks(p *program.Program, stacks []program.Stack) (fitting []program.Stack, diagnostics []model.Diagnostic) {
	for i, stack := range stacks {
		values, isWhole := map[string]program.Given{}, true
		for _, variable := range p.Variables {
			given, fits := givenTo(variable, stack)
			switch path := variable.Path.Key(model.ValueKey); {
			case variable.IsPresence:
			case fits && given.Value != nil:
				values[variable.Name] = given
			case fits:
			case i > 0:
				isWhole = false
				diagnostics = append(diagnostics, model.Warningf(variable.Path, "%s gives no stack, because this code cannot read its value for %s. Choose that file, and generate the code for it.", stack.From, variable.Name))
			default:
				diagnostics = append(diagnostics, model.Errorf(path, "This value is left out, because this code cannot read it. Enter a plain one of the variable's type."))
			}
		}
		if stack.Values = values; i > 0 && isWhole && strings.EqualFold(stack.Name, fitting[0].Name) {
			fitting[0] = stack
		} else if isWhole {
			fitting = append(fitting, stack)
		}
	}
	return fitting, diagnostics
}

// givenTo returns no value where the stack leaves the variable unset.
func givenTo(variable *program.Variable, stack program.Stack) (given program.Given, fits bool) {
	t, given := configType(variable), stack.Values[variable.Name]
	switch {
	case given.Value == nil && variable.Binding != nil && variable.Fallback == nil && !variable.Secret:
		// The values in force have null here, so the program itself has no default.
		if given.Value = stack.Defaults[variable.Name]; given.Value == nil {
			return given, true
		}
	case given.Value == nil:
		return given, true
	case given.Value.Is(model.Null) && t.Kind != term.DynamicKind:
		return program.Given{}, variable.Fallback == nil && t.Nullable || variable.Binding == nil && variable.Default == nil
	}
	given.Value = fitted(given.Value, t)
	return given, given.Value != nil
}

// configType is what the program reads a variable as.
func configType(variable *program.Variable) *term.Type {
	if variable.Binding != nil {
		return variable.Binding.Type
	}
	return termType(variable.Type)
}

func termType(t *model.Type) *term.Type {
	kinds := map[model.TypeKind]term.Kind{
		model.StringType: term.TextKind, model.IntegerType: term.IntegerKind, model.NumberType: term.NumberKind, model.BooleanType: term.BooleanKind,
		model.ListType: term.ListKind, model.MapType: term.MapKind,
	}
	if t.Element != nil {
		return &term.Type{Kind: kinds[t.Kind], Element: termType(t.Element)}
	}
	return &term.Type{Kind: kinds[t.Kind]}
}

// fitted makes Terraform's conversions in a literal. It returns nil where that does not give the type.
func fitted(v *model.Value, t *term.Type) *model.Value {
	var fits bool
	switch kind := t.Kind; {
	case v.Is(model.Null):
		fits = t.MayBeNull()
	case v.Is(model.List, model.Map):
		return fittedCollection(v, t)
	case kind == term.TextKind:
		v, fits = hclfile.Convert(model.StringType, v), v.IsScalar()
	case kind == term.BooleanKind || kind == term.DynamicKind && v.Is(model.Bool):
		v = hclfile.Convert(model.BooleanType, v)
		fits = v.Is(model.Bool)
	case kind == term.DynamicKind && v.Is(model.String):
		fits = true
	case kind == term.NumberKind || kind == term.IntegerKind || kind == term.DynamicKind:
		v = hclfile.Convert(model.NumberType, v)
		if fits = v.Number() != nil && (kind != term.IntegerKind || v.IsInteger()); fits {
			// An integer's reader takes neither 1e3 nor 1.0.
			v = model.NewNumber(hclfile.Convert(model.StringType, v).Text)
		}
	}
	if !fits {
		return nil
	}
	return v
}

func fittedCollection(v *model.Value, t *term.Type) *model.Value {
	if t.Kind != term.DynamicKind && (v.Is(model.List) && t.Kind != term.ListKind || v.Is(model.Map) && t.Kind != term.MapKind && t.Kind != term.RecordKind) {
		return nil
	}
	result, fits := &model.Value{Kind: v.Kind}, true
	part := func(inner *model.Value, of *term.Type) *model.Value {
		if of == nil {
			of = term.Dynamic
		}
		inner = fitted(inner, of)
		fits = fits && inner != nil
		return inner
	}
	for _, item := range slices.DeleteFunc(slices.Clone(v.Items), func(item *model.Value) bool { return !item.IsSet() }) {
		result.Items = append(result.Items, part(item, t.Element))
	}
	for i, entry := range v.Entries {
		if t.Kind != term.RecordKind && entry.Value.IsSet() && v.Position(model.Step{Key: entry.Key}) == i {
			result.Entries = append(result.Entries, model.Entry{Key: entry.Key, Value: part(entry.Value, t.Element)})
		}
	}
	for i := 0; t.Kind == term.RecordKind && i < len(t.Record.Fields); i++ {
		if field := t.Record.Fields[i]; !field.Optional || !v.Field(field.Name).Is(model.Unset, model.Null) {
			result.Entries = append(result.Entries, model.Entry{Key: field.Name, Value: part(v.Field(field.Name), field.Type)})
		}
	}
	if !fits {
		return nil
	}
	return result
}

// PulumiStacks returns the settings of each stack that gives any variable a value. Secrets are
// left out, since only Pulumi can encrypt them.
func PulumiStacks(p *program.Program, target string) (result source.Result) {
	for _, setting := range p.Settings {
		if setting.YAML == "" {
			result.Diagnostics = append(result.Diagnostics, model.Warningf(setting.Path, "%s Set it with `%s`.", secrets.NotWritten, secretSettingCommand(setting)))
		}
	}
	for i, stack := range p.Stacks {
		w, isEmpty, option := source.NewWriter("  "), true, stackOption(p, stack)
		w.Block("config:", "", func() {
			for _, variable := range p.Variables {
				switch given, path := stack.Values[variable.Name], variable.Path.Key(model.ValueKey); {
				case given.Value == nil, variable.IsPresence:
				case given.IsSecret:
					result.Diagnostics = append(result.Diagnostics, model.Warningf(path, "%s Set it with `%s`.", secrets.NotWritten, configCommand(variable, option, true)))
				default:
					isEmpty = false
					w.Span(path, func() { writeSetting(w, p.Name+":"+variable.Name, stored(given.Value, variable, target)) })
				}
			}
		})
		if !isEmpty {
			file := w.File("Pulumi." + stack.Name + ".yaml")
			file.HoldsValues = i == 0
			result.Files = append(result.Files, file)
		}
	}
	return result
}

// stored returns a value as `pulumi config set` stores it: a primitive as text, and a collection as it is.
// A program gets a collection as the text of its JSON, so that text serves where Pulumi would read the structure otherwise.
func stored(v *model.Value, variable *program.Variable, target string) *model.Value {
	if variable.InObject {
		v = model.NewMap(model.Entry{Key: model.ValueKey, Value: v})
	}
	isDynamic, isMisread := configType(variable).Kind == term.DynamicKind, false
	v.Walk(func(inner *model.Value) {
		isMisread = isMisread || inner.Is(model.Null) || len(inner.Entries) == 1 && inner.Entries[0].Key == "secure" ||
			slices.ContainsFunc(inner.Entries, func(entry model.Entry) bool { return entry.Key == "<<" || len(entry.Key) > maxKey })
	})
	switch {
	case isMisread, v.IsScalar() && isDynamic, target == model.YAMLSource && IsGuessedAt(variable) && ReadsAsAnotherType(v.Text):
		return model.NewString(inJSON(v))
	case v.IsScalar():
		return model.NewString(v.Text)
	}
	return v
}

// IsGuessedAt reports whether a variable is text that Pulumi YAML's runtime may take for something else.
// It guesses the type of each value of a stack, whatever the program declares, and takes one in JSON's quotes for text.
func IsGuessedAt(variable *program.Variable) bool {
	return variable.BuiltIn == "" && !variable.InObject && configType(variable).Kind == term.TextKind
}

// ReadsAsAnotherType reports whether Pulumi YAML's runtime would not keep this setting as the text that it is.
func ReadsAsAnotherType(text string) bool {
	_, notBool := strconv.ParseBool(text)
	_, notNumber := strconv.ParseFloat(text, 64)
	return notBool == nil || notNumber == nil || json.Valid([]byte(text))
}

// maxKey keeps a key, with its escapes, within the 1024 characters that YAML allows before a colon.
const maxKey = 200

func inJSON(v *model.Value) string {
	var parts []string
	for _, item := range v.Items {
		parts = append(parts, inJSON(item))
	}
	for _, entry := range v.Entries {
		parts = append(parts, inJSON(model.NewString(entry.Key))+":"+inJSON(entry.Value))
	}
	switch {
	case v.Is(model.List):
		return "[" + strings.Join(parts, ",") + "]"
	case v.Is(model.Map):
		return "{" + strings.Join(parts, ",") + "}"
	case v.Is(model.Null):
		return "null"
	case v.Is(model.String):
		text, _ := json.Marshal(v.Text) // text cannot fail
		return string(text)
	}
	return v.Text
}

func writeSetting(w *source.Writer, key string, v *model.Value) {
	w.Write(settingKey(key), ":")
	if text, fits := onOneLine(v); fits {
		w.Line(" ", text)
		return
	}
	w.Block("", "", func() { writeLines(w, v) })
}

func writeLines(w *source.Writer, v *model.Value) {
	for _, entry := range v.Entries {
		writeSetting(w, entry.Key, entry.Value)
	}
	for _, item := range v.Items {
		if text, fits := onOneLine(item); fits {
			w.Line("- ", text)
		} else {
			w.Write("- ")
			w.Indented(func() { writeLines(w, item) })
		}
	}
}

// onOneLine spells a primitive, a list of those, or an empty map.
func onOneLine(v *model.Value) (text string, fits bool) {
	switch {
	case v.Is(model.String):
		return strconv.Quote(v.Text), true
	case v.Is(model.Map):
		return "{}", v.Len() == 0
	case !v.Is(model.List):
		return v.Text, true
	}
	items := make([]string, len(v.Items))
	for i, item := range v.Items {
		if items[i], _ = onOneLine(item); !item.IsScalar() {
			return "", false
		}
	}
	return "[" + strings.Join(items, ", ") + "]", true
}

// yamlWord matches the words that some YAML reader takes for a truth value or for null.
var yamlWord = regexp.MustCompile(`(?i)^(y|n|yes|no|on|off|true|false|null)$`)

func settingKey(key string) string {
	isOdd := func(r rune) bool {
		return r > 'z' || !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-.:", r)
	}
	if key == "" || strings.ContainsFunc(key, isOdd) || !unicode.IsLetter(rune(key[0])) || strings.HasSuffix(key, ":") || yamlWord.MatchString(key) {
		return strconv.Quote(key)
	}
	return key
}
