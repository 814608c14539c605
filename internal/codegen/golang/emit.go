// Package golang prints a program for Pulumi's Go SDK.
package golang

import (
	"formwork/internal/codegen/program"
	"formwork/internal/codegen/scaffold"
	"formwork/internal/codegen/source"
	"formwork/internal/codegen/term"
	"formwork/internal/lazy"
	"formwork/internal/model"
	"formwork/internal/naming"
)

type printer struct {
	*source.Writer
	imports *imports
	// sdk spells the types of the resource whose inputs are being printed.
	sdk         sdk
	names       map[*term.Binding]string
	identifiers *naming.Scope
	helpers     map[string]bool
	errDeclared bool
	keyLines    []keyLine
	diagnostics []model.Diagnostic
}

// Emit returns the runnable project.
func Emit(p *program.Program) source.Result {
	variables := scaffold.UsedVariables(p)
	pr := newPrinter(p, variables)
	pr.main(p, variables)
	pr.helperFunctions()

	file := source.NewWriter("\t")
	file.Line("package main")
	file.Gap()
	pr.imports.print(file)
	file.Gap()
	file.Append(pr.Writer)

	return source.Result{
		Files: []source.File{
			pr.formattedFile(file),
			moduleFile(p, pr.imports.requirements()),
			scaffold.PulumiManifest(p, "go"),
			scaffold.PulumiReadme(p, variables, "go mod tidy"),
		},
		Diagnostics: pr.diagnostics,
	}
}

func newPrinter(p *program.Program, variables []*program.Variable) *printer {
	pr := &printer{
		Writer:      source.NewWriter("\t"),
		imports:     newImports(p.Resources),
		names:       map[*term.Binding]string{},
		identifiers: naming.NewScope(naming.Camel, reservedWords()...),
		helpers:     map[string]bool{},
	}
	pr.sdk = pr.sdkOf(&model.Schema{})
	pr.identifiers.Reserve(pr.imports.names()...)
	for _, variable := range variables {
		pr.names[variable.Binding] = pr.identifiers.Declare(variable.Name, "value")
	}
	for _, resource := range p.Resources {
		if resource.Used {
			pr.names[resource.Binding] = pr.identifiers.Declare(resource.Name, resource.Schema.Name())
		}
	}
	return pr
}

func (p *printer) sdkOf(schema *model.Schema) sdk { return sdk{schema: schema, imports: p.imports} }

func (p *printer) main(prog *program.Program, variables []*program.Variable) {
	paragraph := p.Paragraphs()
	p.Block("func main() {", "}", func() {
		p.Block("pulumi.Run(func(ctx *pulumi.Context) error {", "})", func() {
			for _, variable := range variables {
				paragraph()
				p.Span(variable.Path, func() { p.variable(variable) })
			}
			for _, statement := range prog.Statements {
				resource := statement.(*program.Resource)
				paragraph()
				p.Span(resource.Path, func() { p.resource(resource) })
			}
			paragraph()
			for _, output := range prog.Outputs {
				p.Span(output.Path, func() { p.output(output) })
			}
			p.Line("return nil")
		})
		p.Line()
	})
	p.Line()
}

func (p *printer) returnError(condition string) {
	p.Block(condition, "}", func() { p.Line("return err") })
	p.Line()
}

// ctx.Export("url", web.Url)
func (p *printer) output(output *program.Output) {
	p.Write("ctx.Export(", quote(output.Name), ", ")
	_, isNull := output.Value.(*program.Null)
	_, isMarked := output.Value.(*program.Secret)
	switch {
	case isNull:
		p.Write("pulumi.Any(nil)")
	case output.Secret && !isMarked:
		p.Write("pulumi.ToSecret(")
		p.value(output.Value, place{})
		p.Write(")")
	default:
		p.value(output.Value, place{})
	}
	p.Line(")")
}

// gofmt takes a comment that starts with `+build` for a build constraint, wherever it stands, and
// moves it to the top of the file.
var buildConstraint = lazy.Regexp(`((?:^|[\n\r\x{85}\x{2028}\x{2029}])[\pZ\pC]*)\+build\b`)

func (p *printer) comment(text string) {
	p.Comment("//", buildConstraint().ReplaceAllString(text, `$1\+build`))
}

func (p *printer) warn(path model.Path, message string, args ...any) {
	p.diagnostics = append(p.diagnostics, model.Warningf(path, message, args...))
}

func (p *printer) refuse(path model.Path, message string, args ...any) {
	p.diagnostics = append(p.diagnostics, model.Errorf(path, message, args...))
}
