package program

import (
	"cmp"
	"slices"

	"formwork/internal/model"
)

// packedPaths names the inputs with which Pulumi's archive package reads files by itself. Its schema calls them plain text.
var packedPaths = []string{"sourceDir", "sourceFile"}

// noteFiles adds to the reads the files that assets and archives are made from, except those that the deployment writes by itself.
func (l *lowerer) noteFiles(p *Program) {
	p.Walk(func(e Expr) {
		if call, isCall := e.(*Call); isCall && call.Function == model.FileArchive {
			l.noteFile(call.Argument, Read{Pattern: "**"})
		} else if isCall && model.TakesFile(call.Function) {
			l.noteFile(call.Argument, Read{})
		} else if text, isFile := e.(*FileText); isFile {
			l.noteFile(text.File, Read{})
		}
	})
	for _, resource := range p.Resources {
		for _, field := range resource.Inputs.Fields {
			if resource.Schema.Package.Name == "archive" && slices.Contains(packedPaths, field.Property.Name) {
				l.noteFile(field.Value, Read{Pattern: "**"})
			}
		}
	}
	for _, resource := range p.Resources {
		for _, field := range resource.Inputs.Fields {
			if writtenPaths[resource.Schema.Package.Name] == field.Property.Name && (!resource.Schema.Lookup || resource.Schema.Package.Name == "archive") {
				l.forgetFile(field.Value)
			}
		}
	}
}

// writtenPaths names, by package, the input with the path of a file that the deployment makes by itself.
var writtenPaths = map[string]string{"archive": "outputPath", "local": "filename"}

func (l *lowerer) forgetFile(name Expr) {
	before := len(l.reads)
	l.noteFile(name, Read{})
	made := slices.Clone(l.reads[before:])
	l.reads = slices.DeleteFunc(l.reads[:before], func(read Read) bool { return len(made) == 1 && made[0].Pattern == "" && read.Name == made[0].Name })
}

func (l *lowerer) noteFile(name Expr, read Read) {
	read.Path = name.Info().Path
	if computed, isComputed := name.(*Computed); isComputed {
		l.translator.NoteRead(computed.Term, read)
		l.translated(computed.Path)
	} else if text, isKnown := l.likelyText(name); isKnown {
		l.reads = append(l.reads, read.Of(text)...)
	}
}

// likelyText returns the text that an expression gives with the variables' values in force.
func (l *lowerer) likelyText(e Expr) (text string, isKnown bool) {
	e = withoutLocal(e)
	if literal, isLiteral := e.(*String); isLiteral {
		return literal.Text, true
	} else if reference, isReference := e.(*Reference); isReference && reference.Variable != nil && !reference.Secret && reference.Variable.Path.InVariable() {
		declared := l.scope.Project.Variables[reference.Variable.Path.ItemIndex()]
		inForce := cmp.Or(declared.Value, declared.Default)
		return inForce.Literal(), inForce.IsScalar()
	}
	template, isKnown := e.(*Template)
	for i := 0; isKnown && i < len(template.Parts); i++ {
		var part string
		part, isKnown = l.likelyText(template.Parts[i])
		text += part
	}
	return text, isKnown
}
