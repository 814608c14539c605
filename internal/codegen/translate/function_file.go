package translate

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	generated "formwork/internal/codegen/source"
	"formwork/internal/codegen/term"
	"formwork/internal/hclfile"
	"formwork/internal/secrets"
)

func fileFunctions() map[string]function {
	reading := func(result *Shape, name string, first ...term.Term) function {
		return function{1, 1, func(t *Translator, a []Value) Value {
			return called(result, name, append(slices.Clip(first), t.file(a[0]))...)
		}}
	}
	table := map[string]function{
		"file": reading(textShape, "file"), "filebase64": reading(textShape, "filebase64"),
		"fileexists": {1, 1, func(t *Translator, a []Value) Value {
			name := t.convert(a[0], textShape).term
			t.NoteRead(name, generated.Read{MayBeMissing: true})
			return called(booleanShape, "fileexists", name)
		}},
		"fileset": {2, 2, func(t *Translator, a []Value) Value {
			folder, pattern := t.convert(a[0], textShape).term, t.convert(a[1], textShape).term
			read := generated.Read{Pattern: "**", MayBeMissing: true}
			if text, isConstant := t.constant(pattern); isConstant {
				read.Pattern = text
			}
			t.NoteRead(folder, read)
			return called(setOf(textShape), "fileset", folder, pattern)
		}},
		"templatefile": {2, 2, (*Translator).templateFile},
		"templatestring": {2, 2, func(t *Translator, a []Value) Value {
			text, isConstant := t.constant(t.convert(a[0], textShape).term)
			if !isConstant {
				return t.refuse("Formwork can translate a template only where its text is written out.")
			}
			return t.rendered(t.template("the template", text), t.templateVariables(a[1]))
		}},
	}
	for name, how := range digests {
		table["file"+name] = reading(textShape, "filedigest", term.NewString(how[0]), term.NewString(how[1]))
	}
	return table
}

// file returns a path as text, and notes it if it is known.
func (t *Translator) file(v Value) term.Term {
	name := t.convert(v, textShape).term
	t.NoteRead(name, generated.Read{})
	return name
}

// NoteRead adds a read of a path to Reads, as far as that is known with the variables' values in force.
func (t *Translator) NoteRead(name term.Term, read generated.Read) {
	if text, isKnown := textOf(name, t.definitions, t.likely); isKnown {
		t.Reads = append(t.Reads, read.Of(text)...)
	} else if template, isTemplate := name.(*term.Template); isTemplate {
		texts := []string{""}
		for _, part := range template.Parts {
			if text, isKnown := textOf(part, t.definitions, t.likely); isKnown {
				texts[len(texts)-1] += text
			} else {
				texts = append(texts, "")
			}
		}
		t.Reads = append(t.Reads, read.Between(texts[0], texts[len(texts)-1])...)
	}
}

// maxTemplate bounds a file that is read to be translated.
const maxTemplate = 1 << 20

// templateFile leaves a file that only has names to fill in where it is. Any other becomes part of the program.
func (t *Translator) templateFile(arguments []Value) Value {
	file, variables := t.convert(arguments[0], textShape).term, t.templateVariables(arguments[1])
	name, isKnown := textOf(file, t.definitions, t.likely)
	if !isKnown {
		return t.refuse("Formwork has to read a template to translate it, and this path is not known before deployment.")
	}
	template := t.template(name, t.readTemplate(name))
	if t.Failed() {
		return t.refuse("")
	}
	if names, onlyNames := namesIn(template); onlyNames {
		var items []item
		for _, word := range names {
			items = append(items, item{word, t.convert(t.attribute(variables, word), textShape)})
		}
		t.NoteRead(file, generated.Read{})
		return called(textShape, "templatefile", file, t.convert(t.written(mapKind, items), mapOf(textShape)).term)
	}
	if _, isConstant := t.constant(file); !isConstant {
		return t.refuse("%s has more than names to fill in, so it has to become code, and a variable could choose another file.", name)
	} else if secrets.HoldsPrivateKey(template.text) {
		return t.refuse("%s has more than names to fill in, so it has to become code, and it holds a private key. Pass the key in as a variable.", name)
	}
	return t.rendered(template, variables)
}

