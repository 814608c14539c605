package python

import (
	"formwork/internal/codegen/program"
	"formwork/internal/codegen/python/syntax"
)

// json.dumps({…}), or pulumi.Output.json_dumps({…}) around outputs
func (p *printer) json(e *program.JSON) syntax.Expr {
	document := p.value(e.Document)
	switch {
	case e.Exact && program.IsDeferred(e):
		return applied(p.pulumi("Output.from_input").Call(document), p.jsonEncode())
	case e.Exact:
		return p.jsonEncode().Call(document)
	case program.IsDeferred(e):
		return p.pulumi("Output.json_dumps").Call(document)
	}
	return p.use("json").Dot("dumps").Call(document)
}

func (p *printer) jsonEncode() syntax.Expr {
	for _, name := range []string{"json", "re", "Decimal", "Any"} {
		p.use(name)
	}
	return p.use("json_encode")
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
