package csharp

import (
	"formwork/internal/codegen/layout"
	"formwork/internal/codegen/program"
)

// declareStatements comes before any block, since C# lets no block reuse a name that is declared after it.
func (e *emitter) declareStatements(statements []program.Statement) {
	for _, statement := range statements {
		if resource, ok := statement.(*program.Resource); ok && resource.Used {
			e.declare(resource.Binding, resource.Schema.Name())
		}
	}
}

func (e *emitter) statements(statements []program.Statement) layout.Doc {
	var parts []layout.Doc
	for _, statement := range statements {
		resource := statement.(*program.Resource)
		parts = append(parts, layout.Span(resource.Path, e.resource(resource)))
	}
	return stacked(paragraphs(parts...))
}
