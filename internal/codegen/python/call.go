package python

import (
	"slices"

	"formwork/internal/codegen/program"
	"formwork/internal/codegen/python/syntax"
)

// json.dumps({…}), or pulumi.Output.json_dumps({…}) around outputs
func (p *printer) json(e *program.JSON) syntax.Expr {
	document := p.value(e.Document)
	switch isExact := e.Exact || slices.ContainsFunc(program.TermsIn(e.Document), mayHoldFloat); {
	case isExact && program.IsDeferred(e):
		return applied(p.pulumi("Output.from_input").Call(document), p.helper("json_encode"))
	case isExact:
		return p.helper("json_encode").Call(document)
	case program.IsDeferred(e):
		return p.pulumi("Output.json_dumps").Call(document)
	}
	return p.use("json").Dot("dumps").Call(document)
}