// templateVariables fails where Terraform does, even if the template reads none of them.
func (t *Translator) templateVariables(v Value) Value {
	if term.MayFail(v.term) && !v.isWritten || v.shape.mayBeNull() || v.shape.kind == mapKind && !v.shape.hasParts {
		t.unchecked("whether this gives the template only variables with valid names")
	}
	if v = t.present(v); v.shape.isPrimitive() || v.shape.kind == listKind {
		return t.mapping(v)
	}
	if i := slices.IndexFunc(v.shape.parts, func(p part) bool { return !hclsyntax.ValidIdentifier(p.name) }); i >= 0 {
		return t.fails("A template's variable cannot be called %q.", v.shape.parts[i].name)
	}
	return v
}

func (t *Translator) readTemplate(name string) string {
	if t.files == nil {
		t.refuse("Formwork has to read %s to translate it. Run `formwork generate` or `formwork edit` on the folder.", name)
		return ""
	}
	// Opening a pipe would wait for ever.
	info, err := fs.Stat(t.files, path.Clean(name))
	if err != nil {
		t.refuse("Formwork has to read %s to translate it, and the folder has no such file.", name)
		return ""
	} else if !info.Mode().IsRegular() || info.Size() > maxTemplate {
		t.refuse("Formwork has to read %s to translate it, and that is no file of at most 1 MB.", name)
		return ""
	}
	content, err := fs.ReadFile(t.files, path.Clean(name))
	if err != nil {
		t.refuse("Formwork has to read %s to translate it, and cannot.", name)
	}
	return string(content)
}

// parsedTemplate is a template's syntax, with its text.
type parsedTemplate struct {
	hclsyntax.Expression
	name, text string
}

func (t *Translator) template(name, text string) parsedTemplate {
	parsed, err := hclfile.ParseTemplate([]byte(text))
	if err != nil {
		t.refuse("Formwork cannot read %s as a template: %s", name, err)
	}
	return parsedTemplate{parsed, name, text}
}

// namesIn lists the names that a template fills in, and reports whether it does nothing else.
func namesIn(template parsedTemplate) (names []string, onlyNames bool) {
	whole, isText := template.Expression.(*hclsyntax.TemplateExpr)
	// Terraform drops a byte order mark from a template, and from no other file.
	if !isText || strings.HasPrefix(template.text, "\ufeff") {
		return nil, false
	}
	for _, part := range whole.Parts {
		where := part.Range()
		before, after := strings.TrimRight(template.text[:where.Start.Byte], " "), strings.TrimLeft(template.text[where.End.Byte:], " ")
		isFilledIn := strings.HasSuffix(before, "${") && !strings.HasSuffix(before, "$${")
		_, isLiteral := part.(*hclsyntax.LiteralValueExpr)
		switch word := hcl.ExprAsKeyword(part); {
		case isLiteral && !isFilledIn && !strings.HasSuffix(strings.TrimSpace(before), "${~") && !strings.HasSuffix(strings.TrimSpace(before), "${"):
		case isLiteral || word == "" || !isFilledIn || !strings.HasPrefix(after, "}"):
			return nil, false
		case !slices.Contains(names, word):
			names = append(names, word)
		}
	}
	return names, true
}

// inTemplate is a name that no expression can spell. It hides all that is bound outside a template.
const inTemplate = "%"

func (t *Translator) rendered(template parsedTemplate, variables Value) (v Value) {
	if t.Failed() || t.names.find(inTemplate) != nil {
		return t.refuse("A template cannot render another.")
	}
	bound, at := (*names)(nil).with(inTemplate, nil), t.at
	for _, traversal := range template.Variables() {
		bound = bound.with(traversal.RootName(), func() Value { return t.attribute(variables, traversal.RootName()) })
	}
	t.withNames(bound, func() { v = t.expression(template.Expression) })
	if t.Failed() {
		// Its place is in the template's own text.
		inner := t.TakeProblem()
		t.at = at
		t.refuse("In %s: %s", template.name, inner.Message)
		t.problem.isCertain, t.problem.guards = inner.isCertain, inner.guards
	}
	return v
}
