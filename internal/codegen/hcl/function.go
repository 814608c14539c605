package hcl

import (
	"slices"
	"strings"

	"formwork/internal/codegen/program"
	"formwork/internal/mapping"
	"formwork/internal/model"
)

// plain is the place of a value that no schema describes.
var plain = valueContext{mapping: sameNames}

// function writes one of Pulumi YAML's as Terraform's that means the same.
func (t *translator) function(in valueContext, e *program.Call) syntax {
	function := model.FunctionNamed(e.Function)
	switch pair, _ := e.Argument.(*program.List); {
	case e.Function == model.Select:
		return t.selection(pair.Items[0], pair.Items[1])
	case function.Terraform == "":
		t.report(model.Errorf(e.Path, "Terraform has no assets or archives, so only the argument of %s is written. Read or pack the files by hand.", e.Function))
		return t.value(in, e.Argument)
	case len(function.Arguments) == 2:
		return invocation{start: function.Terraform + "(" + t.operand(pair.Items[0]) + ", ", last: t.value(plain, pair.Items[1])}
	case model.TakesFile(e.Function):
		return t.ofFile(function.Terraform, e.Argument, false)
	case e.Function == model.Unsecret && !isMarked(behindLocal(e.Argument)):
		// Before 1.7, Terraform refuses to unmark what has no mark.
		return invocation{start: "nonsensitive(", last: invocation{start: "sensitive(", last: t.value(plain, e.Argument)}}
	}
	return invocation{start: function.Terraform + "(", last: t.value(plain, e.Argument)}
}

func isMarked(e program.Expr) bool {
	reference, isReference := e.(*program.Reference)
	return program.MarksSecret(e) || isReference && reference.Variable != nil && reference.Variable.Secret
}

// operand spells a value that more may follow on its last line.
func (t *translator) operand(e program.Expr) string {
	value := t.value(plain, e)
	if endsInHeredoc(value) {
		value = invocation{start: "(", last: value}
	}
	return render(value)
}

// selection is `items[position]`. What Pulumi has as a list may be a set in Terraform, which has no positions.
func (t *translator) selection(position, items program.Expr) syntax {
	spelled := t.operand(items)
	if reference, isReference := behindLocal(items).(*program.Reference); isReference && reference.Resource != nil && reference.From.Kind == model.ListType {
		if field, _ := outputOf(reference); len(reference.Steps) > 1 || mapping.IsSet(field) {
			spelled = "tolist(" + spelled + ")"
		}
	}
	return code(spelled + "[" + t.operand(position) + "]")
}

// ofFile calls a function with a path, which starts at the module's folder.
func (t *translator) ofFile(function string, file program.Expr, inWorkingFolder bool) syntax {
	parts := t.textParts(file)
	switch start := parts[0]; {
	case start.expression != "" && len(parts) == 1:
		return invocation{start: function + "(", last: start.expression}
	// Only written text is known to be relative.
	case start.expression == "" && !inWorkingFolder && !strings.HasPrefix(start.literal, "/") && !strings.HasPrefix(start.literal, "~"):
		parts[0].literal = "/" + start.literal
		parts = slices.Insert(parts, 0, textPart{expression: "path.module"})
	}
	return invocation{start: function + "(", last: text{parts: parts}}
}

func (t *translator) join(e *program.Join) syntax {
	t.checkNormalForm(e.Path, e.Separator)
	return invocation{start: "join(" + quote(e.Separator) + ", ", last: t.value(plain, e.Items)}
}

func (t *translator) sensitive(e *program.Secret) syntax {
	value := t.value(plain, e.Text)
	// A response that repeats a secret is marked already.
	if spelled, isCode := value.(code); isCode && strings.HasPrefix(string(spelled), "sensitive(") {
		if _, isReference := e.Text.(*program.Reference); isReference {
			return value
		}
	}
	return invocation{start: "sensitive(", last: value}
}

// local names a local, unless Terraform needs its value in another shape here.
func (t *translator) local(in valueContext, e *program.Local) syntax {
	label := t.names.label(e.Item)
	if label == "" || !keepsShape(in.mapping, e.Value) {
		return t.value(in, e.Value)
	}
	spelled := model.LocalAddress + "." + label
	for _, step := range e.Target[1:] {
		if step.IsIndex {
			spelled += model.Path{step}.String()
		} else {
			spelled += accessor(step.Key)
		}
	}
	return code(spelled)
}

// keepsShape reports whether the mapping writes each object in e with just the names that it has.
func keepsShape(terraform *model.TerraformMapping, e program.Expr) bool {
	same := true
	program.Walk(e, func(inner program.Expr) {
		object, isObject := inner.(*program.Object)
		if !isObject {
			return
		}
		for name, field := range terraform.Fields[object.Definition.Token] {
			same = same && (field.Fallback == "" || fieldValue(object, func(set string) bool { return set == name }) != nil)
		}
		for _, field := range object.Fields {
			mapped, exists := terraform.Field(object.Definition.Token, field.Property.Name)
			same = same && exists && slices.Equal(mapped.At, model.Path{}.Key(field.Property.Name)) && !mapping.HoldsOne(mapped, field.Property.Type)
		}
	})
	return same
}

// behindLocal returns what a local stands for, where that is known.
func behindLocal(e program.Expr) program.Expr {
	if local, isLocal := e.(*program.Local); isLocal {
		if _, isKept := local.Value.(*program.Source); !isKept {
			return local.Value
		}
	}
	return e
}
