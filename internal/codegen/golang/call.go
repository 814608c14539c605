package golang

import (
	"errors"
	"strconv"
	"strings"

	"formwork/internal/codegen/program"
	"formwork/internal/codegen/term"
	"formwork/internal/model"
	"formwork/internal/naming"
)

// pulumi.NewFileAsset("index.html")
func (p *printer) assetOrArchive(e *program.Call, to slot) {
	if e.IsLateFile() {
		p.lateFile(e, to)
		return
	}
	p.Write("pulumi.New", naming.UpperFirst(e.Function), "(")
	if files, isMap := e.Argument.(*program.Map); isMap {
		if program.IsDeferred(files) {
			p.refuse(e.Path, "The Go SDK takes only files that are known before deployment in an archive of several.")
		}
		p.Span(files.Path, func() { p.keyed("map[string]any", files, valueStyle{untyped: true}) })
	} else {
		p.argument(e.Argument, valueStyle{mayBePlain: true})
	}
	p.Write(")")
}

//	zip.OutputPath().ApplyT(func(path string) pulumi.Archive {
//		return pulumi.NewFileArchive(path)
//	}).(pulumi.ArchiveOutput)
func (p *printer) lateFile(e *program.Call, to slot) {
	goType := "pulumi.AssetOrArchive"
	if to.Kind == model.ArchiveType {
		goType = "pulumi.Archive"
	}
	p.Span(e.Argument.Info().Path, func() { p.textOutput(e.Argument) })
	p.Block(".ApplyT(func(path string) "+goType+" {", "}).("+goType+"Output)", func() {
		p.Line("return pulumi.New", naming.UpperFirst(e.Function), "(path)")
	})
}

func (p *printer) argument(e program.Expr, at valueStyle) {
	p.Span(e.Info().Path, func() { p.value(e, at) })
}

// text prints a call that gives text: as a StringOutput when it holds one, and else as the place needs.
func (p *printer) text(e program.Expr, to slot) {
	document, isJSON := e.(*program.JSON)
	_, readsFile := e.(*program.FileText)
	switch conversion := primitiveConversion(model.StringType, to); {
	case isJSON && (!to.plain || program.IsDeferred(e)):
		p.json("pulumi.JSONMarshal", document)
	case program.IsDeferred(e) && !readsFile: // a path that is an Output has been refused, and has no form as one
		p.textOutput(e)
	case conversion == "":
		p.plainText(e)
	default:
		p.Write(conversion, "(")
		p.plainText(e)
		p.Write(")")
	}
}

// toJSON(map[string]any{…}), readFile("start.sh") or strings.Join(zones, ", ")
func (p *printer) plainText(e program.Expr) {
	switch e := e.(type) {
	case *program.JSON:
		p.json(p.need("toJSON"), e)
	case *program.FileText:
		p.Write(p.need("readFile"), "(")
		p.argument(e.File, valueStyle{bare: true})
		p.Write(")")
	case *program.Join:
		p.Write(p.standard("strings"), ".Join(")
		p.argument(e.Items, valueStyle{bare: true})
		p.Write(", ")
		p.separator(e)
		p.Write(")")
	case *program.Null, *program.Bool, *program.Number, *program.String, *program.Enum, *program.List, *program.Map,
		*program.Object, *program.Reference, *program.Template, *program.Call, *program.Secret, *program.Local, *program.Source,
		*program.Computed, *program.Repeated, *program.When, *program.Awaited:
		panic(program.Unexpected(e))
	}
}

func (p *printer) separator(e *program.Join) {
	p.Span(e.Path.Index(0), func() { p.Write(strconv.Quote(e.Separator)) })
}

// textOutput prints deferred text as a StringOutput, where an input could be of another type too.
func (p *printer) textOutput(e program.Expr) {
	switch e := e.(type) {
	case *program.Secret:
		// pulumi.ToSecret(pulumi.String("…")).(pulumi.StringOutput)
		p.Write("pulumi.ToSecret(")
		p.Span(e.Text.Info().Path, func() { p.textOutput(e.Text) })
		p.Write(").(pulumi.StringOutput)")
	case *program.Join:
		if !program.IsDeferred(e) {
			p.value(e, valueStyle{})
			return
		}
		// joinTexts(api.Zones, ", ")
		p.Write(p.need("joinTexts"), "(")
		p.argument(e.Items, valueStyle{})
		p.Write(", ")
		p.separator(e)
		p.Write(")")
	case *program.Reference:
		p.value(e, valueStyle{})
		if isIdentity(e.Read) {
			p.Write(".ToStringOutput()")
		}
	case *program.Computed:
		p.Write(p.term(converted(e.Term, term.Text.Later())).text)
	case *program.Null, *program.Bool, *program.Number, *program.String, *program.Enum, *program.List, *program.Map,
		*program.Object, *program.Template, *program.Call, *program.JSON, *program.FileText, *program.Local, *program.Source,
		*program.Repeated, *program.When, *program.Awaited:
		p.value(e, valueStyle{})
	}
}

func (p *printer) json(function string, e *program.JSON) {
	p.Write(function, "(")
	p.Span(e.Document.Info().Path, func() { p.data(e.Document) })
	p.Write(")")
}

// data prints part of a JSON document with Go's own types, which hold Outputs as they are.
func (p *printer) data(e program.Expr) {
	inside := func(key string, e program.Expr) element { return element{key, e.Info().Path, func() { p.data(e) }} }
	switch e := e.(type) {
	case *program.List:
		p.composite("[]any", len(e.Items), func(i int) element { return inside("", e.Items[i]) })
	case *program.Map:
		p.composite("map[string]any", len(e.Entries), func(i int) element { return inside(strconv.Quote(e.Entries[i].Key), e.Entries[i].Value) })
	case *program.Null:
		p.Write("nil")
	case *program.Number:
		p.Write(untypedNumber(e.Text))
	case *program.Reference:
		if holdsObject(e.From) {
			p.warn(e.Path, "Go writes this object with its own names for the fields, which start with capitals. Refer to each field to keep them.")
		}
		p.Write(p.read(e.Read).code)
	case *program.Computed:
		if e.Term.Type().Deferred {
			p.Write(p.untypedInput(e.Term))
		} else {
			p.Write(p.dynamic(e.Term).text)
		}
	case *program.Bool, *program.String, *program.Enum, *program.Object, *program.Template, *program.Call, *program.JSON,
		*program.FileText, *program.Secret, *program.Join, *program.Local, *program.Source, *program.Repeated, *program.When, *program.Awaited:
		p.valueIn(e, slot{Type: e.Info().Type, plain: true}, valueStyle{})
	}
}

// untypedNumber gives a fraction to whole numbers that an int cannot hold.
func untypedNumber(text string) string {
	if _, err := strconv.ParseInt(text, 10, 64); errors.Is(err, strconv.ErrRange) && !strings.ContainsAny(text, ".eE") {
		return text + ".0"
	}
	return numberLiteral(text)
}

func holdsObject(t *model.Type) bool {
	return t.Kind == model.ObjectType || t.Element != nil && holdsObject(t.Element)
}
