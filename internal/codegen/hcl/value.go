package hcl

import (
	"strconv"

	"github.com/zclconf/go-cty/cty"
	"golang.org/x/text/unicode/norm"

	"formwork/internal/codegen/program"
	"formwork/internal/model"
)

// valueContext is the resource that a value is written in, with what Terraform allows there.
type valueContext struct {
	// resource is nil outside resources.
	resource *program.Resource
	mapping  *model.TerraformMapping
	// constant is true where Terraform allows no function calls.
	constant bool
}

// sameNames is the mapping of values that keep the schema's names.
var sameNames = &model.TerraformMapping{}

func (t *translator) value(in valueContext, e program.Expr) syntax {
	switch e := e.(type) {
	case *program.Null:
		return code("null")
	case *program.Bool:
		return code(strconv.FormatBool(e.Value))
	case *program.Number:
		t.checkDigits(in, e)
		return code(e.Text)
	case *program.String:
		t.checkNormalForm(e.Path, e.Text)
		return text{parts: []textPart{{literal: e.Text}}, constant: in.constant}
	case *program.Enum:
		if e.Member.Value.Kind == model.String {
			return literal(e.Member.Value.Text)
		}
		return code(e.Member.Value.Text)
	case *program.List:
		items := tuple{}
		for _, item := range e.Items {
			items = append(items, &member{path: item.Info().Path, value: t.value(in, item)})
		}
		return items
	case *program.Map:
		return t.entries(in, e)
	case *program.Object:
		if e.Repeat != nil {
			t.report(model.LeftOutf(e.Path, "This code has it only once, because blocks cannot stand beside an expression. Make each of the list's items a form, or the whole list one expression."))
		}
		fields := &object{}
		t.fields(in, e, fields, false)
		return fields
	case *program.Reference:
		return t.reference(e)
	case *program.Template:
		// Terraform does not turn a lone interpolation into text.
		parts := t.textParts(e)
		if len(parts) == 1 && parts[0].expression != "" {
			return "tostring(" + parts[0].expression + ")"
		}
		return text{parts: parts}
	case *program.Call:
		return t.function(in, e)
	case *program.JSON:
		return invocation{start: "jsonencode(", last: t.value(plain, e.Document)}
	case *program.FileText:
		return t.ofFile("file", e.File, e.InWorkingFolder)
	case *program.Secret:
		return t.sensitive(e)
	case *program.Join:
		return t.join(e)
	case *program.Local:
		return t.local(in, e)
	case *program.Source:
		return sourceSyntax(t.relabelled(&model.Value{Text: e.Text, Mentions: e.Mentions}))
	case *program.Computed, *program.Repeated, *program.When, *program.Awaited: // only a programming language has these
	}
	panic(program.Unexpected(e))
}

func (t *translator) entries(in valueContext, m *program.Map) *object {
	entries := &object{}
	seen := map[string]bool{}
	for _, entry := range m.Entries {
		path, normal := entry.Value.Info().Path, norm.NFC.String(entry.Key)
		t.checkNormalForm(path, entry.Key)
		if seen[normal] {
			t.report(model.Errorf(path, "Terraform takes this key and an earlier one for the same, as they differ only in Unicode form. Rename one."))
		}
		seen[normal] = true
		entries.add(&member{path: path, name: key(entry.Key), value: t.value(in, entry.Value)})
	}
	return entries
}

// textParts returns the parts of a template, or else the value as the only part.
func (t *translator) textParts(e program.Expr) []textPart {
	switch e := e.(type) {
	case *program.String:
		t.checkNormalForm(e.Path, e.Text)
		return []textPart{{literal: e.Text}}
	case *program.Template:
		var parts []textPart
		for i, part := range e.Parts {
			if s, ok := part.(*program.String); ok && i > 0 && !norm.NFC.PropertiesString(s.Text).BoundaryBefore() {
				t.report(model.Warningf(e.Path, "Terraform puts all text in Unicode form NFC, which can merge the character after a reference with the reference's last one."))
			}
			parts = append(parts, t.textParts(part)...)
		}
		return parts
	case *program.Reference:
		if e.Variable != nil && e.Variable.BuiltIn == model.ProjectName {
			return []textPart{{literal: t.program.Name}}
		}
	case *program.Null, *program.Bool, *program.Number, *program.Enum, *program.List, *program.Map, *program.Object,
		*program.Call, *program.JSON, *program.FileText, *program.Secret, *program.Join, *program.Local,
		*program.Source, *program.Computed, *program.Repeated, *program.When, *program.Awaited:
	}
	return []textPart{{expression: code(t.operand(e))}}
}

// checkNormalForm warns of text that Terraform changes however it is escaped.
func (t *translator) checkNormalForm(path model.Path, s string) {
	if norm.NFC.IsNormalString(s) {
		return
	}
	typed, normal := []rune(s), []rune(norm.NFC.String(s))
	i := 0
	for i < min(len(typed), len(normal))-1 && typed[i] == normal[i] {
		i++
	}
	t.report(model.Warningf(path, "Terraform puts all text in Unicode form NFC, which changes this text from its character %d (%U becomes %U).", i+1, typed[i], normal[i]))
}

// surelyKeptDigits is well within what Terraform's 512 bits hold, and spares most numbers a slow check.
const surelyKeptDigits = 100

func (t *translator) checkDigits(in valueContext, number *program.Number) {
	isTyped := func(digits string) bool { return model.NewNumber(digits).SameScalar(model.NewNumber(number.Text)) }
	if in.resource != nil && !isCall(in.resource) {
		if double, _ := strconv.ParseFloat(number.Text, 64); !isTyped(strconv.FormatFloat(double, 'g', -1, 64)) {
			t.report(model.Warningf(number.Path, "Many Terraform providers read numbers as doubles, which cannot hold this one exactly."))
		}
		return
	}
	if len(number.Text) <= surelyKeptDigits {
		return
	}
	if parsed, err := cty.ParseNumberVal(number.Text); err != nil || !isTyped(parsed.AsBigFloat().Text('g', -1)) {
		t.report(model.Warningf(number.Path, "Terraform keeps about 150 digits of a number, so it rounds this one."))
	}
}
