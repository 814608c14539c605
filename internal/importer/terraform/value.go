package terraform

import (
	"cmp"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"formwork/internal/hclfile"
	"formwork/internal/model"
)

// value reads e, or keeps it as source, and records that it is written at start: its name, or itself.
func (r *reader) value(in place, start hcl.Range, e hclsyntax.Expression) *model.Value {
	v := r.usedAs(in, e.Range(), r.expression(in, e))
	if v == nil {
		v = r.source(e.Range())
	}
	r.places.Value(v, r.files.position(start))
	return v
}

// expression returns nil for what a project cannot hold.
func (r *reader) expression(in place, e hclsyntax.Expression) *model.Value {
	switch e := e.(type) {
	case *hclsyntax.ParenthesesExpr:
		return r.expression(in, e.Expression)
	case *hclsyntax.TemplateWrapExpr:
		return r.expression(in, e.Wrapped)
	case *hclsyntax.LiteralValueExpr, *hclsyntax.UnaryOpExpr:
		// A number keeps its digits.
		if number := model.NewNumber(r.files.raw(e.Range())); number.Number() != nil {
			return hclfile.Convert(in.slot.Kind, number)
		}
		return hclfile.Convert(in.slot.Kind, constant(e))
	case *hclsyntax.TemplateExpr:
		return hclfile.Convert(in.slot.Kind, r.template(e.Parts))
	case *hclsyntax.TupleConsExpr:
		list, t := model.NewList(), in.alternative(model.ListType)
		for i, item := range e.Exprs {
			list.Items = append(list.Items, r.value(in.with(cmp.Or(t.ElementAt(i), model.Any)), item.Range(), item))
		}
		return list
	case *hclsyntax.ObjectConsExpr:
		return r.entries(in, e)
	}
	if steps := chainOf(e); steps != nil {
		return r.reference(e.Range(), steps)
	}
	return r.call(in, e)
}

func (r *reader) entries(in place, e hclsyntax.Expression) *model.Value {
	entries, isPlain := entriesOf(e)
	t := in.alternative(model.ObjectType, model.MapType)
	switch {
	case !isPlain:
		return nil
	case t.Kind == model.ObjectType:
		return r.object(in.shape, in.Definitions[t.Token], entries)
	}
	result := model.NewMap()
	for _, entry := range entries {
		result.Entries = append(result.Entries, model.Entry{Key: entry.name, Value: r.value(in.with(cmp.Or(t.Element, model.Any)), entry.start, entry.value)})
	}
	return result
}

// template returns nil unless each part is text or a reference.
func (r *reader) template(parts []hclsyntax.Expression) *model.Value {
	values := make([]*model.Value, len(parts))
	for i, part := range parts {
		if values[i] = r.expression(forText, part); !values[i].Is(model.String, model.Reference, model.Template) {
			return nil
		}
	}
	return model.Concatenate(values...)
}

var (
	plainText = forText.with(&model.Type{Kind: model.StringType, Plain: true})
	textList  = forText.with(&model.Type{Kind: model.ListType, Element: textType})
)

func (r *reader) call(in place, e hclsyntax.Expression) *model.Value {
	if arguments := callOf(e, "join", 2); arguments != nil && constant(arguments[0]).Is(model.String) {
		return r.calling(model.Join, textList, arguments[1], constant(arguments[0]))
	}
	call, isCall := e.(*hclsyntax.FunctionCallExpr)
	if !isCall || callOf(e, call.Name, 1) == nil {
		return nil
	}
	switch argument := call.Args[0]; call.Name {
	case "jsonencode":
		return r.calling(model.ToJSON, anywhere, argument)
	case "file":
		return r.file(argument)
	case "chomp":
		return chomped(r.expression(forText, argument))
	case "sensitive":
		if in.alternative(model.StringType).Kind == model.StringType || in.slot.IsUntyped() {
			return r.secret(argument)
		}
	case "tostring":
		if in.slot.Kind == model.StringType {
			return r.expression(in, argument)
		}
	}
	return nil
}

// calling returns a call whose last argument is e, or nil when that is no value of the project.
func (r *reader) calling(function string, in place, e hclsyntax.Expression, first ...*model.Value) *model.Value {
	if last := r.usedAs(in, e.Range(), r.expression(in, e)); last != nil {
		return model.NewCall(function, append(first, last)...)
	}
	return nil
}

// secret takes only text, as what else is marked sensitive keeps its type.
func (r *reader) secret(e hclsyntax.Expression) *model.Value {
	if text := r.expression(anywhere, e); text.Is(model.String, model.Template, model.Reference) || text.IsTextCall() {
		return model.NewCall(model.Secret, text)
	}
	return nil
}

// file reads a path from the module's folder, which is where a root module's relative paths start too.
func (r *reader) file(e hclsyntax.Expression) *model.Value {
	template, isTemplate := e.(*hclsyntax.TemplateExpr)
	if !isTemplate || len(template.Parts) < 2 || plainSteps(chainOf(template.Parts[0])).String() != "path.module" {
		return r.calling(model.ReadFile, plainText, e)
	}
	if path := r.usedAs(plainText, e.Range(), withoutPrefix(r.template(template.Parts[1:]), "/")); path != nil {
		return model.NewCall(model.ReadFile, path)
	}
	return nil
}

// chomped returns nil unless the text ends in written characters.
func chomped(text *model.Value) *model.Value {
	if text.Is(model.String) {
		return model.NewString(strings.TrimRight(text.Text, "\r\n"))
	}
	if !text.Is(model.Template) {
		return nil
	}
	last := len(text.Items) - 1
	end := chomped(text.Items[last])
	if end.Literal() == "" {
		return nil
	}
	return text.With(model.Path{}.Index(last), end)
}
