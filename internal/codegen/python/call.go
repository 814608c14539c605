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

// ", ".join(zones)
// api.zones.apply(", ".join)
// pulumi.Output.concat(script, "\n", api.name)
func (p *printer) join(e *program.Join) syntax.Expr {
	separator := syntax.String(e.Separator)
	list, isList := e.Items.(*program.List)
	switch {
	case !program.IsDeferred(e):
		return separator.Dot("join").Call(p.value(e.Items))
	case !isList:
		return applied(p.value(e.Items), separator.Dot("join"))
	}
	var parts []syntax.Expr
	for i, item := range list.Items {
		if i > 0 && e.Separator != "" {
			parts = append(parts, separator.At(e.Path.Index(0)))
		}
		parts = append(parts, p.value(item))
	}
	return p.pulumi("Output.concat").Call(parts...)
}
