package typescript

import (
	"formwork/internal/codegen/program"
	"formwork/internal/codegen/term"
	"formwork/internal/codegen/typescript/js"
	"formwork/internal/naming"
)

// new pulumi.asset.FileAsset("index.html")
// zip.outputPath.apply((v) => new pulumi.asset.FileAsset(v))
func (p *printer) asset(e *program.Call) *js.Expr {
	class := p.pulumi("asset", naming.UpperFirst(e.Function))
	if computed, isComputed := e.Argument.(*program.Computed); isComputed && computed.Term.Type().Deferred {
		return p.exact(computed.Term).Method("apply", js.Arrow([]*js.Expr{known}, nil, class.New(known)))
	}
	if !e.IsLateFile() {
		return class.New(p.value(e.Argument))
	}
	return p.value(e.Argument).Method("apply", js.Arrow([]*js.Expr{known}, nil, class.New(known)))
}

// JSON.stringify({ … }), or pulumi.jsonStringify({ … }) around outputs
func (p *printer) json(e *program.JSON) *js.Expr {
	isExact, document := e.Exact, p.value(e.Document)
	switch {
	case isExact && program.IsDeferred(e):
		return p.helper("jsonEncodeOutput").Call(document)
	case isExact:
		return p.helper("jsonEncode").Call(document)
	case program.IsDeferred(e):
		return p.pulumi("jsonStringify").Call(document)
	}
	return js.Name("JSON").Method("stringify", document)
}

// fs.readFileSync("start.sh", "utf8")
func (p *printer) fileText(e *program.FileText) *js.Expr {
	return js.Name(p.use("fs")).Method("readFileSync", p.value(e.File), js.String("utf8"))
}

// zones.join(", ")
// pulumi.concat(script, "\n", api.name)
func (p *printer) join(e *program.Join) *js.Expr {
	separator := js.String(e.Separator).At(e.Path.Index(0))
	if !program.IsDeferred(e) {
		return p.value(e.Items).Method("join", separator)
	}
	if reference, isReference := e.Items.(*program.Reference); isReference {
		output, last, steps := p.lifted(asPath(reference.Read))
		list := known
		for _, next := range steps {
			list, last = step(presentAfter(last, list), next), next
		}
		return output.Method("apply", js.Arrow([]*js.Expr{known}, nil, presentAfter(last, list).Method("join", separator)))
	}
	var parts []*js.Expr
	for i, item := range p.value(e.Items).Items() {
		if i > 0 && e.Separator != "" {
			parts = append(parts, separator)
		}
		parts = append(parts, item)
	}
	return p.pulumi("concat").Call(parts...)
}

func presentAfter(step term.Term, value *js.Expr) *js.Expr {
	if isOptional(step) {
		return value.NonNull()
	}
	return value
}
