package typescript

import (
	"regexp"
	"slices"
	"strings"

	"formwork/internal/codegen/layout"
	"formwork/internal/codegen/program"
	"formwork/internal/naming"
)

// new pulumi.asset.FileAsset("index.html")
// zip.outputPath.apply((v) => new pulumi.asset.FileAsset(v))
func (p *printer) asset(e *program.Call) layout.Code {
	constructor, argument := "new "+p.pulumi("asset."+naming.UpperFirst(e.Function)), p.value(e.Argument)
	if !e.IsLateFile() {
		return call(constructor, argument)
	}
	return call(argument.Flat()+".apply", layout.Code{Head: arrow, Items: []layout.Code{layout.Call(constructor, layout.Plain("v"))}})
}

const jsonEncodeDefinition = `// Writes JSON as Terraform and Pulumi YAML do, so that the text stays the same.
function jsonEncode(value: unknown): string {
  if (Array.isArray(value)) {
    return "[" + value.map(jsonEncode).join(",") + "]";
  }
  if (value && typeof value === "object") {
    const members = Object.entries(value)
      .sort(([a], [b]) => Buffer.compare(Buffer.from(a), Buffer.from(b)))
      .map(([key, item]) => jsonEncode(key) + ":" + jsonEncode(item));
    return "{" + members.join(",") + "}";
  }
  return JSON.stringify(value ?? null).replace(
    /[<>&\u2028\u2029]/g,
    (found) => "\\u" + found.charCodeAt(0).toString(16).padStart(4, "0"),
  );
}`

const jsonEncodeOutputDefinition = `function jsonEncodeOutput(value: any): pulumi.Output<string> {
  return pulumi.output(value).apply(jsonEncode);
}`

// JSON.stringify({ … }), or pulumi.jsonStringify({ … }) around outputs
func (p *printer) json(e *program.JSON) layout.Code {
	p.encodesJSON = p.encodesJSON || e.Exact
	switch {
	case e.Exact && program.IsDeferred(e):
		p.encodesOutput, p.usesPulumi = true, true
		return call("jsonEncodeOutput", p.value(e.Document))
	case e.Exact:
		return call("jsonEncode", p.value(e.Document))
	case program.IsDeferred(e):
		return call(p.pulumi("jsonStringify"), p.value(e.Document))
	}
	return call("JSON.stringify", p.value(e.Document))
}

// fs.readFileSync("start.sh", "utf8")
func (p *printer) fileText(e *program.FileText) layout.Code {
	p.usesFiles = true
	return call("fs.readFileSync", p.value(e.File), layout.Plain(`"utf8"`))
}

// zones.join(", ")
// pulumi.concat(script, "\n", api.name)
func (p *printer) join(e *program.Join) layout.Code {
	separator := layout.Code{Head: quote(e.Separator), Path: e.Path.Index(0)}
	if reference, isReference := e.Items.(*program.Reference); isReference {
		return p.method(reference, "join", separator)
	}
	items := p.value(e.Items)
	if !program.IsDeferred(e) {
		method := layout.Call(".join", separator)
		items.Method = &method
		return items
	}
	var parts []layout.Code
	for i, item := range items.Items {
		if i > 0 && e.Separator != "" {
			parts = append(parts, separator)
		}
		parts = append(parts, item)
	}
	return call(p.pulumi("concat"), parts...)
}

// call lays out a call as Prettier does. A last argument with brackets of its own opens on the line
// of the call, unless it follows one of its kind.
func call(function string, arguments ...layout.Code) layout.Code {
	for i := range arguments {
		arguments[i].Hang = false
	}
	code := layout.Call(function, arguments...)
	code.Hang = true
	if len(arguments) == 0 {
		return code
	}
	last := arguments[len(arguments)-1]
	switch isAlone := len(arguments) == 1; {
	case isAlone && isTemplate(last) && strings.Contains(last.Head, "\n"):
		code.Hug, code.Hang = true, false
	case !isAlone && slices.ContainsFunc(arguments, takesCallback):
		code.Tall = true
	case isAlone && isShort(last):
		code.Whole = !strings.HasPrefix(function, "new ")
	case last.Head == arrow, last.Head == "{", last.Head == "[" && last.Method == nil:
		code.Hug = isAlone || arguments[len(arguments)-2].Head != last.Head && !last.Fill
	}
	return code
}

func takesCallback(code layout.Code) bool {
	return len(code.Items) == 1 && strings.HasPrefix(code.Items[0].Head, arrow)
}

func isTemplate(code layout.Code) bool {
	return strings.HasPrefix(strings.TrimPrefix(code.Head, "pulumi.interpolate"), "`")
}

var literalOrName = regexp.MustCompile(`^(["'].*|[^.[({` + "`" + `]*|-?[0-9.]+|\{\}|\[\])$`)

// isShort reports whether Prettier would sooner move a whole call down than break it around this argument.
func isShort(argument layout.Code) bool {
	flat := argument.Flat()
	return len(flat) <= lineWidth/4 && literalOrName.MatchString(flat)
}
