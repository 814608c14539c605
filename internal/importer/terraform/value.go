package terraform

import (
	"cmp"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"formwork/internal/hclfile"
	"formwork/internal/model"
	"formwork/internal/modulesource"
)

// value reads e, or keeps it as source, and records that it is written at start: its name, or itself.
func (r *reader) value(in destination, start hcl.Range, e hclsyntax.Expression) *model.Value {
	v := r.usedAs(in, e.Range(), r.expression(in, e))
	if v == nil {
		v = r.source(e.Range())
	}
	r.places.Value(v, r.files.Position(start))
	return v
}

// expression returns nil for what a project cannot hold.
func (r *reader) expression(in destination, e hclsyntax.Expression) *model.Value {
	switch e := e.(type) {
	case *hclsyntax.ParenthesesExpr:
		return r.expression(in, e.Expression)
	case *hclsyntax.TemplateWrapExpr:
		return r.expression(in, e.Wrapped)
	case *hclsyntax.LiteralValueExpr, *hclsyntax.UnaryOpExpr:
		// A number keeps its digits. The literal part of a quoted text can look just like one.
		written := hclfile.Scalar(e)
		if number := model.NewNumber(r.files.Raw(e.Range())); !written.Is(model.String) && number.Number() != nil {
			written = number
		}
		return in.converted(written)
	case *hclsyntax.TemplateExpr:
		return in.converted(r.template(e.Parts))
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

// converted returns a literal as Terraform would hand it to the provider.
// If the schema may be of another version, it makes only conversions that lose nothing.
// It returns nil for a literal that a local module would convert, so that the call stays as it was written.
func (d destination) converted(v *model.Value) *model.Value {
	converted := hclfile.Convert(d.slot.Kind, v)
	isOwnModule := d.TerraformModule != nil && modulesource.IsLocal(d.TerraformModule.Source) && !d.TerraformModule.Bundled
	if isOwnModule && v.IsScalar() && converted.Kind != v.Kind {
		return nil
	}
	if d.isDoubtful && v.Is(model.String) && hclfile.Convert(model.StringType, converted).Text != v.Text {
		return v
	}
	return converted
}

func (r *reader) entries(in destination, e hclsyntax.Expression) *model.Value {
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
	return model.Text(values...)
}

var (
	plainText = forText.with(&model.Type{Kind: model.StringType, Plain: true})
	textList  = forText.with(&model.Type{Kind: model.ListType, Element: textType})
)

func (r *reader) call(in destination, e hclsyntax.Expression) *model.Value {
	if arguments := hclfile.CallArguments(e, "join", 2); arguments != nil && hclfile.Scalar(arguments[0]).Is(model.String) {
		return r.calling(model.Join, textList, arguments[1], hclfile.Scalar(arguments[0]))
	}
	call, isCall := e.(*hclsyntax.FunctionCallExpr)
	if !isCall || hclfile.CallArguments(e, call.Name, 1) == nil {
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
		if text := r.expression(forText, argument); text.Is(model.String, model.Reference, model.Template) && in.slot.Kind == model.StringType {
			return model.Text(text)
		}
	}
	return nil
}

// calling returns a call whose last argument is e, or nil when that is no value of the project.
func (r *reader) calling(function string, in destination, e hclsyntax.Expression, first ...*model.Value) *model.Value {
	if last := r.usedAs(in, e.Range(), r.expression(in, e)); last != nil {
		return model.NewCall(function, append(first, last)...)
	}
	return nil
}

// secret reads the argument of sensitive(). It takes only text, since a model.Secret call always gives text.
func (r *reader) secret(e hclsyntax.Expression) *model.Value {
	if text := r.expression(anywhere, e); text.IsText() || text.Is(model.Reference) {
		return model.NewCall(model.Secret, text)
	}
	return nil
}

func (r *reader) file(e hclsyntax.Expression) *model.Value {
	template, isTemplate := e.(*hclsyntax.TemplateExpr)
	if !isTemplate || len(template.Parts) < 2 || plainSteps(chainOf(template.Parts[0])).String() != "path.module" {
		call := r.calling(model.ReadFile, plainText, e)
		if call != nil && isRelative(call.Items[0]) {
			call.Text = model.ReadWorkingFile
		}
		return call
	}
	path := withoutPrefix(r.template(template.Parts[1:]), "/")
	if !isRelative(path) {
		return nil
	}
	return model.NewCall(model.ReadFile, r.usedAs(plainText, e.Range(), path))
}

// isRelative reports whether a path is known to be relative, as only one that starts with written text is.
func isRelative(path *model.Value) bool {
	start := cmp.Or(path.Nth(0), path).Literal()
	return start != "" && start[0] != '/' && start[0] != '~'
}

// chomped returns the result of chomp(). That is nil unless the text ends in a literal, since a reference might end in a line break.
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
