package program

import (
	"path"
	"slices"

	"formwork/internal/model"
)

// packedPaths names the inputs with which Pulumi's archive package reads files by itself. Its schema calls them plain text.
var packedPaths = []string{"sourceDir", "sourceFile"}

// noteFiles adds to the reads the paths that assets and archives are made from.
func (l *lowerer) noteFiles(p *Program) {
	note := func(name Expr) {
		if text, isText := withoutLocal(name).(*String); isText {
			l.reads = append(l.reads, Read{Path: text.Path, Name: path.Clean(text.Text)})
		} else if computed, isComputed := name.(*Computed); isComputed {
			l.translator.NoteRead(computed.Term)
			l.translated(computed.Path)
		}
	}
	p.Walk(func(e Expr) {
		if call, isCall := e.(*Call); isCall && (call.Function == model.FileAsset || call.Function == model.FileArchive) {
			note(call.Argument)
		} else if text, isFile := e.(*FileText); isFile {
			note(text.File)
		}
	})
	for _, resource := range p.Resources {
		for _, field := range resource.Inputs.Fields {
			if resource.Schema.Package.Name == "archive" && slices.Contains(packedPaths, field.Property.Name) {
				note(field.Value)
			}
		}
	}
}
